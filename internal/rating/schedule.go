package rating

import (
	"cmp"
	"math"
	"math/rand/v2"
	"slices"
	"sort"
)

// Entrant is a team's active version, or a boss.
type Entrant struct {
	Estimate
	Pairs  int  // ladder pairs played
	Anchor bool // a boss: always available, whatever Busy says, and never in need of a match
	Busy   bool // has a series pending, so may not be picked at all
}

const (
	// PlacementPairs is how many pairs a version plays before it has a rank.
	PlacementPairs = 5
	// A version asks for at least minPairs, and never for more than maxPairs, which is why the ladder goes idle.
	minPairs, maxPairs = 10, 100

	// A rank is settled at this uncertainty, however close the rivals. The top of the table is held to less.
	settledUncertainty, topUncertainty = 40, 30
	topTeams                           = 10
	// The first few teams all meet each other, whatever their ratings say.
	leaders = 4
	// A rival is a team within this many of one's own standard deviations: two of a gap between like teams.
	rivalReach = 2 * math.Sqrt2

	// Candidates for an opponent are drawn from the free teams within opponentReach Elo or nearestTeams places.
	// More candidates or a shorter reach make pairs more even, but stretch the scale and understate uncertainty.
	candidates, opponentReach, nearestTeams = 3, 400, 6
	// Bosses are favoured until they make up this share of a version's pairs, which ties the scale to them.
	bossShare, bossFavour = 0.25, 4
)

// Schedule returns the next pairs to play, as indexes into entrants, with the one who needs the pair first.
// No team appears twice. Every free team in placement gets a pair, as long as anyone is there to play it; up to room
// more pairs go where ranks are least sure. Once ranks are settled it returns nothing.
//
// met gives the number of matches played between two entrants, in either order.
func Schedule(entrants []Entrant, met func(a, b int) int, room int, rng *rand.Rand) [][2]int {
	s := newScheduler(entrants, met, rng)
	for _, team := range s.teams {
		if entrants[team].Pairs < PlacementPairs {
			s.findOpponent(team)
		}
	}
	limit := len(s.pairs) + min(room, len(entrants))
	top := s.table[:min(leaders, len(s.table))]
	for _, team := range top {
		for _, other := range top {
			if len(s.pairs) < limit && team != other && s.isFree[team] && s.isFree[other] &&
				entrants[team].Pairs < maxPairs && met(team, other) == 0 {
				s.book(team, other)
			}
		}
	}
	for _, team := range s.queue() {
		if len(s.pairs) >= limit {
			break
		}
		s.findOpponent(team)
	}
	return s.pairs
}

// scheduler is the state of one call to Schedule. Its ints index entrants.
type scheduler struct {
	entrants []Entrant
	met      func(a, b int) int
	rng      *rand.Rand

	bosses []int
	teams  []int     // in random order
	table  []int     // the teams that have a rank, best first
	free   []int     // the teams that can still be picked, by rising rating
	isFree []bool    // by entrant
	need   []float64 // by entrant: what another pair is worth, and 0 once the rank is settled
	pairs  [][2]int
}

func newScheduler(entrants []Entrant, met func(a, b int) int, rng *rand.Rand) *scheduler {
	s := &scheduler{
		entrants: entrants, met: met, rng: rng,
		isFree: make([]bool, len(entrants)), need: make([]float64, len(entrants)),
	}
	for _, i := range rng.Perm(len(entrants)) {
		if entrants[i].Anchor {
			s.bosses = append(s.bosses, i)
			continue
		}
		s.teams = append(s.teams, i)
		s.isFree[i] = !entrants[i].Busy
		if entrants[i].Pairs >= PlacementPairs {
			s.table = append(s.table, i)
		} else {
			s.need[i] = math.Inf(1)
		}
	}
	// Equal teams keep one order in the table, or they would take turns at the top and all be held to its standard.
	slices.SortFunc(s.table, func(a, b int) int {
		return cmp.Or(cmp.Compare(entrants[b].Cautious(), entrants[a].Cautious()), a-b)
	})
	byRating := slices.Clone(s.teams)
	slices.SortFunc(byRating, func(a, b int) int { return cmp.Compare(entrants[a].Rating, entrants[b].Rating) })
	for place, team := range s.table {
		from, to := s.within(byRating, team, rivalReach*entrants[team].Uncertainty)
		s.need[team] = need(entrants[team], place, to-from-1)
	}
	s.free = slices.DeleteFunc(byRating, func(team int) bool { return !s.isFree[team] })
	return s
}

// need weighs what another pair would do for a team's rank. A pair removes a share of the doubt that grows with the
// variance, the doubt is the number of rivals, and a place matters more the higher it is.
func need(team Entrant, place, rivals int) float64 {
	enough := float64(settledUncertainty)
	if place < topTeams {
		enough = topUncertainty
	}
	if team.Pairs >= maxPairs || team.Pairs >= minPairs && (rivals == 0 || team.Uncertainty <= enough) {
		return 0
	}
	return team.Uncertainty * team.Uncertainty * float64(1+rivals) / math.Sqrt(float64(topTeams+place))
}

// within returns the range of byRating that lies within reach of a team's rating.
func (s *scheduler) within(byRating []int, team int, reach float64) (from, to int) {
	rating := s.entrants[team].Rating
	from = sort.Search(len(byRating), func(i int) bool { return s.entrants[byRating[i]].Rating >= rating-reach })
	to = sort.Search(len(byRating), func(i int) bool { return s.entrants[byRating[i]].Rating > rating+reach })
	return from, to
}

// queue returns the free teams that need a pair, in an order drawn by lot with their need as the odds. Strict order
// would let a team that keeps publishing, and so is always the least known, take every turn.
func (s *scheduler) queue() []int {
	var queue []int
	wait := make([]float64, len(s.entrants))
	for _, team := range s.table {
		if s.isFree[team] && s.need[team] > 0 {
			queue = append(queue, team)
			wait[team] = s.rng.ExpFloat64() / s.need[team]
		}
	}
	slices.SortFunc(queue, func(a, b int) int { return cmp.Compare(wait[a], wait[b]) })
	return queue
}

// findOpponent books a team, if it is still free, against the best of the bosses and a few nearby teams.
func (s *scheduler) findOpponent(team int) {
	if !s.isFree[team] {
		return
	}
	best, bestWorth := -1, -1.0
	consider := func(opponent int, favour float64) {
		if worth := favour * s.worth(team, opponent); worth > bestWorth {
			best, bestWorth = opponent, worth
		}
	}

	bossMatches, favour := 0, 1.0
	for _, boss := range s.bosses {
		bossMatches += s.met(team, boss)
	}
	if float64(bossMatches)/2 <= bossShare*float64(s.entrants[team].Pairs) {
		favour = bossFavour
	}
	for _, boss := range s.bosses {
		consider(boss, favour)
	}

	from, to := s.within(s.free, team, opponentReach)
	own := from + slices.Index(s.free[from:to], team)
	from, to = max(0, min(from, own-nearestTeams)), min(len(s.free), max(to, own+1+nearestTeams))
	for range min(candidates, to-from-1) {
		at := from + s.rng.IntN(to-from-1)
		if at >= own {
			at++
		}
		if opponent := s.free[at]; s.need[opponent] > 0 {
			consider(opponent, 2) // one pair serves two teams
		} else {
			consider(opponent, 1)
		}
	}
	if best >= 0 {
		s.book(team, best)
	}
}

// worth is what a pair against opponent would tell of a team: most when it is even and the opponent is well known.
// It falls with each earlier meeting, because a bot that suits one opponent's style is not thereby strong.
func (s *scheduler) worth(team, opponent int) float64 {
	other := s.entrants[opponent]
	expected := expectedScore((s.entrants[team].Rating - other.Rating) / eloPerLogit)
	information := 2 * expected * (1 - expected)
	doubt := other.Uncertainty / eloPerLogit
	return information / (1 + information*doubt*doubt) / (1 + float64(s.met(team, opponent))/2)
}

func (s *scheduler) book(team, opponent int) {
	s.pairs = append(s.pairs, [2]int{team, opponent})
	for _, taken := range [2]int{team, opponent} {
		if s.isFree[taken] {
			s.isFree[taken] = false
			from, _ := s.within(s.free, taken, 0)
			at := from + slices.Index(s.free[from:], taken)
			s.free = slices.Delete(s.free, at, at+1)
		}
	}
}
