// Package tune searches for better values of a bot's numbers, when all that can be seen of a value is noisy results.
//
// It climbs by SPSA, as Fishtest does: every number is nudged at once, one way and the opposite way, both versions play
// the same seeds, and the numbers move toward the one that did better. Football has plateaus and cliffs, on which a
// climb alone goes nowhere. So a race between scattered points chooses where it starts, and another, between points
// along its way, chooses the answer.
package tune

import (
	"cmp"
	"context"
	"crypto/sha256"
	"fmt"
	"math"
	"math/rand/v2"
	"slices"
	"strconv"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/compare"
	"github.com/football-code-arena/arena/internal/script"
)

// A Trial is one match that the search wants played.
type Trial struct {
	Candidate int // an index into the values that come with it
	Opponent  int
	Side      game.Side // the candidate's
	Seed      string
}

// Search says what to tune. The same Search always gives the same answer.
type Search struct {
	Numbers   []script.Number
	Opponents int
	Matches   int // never exceeded
	Seed      string
	// Play gives each trial's outcome, in order. It may play them side by side.
	Play func(ctx context.Context, candidates [][]float64, trials []Trial) ([]compare.Outcome, error)
}

const (
	scoutShare, climbShare = 0.4, 0.35 // of the matches; the last race has the rest
	nudgesPerStep          = 6
	// A nudge shrinks as the climb goes on. Both are shares of a number's range.
	widestNudge, narrowestNudge = 0.15, 0.05
	// stride is how many nudges the numbers move in a step whose evidence is one standard deviation.
	stride = 0.25
	// goalWorth is the most that a margin adds to a match's points. It gives a slope where every match is won, or lost.
	goalWorth = 0.25
	// A race has one runner for so many of its matches.
	matchesPerScout, matchesPerFinalist = 12, 40
	maxScouts                           = 1024
)

// A point has each number as a share of its range.
type point []float64

type scored struct {
	at    point
	score float64
}

// Run returns the best values that it found. If it ends early with an error, they are the best so far.
func (s Search) Run(ctx context.Context) ([]float64, error) {
	random := rand.New(rand.NewChaCha8(sha256.Sum256([]byte(s.Seed))))
	original := make(point, len(s.Numbers))
	for i, n := range s.Numbers {
		original[i] = clamp((n.Value - n.Low) / (n.High - n.Low))
	}
	scouting := int(scoutShare * float64(s.Matches))
	scouts, err := s.race(ctx, "scout", scatter(random, original, min(scouting/matchesPerScout, maxScouts)), scouting)
	if err != nil {
		return s.values(scouts[0]), err
	}
	steps := int(climbShare*float64(s.Matches)) / (4 * nudgesPerStep)
	path, err := s.climb(ctx, random, scouts[0], steps)
	if err != nil {
		return s.values(settled(path)), err
	}
	left := s.Matches - scouting - steps*4*nudgesPerStep
	best, err := s.race(ctx, "final", s.finalists(path, scouts, original, max(2, left/matchesPerFinalist)), left)
	return s.values(best[0]), err
}

// scatter gives a point and others with some of its numbers drawn anew. Those with few suit a bot that is well tuned.
func scatter(random *rand.Rand, from point, count int) []point {
	points := []point{from}
	for len(points) < count {
		p := slices.Clone(from)
		for _, i := range random.Perm(len(p))[:min(1+random.IntN(2*len(p)), len(p))] {
			p[i] = random.Float64()
		}
		points = append(points, p)
	}
	return points
}

// climb returns where it stood before the first step and after each.
func (s Search) climb(ctx context.Context, random *rand.Rand, at point, steps int) ([]point, error) {
	path := []point{at}
	var variance float64 // of the gap between two opposite nudges, lately
	for step := range steps {
		size := widestNudge * math.Pow(narrowestNudge/widestNudge, float64(step)/float64(steps))
		var nudges, tried []point
		var trials []Trial
		for n := range nudgesPerStep {
			nudge := s.nudge(random, size)
			nudges, tried = append(nudges, nudge), append(tried, at.plus(nudge, 1), at.plus(nudge, -1))
			nth := step*nudgesPerStep + n
			trials = slices.Concat(trials, s.pair(2*n, "climb", nth), s.pair(2*n+1, "climb", nth))
		}
		scores, err := s.score(ctx, tried, trials)
		if err != nil {
			return path, err
		}
		for n := range nudges {
			gap := scores[2*n] - scores[2*n+1]
			variance += (gap*gap - variance) / float64(min(step*nudgesPerStep+n+1, 50))
		}
		for n, nudge := range nudges {
			if gap := scores[2*n] - scores[2*n+1]; gap != 0 {
				at = at.plus(nudge, stride*gap/math.Sqrt(variance*nudgesPerStep))
			}
		}
		path = append(path, at)
	}
	return path, nil
}

func (s Search) nudge(random *rand.Rand, size float64) point {
	nudge := make(point, len(s.Numbers))
	for i, n := range s.Numbers {
		// Lengths differ, or a lone number would only ever be tried at two distances.
		nudge[i] = size * (0.5 + random.Float64())
		if n.Whole { // far enough to round to another value
			nudge[i] = max(nudge[i], 0.51/(n.High-n.Low))
		}
		if random.IntN(2) == 0 {
			nudge[i] = -nudge[i]
		}
	}
	return nudge
}

func (p point) plus(nudge point, times float64) point {
	moved := make(point, len(p))
	for i := range p {
		moved[i] = clamp(p[i] + times*nudge[i])
	}
	return moved
}

func clamp(share float64) float64 { return min(max(share, 0), 1) }

// settled is the mean of a path's last quarter, in which the noise of single steps cancels.
func settled(path []point) point {
	last, mean := path[len(path)*3/4:], make(point, len(path[0]))
	for _, p := range last {
		mean = mean.plus(p, 1/float64(len(last)))
	}
	return mean
}

// finalists are the two ends of the path, the original, and then in turn points along the path and the next best
// scouts.
func (s Search) finalists(path, scouts []point, original point, count int) []point {
	const stops = 8
	all := []point{settled(path), path[0], original}
	for i := range stops {
		all = append(all, path[(len(path)-1)*(stops-i)/stops], scouts[min(i+1, len(scouts)-1)])
	}
	all = s.distinct(all)
	return all[:min(len(all), count)]
}

func (s Search) distinct(points []point) []point {
	seen := map[string]bool{}
	return slices.DeleteFunc(points, func(p point) bool {
		key := fmt.Sprint(s.values(p))
		repeats := seen[key]
		seen[key] = true
		return repeats
	})
}

// race plays the points on the same seeds, and drops the worse half after each round. It returns them best first,
// as far as it got.
func (s Search) race(ctx context.Context, stage string, points []point, matches int) (_ []point, err error) {
	var all []scored
	for _, p := range s.distinct(points) {
		all = append(all, scored{at: p})
	}
	for field, played := all, 0; len(field) > 1; field = field[:(len(field)+1)/2] {
		rounds := int(math.Ceil(math.Log2(float64(len(field)))))
		pairs := min(max(1, matches/rounds/(2*len(field))), matches/(2*len(field)))
		var running []point
		var trials []Trial
		for i, runner := range field {
			running = append(running, runner.at)
			for n := range pairs {
				trials = append(trials, s.pair(i, stage, played+n)...)
			}
		}
		var scores []float64
		if scores, err = s.score(ctx, running, trials); err != nil {
			break
		}
		for i := range field {
			field[i].score += scores[i]
		}
		slices.SortStableFunc(field, func(a, b scored) int { return cmp.Compare(b.score, a.score) })
		played, matches = played+pairs, matches-len(trials)
	}
	ranked := make([]point, len(all))
	for i, runner := range all {
		ranked[i] = runner.at
	}
	return ranked, err
}

// pair is one seed from both sides. Opponents take turns. No seed here is one that a compare.Plan makes.
func (s Search) pair(candidate int, stage string, n int) []Trial {
	home := Trial{
		Candidate: candidate, Opponent: n % s.Opponents, Side: game.Home,
		Seed: fmt.Sprintf("%s:%s:%d", s.Seed, stage, n),
	}
	away := home
	away.Side = game.Away
	return []Trial{home, away}
}

// score plays the trials, and sums what each point earned.
func (s Search) score(ctx context.Context, points []point, trials []Trial) ([]float64, error) {
	candidates := make([][]float64, len(points))
	for i, p := range points {
		candidates[i] = s.values(p)
	}
	outcomes, err := s.Play(ctx, candidates, trials)
	if err != nil {
		return nil, err
	}
	scores := make([]float64, len(points))
	for i, o := range outcomes {
		margin := float64(o.For - o.Against)
		if margin /= 4 + math.Abs(margin); o.Forfeited { // worse than any defeat, whatever the score was
			margin = -2
		}
		scores[trials[i].Candidate] += o.Points + goalWorth*margin
	}
	return scores, nil
}

// values rounds each number to about a thousandth of its range, so that it is short to read.
func (s Search) values(p point) []float64 {
	values := make([]float64, len(p))
	for i, n := range s.Numbers {
		exact := n.Low + p[i]*(n.High-n.Low)
		decimals := max(0, 2-int(math.Floor(math.Log10(n.High-n.Low))))
		if n.Whole {
			decimals = 0
		}
		rounded, _ := strconv.ParseFloat(strconv.FormatFloat(exact, 'f', decimals, 64), 64) // it was just written
		values[i] = min(max(rounded+0, n.Low), n.High)                                      // adding 0 turns -0 into 0
	}
	return values
}
