package web

import (
	"cmp"
	"strings"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/apitypes"
	"github.com/football-code-arena/arena/internal/league"
)

// readLeague takes the league from the form or the address. Any page refuses one that does not exist.
func (v *visit) readLeague() (err error) {
	v.askedLeague, err = league.Parse(cmp.Or(v.field("league"), v.query("league")))
	return err
}

// league is the one that the page is about: the lowest, unless another was asked for.
func (v *visit) league() *game.League { return cmp.Or(v.askedLeague, game.Lowest()) }

// teamLeague is league for the team page, which opens where the team last published.
func (v *visit) teamLeague() *game.League { return cmp.Or(v.askedLeague, v.Team.LatestLeague()) }

// leagueTabs links to this page in each league, from its beginning.
func (v *visit) leagueTabs(path string, current *game.League) []tab {
	return apitypes.List(game.Leagues, func(l *game.League) tab {
		return tab{Label: league.Title(l).In(v.Lang), URL: path + "?league=" + l.Name, Current: l == current}
	})
}

// toTeamPage answers a form with the team page, saying what was done.
func (v *visit) toTeamPage(done string, in *game.League, more ...string) error {
	address := strings.Join(append([]string{"/team?done=" + done}, more...), "&")
	if in != nil && (in != game.Lowest() || v.Team.LatestLeague() != in) {
		address += "&league=" + in.Name
	}
	return v.redirect(address)
}
