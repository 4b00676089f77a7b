package web

import (
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/team"
)

// standingView is the banner of the team page. Its script fetches it again every few seconds, and learns from
// Team.DraftHash that an agent has saved.
type standingView struct {
	Team team.Team
	// Place is nil before the first publish.
	Place            *ladder.Standing
	PlacementMatches int
	Road             []roadStop
	Next             *bots.Boss
	Challenge        *challengeView
	// HeldUntil is set while failed challenges keep the team from its next.
	HeldUntil        time.Time
	FailedChallenges int
}

// roadStop is a boss on a team's way up.
type roadStop struct {
	bots.Boss
	Number        int
	Cleared, Next bool
}

func bossRoad(cleared int) []roadStop {
	road := make([]roadStop, len(bots.Of(game.Lowest())))
	for i, boss := range bots.Of(game.Lowest()) {
		road[i] = roadStop{Boss: boss, Number: i + 1, Cleared: i < cleared, Next: i == cleared}
	}
	return road
}

type challengeView struct {
	ladder.Challenge
	BossName string
	Results  []apitypes.MatchSummary
}

func (s *site) challenge(v *visit, c ladder.Challenge) (*challengeView, error) {
	matches, err := s.Archive.OfSeries(v.ctx, c.SeriesID)
	return &challengeView{
		Challenge: c, BossName: v.Contender(archive.Bot{Owner: c.Boss}).Name,
		Results: apitypes.List(matches, func(m *archive.Record) apitypes.MatchSummary { return v.MatchSummary(m, v.Team.ID) }),
	}, err
}

func (s *site) showStanding(v *visit) error {
	view, err := s.standing(v)
	if err != nil {
		return err
	}
	return v.renderPart("workbench", "standing", view)
}

func (s *site) standing(v *visit) (standingView, error) {
	progress, err := s.Ladder.Progress(v.ctx, v.Team)
	if err != nil {
		return standingView{}, err
	}
	view := standingView{
		Team: v.Team, PlacementMatches: 2 * rating.PlacementPairs, Road: bossRoad(v.Team.BossesCleared),
		Next: progress.Next, HeldUntil: progress.HeldUntil, FailedChallenges: ladder.FailedChallenges,
	}
	if view.Place, err = s.Ladder.Standing(v.ctx, v.Team); err != nil || len(progress.Challenges) == 0 {
		return view, err
	}
	view.Challenge, err = s.challenge(v, progress.Challenges[0])
	return view, err
}
