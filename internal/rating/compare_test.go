package rating

import (
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"pgregory.net/rapid"
)

// conditions describe simulated pairs. With probability |echo| the second match repeats the luck of the first
// (echo > 0) or reverses it (echo < 0). Against a field, A and B have the same luck in a share of the pairs.
type conditions struct{ drawRate, echo, shared float64 }

var (
	allConditions = []conditions{
		{0, 0, 0}, {0.15, 0, 0.3}, {0.15, 0.5, 0}, {0.15, -0.5, 0.3}, {0.5, 0, 0.5}, {0.3, 0.9, 0.5},
	}
	pairCounts = []int{10, 20, 50, 100, 500}
	field      = []float64{-200, 0, 150}
)

func (c conditions) luck(rng *rand.Rand) [2]float64 {
	first := rng.Float64()
	switch {
	case rng.Float64() >= math.Abs(c.echo):
		return [2]float64{first, rng.Float64()}
	case c.echo > 0:
		return [2]float64{first, first}
	}
	return [2]float64{first, 1 - first}
}

func (c conditions) points(lead float64, luck [2]float64) float64 {
	return matchPoints(lead, c.drawRate, luck[0]) + matchPoints(lead, c.drawRate, luck[1])
}

// modes run one comparison in which A is lead Elo stronger, and give the Elo that endless pairs would show.
var modes = []struct {
	name  string
	run   func(rng *rand.Rand, c conditions, pairs int, lead float64) Summary
	truth func(lead float64) float64
}{
	{"head to head", func(rng *rand.Rand, c conditions, pairs int, lead float64) Summary {
		points := make([]float64, pairs)
		for i := range points {
			points[i] = c.points(lead, c.luck(rng))
		}
		return Looks(1).HeadToHead(points)
	}, func(lead float64) float64 { return lead }},
	{"against a field", func(rng *rand.Rand, c conditions, pairs int, lead float64) Summary {
		a, b := make([]float64, pairs), make([]float64, pairs)
		for i := range a {
			luck, opponent := c.luck(rng), field[i%len(field)]
			a[i] = c.points(lead-opponent, luck)
			if rng.Float64() >= c.shared {
				luck = c.luck(rng)
			}
			b[i] = c.points(-opponent, luck)
		}
		return Looks(1).AgainstField(a, b)
	}, func(lead float64) float64 { return performance(lead) - performance(0) }},
}

func performance(strength float64) float64 {
	var score float64
	for _, opponent := range field {
		score += expectedScore((strength-opponent)/eloPerLogit) / float64(len(field))
	}
	return 400 * math.Log10(score/(1-score))
}

// checkMisses measures, for each mode and number of pairs, the percentage of intervals that miss the truth. Its mean
// over all conditions must be within the range given, and under no conditions may it pass worst.
func checkMisses(t *testing.T, lead, least, most, worst float64) {
	rng := seeded(7)
	for _, mode := range modes {
		truth := mode.truth(lead)
		for _, pairs := range pairCounts {
			runs := max(1000, 40000/pairs)
			var rates []float64
			var mean float64
			for _, c := range allConditions {
				misses := 0
				for range runs {
					if got := mode.run(rng, c, pairs, lead); got.EloInterval[0] > truth || got.EloInterval[1] < truth {
						misses++
					}
				}
				rate := 100 * float64(misses) / float64(runs)
				rates, mean = append(rates, rate), mean+rate/float64(len(allConditions))
			}
			t.Logf("%s, %d pairs: %.1f%% (%.1f to %.1f)", mode.name, pairs, mean, slices.Min(rates), slices.Max(rates))
			if mean < least || mean > most || slices.Max(rates) > worst {
				t.Errorf("want %v%% to %v%%, and never over %v%%", least, most, worst)
			}
		}
	}
}

func TestEqualBotsGetAVerdictInAboutOneRunOf20(t *testing.T) { checkMisses(t, 0, 2.5, 6, 8) }

func TestIntervalsCoverTheTrueDifference(t *testing.T) {
	for _, lead := range []float64{100, 400} {
		t.Run(fmt.Sprint(lead, " Elo"), func(t *testing.T) { checkMisses(t, lead, 0.5, 7, 10) })
	}
}

func TestExtremeResultsAreSensible(t *testing.T) {
	all := func(points float64, pairs int) []float64 { return slices.Repeat([]float64{points}, pairs) }
	for _, c := range []struct {
		name      string
		got       Summary
		score     float64
		low, high float64
		verdict   Verdict
	}{
		{"no pairs", Looks(1).HeadToHead(nil), 0.5, -496, 496, Unclear},
		{"one pair won", Looks(1).HeadToHead(all(2, 1)), 1, -234, 798, Unclear},
		{"two pairs won", Looks(1).HeadToHead(all(2, 2)), 1, -113, 920, Unclear},
		{"a sweep of 10", Looks(1).HeadToHead(all(2, 10)), 1, 166, 1200, Better},
		{"swept in 100", Looks(1).HeadToHead(all(0, 100)), 0, -1600, -566, Worse},
		{"10 level pairs", Looks(1).HeadToHead(all(1, 10)), 0.5, -99, 99, Unclear},
		{"100 level pairs", Looks(1).HeadToHead(all(1, 100)), 0.5, -13, 13, Unclear},
		{"the same against a field", Looks(1).AgainstField(all(1, 100), all(1, 100)), 0.5, -13, 13, Unclear},
		{"neither scores against a field", Looks(1).AgainstField(all(0, 100), all(0, 100)), 0.5, -788, 788, Unclear},
		{"one pair against a field", Looks(1).AgainstField(all(2, 1), all(0, 1)), 1, -468, 1597, Unclear},
	} {
		if c.got.Score != c.score || c.got.Verdict != c.verdict || !near(c.got.EloInterval[0], c.low, 1) ||
			!near(c.got.EloInterval[1], c.high, 1) {
			t.Errorf("%s: got %+v", c.name, c.got)
		}
	}
}

func TestEverySummaryIsFiniteConsistentAndMirrored(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		pairs := rapid.IntRange(0, 60).Draw(t, "pairs")
		draw := func(name string) []float64 {
			outcomes := rapid.SliceOfN(rapid.SampledFrom([]float64{0, 0.5, 1, 1.5, 2}), 1, 5).Draw(t, "outcomes")
			return rapid.SliceOfN(rapid.SampledFrom(outcomes), pairs, pairs).Draw(t, name)
		}
		a, b := draw("a"), draw("b")
		conceded := make([]float64, pairs)
		for i := range a {
			conceded[i] = 2 - a[i]
		}
		for _, both := range [][2]Summary{
			{Looks(1).HeadToHead(a), Looks(1).HeadToHead(conceded)},
			{Looks(1).AgainstField(a, b), Looks(1).AgainstField(b, a)},
		} {
			got, mirror := both[0], both[1]
			low, high := got.EloInterval[0], got.EloInterval[1]
			switch {
			case !(-4000 < low && low < got.Elo && got.Elo < high && high < 4000):
				t.Fatalf("the estimate is not inside a finite interval: %+v", got)
			case (got.Verdict == Better) != (low > 0) || (got.Verdict == Worse) != (high < 0) ||
				(got.Score > 0.5) != (got.Elo > 0):
				t.Fatalf("inconsistent: %+v", got)
			case pairs <= 3 && got.Verdict != Unclear:
				t.Fatalf("a verdict from %d pairs: %+v", pairs, got)
			case mirror.Elo != -got.Elo || mirror.EloInterval != [2]float64{-high, -low} ||
				!near(got.Score+mirror.Score, 1, 1e-15):
				t.Fatalf("%+v does not mirror %+v", mirror, got)
			}
		}
	})
}
