// Package league turns the name that a user gave into rules, and holds what is said of each league.
package league

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
)

// Parse returns the league with this name, in any letter case, or nil for no name.
func Parse(name string) (*game.League, error) {
	if name == "" {
		return nil, nil
	}
	if found := game.FindLeague(strings.ToLower(strings.TrimSpace(name))); found != nil {
		return found, nil
	}
	return nil, problem.New(problem.BadRequest, "league.unknown", "name", problem.Excerpt(name),
		"leagues", List(game.Leagues))
}

// Choose is Parse, with the lowest league for no name.
func Choose(name string) (*game.League, error) {
	found, err := Parse(name)
	return cmp.Or(found, game.Lowest()), err
}

// Implied is the league of a request that names none: the highest of its bosses', versions' or matches' leagues, whose
// rules suit them all, or else the lowest. Anything that belongs to no league is nil.
func Implied(named ...*game.League) *game.League {
	for _, l := range slices.Backward(game.Leagues) {
		if slices.Contains(named, l) {
			return l
		}
	}
	return game.Lowest()
}

// List writes leagues as a request names them.
func List(leagues []*game.League) string {
	names := make([]string, len(leagues))
	for i, l := range leagues {
		names[i] = l.Name
	}
	return strings.Join(names, ", ")
}

// Title is what a league is called on a page.
func Title(l *game.League) locale.Message { return locale.M("league." + l.Name + ".name") }

// Summary says what a league adds to the one below.
func Summary(l *game.League) locale.Message { return locale.M("league." + l.Name + ".summary") }

// Versions names every league with the version of its rules.
func Versions() string {
	names := make([]string, len(game.Leagues))
	for i, l := range game.Leagues {
		names[i] = fmt.Sprint(l.Name, " ", l.Version)
	}
	return strings.Join(names, ", ")
}

// Query is the end of an address that chooses a league. The lowest needs none.
func Query(l *game.League) string {
	if l == game.Lowest() {
		return ""
	}
	return "?league=" + l.Name
}
