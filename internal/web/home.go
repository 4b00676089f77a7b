package web

import (
	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/settings"
)

type homeView struct {
	// MatchID is "" for the exhibition.
	MatchID             string
	LoggedIn, CanSignUp bool
	Road                []roadStop
	League              *game.League // of the match
}

func (s *site) showHome(v *visit) error {
	id, err := s.Showcase.Featured(v.ctx)
	if err != nil {
		return err
	}
	return v.render("home", homeView{
		MatchID: id, League: game.Highest(),
		LoggedIn: v.Team.ID != "", CanSignUp: v.Settings.SignUp != settings.SignUpClosed,
		Road: bossRoad(v.Team, v.Team.LatestLeague()),
	})
}

func (s *site) exhibitionMatch(v *visit) (any, error) {
	played, err := s.Showcase.Exhibition(v.ctx)
	if err != nil {
		return nil, err
	}
	return v.Match(played, ""), nil
}

func (s *site) exhibitionFrames(v *visit) (any, error) {
	played, err := s.Showcase.Exhibition(v.ctx)
	if err != nil {
		return nil, err
	}
	return apitypes.NewFrames(played.League, played.Replay.Frames, 0), nil
}
