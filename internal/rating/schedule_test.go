package rating

import (
	"fmt"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

func strangers(_, _ int) int { return 0 }

func TestLadderFindsTheTrueOrderWithin20PairsAndGoesIdle(t *testing.T) {
	var coverages []float64
	for seed, mean := range []float64{700, 1500, 2500} {
		rng := seeded(uint64(seed))
		w := newWorld(rng, population(rng, 200, mean), 0.18)
		const room = 16
		check := func(when string, wantCorrelation float64) {
			coverage, bias := w.accuracy()
			t.Logf("mean %.0f, %s: %.1f pairs a team, correlation %.3f, coverage %.1f%%, mean error %+.0f Elo",
				mean, when, w.pairsPerTeam(), w.rankCorrelation(), 100*coverage, bias)
			if w.rankCorrelation() < wantCorrelation {
				t.Errorf("want correlation %.2f", wantCorrelation)
			}
			coverages = append(coverages, coverage)
		}
		w.playUpTo(20, room)
		check("early", 0.95)
		w.playUntilIdle(t, room)
		check("idle", 0.98)
		if w.pairsPerTeam() > 60 {
			t.Error("want idle within 60 pairs a team")
		}
	}
	if slices.Sort(coverages); coverages[0] < 0.85 || !near(coverages[len(coverages)/2], 0.95, 0.03) {
		t.Errorf("coverages %v, want about 0.95", coverages)
	}
}

func TestOddLaddersGoIdle(t *testing.T) {
	for _, c := range []struct {
		name     string
		teams    []float64
		drawRate float64
	}{
		{"a lone team", []float64{1500}, 0.15},
		{"a lone team that beats every boss", []float64{9000}, 0.15},
		{"two far apart", []float64{-5000, 9000}, 0.15},
		{"three far apart", []float64{600, 1700, 2900}, 0.15},
		{"two identical", []float64{1500, 1500}, 0.15},
		{"twenty identical", slices.Repeat([]float64{1700}, 20), 0.15},
		{"all draws", slices.Repeat([]float64{1560}, 12), 1},
		{"all lose to every boss", slices.Repeat([]float64{-5000}, 8), 1},
		{"one beats all and one loses to all", append(population(seeded(1), 20, 1500), 9000, -9000), 0.15},
	} {
		t.Run(c.name, func(t *testing.T) {
			w := newWorld(seeded(2), c.teams, c.drawRate)
			w.playUntilIdle(t, 2)
			t.Logf("idle after %.0f pairs a team", w.pairsPerTeam())
			for a, team := range w.entrants[:w.teams] {
				if team.Pairs < minPairs || team.Pairs > 2*maxPairs {
					t.Errorf("team %d played %d pairs", a, team.Pairs)
				}
				for b, other := range w.entrants[:w.teams] {
					if a != b && w.teams <= leaders && w.met(a, b) == 0 {
						t.Errorf("teams %d and %d never met", a, b)
					}
					if w.truth[a] > w.truth[b]+1000 && team.Cautious() <= other.Cautious() {
						t.Errorf("%+v ranks below the far weaker %+v", team, other)
					}
				}
			}
		})
	}
}

func TestScheduleKeepsItsContract(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		entrants := rapid.SliceOfN(rapid.Custom(func(t *rapid.T) Entrant {
			return Entrant{
				Estimate: Estimate{
					100 * float64(rapid.IntRange(0, 30).Draw(t, "rating")),
					rapid.Float64Range(10, 600).Draw(t, "uncertainty"),
				},
				Pairs: rapid.IntRange(0, 120).Draw(t, "pairs"),
				Busy:  rapid.Bool().Draw(t, "busy"),
			}
		}), 0, 40).Draw(t, "teams")
		boss := len(entrants)
		entrants = append(entrants, Entrant{Estimate: Estimate{Rating: 1000}, Anchor: true})
		room := rapid.IntRange(-2, 30).Draw(t, "room")

		booked, extra := map[int]int{}, 0
		for _, pair := range Schedule(entrants, strangers, room, seeded(rapid.Uint64().Draw(t, "seed"))) {
			booked[pair[0]]++
			booked[pair[1]]++
			if pair[0] == boss || entrants[pair[0]].Pairs >= maxPairs {
				t.Fatalf("%d needs no pair", pair[0])
			}
			if entrants[pair[0]].Pairs >= PlacementPairs {
				extra++
			}
		}
		if extra > max(room, 0) {
			t.Fatalf("%d pairs beyond placement", extra)
		}
		for i, team := range entrants[:boss] {
			if booked[i] > 1 || team.Busy && booked[i] > 0 ||
				!team.Busy && team.Pairs < PlacementPairs && booked[i] == 0 {
				t.Fatalf("team %d is booked %d times", i, booked[i])
			}
		}
	})
}

func TestTheLeastKnownTeamGetsMostTurnsButNotAll(t *testing.T) {
	entrants := slices.Repeat([]Entrant{{Estimate: Estimate{1500, 50}, Pairs: 25}}, 5)
	entrants[0] = Entrant{Estimate: Estimate{1500, 130}, Pairs: PlacementPairs}
	turns, rng := make([]int, len(entrants)), seeded(3)
	for range 500 {
		turns[Schedule(entrants, func(_, _ int) int { return 2 }, 1, rng)[0][0]]++
	}
	if turns[0] < 250 || slices.Min(turns) < 20 {
		t.Errorf("turns: %v", turns)
	}
}

func TestOpponentsAreVaried(t *testing.T) {
	rng := seeded(4)
	w := newWorld(rng, population(rng, 100, 1500), 0.15)
	w.playUpTo(20, 16)
	for team := range w.teams {
		opponents := 0
		for other := range w.entrants {
			opponents += min(1, w.met(team, other))
		}
		if pairs := w.entrants[team].Pairs; opponents < min(pairs/2, 8) {
			t.Errorf("team %d met %d opponents in %d pairs", team, opponents, pairs)
		}
	}
}

func BenchmarkSchedule(b *testing.B) {
	for _, pairs := range []int{0, 20} {
		b.Run(fmt.Sprintf("2000 teams after %d pairs", pairs), func(b *testing.B) {
			rng := seeded(5)
			w := newWorld(rng, population(rng, 2000, 1500), 0.15)
			w.playUpTo(pairs, 500)
			for b.Loop() {
				Schedule(w.entrants, w.met, 16, rng)
			}
		})
	}
}
