package compare

import (
	"math/rand/v2"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/rating"
)

func TestBothBotsMeetEachOpponentFromBothSidesOfTheSameSeeds(t *testing.T) {
	plan := Plan{Seed: "aa", Pairs: 5, Opponents: 3}
	bySeed := map[string]map[Fixture]bool{}
	met := map[int]int{}
	for n := range plan.Matches() {
		fixture := plan.Fixture(n)
		if bySeed[fixture.Seed] == nil {
			bySeed[fixture.Seed] = map[Fixture]bool{}
		}
		bySeed[fixture.Seed][fixture] = true
		met[fixture.Opponent]++
	}
	if len(bySeed) != 15 || met[Field] != 20 || met[Field+2] != 20 || len(met) != 3 {
		t.Errorf("%d seeds; matches by opponent %v", len(bySeed), met)
	}
	for seed, fixtures := range bySeed {
		for f := range fixtures {
			if len(fixtures) != 4 || !fixtures[Fixture{1 - f.Subject, f.Opponent, f.Side.Other(), seed}] {
				t.Fatalf("seed %s has %v", seed, fixtures)
			}
		}
	}
	got := Sides(Fixture{Subject: B, Opponent: Field, Side: game.Away}, []string{"a", "b", "c"})
	if got != [2]string{"c", "b"} {
		t.Errorf("sides are %v", got)
	}
}

func TestASummaryCountsWholePairsAndPutsAForfeitFirst(t *testing.T) {
	plan := Plan{Seed: "aa", Pairs: 10}
	result := plan.Summarize([]Outcome{
		{Points: 0, Against: 1}, {Points: 0, Against: 5},
		{Points: 0, For: 3, Forfeited: true}, {Points: 0.5},
		{Points: 1, OppForfeited: true}, {Points: 0, Against: 2},
		{Points: 0, Against: 9}, // half a pair
	})
	if result.Pairs != 3 || result.Matches != 6 || result.Total != [2]Tally{{1, 1, 4, 1}, {4, 1, 1, 1}} ||
		result.Score != 0.25 ||
		result.GoalsFor != 3 || result.GoalsAgainst != 8 {
		t.Errorf("got %+v", result)
	}
	worst := result.WorstLosses
	if len(worst) != 3 || worst[0].Fixture != plan.Fixture(2) || worst[1].Against != 5 || worst[2].Against != 2 {
		t.Errorf("the worst losses are %+v", worst)
	}
	for _, plan := range []Plan{plan, {Pairs: 1, Opponents: 1}} {
		if nothing := plan.Summarize(nil); nothing.Verdict != rating.Unclear || nothing.Score != 0.5 {
			t.Errorf("with no matches: %+v", nothing)
		}
	}
}

// playUntilOver plays a plan in which A wins and loses with the chances given, and the rest are draws.
func playUntilOver(plan Plan, rng *rand.Rand, win, lose float64) Result {
	var outcomes []Outcome
	for len(outcomes) == 0 || !plan.Over(outcomes) {
		outcome := Outcome{Points: 0.5}
		if luck := rng.Float64(); luck < win {
			outcome = Outcome{Points: 1, For: 1}
		} else if luck < win+lose {
			outcome = Outcome{Against: 1}
		}
		outcomes = append(outcomes, outcome)
	}
	return plan.Summarize(outcomes)
}

func TestUntilClearIsRarelyWrongAboutEqualBotsAndQuickAboutUnequalOnes(t *testing.T) {
	rng := rand.New(rand.NewPCG(1, 2))
	plan := Plan{Pairs: 100, UntilClear: true}
	const runs = 600
	wrong, pairs := 0, 0
	for run := range runs {
		decisive := 0.5 - 0.15*float64(run%3)
		if playUntilOver(plan, rng, decisive, decisive).Verdict != rating.Unclear {
			wrong++
		}
		pairs += playUntilOver(plan, rng, 0.7, 0.2).Pairs
	}
	t.Logf("equal bots got a verdict in %.1f%% of runs; a score of 75%% took %.1f pairs",
		100*float64(wrong)/runs, float64(pairs)/runs)
	if wrong == 0 || wrong > runs/20 || pairs > 30*runs {
		t.Fail()
	}
}

func TestGoalDifferenceRanksBotsThatAlwaysWin(t *testing.T) {
	plan := Plan{Pairs: 10, Opponents: 1}
	outcomes := make([]Outcome, plan.Matches())
	for n := range outcomes {
		outcomes[n] = Outcome{Points: 1, For: 5 - 2*plan.Fixture(n).Subject + n%3}
	}
	got := plan.Summarize(outcomes)
	if got.Verdict != rating.Unclear || got.GoalDifferenceInterval[0] < 1 || got.GoalDifferenceInterval[1] > 3 {
		t.Errorf("%+v, within %v", got.Summary, got.GoalDifferenceInterval)
	}
}
