package host

import (
	"context"
	"slices"
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/settings"
	"github.com/football-code-arena/arena/internal/store"
	"github.com/football-code-arena/arena/internal/team"
)

// The limits of the settings. A name has those of a team's.
const (
	MaxNotice   = 500 // characters
	MaxJoinCode = 60  // characters
	// MaxCountdown is how far ahead a freeze can be set.
	MaxCountdown = 365 * 24 * time.Hour
)

// Flags returns what this process was started with, which no host can change.
func (o *Operator) Flags() settings.Flags { return o.settings.Flags }

// Settings returns those in force.
func (o *Operator) Settings(ctx context.Context) (settings.Settings, error) {
	return o.settings.Get(ctx)
}

// Edit changes the settings that are not nil.
type Edit struct {
	Name, Notice    *string
	SignUp          *settings.SignUp
	JoinCode        *string
	TeamSimulations *bool
	// FreezeAt lifts the freeze if it is the zero time.
	FreezeAt *time.Time
}

// Configure makes all of an edit or none of it, and logs each setting that it changes.
func (o *Operator) Configure(ctx context.Context, by Actor, edit Edit) error {
	switch flags := o.Flags(); {
	case flags.SignUp != "" && (edit.SignUp != nil || edit.JoinCode != nil):
		return problem.New(problem.Conflict, "host.set_by_flag", "flags", "--signup, --join-code")
	case flags.TeamSimulations != nil && edit.TeamSimulations != nil:
		return problem.New(problem.Conflict, "host.set_by_flag", "flags", "--team-simulations, --no-team-simulations")
	}
	return o.once(ctx, by, func() error {
		return o.db.Write(ctx, func(tx *store.Tx) error { return tx.LockHosts(ctx) }, func(tx *store.Tx) error {
			before, err := settings.Stored(ctx, tx.Queries)
			if err != nil {
				return err
			}
			after, err := edit.applyTo(before)
			if err != nil {
				return err
			}
			for i, what := range differences(before, after) {
				if i > 0 {
					by.Ticket = "" // the first entry has taken it
				}
				if err := by.logs(ctx, "", what)(tx); err != nil {
					return err
				}
			}
			return settings.Save(ctx, tx, before, after)
		})
	})
}

func assign[T any](setting, value *T) {
	if value != nil {
		*setting = *value
	}
}

func (e Edit) applyTo(s settings.Settings) (_ settings.Settings, err error) {
	assign(&s.Name, e.Name)
	assign(&s.Notice, e.Notice)
	assign(&s.SignUp, e.SignUp)
	assign(&s.JoinCode, e.JoinCode)
	assign(&s.TeamSimulations, e.TeamSimulations)
	assign(&s.FreezeAt, e.FreezeAt)

	if s.Name = strings.TrimSpace(s.Name); s.Name != "" {
		if s.Name, err = team.CleanName(s.Name); err != nil {
			return s, err
		}
	}
	s.Notice, s.JoinCode = strings.TrimSpace(strings.ReplaceAll(s.Notice, "\r\n", "\n")), strings.TrimSpace(s.JoinCode)
	modes := []settings.SignUp{settings.SignUpOpen, settings.SignUpByCode, settings.SignUpClosed}
	switch {
	case !isText(s.Notice, MaxNotice):
		return s, problem.New(problem.BadRequest, "host.bad_notice", "limit", MaxNotice)
	case !slices.Contains(modes, s.SignUp):
		return s, problem.New(problem.BadRequest, "site.bad_field", "field", "signup")
	case !isText(s.JoinCode, MaxJoinCode), s.SignUp == settings.SignUpByCode && team.LooseName(s.JoinCode) == "":
		return s, problem.New(problem.BadRequest, "host.bad_join_code", "limit", MaxJoinCode)
	case e.FreezeAt != nil && !s.FreezeAt.IsZero() && !isCountdown(time.Until(s.FreezeAt)):
		return s, problem.New(problem.BadRequest, "host.bad_freeze")
	}
	return s, nil
}

func isText(text string, limit int) bool {
	isControl := func(r rune) bool { return unicode.IsControl(r) && r != '\n' && r != '\t' }
	return utf8.ValidString(text) && utf8.RuneCountInString(text) <= limit && !strings.ContainsFunc(text, isControl)
}

// isCountdown allows the minute that is passing, since a time is typed without its seconds.
func isCountdown(left time.Duration) bool { return left > -time.Minute && left <= MaxCountdown }

// differences says what has changed, for the log. The join code is a secret, and stays out of it.
func differences(before, after settings.Settings) (changes []locale.Message) {
	say := func(changed, isSet bool, set, unset locale.Message) {
		if changed && isSet {
			changes = append(changes, set)
		} else if changed {
			changes = append(changes, unset)
		}
	}
	say(after.Name != before.Name, after.Name != "",
		locale.M("host.did.name", "name", after.Name), locale.M("host.did.no_name"))
	say(after.Notice != before.Notice, after.Notice != "",
		locale.M("host.did.notice", "notice", strings.Join(strings.Fields(after.Notice), " ")),
		locale.M("host.did.no_notice"))
	say(after.SignUp != before.SignUp || after.JoinCode != before.JoinCode, after.SignUp != before.SignUp,
		locale.M("host.did.sign_up_"+string(after.SignUp)), locale.M("host.did.join_code"))
	say(after.TeamSimulations != before.TeamSimulations, after.TeamSimulations,
		locale.M("host.did.rivals"), locale.M("host.did.no_rivals"))
	freeze := locale.M("host.did.freeze")
	if minutes := int(time.Until(after.FreezeAt).Round(time.Minute).Minutes()); minutes > 0 {
		freeze = locale.M("host.did.freeze_in", "count", minutes)
	}
	say(!after.FreezeAt.Equal(before.FreezeAt), !after.FreezeAt.IsZero(), freeze, locale.M("host.did.no_freeze"))
	return changes
}
