package agent

import (
	"context"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/caller"
	"github.com/football-code-arena/arena/internal/compare"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/script"
	"github.com/football-code-arena/arena/internal/team"
)

// next works out what an agent should do now, from the state of its draft.
func (s *Service) next(ctx context.Context, c caller.Caller, draft team.Draft, progress ladder.Progress) (locale.Message, error) {
	target := bots.Of(game.Lowest())[len(bots.Of(game.Lowest()))-1]
	if progress.Next != nil {
		target = *progress.Next
	}
	say := func(id string, args ...any) (locale.Message, error) {
		return locale.M("agent.next."+id, append(args,
			"base", c.BaseURL, "boss", target.Key, "lesson", target.Lesson().In(c.Lang), "review", c.ReviewURL(draft.Hash))...), nil
	}
	if script.HasError(draft.Diagnostics) {
		return say("fix")
	}

	if c.Team.ActiveVersion > 0 {
		live, err := s.teams.Version(ctx, c.Team.ID, c.Team.ActiveVersion)
		if err != nil {
			return locale.Message{}, err
		}
		if live.Hash == draft.Hash {
			return say(whileLive(live, progress), "time", progress.HeldUntil.Format(time.RFC3339), "version", live.Number)
		}
	}

	tried, err := s.lab.Simulations(ctx, c.Team.ID, draft.Hash)
	if err != nil {
		return locale.Message{}, err
	}
	for _, played := range tried {
		if played.Forfeits[played.AskerSide] != "" {
			return say("forfeited", "match", played.ID)
		}
	}
	compared, err := s.lab.LatestComparison(ctx, c.Team.ID, draft.Hash)
	if err != nil {
		return locale.Message{}, err
	}
	if compared != nil {
		return say(afterComparing(compared), "id", compared.ID)
	}
	switch {
	case len(tried) == 0 && draft.Code == bots.Tutorial:
		return say("start")
	case len(tried) == 0:
		return say("simulate")
	case lost(tried[0]):
		return say("lost", "match", tried[0].ID)
	default:
		return say("prove")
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
	if progress.Next == nil {
		return "ladder"
	}
	for _, c := range progress.Challenges {
		if c.Version == live.Number && c.Boss == progress.Next.Key && c.Finished {
			return "improve"
		}
	}
	if !progress.HeldUntil.IsZero() {
		return "held"
	}
	return "challenging"
}
