package rating

import "math"

// Verdict says whether A is stronger than B.
type Verdict string

// The verdicts. Unclear means that the 95% interval includes 0.
const (
	Better  Verdict = "better"
	Worse   Verdict = "worse"
	Unclear Verdict = "unclear"
)

// Summary is the outcome of a comparison, from A's side. Every number in it is finite.
type Summary struct {
	Score       float64    // A's share of the points
	Elo         float64    // how far A is ahead
	EloInterval [2]float64 // 95%, over pairs
	Verdict     Verdict
}

const (
	z95 = 1.959964 // 95% of a normal distribution lies within this many standard deviations

	// A clean sweep is infinitely many Elo. The estimate treats it as this many points short of one, which is half of
	// the least that can really be dropped, and the interval ends a little beyond that of any other result.
	estimateShortfall, intervalShortfall = 0.25, 0.02
)

// Looks is how many times a comparison may be judged, stopping at the first verdict. Each look gets an equal part of
// the 5% of error, so that together they are wrong no more often than a single one, wherever it stops.
type Looks int

func (l Looks) z() float64 {
	if l <= 1 {
		return z95
	}
	return math.Sqrt2 * math.Erfinv(1-0.05/float64(l))
}

// Mean returns the mean of one value for each pair, such as a goal difference, and its interval. Too few pairs have
// none.
func (l Looks) Mean(values []float64) (mean float64, interval *[2]float64) {
	s := sample{z: l.z()}
	for _, value := range values {
		s.add(value)
	}
	mean, zz := s.mean(), s.z*s.z
	if s.count <= zz {
		return mean, nil
	}
	// As in reach: pairs that all ended alike still leave room for one that is a goal different.
	reach := max(s.z*math.Sqrt(max(0, s.squares/s.count-mean*mean)/(s.count-zz)), zz/(s.count+zz)/2)
	return mean, &[2]float64{mean - reach, mean + reach}
}

// HeadToHead summarizes pairs of A against B. Each value is A's points in one pair: 0, 0.5, 1, 1.5 or 2.
func (l Looks) HeadToHead(pairPoints []float64) Summary {
	margins := sample{z: l.z()}
	for _, points := range pairPoints {
		margins.add(points - 1)
	}
	return summarize((1+margins.mean())/2, margins, 1, margins.elo)
}

// AgainstField summarizes A and B against the same opponents: a[i] and b[i] are their points in a pair with the same
// opponent and seed, so the two must be equally long. Score is A's share of the points that both took, and Elo is A's
// performance against the field minus B's.
func (l Looks) AgainstField(a, b []float64) Summary {
	if len(a) != len(b) {
		panic("rating: A and B played different numbers of pairs")
	}
	gaps, level := sample{z: l.z()}, sample{}
	var pointsA, pointsB float64
	for i := range a {
		gaps.add((a[i] - b[i]) / 2)
		level.add((a[i]+b[i])/2 - 1)
		pointsA, pointsB = pointsA+a[i], pointsB+b[i]
	}
	score := 0.5
	if pointsA != pointsB {
		score = pointsA / (pointsA + pointsB)
	}
	return summarize(score, gaps, 0.5, func(gap, shortfall float64) float64 {
		return level.elo(level.mean()+gap, shortfall) - level.elo(level.mean()-gap, shortfall)
	})
}

// summarize turns a sample's mean and interval into Elo. oneMatch is how far a value of the sample moves when one
// match is lost instead of won.
func summarize(score float64, s sample, oneMatch float64, toElo func(mean, shortfall float64) float64) Summary {
	mean := s.mean()
	elo := toElo(mean, estimateShortfall)
	low := min(elo, toElo(mean-s.reach(-1, oneMatch), intervalShortfall))
	high := max(elo, toElo(mean+s.reach(+1, oneMatch), intervalShortfall))
	verdict := Unclear
	if low > 0 {
		verdict = Better
	} else if high < 0 {
		verdict = Worse
	}
	return Summary{Score: score, Elo: elo, EloInterval: [2]float64{low, high}, Verdict: verdict}
}

// sample holds one value for each pair, from -1 (all to B) to 1 (all to A). The values are quarters, so the sums are
// exact: their order does not matter, and swapping A and B only changes signs.
type sample struct {
	count, sum, squares float64
	z                   float64 // standard deviations in its interval
}

func (s *sample) add(value float64) {
	s.count++
	s.sum += value
	s.squares += value * value
}

// size counts an empty sample as one level pair, which says next to nothing.
func (s sample) size() float64 { return max(s.count, 1) }

func (s sample) mean() float64 { return s.sum / s.size() }

// elo converts a margin from -1 to 1 into Elo, staying shortfall points away from a clean sweep.
func (s sample) elo(margin, shortfall float64) float64 {
	limit := 1 - shortfall/s.size()
	return 2 * eloPerLogit * math.Atanh(max(-limit, min(margin, limit)))
}

// reach returns how far the 95% interval extends from the mean, upwards (+1) or downwards (-1).
func (s sample) reach(direction, oneMatch float64) float64 {
	n, mean, zz := s.size(), s.mean(), s.z*s.z

	// No pairs vary more than all-or-nothing ones, for which this is Wilson's interval.
	widest := (s.z*math.Sqrt(n*(1-mean*mean)+zz) - direction*mean*zz) / (n + zz)
	if n <= zz {
		return widest
	}
	// The means that a score test accepts, with the variance taken around the mean on trial.
	variance := max(0, s.squares/n-mean*mean)
	observed := s.z * math.Sqrt(variance/(n-zz))
	// Pairs that all ended alike show no variance, yet this share of all pairs may end in a way not seen so far:
	// with one match going the other way or, after a lopsided result, with that result reversed.
	unseen := zz / (n + zz) * max(oneMatch, 2*math.Abs(mean))
	return min(widest, max(observed, unseen))
}
