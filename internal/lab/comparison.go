package lab

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/compare"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/queue"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/team"
)

// The limits on a comparison that the server runs.
const (
	DefaultPairs = 30
	MaxPairs     = 200 // over all opponents together
	MaxOpponents = 8
	// MaxCompareCPU stops a comparison, which is then summed up from the pairs that it has.
	MaxCompareCPU = 3 * time.Minute
)

// Status says how far a comparison has come.
type Status string

// The statuses.
const (
	Running   Status = "running"
	Done      Status = "done"
	Failed    Status = "failed"
	Cancelled Status = "cancelled"
)

// CompareRequest asks whether the draft, or Code, is better than Baseline: head to head, or against Opponents.
type CompareRequest struct {
	League     *game.League // nil leaves it to the baseline and the opponents
	Baseline   Opponent
	Opponents  []Opponent
	Pairs      *int // against each opponent
	Seed       *string
	Code       *string
	UntilClear bool
	DrillRequest
}

// Comparison is a comparison on the server, running or finished.
type Comparison struct {
	ID     string
	Status Status
	setUp
	outcomes []compare.Outcome
	teamID   string
	cpu      time.Duration
	askedAt  time.Time
}

// setUp is stored as JSON. It fixes every version when the comparison is asked for.
type setUp struct {
	Plan   compare.Plan  `json:"plan"`
	LineUp []archive.Bot `json:"lineUp"`
}

// Played is the number of matches so far.
func (c *Comparison) Played() int { return len(c.outcomes) }

// Over reports whether it has played all that it had to, as opposed to meeting MaxCompareCPU.
func (c *Comparison) Over() bool { return c.Plan.Over(c.outcomes) }

// TimeLeft estimates how long a running comparison will go on, unless it ends early with a verdict.
func (c *Comparison) TimeLeft() time.Duration {
	taken := time.Since(c.askedAt)
	untilLimit := time.Duration(float64(taken) * float64(MaxCompareCPU-c.cpu) / float64(max(c.cpu, time.Millisecond)))
	return min(c.Plan.TimeLeft(c.Played(), taken), untilLimit)
}

// Result sums up the matches so far.
func (c *Comparison) Result() compare.Result { return c.Plan.Summarize(c.outcomes) }

func comparisonFromRow(row query.Comparison) (*Comparison, error) {
	c := &Comparison{
		ID: row.ID, Status: Status(row.Status), teamID: row.TeamID, askedAt: store.Time(row.CreatedAt),
		cpu: time.Duration(row.CpuMs) * time.Millisecond,
	}
	err := errors.Join(json.Unmarshal([]byte(row.Plan), &c.setUp), json.Unmarshal([]byte(row.Outcomes), &c.outcomes))
	if err != nil {
		return nil, fmt.Errorf("read comparison %s: %w", row.ID, err)
	}
	c.Plan.League = row.League
	return c, nil
}

// Compare queues a comparison and returns its id. It spends the cooldown, and a team runs one at a time.
func (l *Lab) Compare(ctx context.Context, me team.Team, request CompareRequest) (string, error) {
	mine, err := l.candidate(ctx, me, request.Code)
	if err != nil {
		return "", err
	}
	planned, err := l.setUp(ctx, me, mine, request)
	if err != nil {
		return "", err
	}
	turn, err := l.gate.Begin(ctx, me.ID, true)
	if err != nil {
		return "", err
	}
	defer turn.End(ctx)
	// Holding the turn, nobody else can start a comparison for this team.
	running, err := l.db.RunningComparison(ctx, me.ID)
	if err == nil {
		return "", problem.Wait(problem.Cooldown, "lab.still_comparing", 5*time.Second, "id", running.ID)
	}
	if !store.IsMissing(err) {
		return "", err
	}
	diagnostics, err := l.drafts.Check(ctx, me.ID, mine.code)
	if err != nil {
		return "", err
	}
	if script.HasError(diagnostics) {
		return "", problem.Invalid(diagnostics)
	}

	id := store.NewID()
	plan, _ := json.Marshal(planned) // plain data
	return id, l.commit(ctx, turn, mine, func(ctx context.Context, tx *store.Tx) error {
		err := tx.InsertComparison(ctx, query.InsertComparisonParams{
			ID: id, TeamID: me.ID, Hash: mine.Hash, League: planned.Plan.League,
			Plan: string(plan), CreatedAt: store.Now(),
		})
		if err != nil {
			return err
		}
		return l.enqueueComparison(ctx, tx, id, me.ID)
	})
}

func (l *Lab) setUp(ctx context.Context, me team.Team, mine candidate, request CompareRequest) (setUp, error) {
	if len(request.Opponents) > MaxOpponents {
		return setUp{}, problem.New(problem.BadRequest, "lab.too_many_opponents", "limit", MaxOpponents)
	}
	most := MaxPairs / max(1, len(request.Opponents))
	plan := compare.Plan{
		Pairs: min(DefaultPairs, most), Opponents: len(request.Opponents), UntilClear: request.UntilClear,
	}
	if request.Pairs != nil {
		plan.Pairs = *request.Pairs
	} else if request.UntilClear {
		plan.Pairs = most
	}
	if plan.Pairs < 1 || plan.Pairs > most {
		return setUp{}, problem.New(problem.BadRequest, "lab.bad_pairs", "most", most, "limit", MaxPairs)
	}
	var err error
	if plan.Seed, err = ChooseSeed(request.Seed); err != nil {
		return setUp{}, err
	}

	everyone := append([]Opponent{request.Baseline}, request.Opponents...)
	in, drill, err := l.arrange(ctx, me, request.League, request.DrillRequest, everyone...)
	if err != nil {
		return setUp{}, err
	}
	plan.League, plan.Drill = in.Name, drill
	baseline, err := l.resolve(ctx, me, in, "baseline", request.Baseline)
	if err != nil {
		return setUp{}, err
	}
	lineUp := []archive.Bot{mine.Bot, baseline}
	for i, opponent := range request.Opponents {
		bot, err := l.resolve(ctx, me, in, fmt.Sprintf("opponents[%d]", i), opponent)
		if err != nil {
			return setUp{}, err
		}
		lineUp = append(lineUp, bot)
	}
	return setUp{plan, lineUp}, nil
}

// Comparison returns one of a team's own comparisons, after waiting up to wait for it to finish.
func (l *Lab) Comparison(ctx context.Context, teamID, id string, wait time.Duration) (*Comparison, error) {
	deadline := time.Now().Add(wait)
	for {
		row, err := l.db.Comparison(ctx, id)
		if store.IsMissing(err) || err == nil && row.TeamID != teamID {
			return nil, problem.New(problem.NotFound, "lab.unknown_comparison")
		}
		if err != nil {
			return nil, err
		}
		if Status(row.Status) != Running || time.Now().After(deadline) {
			return comparisonFromRow(row)
		}
		select {
		case <-time.After(200 * time.Millisecond):
		case <-l.closing:
			deadline = time.Time{}
		case <-ctx.Done():
			return nil, ctx.Err()
		}
	}
}

// CancelComparison abandons one of a team's comparisons, if it is running, so that another can start.
func (l *Lab) CancelComparison(ctx context.Context, teamID, id string) error {
	return l.db.Write(ctx, func(tx *store.Tx) error {
		cancelled, err := tx.CancelComparison(ctx, id, teamID)
		if err != nil || cancelled == 0 {
			return err
		}
		return queue.Finish(ctx, tx, id)
	})
}

// StopWaiting makes every call to Comparison return at once, so that a server can shut down.
func (l *Lab) StopWaiting() { close(l.closing) }

// ComparisonWithLive returns the latest comparison of this code with the team's live version in a league, or nil.
func (l *Lab) ComparisonWithLive(ctx context.Context, me team.Team, in *game.League, hash string) (*Comparison, error) {
	return l.latestComparison(ctx, me.ID, in, hash, func(baseline archive.Bot) bool {
		return baseline.Owner == me.ID && baseline.Version == me.In(in).ActiveVersion && baseline.Version > 0
	})
}

// LatestComparison returns the latest comparison of this code with anything in a league, or nil.
func (l *Lab) LatestComparison(ctx context.Context, teamID string, in *game.League, hash string) (*Comparison, error) {
	return l.latestComparison(ctx, teamID, in, hash, func(archive.Bot) bool { return true })
}

// latestComparison passes over drills, and those that will never have a result.
func (l *Lab) latestComparison(
	ctx context.Context, teamID string, in *game.League, hash string, wanted func(baseline archive.Bot) bool,
) (*Comparison, error) {
	rows, err := l.db.ComparisonsOfCode(ctx, query.ComparisonsOfCodeParams{
		TeamID: teamID, Hash: hash, League: in.Name, Most: 20,
	})
	if err != nil {
		return nil, err
	}
	for _, row := range rows {
		c, err := comparisonFromRow(row)
		if err != nil {
			return nil, err
		}
		if wanted(c.LineUp[compare.B]) && c.Plan.Drill == nil && (c.Status == Running || c.Status == Done) {
			return c, nil
		}
	}
	return nil, nil
}
