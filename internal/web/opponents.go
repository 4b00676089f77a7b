package web

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/lab"
	"github.com/football-code-arena/arena/internal/ladder"
	"github.com/football-code-arena/arena/internal/league"
	"github.com/football-code-arena/arena/internal/problem"
)

// listedTeams is how far down the ladder the list of opponents goes. /team?opponent=team:ID adds any other.
const listedTeams = 300

type opponentGroup struct {
	Label   string
	Options []opponentOption
}

// opponentOption has a Value such as boss:wood-1, version:3 or team:ID.
type opponentOption struct {
	Value, Label string
	Chosen       bool
}

// parseOpponent leaves it to the lab to refuse what is not valid.
func parseOpponent(value string) lab.Opponent {
	kind, name, _ := strings.Cut(value, ":")
	version, _ := strconv.Atoi(name)
	return lab.Opponent{Kind: lab.OpponentKind(kind), Key: name, Version: version, TeamID: name}
}

// opponents lists whom the team can play. Unless one is chosen, that is its next boss.
func (s *site) opponents(v *visit, in *game.League, versions []versionRow, chosen string) ([]opponentGroup, error) {
	if chosen == "" {
		chosen = "boss:" + bots.Next(in, v.Team.In(in).BossesCleared).Key
	}
	add := func(group *opponentGroup, value, label string) {
		group.Options = append(group.Options, opponentOption{value, label, value == chosen})
	}
	bossesOf := func(l *game.League, label string) opponentGroup {
		group := opponentGroup{Label: label}
		for _, boss := range bots.Of(l) {
			add(&group, "boss:"+boss.Key, fmt.Sprintf("%s · %s", boss.Name().In(v.Lang), boss.Key))
		}
		return group
	}
	own := opponentGroup{Label: v.Lang.T("site.play.my_versions")}
	for _, version := range versions {
		add(&own, fmt.Sprint("version:", version.Number), v.Lang.T("site.version", "number", version.Number))
	}
	teams := opponentGroup{Label: v.Lang.T("site.play.teams")}
	rivals, err := s.rivals(v, in, parseOpponent(chosen))
	for _, rival := range rivals {
		add(&teams, "team:"+rival.TeamID, rival.Name)
	}
	groups := []opponentGroup{bossesOf(in, v.Lang.T("site.nav.bosses")), own, teams}
	for _, other := range game.Leagues {
		if other != in {
			groups = append(groups, bossesOf(other, league.Title(other).In(v.Lang)))
		}
	}
	return groups, err
}

func (s *site) rivals(v *visit, in *game.League, chosen lab.Opponent) ([]ladder.Standing, error) {
	if !v.Settings.TeamSimulations {
		return nil, nil
	}
	page, err := s.Ladder.Page(v.ctx, in, 0, listedTeams)
	if err != nil {
		return nil, err
	}
	rivals := slices.DeleteFunc(append(page.Teams, page.Placing...), func(r ladder.Standing) bool {
		return r.TeamID == v.Team.ID
	})
	isChosen := func(r ladder.Standing) bool { return r.TeamID == chosen.TeamID }
	if chosen.Kind != lab.TeamOpponent || slices.ContainsFunc(rivals, isChosen) {
		return rivals, nil
	}
	rival, err := s.Teams.Public(v.ctx, chosen.TeamID)
	if problem.Has(err, problem.NotFound) {
		return rivals, nil
	}
	return append(rivals, ladder.Standing{TeamID: rival.ID, Name: rival.Name}), err
}
