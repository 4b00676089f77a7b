// Package settings holds what a host can change while the server runs.
package settings

import (
	"cmp"
	"context"
	"maps"
	"slices"
	"strconv"
	"time"

	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/store/query"
)

// SignUp says who may create a team on the site.
type SignUp string

// The sign-up modes.
const (
	SignUpOpen   SignUp = "open"
	SignUpByCode SignUp = "code"
	SignUpClosed SignUp = "closed"
)

// Settings are an arena's at one moment.
type Settings struct {
	// Name is "" for the product's own.
	Name string `json:"name"`
	// Notice is shown on every page.
	Notice string `json:"notice"`
	SignUp SignUp `json:"signup"`
	// JoinCode counts only in SignUpByCode.
	JoinCode string `json:"joinCode"`
	// TeamSimulations lets a team play another team's active version.
	TeamSimulations bool `json:"teamSimulations"`
	// FreezeAt is when active versions can no longer be changed, or the zero time.
	FreezeAt time.Time `json:"freezeAt,omitzero"`
}

// Frozen reports whether the freeze has begun.
func (s Settings) Frozen() bool { return !s.FreezeAt.IsZero() && !s.FreezeAt.After(time.Now()) }

// The names under which the settings are stored.
const (
	name            = "name"
	notice          = "notice"
	signUp          = "signup"
	joinCode        = "join_code"
	teamSimulations = "team_simulations"
	freezeAt        = "freeze_at"
)

func (s Settings) values() map[string]string {
	return map[string]string{
		name: s.Name, notice: s.Notice, signUp: string(s.SignUp), joinCode: s.JoinCode,
		teamSimulations: strconv.FormatBool(s.TeamSimulations), freezeAt: s.FreezeAt.UTC().Format(time.RFC3339Nano),
	}
}

// Stored returns what hosts have set, whatever any server's flags say.
func Stored(ctx context.Context, q *query.Queries) (Settings, error) {
	rows, err := q.Settings(ctx)
	values := map[string]string{}
	for _, row := range rows {
		values[row.Name] = row.Value
	}
	at, _ := time.Parse(time.RFC3339, values[freezeAt]) // with no row, the zero time
	return Settings{
		Name: values[name], Notice: values[notice], SignUp: cmp.Or(SignUp(values[signUp]), SignUpOpen),
		JoinCode: values[joinCode], TeamSimulations: values[teamSimulations] != "false", FreezeAt: at,
	}, err
}

// Save stores only the settings that differ, so two hosts who change different ones both have their way.
func Save(ctx context.Context, tx *store.Tx, before, after Settings) error {
	old, values := before.values(), after.values()
	for _, setting := range slices.Sorted(maps.Keys(values)) {
		if values[setting] == old[setting] {
			continue
		}
		if err := tx.SaveSetting(ctx, setting, values[setting]); err != nil {
			return err
		}
	}
	return nil
}

// Flags are the settings that a server was started with. Each one that is set wins, on that server.
type Flags struct {
	// SignUp is "" if it is not set. JoinCode goes with it.
	SignUp          SignUp
	JoinCode        string
	TeamSimulations *bool
}

// Source gives a server its settings. It reads them each time, so a change holds at once on every server.
type Source struct {
	Flags Flags
	db    *store.DB
}

// NewSource reads a database's settings under these flags.
func NewSource(db *store.DB, flags Flags) *Source { return &Source{Flags: flags, db: db} }

// Get returns the settings in force.
func (s *Source) Get(ctx context.Context) (Settings, error) {
	current, err := Stored(ctx, s.db.Queries)
	if s.Flags.SignUp != "" {
		current.SignUp, current.JoinCode = s.Flags.SignUp, s.Flags.JoinCode
	}
	if s.Flags.TeamSimulations != nil {
		current.TeamSimulations = *s.Flags.TeamSimulations
	}
	return current, err
}
