package cli

import (
	"context"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/client"
	"github.com/football-code-arena/arena/internal/problem"
	"github.com/football-code-arena/arena/internal/team"
)

type draftsCommand struct {
	Limit int `default:"20" placeholder:"N" help:"How many, newest first (default: ${default})."`
	teamFlags
	jsonFlag
}

func (c draftsCommand) Run(ctx context.Context, t *terminal) error {
	listed, err := fetch[apitypes.Drafts](ctx, t, c.teamFlags, "/api/agent/drafts", "limit", strconv.Itoa(c.Limit))
	if err != nil {
		return err
	}
	return t.result(c.jsonFlag, listed, func() {
		t.table(t.Lang.T("records.drafts_heading"), apitypes.List(listed.Drafts, func(d apitypes.DraftEntry) []any {
			var marks []string
			if d.Current {
				marks = append(marks, t.Lang.T("records.current"))
			}
			if d.HasErrors {
				marks = append(marks, t.Lang.T("records.has_errors"))
			}
			author := ""
			if d.SavedBy != "" {
				author = t.Lang.T("records.saved_by." + d.SavedBy)
			}
			note := problem.Excerpt(strings.Join(strings.Fields(d.Note), " "))
			return []any{fmt.Sprintf("%.*s", team.ShortHash, d.Hash), d.UpdatedAt.Local().
				Format(time.DateTime), author, strings.Join(marks, ", "), note}
		}))
	})
}

func fetch[Reply any](
	ctx context.Context, t *terminal, flags teamFlags, path string, query ...string,
) (reply Reply, err error) {
	server, err := flags.connect(t)
	if err != nil {
		return reply, err
	}
	return client.Get[Reply](ctx, server, path, query...)
}

type matchesCommand struct {
	Limit  int    `default:"20" placeholder:"N" help:"How many, newest first (default: ${default})."`
	League string `placeholder:"L" help:"Only those of one of ${leagues}."`
	teamFlags
	jsonFlag
}

func (c matchesCommand) Run(ctx context.Context, t *terminal) error {
	listed, err := fetch[apitypes.Matches](ctx, t, c.teamFlags, "/api/agent/matches", "limit", strconv.Itoa(c.Limit),
		"league", c.League)
	if err != nil {
		return err
	}
	return t.result(c.jsonFlag, listed, func() {
		t.table(t.Lang.T("records.matches_heading"), apitypes.List(listed.Matches, func(m apitypes.MatchSummary) []any {
			score := t.scoreline(m.Score, m.Forfeit != "", m.OpponentForfeited)
			return []any{
				m.ID, m.League, fmt.Sprint("v", m.Version), m.Opponent.Name, t.Lang.T("site.result." + m.Result), score,
			}
		}))
	})
}

// scoreline marks a forfeit, which would otherwise look like a mistake in the score.
func (t *terminal) scoreline(score apitypes.Mine[int], forfeited, opponentForfeited bool) string {
	text := fmt.Sprintf("%d-%d", score.Me, score.Opp)
	if forfeited {
		text += t.Lang.T("records.forfeited")
	}
	if opponentForfeited {
		text += t.Lang.T("records.opponent_forfeited")
	}
	return text
}

type matchCommand struct {
	ID string `arg:"" help:"The match's id."`
	teamFlags
	jsonFlag
}

func (c matchCommand) Run(ctx context.Context, t *terminal) error {
	played, err := fetch[apitypes.Match](ctx, t, c.teamFlags, "/api/matches/"+c.ID)
	if err != nil {
		return err
	}
	return t.result(c.jsonFlag, played, func() {
		t.describeMatch(played,
			[]localBot{{path: played.Home.Name, isDraft: true}, {path: played.Away.Name, isDraft: true}}, nil)
	})
}
