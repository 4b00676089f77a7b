package rating

import (
	"cmp"
	"flag"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
)

func TestMain(m *testing.M) {
	_ = flag.Set("rapid.seed", "1") // the command line may choose another
	m.Run()
}

var bossRatings = func() (ratings []float64) {
	for _, boss := range bots.Of(game.Lowest()) {
		ratings = append(ratings, boss.Rating)
	}
	return ratings
}()

func seeded(seed uint64) *rand.Rand { return rand.New(rand.NewPCG(seed, 1)) }

// matchPoints turns luck in [0, 1) into the points of a side that is lead Elo ahead. Its mean is Elo's expected score.
// Equal sides draw at drawRate, and others less often.
func matchPoints(lead, drawRate, luck float64) float64 {
	expected := expectedScore(lead / eloPerLogit)
	draw := min(drawRate*4*expected*(1-expected), 2*expected, 2*(1-expected))
	switch {
	case luck < expected-draw/2:
		return 1
	case luck < expected+draw/2:
		return 0.5
	}
	return 0
}

func (p *Pairing) record(points float64) {
	switch points {
	case 1:
		p.Wins++
	case 0:
		p.Losses++
	default:
		p.Draws++
	}
}

// world is a ladder whose true strengths are known. The teams come first, then the bosses.
type world struct {
	rng      *rand.Rand
	teams    int
	drawRate float64
	truth    []float64
	priors   []Estimate
	entrants []Entrant
	pairings []Pairing
	index    map[[2]int]int
	pairs    int // played by teams, counting each team in a pair
}

func newWorld(rng *rand.Rand, teams []float64, drawRate float64) *world {
	w := &world{
		rng: rng, teams: len(teams), drawRate: drawRate,
		truth: slices.Concat(teams, bossRatings), index: map[[2]int]int{},
	}
	for i, strength := range w.truth {
		prior := Newcomer
		if i >= w.teams {
			prior = Estimate{Rating: strength}
		}
		w.priors = append(w.priors, prior)
		w.entrants = append(w.entrants, Entrant{Estimate: prior, Anchor: i >= w.teams})
	}
	return w
}

func population(rng *rand.Rand, teams int, mean float64) []float64 {
	strengths := make([]float64, teams)
	for i := range strengths {
		strengths[i] = mean + 300*rng.NormFloat64()
	}
	return strengths
}

func (w *world) met(a, b int) int {
	at, ok := w.index[[2]int{min(a, b), max(a, b)}]
	if !ok {
		return 0
	}
	return w.pairings[at].Wins + w.pairings[at].Draws + w.pairings[at].Losses
}

// round plays what Schedule asks for and refits. It reports whether there was anything to play.
func (w *world) round(room int) bool {
	pairs := Schedule(w.entrants, w.met, room, w.rng)
	for _, pair := range pairs {
		key := [2]int{min(pair[0], pair[1]), max(pair[0], pair[1])}
		if _, ok := w.index[key]; !ok {
			w.index[key] = len(w.pairings)
			w.pairings = append(w.pairings, Pairing{A: key[0], B: key[1]})
		}
		for _, i := range key {
			w.pairings[w.index[key]].record(matchPoints(w.truth[key[0]]-w.truth[key[1]], w.drawRate, w.rng.Float64()))
			w.entrants[i].Pairs++
			if i < w.teams {
				w.pairs++
			}
		}
	}
	for i, estimate := range Fit(w.priors, w.pairings) {
		w.entrants[i].Estimate = estimate
	}
	return len(pairs) > 0
}

// playUpTo stops before a round that could pass this many pairs a team.
func (w *world) playUpTo(pairsPerTeam, room int) {
	for playing := true; playing && w.pairs+2*room <= pairsPerTeam*w.teams; {
		playing = w.round(room)
	}
}

func (w *world) playUntilIdle(t *testing.T, room int) {
	t.Helper()
	for w.round(room) {
		if w.pairs > 2*maxPairs*w.teams {
			t.Fatalf("still playing after %.0f pairs a team", w.pairsPerTeam())
		}
	}
}

func (w *world) pairsPerTeam() float64 { return float64(w.pairs) / float64(w.teams) }

// rankCorrelation is Spearman's, between the table as users see it and the truth.
func (w *world) rankCorrelation() float64 {
	ranks := func(value func(int) float64) []float64 {
		order, rank := make([]int, w.teams), make([]float64, w.teams)
		for i := range order {
			order[i] = i
		}
		slices.SortFunc(order, func(a, b int) int { return cmp.Compare(value(a), value(b)) })
		for place, team := range order {
			rank[team] = float64(place)
		}
		return rank
	}
	shown := ranks(func(i int) float64 { return w.entrants[i].Cautious() })
	var squares float64
	for i, place := range ranks(func(i int) float64 { return w.truth[i] }) {
		squares += (place - shown[i]) * (place - shown[i])
	}
	n := float64(w.teams)
	return 1 - 6*squares/(n*(n*n-1))
}

// accuracy returns the share of teams within 1.96 uncertainties of the truth, and the mean error in Elo.
func (w *world) accuracy() (coverage, bias float64) {
	for i, team := range w.entrants[:w.teams] {
		if math.Abs(team.Rating-w.truth[i]) <= z95*team.Uncertainty {
			coverage++
		}
		bias += team.Rating - w.truth[i]
	}
	return coverage / float64(w.teams), bias / float64(w.teams)
}
