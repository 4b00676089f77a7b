package host

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"golang.org/x/sync/errgroup"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
	"github.com/football-code-arena/arena/internal/team"
)

// Status is how a team is getting on. A team has the first of these that fits it.
type Status int

// The statuses. Those up to Stalled mean that a team is stuck, the most urgent first.
const (
	Broken      Status = iota // its draft has errors
	Forfeiting                // its last simulation ended in its own forfeit, and it has saved nothing since
	Beaten                    // it has lost its last Defeats challenges, below the summit of its latest league
	NotStarted                // it has saved, simulated and published nothing
	Stalled                   // it has not published, and has done nothing for StallTime
	Unpublished               // it is at work, but has not published
	Playing
	Disabled
)

// The limits beyond which a team is stuck.
const (
	Defeats   = 3
	StallTime = 15 * time.Minute
)

func (s Status) String() string {
	return [...]string{"broken", "forfeiting", "beaten", "not_started", "stalled", "unpublished", "playing", "disabled"}[s]
}

// Stuck reports whether a host should go and look.
func (s Status) Stuck() bool { return s <= Stalled }

// Member is a team as its host follows it. It holds nothing of the team's code.
type Member struct {
	ID, Name string
	Status   Status
	// Draft is "ok", "errors", or "unchecked" if the server was too busy when it was saved.
	Draft string
	// ActiveAt is when it last logged in, saved, simulated or published, or the zero time.
	ActiveAt time.Time
	// Standings has the leagues in which it has published, lowest first.
	Standings []Standing
}

// Standing is a team's active version in a league.
type Standing struct {
	League *game.League
	team.Entry
	// Rating and Uncertainty mean little until the version is Placed.
	Rating, Uncertainty int
	Placed              bool
	defeats             int
}

// In returns the team's standing in a league, which is zero if it has not published there.
func (m Member) In(league *game.League) Standing {
	for _, standing := range m.Standings {
		if standing.League == league {
			return standing
		}
	}
	return Standing{}
}

// Latest is the standing of the team's newest active version, or zero.
func (m Member) Latest() (latest Standing) {
	for _, standing := range m.Standings {
		if standing.ActiveVersion > latest.ActiveVersion {
			latest = standing
		}
	}
	return latest
}

// Class returns every team, in no order.
func (o *Operator) Class(ctx context.Context) ([]Member, error) { return o.members(ctx, "") }

// Member returns a team as Class does.
func (o *Operator) Member(ctx context.Context, t team.Team) (Member, error) {
	members, err := o.members(ctx, t.ID)
	if err != nil {
		return Member{}, err
	}
	return members[0], nil // no team is ever deleted
}

func (o *Operator) members(ctx context.Context, onlyID string) ([]Member, error) {
	var (
		entries []query.ClassEntriesRow
		rows    []query.ClassTeamsRow
		both    errgroup.Group
	)
	both.Go(func() (err error) {
		entries, err = o.db.ClassEntries(ctx, Defeats, onlyID)
		return err
	})
	both.Go(func() (err error) {
		rows, err = o.db.ClassTeams(ctx, onlyID)
		return err
	})
	err := both.Wait()
	if err != nil {
		return nil, err
	}
	standings := map[string][]Standing{}
	for _, league := range game.Leagues {
		for _, row := range entries {
			if row.League == league.Name {
				standings[row.TeamID] = append(standings[row.TeamID], Standing{
					League: league, Entry: team.Entry{ActiveVersion: int(row.Number), BossesCleared: int(row.BossesCleared)},
					Rating: int(row.Rating), Uncertainty: int(row.Uncertainty),
					Placed: row.Placed, defeats: int(row.Lost),
				})
			}
		}
	}
	members := make([]Member, len(rows))
	for i, row := range rows {
		if members[i], err = newMember(row, standings[row.ID]); err != nil {
			return nil, err
		}
	}
	return members, nil
}

func newMember(row query.ClassTeamsRow, standings []Standing) (Member, error) {
	m := Member{ID: row.ID, Name: row.Name, Draft: "unchecked", Standings: standings}
	if row.Diagnostics != "" {
		var diagnostics []script.Diagnostic
		if err := json.Unmarshal([]byte(row.Diagnostics), &diagnostics); err != nil {
			return Member{}, fmt.Errorf("read a draft's diagnostics: %w", err)
		}
		if m.Draft = "ok"; script.HasError(diagnostics) {
			m.Draft = "errors"
		}
	}
	workedAt := max(row.SimulatedAt, row.PublishedAt)
	if row.Revision > 1 { // the first is the starter, which the server saved
		workedAt = max(workedAt, row.SavedAt)
	}
	if activeAt := max(workedAt, row.LoginExpiresAt-team.LoginLifetime.Milliseconds()); activeAt > 0 {
		m.ActiveAt = store.Time(activeAt)
	}

	switch latest := m.Latest(); {
	case row.Disabled:
		m.Status = Disabled
	case m.Draft == "errors":
		m.Status = Broken
	case row.Forfeit != "" && row.SimulatedAt >= row.SavedAt:
		m.Status = Forfeiting
	case latest.defeats == Defeats && !latest.AtSummit(latest.League):
		m.Status = Beaten
	case len(standings) > 0:
		m.Status = Playing
	case workedAt == 0:
		m.Status = NotStarted
	case time.Since(m.ActiveAt) > StallTime:
		m.Status = Stalled
	default:
		m.Status = Unpublished
	}
	return m, nil
}
