package web

import (
	"io"
	"slices"
	"strings"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/problem"
)

type campaignView struct {
	Stages []campaignStage
	// The rules of a challenge.
	Pairs, Matches, Failures, Minutes int
	PointsToClear                     float64

	LoggedIn, Published bool
	Cleared             int
	HeldUntil           time.Time
}

type campaignStage struct {
	apitypes.Boss
	Level int
	// State is cleared, next or locked, or "" for a reader who is not logged in.
	State    string
	Attempts []*challengeView
}

func (s *site) showCampaign(v *visit) error {
	listed, err := s.Public.Bosses(v.ctx, v.Caller, apitypes.None{})
	if err != nil {
		return err
	}
	view := campaignView{
		Pairs: ladder.ChallengePairs, Matches: 2 * ladder.ChallengePairs, PointsToClear: ladder.ChallengePairs + 0.5,
		Failures: ladder.FailedChallenges, Minutes: int(ladder.FailureWindow.Minutes()),
		LoggedIn: v.Team.ID != "", Published: v.Team.ActiveVersion > 0, Cleared: v.Team.BossesCleared,
	}
	for i, boss := range listed.Bosses {
		view.Stages = append(view.Stages, campaignStage{Boss: boss, Level: i + 1})
	}
	if view.LoggedIn {
		if err := s.addOwnCampaign(v, &view); err != nil {
			return err
		}
	}
	return v.render("bosses", view)
}

func (s *site) addOwnCampaign(v *visit, view *campaignView) error {
	progress, err := s.Ladder.Progress(v.ctx, v.Team)
	if err != nil {
		return err
	}
	view.HeldUntil = progress.HeldUntil
	for i := range view.Stages {
		stage := &view.Stages[i]
		switch {
		case i < view.Cleared:
			stage.State = "cleared"
		case i == view.Cleared:
			stage.State = "next"
		default:
			stage.State = "locked"
		}
		for _, challenge := range progress.Challenges {
			if challenge.Boss != stage.Key {
				continue
			}
			attempt, err := s.challenge(v, challenge)
			if err != nil {
				return err
			}
			stage.Attempts = append(stage.Attempts, attempt)
		}
	}
	return nil
}

type bossSourceView struct {
	bots.Boss
	Level  int
	Lines  []bossSourceLine
	Others []tab
}

type bossSourceLine struct{ Code, Comment string }

func (v *visit) boss() (bots.Boss, error) {
	boss, found := bots.FindBoss(v.r.PathValue("key"))
	if !found {
		return boss, problem.New(problem.NotFound, "public.unknown_boss")
	}
	return boss, nil
}

func showBoss(v *visit) error {
	boss, err := v.boss()
	if err != nil {
		return err
	}
	view := bossSourceView{Boss: boss, Level: slices.Index(bots.Of(game.Lowest()), boss) + 1}
	for _, other := range bots.Of(game.Lowest()) {
		view.Others = append(view.Others, tab{Label: other.Name().In(v.Lang), URL: "/bosses/" + other.Key, Current: other == boss})
	}
	for line := range strings.Lines(boss.Source) {
		code, _, _ := strings.Cut(line, "//") // no boss has these in a string
		if start := strings.TrimSpace(line); strings.HasPrefix(start, "/*") || strings.HasPrefix(start, "*") {
			code = ""
		}
		view.Lines = append(view.Lines, bossSourceLine{code, line[len(code):]})
	}
	return v.render("boss", view)
}

func sendBossSource(v *visit) error {
	boss, err := v.boss()
	if err != nil {
		return err
	}
	v.w.Header().Set("Content-Type", "text/plain; charset=utf-8")
	_, _ = io.WriteString(v.w, boss.Source) // the browser has gone
	return nil
}
