package web

import (
	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/guide"
)

type guideView struct {
	guide.Page
	League  *game.League
	Leagues []tab
}

func showGuide(v *visit) error {
	return v.render("guide", guideView{
		guide.HTML(v.Lang, v.BaseURL, v.league()), v.league(), v.leagueTabs("/guide", v.league()),
	})
}
