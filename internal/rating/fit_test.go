package rating

import (
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func near(a, b, tolerance float64) bool { return math.Abs(a-b) <= tolerance }

// errorBound is the most, in Elo, that any rating can be from the optimum. It follows from the priors alone: a
// player's unexplained points divided by its prior's precision.
func errorBound(priors []Estimate, pairings []Pairing, fitted []Estimate) (bound float64) {
	unexplained := make([]float64, len(priors))
	for _, p := range pairings {
		expected := 1 / (1 + math.Pow(10, (fitted[p.B].Rating-fitted[p.A].Rating)/400))
		surprise := float64(p.Wins) + float64(p.Draws)/2 - float64(p.Wins+p.Draws+p.Losses)*expected
		unexplained[p.A] += surprise
		unexplained[p.B] -= surprise
	}
	for i, prior := range priors {
		pull := unexplained[i] * prior.Uncertainty * prior.Uncertainty / eloPerLogit
		bound = max(bound, math.Abs(pull-(fitted[i].Rating-prior.Rating)))
	}
	return bound
}

func TestThreeQuartersOfThePointsAre191Elo(t *testing.T) {
	boss := Estimate{Rating: 2000}
	got := Fit([]Estimate{Newcomer, boss, Newcomer}, []Pairing{{A: 0, B: 1, Wins: 6000, Draws: 3000, Losses: 1000}})
	if !near(got[0].Rating, 2190.85, 0.1) || !near(got[0].Uncertainty, eloPerLogit/math.Sqrt(10000*0.75*0.25), 0.01) {
		t.Errorf("got %+v", got[0])
	}
	if got[1] != boss || got[2] != Newcomer {
		t.Errorf("the boss and the team without matches moved: %+v", got[1:])
	}
}

func TestMatchesAgainstAnUnknownOpponentSayLittle(t *testing.T) {
	got := Fit([]Estimate{Newcomer, Newcomer}, []Pairing{{A: 0, B: 1, Draws: 100000}})
	if want := Newcomer.Uncertainty / math.Sqrt2; !near(got[0].Uncertainty, want, 1) {
		t.Errorf("got %+v, want uncertainty %.0f", got[0], want)
	}
}

func TestSplittingAPairingChangesNothing(t *testing.T) {
	priors := []Estimate{Newcomer, Newcomer}
	whole := Fit(priors, []Pairing{{A: 0, B: 1, Wins: 30, Draws: 4, Losses: 20}})
	split := Fit(priors, []Pairing{{A: 0, B: 1, Wins: 20, Losses: 5}, {A: 1, B: 0, Wins: 15, Draws: 4, Losses: 10}})
	if !slices.Equal(whole, split) {
		t.Errorf("whole %+v, split %+v", whole, split)
	}
}

func TestALuckyStartRanksBelowAProvenTeam(t *testing.T) {
	got := Fit([]Estimate{{Rating: 1500}, Newcomer, Newcomer}, []Pairing{
		{A: 1, Wins: 9, Losses: 1}, {A: 2, Wins: 80, Losses: 20},
	})
	if lucky, proven := got[1], got[2]; lucky.Rating <= proven.Rating || lucky.Cautious() >= proven.Cautious() {
		t.Errorf("lucky %+v, proven %+v", lucky, proven)
	}
}

func TestAnyResultsAreFittedToTheOptimum(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		priors := rapid.SliceOfN(rapid.SampledFrom([]Estimate{Newcomer, {1000, 0}, {2400, 0}, {1800, 50}}), 1, 12).
			Draw(t, "priors")
		player, count := rapid.IntRange(0, len(priors)-1), rapid.SampledFrom([]int{0, 0, 1, 2, 30, 100000})
		pairings := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Pairing {
			return Pairing{
				player.Draw(t, "a"), player.Draw(t, "b"), count.Draw(t, "wins"),
				count.Draw(t, "draws"), count.Draw(t, "losses"),
			}
		}), 0, 30).Draw(t, "pairings")
		fitted := Fit(priors, pairings)
		if bound := errorBound(priors, pairings, fitted); !(bound < 1) {
			t.Fatalf("%+v may be %v Elo from the optimum", fitted, bound)
		}
		for i, got := range fitted {
			if !(got.Uncertainty <= priors[i].Uncertainty+1e-6) ||
				(got.Uncertainty > 0) != (priors[i].Uncertainty > 0) {
				t.Fatalf("prior %+v became %+v", priors[i], got)
			}
		}
	})
}

// BenchmarkFit refits 10,000 versions with 1,000,000 matches. Versions are numbered by rising strength, and each
// meets others at most reach places away.
func BenchmarkFit(b *testing.B) {
	for _, shape := range []struct {
		name           string
		reach, matches int
	}{{"anyone", 10000, 1}, {"local", 300, 1}, {"narrow", 100, 1}, {"chain", 1, 100}, {"chain of single matches", 1, 1}} {
		b.Run(shape.name, func(b *testing.B) {
			priors, pairings := largeLadder(seeded(6), shape.reach, shape.matches)
			var fitted []Estimate
			for b.Loop() {
				fitted = Fit(priors, pairings)
			}
			b.ReportMetric(errorBound(priors, pairings, fitted), "max-elo-error")
		})
	}
}

func largeLadder(rng *rand.Rand, reach, matchesEach int) ([]Estimate, []Pairing) {
	const versions = 10000
	truth := population(rng, versions, 1700)
	slices.Sort(truth)
	priors := slices.Repeat([]Estimate{Newcomer}, versions)
	for _, boss := range bossRatings {
		at, _ := slices.BinarySearch(truth, boss)
		priors[at] = Estimate{Rating: truth[at]}
	}
	pairings := make([]Pairing, 1_000_000/matchesEach)
	for i := range pairings {
		p := &pairings[i]
		p.A = i % (versions - 1)
		p.B = p.A + 1 + rng.IntN(min(reach, versions-1-p.A))
		for range matchesEach {
			p.record(matchPoints(truth[p.A]-truth[p.B], 0.15, rng.Float64()))
		}
	}
	return priors, pairings
}
