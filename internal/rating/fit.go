package rating

import (
	"math"
	"slices"
)

// Pairing is the total of all matches between two players, from A's side. A and B index the players.
type Pairing struct {
	A, B                int
	Wins, Draws, Losses int
}

const (
	// A Newton step that moves nobody by more than this ends the fit. What is left is a small part of that step.
	convergedStep = 0.01 / eloPerLogit
	// A step's equations are solved until their residual has shrunk by one of these factors: roughly while ratings are
	// still moving, and finely for a step that may be the last.
	roughTolerance, fineTolerance = 0.2, 0.001
	// Uncertainties are refined until no precision changes by more than this share.
	precisionTolerance = 0.001

	// These bound the time that a fit can take. Real ladders stay far below them.
	maxNewtonSteps, maxGradientSteps, maxSweeps = 200, 1000, 100
)

// Fit returns every player's most probable rating and its uncertainty, in the order of priors.
//
// The model is Bradley-Terry, with a draw as half a win and half a loss, and a Gaussian prior for each player.
// A prior whose Uncertainty is 0 fixes that player. The same two players may appear in any number of pairings, either
// way round; a player's pairing with itself is ignored.
func Fit(priors []Estimate, pairings []Pairing) []Estimate {
	m := newModel(priors, pairings)
	tolerance := roughTolerance
	for range maxNewtonSteps {
		m.linearize()
		if m.advance(m.newtonStep(tolerance)) < convergedStep {
			if tolerance == fineTolerance {
				break
			}
			tolerance = fineTolerance
		}
	}
	estimates := make([]Estimate, len(priors))
	for i, precision := range m.marginalPrecisions() {
		estimates[i] = priors[i]
		if m.players[i].rated {
			estimates[i] = Estimate{m.strength[i] * eloPerLogit, eloPerLogit / math.Sqrt(precision)}
		}
	}
	return estimates
}

// model is the log-posterior of all strengths, in log-odds, and its derivatives where linearize was last called.
type model struct {
	players []player
	links   []link   // ordered by a
	results []result // one for each link, kept apart so that the inner loop reads less memory

	strength, gradient, curvature []float64 // by player
}

type player struct {
	priorMean, priorPrecision float64
	fixed                     bool
	rated                     bool // has played and is not fixed
}

// link is a pairing's entry in the Hessian: how much its matches say about the gap between a and b.
type link struct {
	a, b        int32
	information float64
}

type result struct{ points, matches float64 }

func newModel(priors []Estimate, pairings []Pairing) *model {
	n := len(priors)
	m := &model{
		players: make([]player, n), links: make([]link, 0, len(pairings)), results: make([]result, 0, len(pairings)),
		strength: make([]float64, n), gradient: make([]float64, n), curvature: make([]float64, n),
	}
	for i, prior := range priors {
		m.strength[i] = prior.Rating / eloPerLogit
		m.players[i] = player{priorMean: m.strength[i], fixed: prior.Uncertainty == 0}
		if !m.players[i].fixed {
			sharpness := eloPerLogit / prior.Uncertainty
			m.players[i].priorPrecision = sharpness * sharpness
		}
	}
	for _, pairing := range merged(pairings, n) {
		a, b := &m.players[pairing.A], &m.players[pairing.B]
		matches := pairing.Wins + pairing.Draws + pairing.Losses
		if matches == 0 || a == b || a.fixed && b.fixed {
			continue
		}
		a.rated, b.rated = !a.fixed, !b.fixed
		m.links = append(m.links, link{a: int32(pairing.A), b: int32(pairing.B)})
		m.results = append(m.results, result{float64(pairing.Wins) + float64(pairing.Draws)/2, float64(matches)})
	}
	return m
}

// merged returns one pairing for each two players, in a fixed order. Otherwise the order of the input would show in
// the last digits, and two pairings of the same players would each vouch for the other's certainty.
func merged(pairings []Pairing, players int) []Pairing {
	lower, higher := func(p Pairing) int { return min(p.A, p.B) }, func(p Pairing) int { return max(p.A, p.B) }
	sorted := sortedBy(lower, sortedBy(higher, pairings, players), players)
	totals := sorted[:0]
	for _, p := range sorted {
		if p.A > p.B {
			p = Pairing{A: p.B, B: p.A, Wins: p.Losses, Draws: p.Draws, Losses: p.Wins}
		}
		if n := len(totals); n > 0 && totals[n-1].A == p.A && totals[n-1].B == p.B {
			totals[n-1].Wins += p.Wins
			totals[n-1].Draws += p.Draws
			totals[n-1].Losses += p.Losses
		} else {
			totals = append(totals, p)
		}
	}
	return totals
}

// sortedBy is a stable counting sort. On a large ladder, a comparison sort takes as long as the fit itself.
func sortedBy(player func(Pairing) int, pairings []Pairing, players int) []Pairing {
	next := make([]int, players+1)
	for _, p := range pairings {
		next[player(p)+1]++
	}
	for i := range players {
		next[i+1] += next[i]
	}
	sorted := make([]Pairing, len(pairings))
	for _, p := range pairings {
		at := &next[player(p)]
		sorted[*at] = p
		*at++
	}
	return sorted
}

func (m *model) linearize() {
	for i, p := range m.players {
		m.gradient[i] = p.priorPrecision * (p.priorMean - m.strength[i])
		m.curvature[i] = p.priorPrecision
	}
	for k, played := range m.results {
		l := &m.links[k]
		expected := expectedScore(m.strength[l.a] - m.strength[l.b])
		surprise := played.points - played.matches*expected
		l.information = played.matches * expected * (1 - expected)
		m.gradient[l.a] += surprise
		m.gradient[l.b] -= surprise
		m.curvature[l.a] += l.information
		m.curvature[l.b] += l.information
	}
}

// newtonStep solves Hessian × step = gradient by conjugate gradients, with the Hessian's diagonal as preconditioner.
// Updating one player at a time would need thousands of passes to carry news along a chain of versions.
func (m *model) newtonStep(tolerance float64) []float64 {
	n := len(m.players)
	step, direction, product := make([]float64, n), make([]float64, n), make([]float64, n)
	residual, scale := make([]float64, n), make([]float64, n)
	var size float64
	for i, p := range m.players {
		if p.rated { // a scale of 0 keeps everyone else in place
			residual[i], scale[i] = m.gradient[i], 1/m.curvature[i]
		}
		direction[i] = scale[i] * residual[i]
		size += direction[i] * residual[i]
	}
	goal := size * tolerance * tolerance
	for steps := 0; size > goal && steps < maxGradientSteps; steps++ {
		length := size / m.multiply(direction, product)
		previous := size
		size = 0
		for i := range step {
			step[i] += length * direction[i]
			residual[i] -= length * product[i]
			size += scale[i] * residual[i] * residual[i]
		}
		for i := range direction {
			direction[i] = scale[i]*residual[i] + size/previous*direction[i]
		}
	}
	return step
}

// multiply sets product to Hessian × direction, and returns the curvature along direction.
func (m *model) multiply(direction, product []float64) (curvature float64) {
	for i, p := range m.players {
		product[i] = p.priorPrecision * direction[i]
	}
	for links := m.links; len(links) > 0; { // one player's links at a time, to keep its sum in a register
		a, own, total := links[0].a, direction[links[0].a], 0.0
		for ; len(links) > 0 && links[0].a == a; links = links[1:] {
			pull := links[0].information * (own - direction[links[0].b])
			product[links[0].b] -= pull
			total += pull
		}
		product[a] += total
	}
	for i := range product {
		curvature += direction[i] * product[i]
	}
	return curvature
}

// advance takes as much of a Newton step as is sure to help, and returns the largest move in the whole step.
//
// A link's information grows by at most a factor e^d when its gap changes by d. So if no gap changes by more than d,
// the share log(1+d)/d of the step always raises the posterior, and no line search is needed.
func (m *model) advance(step []float64) (largest float64) {
	var widest float64
	for _, l := range m.links {
		if change := math.Abs(step[l.a] - step[l.b]); change > widest {
			widest = change
		}
	}
	share := 1.0
	if widest > 0 {
		share = math.Log1p(widest) / widest
	}
	for i, move := range step {
		m.strength[i] += share * move
		largest = max(largest, math.Abs(move))
	}
	return largest
}

// marginalPrecisions returns 1/variance for each player, by Gaussian belief propagation: matches against an opponent
// tell only as much as is known of that opponent from elsewhere. It is exact where the pairings form no cycle.
func (m *model) marginalPrecisions() []float64 {
	type lesson struct{ toA, toB float64 }
	lessons := make([]lesson, len(m.links))
	for k, l := range m.links {
		lessons[k] = lesson{l.information, l.information}
	}
	precision := slices.Clone(m.curvature)
	before := make([]float64, len(precision))
	taughtBy := func(opponent int32, information, learned float64) float64 {
		p := &m.players[opponent]
		if p.fixed {
			return information
		}
		elsewhere := max(precision[opponent]-learned, p.priorPrecision)
		return information * elsewhere / (information + elsewhere)
	}
	for range maxSweeps {
		copy(before, precision)
		for k, l := range m.links {
			old := lessons[k]
			lessons[k] = lesson{taughtBy(l.b, l.information, old.toB), taughtBy(l.a, l.information, old.toA)}
			precision[l.a] += lessons[k].toA - old.toA
			precision[l.b] += lessons[k].toB - old.toB
		}
		steady := true
		for i := range precision {
			steady = steady && before[i]-precision[i] <= precisionTolerance*precision[i]
		}
		if steady {
			break
		}
	}
	return precision
}
