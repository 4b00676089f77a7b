package web

import (
	"io"
	"strings"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
)

type campaignView struct {
	League *game.League
	Stages []campaignStage
	// Path is the whole campaign, league by league.
	Path []campaignLeg
	// The rules of a challenge.
	Pairs, Matches, Failures, Minutes int
	PointsToClear                     float64

	LoggedIn, Published bool
	Cleared             int
	HeldUntil           time.Time
}

type campaignLeg struct {
	League  *game.League
	Summary locale.Message
	Stages  []campaignStage
}

type campaignStage struct {
	apitypes.Boss
	Level int
	// State is cleared, next or locked, or "" for a reader who is not logged in.
	State    string
	Attempts []*challengeView
	// Wait is set on the next boss while its challenge is held up.
	Wait *ladder.Wait
}

func (s *site) showCampaign(v *visit) error {
	in := v.league()
	view := campaignView{
		Pairs: ladder.ChallengePairs, Matches: 2 * ladder.ChallengePairs, PointsToClear: ladder.ChallengePairs + 0.5,
		Failures: ladder.FailedChallenges, Minutes: int(ladder.FailureWindow.Minutes()),
		LoggedIn: v.Team.ID != "", Published: v.Team.In(in).ActiveVersion > 0,
		Cleared: v.Team.In(in).BossesCleared, League: in,
	}
	for _, l := range game.Leagues {
		stages, err := s.campaignStages(v, l)
		if err != nil {
			return err
		}
		if view.Path = append(view.Path, campaignLeg{l, league.Summary(l), stages}); l == in {
			view.Stages = stages
		}
	}
	if view.LoggedIn {
		if err := s.addOwnCampaign(v, &view); err != nil {
			return err
		}
	}
	return v.render("bosses", view)
}

func (s *site) campaignStages(v *visit, in *game.League) ([]campaignStage, error) {
	listed, err := s.Public.Bosses(v.ctx, v.Caller, apitypes.LeagueRequest{League: in.Name})
	stages, cleared := make([]campaignStage, len(listed.Bosses)), v.Team.In(in).BossesCleared
	for i, boss := range listed.Bosses {
		stages[i] = campaignStage{Boss: boss, Level: i + 1}
		switch {
		case v.Team.ID == "":
		case i < cleared:
			stages[i].State = "cleared"
		case i == cleared:
			stages[i].State = "next"
		default:
			stages[i].State = "locked"
		}
	}
	return stages, err
}

func (s *site) addOwnCampaign(v *visit, view *campaignView) error {
	progress, err := s.Ladder.Progress(v.ctx, v.Team, view.League)
	if err != nil {
		return err
	}
	view.HeldUntil = progress.HeldUntil
	for i := range view.Stages {
		stage := &view.Stages[i]
		if progress.Next != nil && progress.Next.Key == stage.Key {
			stage.Wait = progress.Wait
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
	Lines  []bossSourceLine
	Others []tab
	// Bundled means that Lines are several files, and that the download is their bundle.
	Bundled bool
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
	view := bossSourceView{Boss: boss}
	for _, other := range bots.Of(boss.League) {
		view.Others = append(view.Others, tab{
			Label: other.Name().In(v.Lang), URL: "/bosses/" + other.Key, Current: other == boss,
		})
	}
	listing := boss.Source
	if files := boss.Files(); len(files) > 1 {
		view.Bundled, listing = true, ""
		for _, file := range files {
			listing += "// ======== " + file.Name + " ========\n\n" + file.Text + "\n"
		}
	}
	for line := range strings.Lines(listing) {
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
