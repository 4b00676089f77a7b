package web

import (
	"slices"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/archive"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/rating"
	"github.com/football-code-arena/arena/internal/team"
)

// standingView is the banner of the team page, and its list of versions. Its script fetches both again every few
// seconds, and learns from Team.DraftHash that an agent has saved.
type standingView struct {
	Team   team.Team
	League *game.League
	team.Entry
	Frozen bool
	// Leagues is empty for a newcomer, who is not made to choose.
	Leagues []tab
	// Promotion is the league above, for a team that has cleared this one and has not gone up yet.
	Promotion *promotionView
	// Place is nil before the first publish.
	Place            *ladder.Standing
	PlacementMatches int
	Road             []roadStop
	Next             *bots.Boss
	// Challenge is the latest of the live version.
	Challenge *challengeView
	// Wait is set while a challenge is held up.
	Wait     *ladder.Wait
	Versions []versionRow
	// HeldUntil is set while failed challenges keep the team from its next.
	HeldUntil        time.Time
	FailedChallenges int
}

type versionRow struct {
	team.Version
	// Live and Earlier compare it with the active version of its own league.
	Live, Earlier bool
}

type promotionView struct {
	Name    string
	Summary locale.Message
}

// roadStop is a boss on a team's way up.
type roadStop struct {
	bots.Boss
	Cleared, Next bool
}

func bossRoad(of team.Team, in *game.League) []roadStop {
	cleared := of.In(in).BossesCleared
	return apitypes.List(bots.Of(in), func(boss bots.Boss) roadStop {
		return roadStop{Boss: boss, Cleared: boss.Level <= cleared, Next: boss.Level == cleared+1}
	})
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
		Results: apitypes.List(matches, func(m *archive.Record) apitypes.MatchSummary {
			return v.MatchSummary(m, v.Team.ID)
		}),
	}, err
}

func (s *site) showStanding(v *visit) error {
	view, err := s.standing(v)
	if err != nil {
		return err
	}
	return v.renderPart("workbench", "polled", view)
}

func (s *site) standing(v *visit) (standingView, error) {
	in := v.teamLeague()
	progress, err := s.Ladder.Progress(v.ctx, v.Team, in)
	if err != nil {
		return standingView{}, err
	}
	view := standingView{
		Team: v.Team, League: in, Entry: v.Team.In(in),
		PlacementMatches: 2 * rating.PlacementPairs, Road: bossRoad(v.Team, in),
		Next: progress.Next, Wait: progress.Wait, HeldUntil: progress.HeldUntil,
		FailedChallenges: ladder.FailedChallenges,
		Frozen:           v.Settings.Frozen(),
	}
	if above := v.Team.Promotion(in); above != nil {
		view.Promotion = &promotionView{above.Name, league.Summary(above)}
	}
	if in != game.Lowest() || view.Promotion != nil || len(v.Team.Leagues()) > min(1, view.ActiveVersion) {
		view.Leagues = v.leagueTabs("/team", in)
	}
	versions, err := s.Teams.Versions(v.ctx, v.Team.ID)
	if err != nil {
		return view, err
	}
	view.Versions = apitypes.List(versions, func(version team.Version) versionRow {
		live := v.Team.In(version.League).ActiveVersion
		return versionRow{version, version.Number == live, version.Number < live}
	})
	latest := slices.IndexFunc(progress.Challenges, func(c ladder.Challenge) bool {
		return c.Version == view.ActiveVersion
	})
	if view.Place, err = s.Ladder.Standing(v.ctx, v.Team, in); err != nil || latest < 0 {
		return view, err
	}
	view.Challenge, err = s.challenge(v, progress.Challenges[latest])
	return view, err
}
