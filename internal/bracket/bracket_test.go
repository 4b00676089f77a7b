package bracket

import (
	"fmt"
	"math/rand/v2"
	"reflect"
	"slices"
	"testing"
)

// A scorer gives the goals of one match between two entrants.
type scorer func(a, b int) (goalsA, goalsB int)

func seedsWin(a, b int) (int, int) {
	if a < b {
		return 1, 0
	}
	return 0, 1
}

func allDraws(_, _ int) (int, int) { return 0, 0 }

func byLuck(seed int) scorer {
	rng := rand.New(rand.NewPCG(uint64(seed), 1))
	return func(_, _ int) (int, int) { return rng.IntN(3), rng.IntN(3) }
}

func playTie(rules Rules, tie Tie, score scorer) Tie {
	for ; !rules.Decide(tie).Done; tie.Pairs++ {
		for range 2 {
			a, b := score(tie.A, tie.B)
			share := 0.5 + float64(max(-1, min(a-b, 1)))/2
			tie.PointsA, tie.PointsB = tie.PointsA+share, tie.PointsB+1-share
			tie.GoalsA, tie.GoalsB = tie.GoalsA+a, tie.GoalsB+b
		}
	}
	return tie
}

// play runs a whole tournament, and checks what holds in every format: each entrant still in appears once a round,
// and nobody meets anyone, or has a bye, twice.
func play(t testing.TB, rules Rules, score scorer) (finished [][]Tie) {
	t.Helper()
	met, out := map[meeting]bool{}, map[int]bool{}
	for round, more := rules.Next(nil); more; round, more = rules.Next(finished) {
		var present []int
		meet := func(a, b int) {
			if met[meeting{a, b}] || a >= b || out[a] || out[b] {
				t.Fatalf("%+v, round %d: %d may not meet %d", rules, len(finished)+1, a, b)
			}
			met[meeting{a, b}] = true
		}
		for _, entrant := range round.Byes {
			meet(Nobody, entrant)
			present = append(present, entrant)
		}
		for i, tie := range round.Ties {
			meet(tie.A, tie.B)
			present = append(present, tie.A, tie.B)
			round.Ties[i] = playTie(rules, tie, score)
		}
		slices.Sort(present)
		if want := rules.Entrants - len(out); len(present) != want || len(slices.Compact(present)) != want {
			t.Fatalf("%+v, round %d: %+v does not hold %d entrants once each", rules, len(finished)+1, round, want)
		}
		if rules.Format == Knockout {
			for _, tie := range round.Ties {
				out[tie.A+tie.B-rules.Decide(tie).Winner] = true
			}
		} else if len(round.Byes) != rules.Entrants%2 {
			t.Fatalf("%+v: byes %v", rules, round.Byes)
		}
		finished = append(finished, round.Ties)
	}
	if len(finished) != rules.Rounds() {
		t.Fatalf("%+v: played %d rounds of %d", rules, len(finished), rules.Rounds())
	}
	return finished
}

func opponents(ties []Tie) (meetings []meeting) {
	for _, tie := range ties {
		meetings = append(meetings, meeting{tie.A, tie.B})
	}
	return meetings
}

func order(table []Standing) (entrants []int) {
	for _, standing := range table {
		entrants = append(entrants, standing.Entrant)
	}
	return entrants
}

func TestNumberOfRounds(t *testing.T) {
	for rules, want := range map[*Rules]int{
		{Format: RoundRobin, Entrants: 6}: 5, {Format: RoundRobin, Entrants: 7}: 7,
		{Format: RoundRobin, Entrants: 1}: 0,
		{Format: Knockout, Entrants: 2}:   1, {Format: Knockout, Entrants: 8}: 3, {Format: Knockout, Entrants: 9}: 4,
		{Format: Swiss, Entrants: 200}: 9, {Format: Swiss, Entrants: 2}: 1, {Format: Swiss}: 0,
		{Format: Swiss, Entrants: 200, SwissRounds: 5}: 5, {Format: Swiss, Entrants: 5, SwissRounds: 9}: 4,
	} {
		if got := rules.Rounds(); got != want {
			t.Errorf("%+v: %d rounds, want %d", rules, got, want)
		}
	}
}

func TestInARoundRobinEveryoneMeetsOnceAndTheTopSeedsLast(t *testing.T) {
	for n := 2; n <= 40; n++ {
		finished := play(t, Rules{Format: RoundRobin, Entrants: n}, byLuck(n))
		if ties := len(slices.Concat(finished...)); ties != n*(n-1)/2 {
			t.Errorf("%d entrants played %d ties", n, ties)
		}
		if !slices.Contains(opponents(finished[len(finished)-1]), meeting{0, 1}) {
			t.Errorf("%d entrants: the top seeds do not meet last", n)
		}
	}
}

func TestASwissOfAnyLengthHasNoRematchAndNoSecondBye(t *testing.T) {
	for n := 2; n <= 26; n++ {
		for rounds := 1; rounds < n; rounds++ {
			rules := Rules{Format: Swiss, Entrants: n, SwissRounds: rounds}
			play(t, rules, seedsWin)
			play(t, rules, allDraws)
			for seed := range 10 {
				play(t, rules, byLuck(seed))
			}
		}
	}
	for _, rules := range []Rules{
		{Format: Swiss, Entrants: 2000, PairsPerTie: 1, SwissRounds: 12}, {Format: Swiss, Entrants: 201, PairsPerTie: 1,
			SwissRounds: 101}, {Format: Swiss, Entrants: 200, PairsPerTie: 1, SwissRounds: 199},
	} {
		play(t, rules, allDraws)
		play(t, rules, byLuck(1))
	}
}

func TestSwissPairsTheHalvesAndThenDownTheTable(t *testing.T) {
	rules := Rules{Format: Swiss, Entrants: 9, PairsPerTie: 2, SwissRounds: 2}
	finished := play(t, rules, seedsWin)
	for round, want := range [][]meeting{{{0, 4}, {1, 5}, {2, 6}, {3, 7}}, {{0, 1}, {2, 3}, {4, 8}, {5, 6}}} {
		if got := opponents(finished[round]); !slices.Equal(got, want) {
			t.Errorf("round %d: got %v, want %v", round+1, got, want)
		}
	}
	if got, want := rules.Standings(finished[:1])[4], (Standing{Entrant: 8, Rank: 5, Points: 4, Byes: 1}); got != want {
		t.Errorf("after a bye: got %+v, want %+v", got, want)
	}
}

func TestALongSwissStillMatchesWinnersWithWinners(t *testing.T) {
	finished := play(t, Rules{Format: Swiss, Entrants: 4, SwissRounds: 3}, seedsWin)
	if got := opponents(finished[1]); !slices.Equal(got, []meeting{{0, 1}, {2, 3}}) {
		t.Errorf("after %v came %v", opponents(finished[0]), got)
	}
}

func TestTheStrongestWinsEveryFormat(t *testing.T) {
	for _, format := range []Format{RoundRobin, Swiss, Knockout} {
		for n := 2; n <= 40; n++ {
			rules := Rules{Format: format, Entrants: n}
			table := rules.Standings(play(t, rules, func(a, b int) (int, int) { return seedsWin(b, a) }))
			if table[0].Entrant != n-1 || table[0].Rank != 1 || table[1].Rank != 2 {
				t.Errorf("%+v: the table starts %+v", rules, table[:2])
			}
		}
	}
}

func TestStoredTiesInAnyOrderResumeTheSameTournament(t *testing.T) {
	for _, format := range []Format{RoundRobin, Swiss, Knockout} {
		for n := 2; n <= 24; n++ {
			rules := Rules{Format: format, Entrants: n}
			finished := play(t, rules, byLuck(n))
			var stored [][]Tie
			for _, ties := range finished {
				if next, _ := rules.Next(stored); !slices.Equal(opponents(next.Ties), opponents(ties)) {
					t.Fatalf("%+v: resumed with %v, not %v", rules, opponents(next.Ties), opponents(ties))
				}
				var turned []Tie
				for _, tie := range slices.Backward(ties) {
					turned = append(turned, played(tie.B, tie.A, tie.Pairs, tie.PointsB, tie.PointsA, tie.GoalsB, tie.GoalsA))
				}
				stored = append(stored, turned)
			}
			if !slices.Equal(rules.Standings(stored), rules.Standings(finished)) {
				t.Errorf("%+v: the standings differ", rules)
			}
		}
	}
}

func TestAKnockoutGivesByesToTopSeedsAndKeepsThemApart(t *testing.T) {
	rules := Rules{Format: Knockout, Entrants: 6}
	finished := play(t, rules, seedsWin)
	const x = Nobody
	for _, c := range []struct {
		played [][]Tie
		want   [][]int
	}{
		{nil, [][]int{{0, x, 3, 4, 1, x, 2, 5}, {0, x, 1, x}, {x, x}, {x}}},
		{[][]Tie{finished[0][:1]}, [][]int{{0, x, 3, 4, 1, x, 2, 5}, {0, 3, 1, x}, {x, x}, {x}}},
		{finished, [][]int{{0, x, 3, 4, 1, x, 2, 5}, {0, 3, 1, 2}, {0, 1}, {0}}},
	} {
		if got := rules.Tree(c.played); !reflect.DeepEqual(got, c.want) {
			t.Errorf("got %v, want %v", got, c.want)
		}
	}
	for place, want := range []int{1, 2, 3, 3, 5, 5} {
		if got := rules.Standings(finished)[place]; got.Entrant != place || got.Rank != want {
			t.Errorf("place %d: %+v", place+1, got)
		}
	}
}

func TestWhenSeedsHoldTheBestLeftMeetsTheWorstLeft(t *testing.T) {
	for _, n := range []int{2, 3, 5, 16, 17, 200, 2000} {
		rules := Rules{Format: Knockout, Entrants: n}
		for round, ties := range play(t, rules, allDraws) {
			for _, tie := range ties {
				if places := 1 << (rules.Rounds() - round); tie.A+tie.B != places-1 {
					t.Fatalf("%d entrants, round %d: %+v", n, round+1, tie)
				}
			}
		}
	}
}

func TestHowATieIsDecided(t *testing.T) {
	more := Decision{Winner: Nobody}
	for _, c := range []struct {
		format Format
		tie    Tie
		want   Decision
	}{
		{Knockout, played(2, 5, 1, 2, 0, 9, 0), more},
		{Knockout, played(2, 5, 2, 1.5, 2.5, 9, 2), Decision{true, 5, OnPoints}},
		{Knockout, played(2, 5, 2, 2, 2, 3, 4), Decision{true, 5, OnGoals}},
		{Knockout, played(2, 5, 2, 2, 2, 3, 3), more},
		{Knockout, played(2, 5, 4, 4, 4, 3, 3), more},
		{Knockout, played(2, 5, 5, 5, 5, 3, 3), Decision{true, 2, OnSeeding}},
		{Swiss, played(2, 5, 2, 2, 2, 3, 4), Decision{true, Nobody, Drawn}},
		{RoundRobin, played(2, 5, 2, 3, 1, 3, 4), Decision{true, 2, OnPoints}},
	} {
		if got := (Rules{Format: c.format, Entrants: 8, PairsPerTie: 2}).Decide(c.tie); got != c.want {
			t.Errorf("%s %+v: got %+v, want %+v", c.format, c.tie, got, c.want)
		}
	}
}

func TestTieBreaksApplyInOrder(t *testing.T) {
	for _, c := range []struct {
		name     string
		format   Format
		finished [][]Tie
		want     []int
	}{
		{"seeding", Swiss, [][]Tie{{played(0, 3, 1, 1, 1, 0, 0), played(1, 2, 1, 1, 1, 0, 0)}}, []int{0, 1, 2, 3}},
		{"goals scored", Swiss, [][]Tie{{played(0, 3, 1, 1, 1, 0, 0), played(1, 2, 1, 1, 1, 2, 2)}}, []int{1, 2, 0, 3}},
		{"goal difference", Swiss, [][]Tie{{played(0, 3, 1, 2, 0, 9, 7), played(1, 2, 1, 2, 0, 3, 0)}}, []int{1, 0, 3, 2}},
		{"opponents' points before goals", Swiss, [][]Tie{
			{played(0, 2, 1, 2, 0, 9, 0), played(1, 3, 1, 2, 0, 2, 0)}, {played(0, 1, 1, 1, 1, 0, 0),
				played(2, 3, 1, 0, 2, 0, 2)},
		}, []int{1, 0, 3, 2}},
		{"head to head before goals", RoundRobin, [][]Tie{
			{played(0, 1, 1, 0, 2, 0, 2), played(2, 3, 1, 0, 2, 0, 2)}, {played(0, 2, 1, 2, 0, 20, 0),
				played(1, 3, 1, 0, 2, 0, 2)},
		}, []int{3, 1, 0, 2}},
	} {
		if got := order(Rules{Format: c.format, Entrants: 4}.Standings(c.finished)); !slices.Equal(got, c.want) {
			t.Errorf("%s: got %v, want %v", c.name, got, c.want)
		}
	}
}

func BenchmarkLastRoundOfA2000EntrantSwiss(b *testing.B) {
	for _, rounds := range []int{12, 200} {
		b.Run(fmt.Sprint(rounds, " rounds"), func(b *testing.B) {
			rules := Rules{Format: Swiss, Entrants: 2000, SwissRounds: rounds}
			finished := play(b, rules, byLuck(1))
			for b.Loop() {
				rules.Next(finished[:rounds-1])
			}
		})
	}
}

func played(a, b, pairs int, pointsA, pointsB float64, goalsA, goalsB int) Tie {
	return Tie{A: a, B: b, Pairs: pairs, PointsA: pointsA, PointsB: pointsB, GoalsA: goalsA, GoalsB: goalsB}
}
