package web

import (
	"cmp"

	"github.com/football-code-arena/arena/internal/problem"
)

// teamHeader is how a script names the team that its page shows. Unlike a field, it follows redirects.
const teamHeader = "Arena-Team"

func (s *site) forOwner(handle handler) handler {
	return func(v *visit) error {
		if err := s.admitOwner(v); err != nil {
			return err
		}
		return handle(v)
	}
}

// admitOwner needs a login, and that of the team that the page was made for. Every tab of a browser shares one login,
// which a classmate may have replaced. A request that names no team acts for whoever is logged in.
func (s *site) admitOwner(v *visit) error {
	if v.Team.ID == "" {
		return problem.New(problem.Unauthorized, "team.not_logged_in")
	}
	shownID := cmp.Or(v.r.Header.Get(teamHeader), v.field("team"), v.query("team"), v.Team.ID)
	if shownID == v.Team.ID {
		return nil
	}
	shown, err := s.Teams.Public(v.ctx, shownID)
	if problem.Has(err, problem.NotFound) {
		return problem.New(problem.Conflict, "site.gone_team", "current", v.Team.Name)
	} else if err != nil {
		return err
	}
	return problem.New(problem.Conflict, "site.other_team", "shown", shown.Name, "current", v.Team.Name)
}
