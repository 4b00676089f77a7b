package agent

import (
	"context"
	"slices"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/compare"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/team"
)

// next works out what an agent should do now in a league, from the state of its draft.
func (s *Service) next(
	ctx context.Context, c caller.Caller, in *game.League, draft team.Draft, progress ladder.Progress,
) (string, error) {
	entry := c.Team.In(in)
	target := bots.Next(in, entry.BossesCleared)
	on := subject{base: c.BaseURL, league: in, boss: target.Key, version: entry.ActiveVersion}
	advice, err := s.advice(ctx, c.Team, draft, progress, &on)
	if err != nil {
		return "", err
	}
	var wait string
	if progress.Wait != nil {
		wait = progress.Wait.Message().In(c.Lang)
	}
	text := c.Lang.T("agent.next."+advice, append(on.steps(c.Via), "boss", target.Key,
		"lesson", target.Lesson().In(c.Lang),
		"wait_for", wait, "review", c.ReviewURL(draft.Hash, in), "time", progress.HeldUntil.Format(time.RFC3339))...)

	if above := c.Team.Promotion(in); above != nil {
		up := subject{base: c.BaseURL, league: above, boss: bots.Next(above, 0).Key}
		text += c.Lang.T("agent.next.move_up", append(up.steps(c.Via), "league", above.Name,
			"summary", league.Summary(above).In(c.Lang))...)
	}
	return text, nil
}

// advice names what to do, and notes the match or comparison that it is about.
func (s *Service) advice(
	ctx context.Context, me team.Team, draft team.Draft, progress ladder.Progress, on *subject,
) (string, error) {
	if script.HasError(draft.Diagnostics) {
		return "fix", nil
	}
	if on.version > 0 {
		live, err := s.teams.Version(ctx, me.ID, on.version)
		if err != nil || live.Hash == draft.Hash {
			return whileLive(live, progress), err
		}
	}

	tried, err := s.lab.Simulations(ctx, me.ID, draft.Hash)
	if err != nil {
		return "", err
	}
	tried = slices.DeleteFunc(tried, func(m *archive.Record) bool { return m.League != on.league })
	for _, played := range tried {
		if on.id = played.ID; played.Forfeits[played.AskerSide] != "" {
			return "forfeited", nil
		}
	}
	compared, err := s.lab.LatestComparison(ctx, me.ID, on.league, draft.Hash)
	switch {
	case err != nil:
		return "", err
	case compared != nil:
		on.id = compared.ID
		return afterComparing(compared), nil
	case len(tried) == 0 && (draft.Code == bots.Tutorial || draft.Code == bots.FirstTutorial):
		return "start", nil
	case len(tried) == 0:
		return "simulate", nil
	case lost(tried[0]):
		on.id = tried[0].ID
		return "lost", nil
	default:
		return "prove", nil
	}
}

func lost(m *archive.Record) bool { return game.Points(m.Winner, m.AskerSide) == 0 }

// afterComparing names the advice for a draft that has been compared, which counts for more than any one match.
func afterComparing(c *lab.Comparison) string {
	if c.Status == lab.Running {
		return "comparing"
	}
	result := c.Result()
	if result.Total[compare.A].Forfeits > 0 {
		return "forfeited_comparing"
	}
	return string(result.Verdict)
}

// whileLive names the advice for a draft that is the live version.
func whileLive(live team.Version, progress ladder.Progress) string {
	switch {
	case progress.Next == nil:
		return "ladder"
	case progress.Tried(live.Number):
		return "improve"
	case !progress.HeldUntil.IsZero():
		return "held"
	case progress.Wait != nil:
		return "waiting"
	}
	return "challenging"
}
