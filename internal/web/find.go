package web

import (
	"slices"
	"strings"

	"github.com/football-code-arena/arena/internal/bracket"
	"github.com/football-code-arena/arena/internal/team"
)

const listedNamesakes = 30

// namesakes are the entrants that one search fits, as links that pick out each.
type namesakes struct {
	Count int
	Links []tab
}

// find looks for entrants whose names contain a text, as loosely as the login does. It picks out the one that is
// called just that, or else the highest seed, and lists them if there are several.
func (c tournamentVisit) find(text string) (marked int, several *namesakes) {
	var exact, alike, partial []int
	wanted := team.LooseName(text)
	for i, entrant := range c.t.Entrants {
		switch name := team.LooseName(entrant.Name); {
		case entrant.Name == text:
			exact = append(exact, i)
		case name == wanted:
			alike = append(alike, i)
		case strings.Contains(name, wanted):
			partial = append(partial, i)
		}
	}
	found := slices.Concat(exact, alike, partial)
	if len(found) <= 1 {
		return append(found, bracket.Nobody)[0], nil
	}
	several = &namesakes{Count: len(found)}
	for _, i := range found[:min(listedNamesakes, len(found))] {
		name := c.t.Entrants[i].Name
		several.Links = append(several.Links, tab{
			Label: name, URL: c.linkTo("find", name, "section", ""), Current: i == found[0],
		})
	}
	return found[0], several
}
