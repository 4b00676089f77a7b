package tournament

import (
	"cmp"
	"context"
	"slices"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/series"
)

// What a tournament costs beyond its bots' own CPU time. docs/performance.md compares the estimate with real runs.
const (
	// matchCost is the referee, the match's share of a new sandbox process, and storing the result.
	matchCost = 25 * time.Millisecond
	// roundCost is the wait until the server sees that a round is over, and a worker sees the next.
	roundCost = 150 * time.Millisecond
	// lightBot stands in while no entrant has played an official match.
	lightBot = 7 * time.Millisecond
)

// Candidate is a team that is not disabled.
type Candidate struct {
	ID, Name string
	// Version is its active one in the league, or 0 if it has not published there.
	Version int

	hash        string
	publishedAt int64
	cpu         time.Duration // for each match
}

// Candidates lists the teams that could be chosen for a tournament in a league, in the order that they would be seeded.
func (o *Organiser) Candidates(ctx context.Context, league *game.League) ([]Candidate, error) {
	rows, err := o.db.Candidates(ctx, league.Name, rating.Caution)
	all := make([]Candidate, len(rows))
	for i, row := range rows {
		all[i] = Candidate{
			ID: row.ID, Name: row.Name, Version: int(row.Number), hash: row.Hash, publishedAt: row.PublishedAt,
		}
	}
	return all, err
}

// Forecast is what a plan would come to if it started now.
type Forecast struct {
	// Entrants have published in the league. Unpublished are the plan's other teams, by name.
	Entrants, Unpublished []Candidate
	// Refusal says why it could not start now. Unless it is nil, the fields below are 0.
	Refusal         error
	Rounds, Matches int
	// Duration is for a server with Workers, each with a core, that has nothing else to play.
	Duration time.Duration
	Workers  int
	// Unmeasured counts the entrants that have yet to play an official match. They are taken to be like the others.
	Unmeasured int
}

// Forecast looks ahead at a plan, whose name and time do not matter.
func (o *Organiser) Forecast(ctx context.Context, plan Plan, workers int) (Forecast, error) {
	league, f := cmp.Or(plan.League, game.Lowest()), Forecast{Workers: workers}
	all, err := o.Candidates(ctx, league)
	if err != nil {
		return f, err
	}
	for _, team := range plan.openTo(all) {
		if team.Version == 0 {
			f.Unpublished = append(f.Unpublished, team)
		} else {
			f.Entrants = append(f.Entrants, team)
		}
	}
	slices.SortFunc(f.Unpublished, byName)
	plan.At = time.Time{}
	if f.Refusal = cmp.Or(plan.check(), checkEntrants(league, plan.Format, len(f.Entrants))); f.Refusal != nil {
		return f, nil
	}
	if f.Unmeasured, err = o.measure(ctx, f.Entrants); err != nil {
		return f, err
	}
	f.playThrough(bracket.Rules{
		Format: plan.Format, Entrants: len(f.Entrants), PairsPerTie: plan.pairs(), SwissRounds: plan.Rounds,
	})
	return f, nil
}

// PlanOf returns the plan that a tournament follows.
func (o *Organiser) PlanOf(ctx context.Context, s Summary) (plan Plan, err error) {
	plan = Plan{
		Name: s.Name, League: s.League, Format: s.Format, Pairs: s.Pairs,
		Rounds: s.Rounds, At: s.StartsAt, Sealed: s.Sealed,
	}
	if s.Format != bracket.Swiss {
		plan.Rounds = 0
	}
	if s.ByChoice {
		plan.Teams, err = o.db.ChosenTeams(ctx, s.ID)
	}
	return plan, err
}

// LeftOut lists, by name, the teams that a tournament was open to and has not entered.
func (o *Organiser) LeftOut(ctx context.Context, t *Tournament) ([]Candidate, error) {
	plan, err := o.PlanOf(ctx, t.Summary)
	if err != nil {
		return nil, err
	}
	all, err := o.Candidates(ctx, t.League)
	entered := map[string]bool{}
	for _, entrant := range t.Entrants {
		entered[entrant.Owner] = true
	}
	all = slices.DeleteFunc(plan.openTo(all), func(team Candidate) bool { return entered[team.ID] })
	slices.SortFunc(all, byName)
	return all, err
}

func byName(a, b Candidate) int { return cmp.Compare(a.Name, b.Name) }

// openTo drops the candidates that a plan has not chosen.
func (p Plan) openTo(all []Candidate) []Candidate {
	chosen := p.chosen()
	return slices.DeleteFunc(all, func(team Candidate) bool {
		_, isChosen := slices.BinarySearch(chosen, team.ID)
		return p.Teams != nil && !isChosen
	})
}

// measure fills in the entrants' CPU time.
func (o *Organiser) measure(ctx context.Context, entrants []Candidate) (unmeasured int, _ error) {
	var total time.Duration
	for i, e := range entrants {
		microseconds, err := o.db.RecentCPU(ctx, e.ID, e.publishedAt, int64(e.Version))
		if err != nil {
			return 0, err
		}
		entrants[i].cpu = time.Duration(microseconds) * time.Microsecond
		if total += entrants[i].cpu; microseconds == 0 {
			unmeasured++
		}
	}
	usual := cmp.Or(total/time.Duration(max(1, len(entrants)-unmeasured)), lightBot)
	for i, e := range entrants {
		entrants[i].cpu = cmp.Or(e.cpu, usual)
	}
	return unmeasured, nil
}

// playThrough adds up the rounds as they would go if the higher seed always won. A Swiss pairs by results, so rounds
// of a round-robin stand in for its own.
func (f *Forecast) playThrough(rules bracket.Rules) {
	f.Rounds = rules.Rounds()
	if rules.Format == bracket.Swiss {
		rules.Format = bracket.RoundRobin
	}
	var finished [][]bracket.Tie
	for range f.Rounds {
		round, _ := rules.Next(finished) // there is one
		for i, tie := range round.Ties {
			round.Ties[i].Pairs, round.Ties[i].PointsA = rules.PairsPerTie, 1
			if rules.Format == bracket.Knockout && f.Entrants[tie.A].hash == f.Entrants[tie.B].hash {
				round.Ties[i].Pairs += bracket.MaxExtraPairs // copies of one bot end level
			}
		}
		f.addRound(round.Ties)
		finished = append(finished, round.Ties)
	}
}

// addRound takes as long as the workers need for all of the ties, and no less than the longest, whose matches are
// played one after another. Slow teams' ties have fewer workers.
func (f *Forecast) addRound(ties []bracket.Tie) {
	var all, slow, longest time.Duration
	for _, tie := range ties {
		a, b := f.Entrants[tie.A].cpu, f.Entrants[tie.B].cpu
		work := time.Duration(2*tie.Pairs) * (a + b + matchCost)
		if all += work; max(a, b) > series.FreeTournamentCPU {
			slow += work
		}
		longest = max(longest, work)
		f.Matches += 2 * tie.Pairs
	}
	slowWorkers := queue.Lanes(f.Workers)[queue.SlowTournamentLane]
	f.Duration += roundCost + max(all/time.Duration(f.Workers), slow/time.Duration(slowWorkers), longest)
}

// About is the duration in words, and no more exact than it deserves.
func (f Forecast) About() locale.Message {
	switch d := f.Duration; {
	case d < 90*time.Second:
		return locale.M("tournament.about.seconds", "count", 5*(1+int(d.Seconds())/5))
	case d < 90*time.Minute:
		return locale.M("tournament.about.minutes", "count", int(d.Round(time.Minute).Minutes()))
	default:
		return locale.M("tournament.about.hours", "hours", d.Round(30*time.Minute).Hours())
	}
}
