package team

import (
	"slices"
	"strings"
	"unicode"

	"github.com/football-code-arena/arena/internal/bots"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/problem"
)

// blanks draw nothing, though Unicode calls them neither spaces nor ignorable: the empty Braille cell, the stand-in for
// an object, and the null note head.
const blanks = "\u2800\uFFFC\U0001D159"

// checkUnreserved refuses a name that cannot be seen, or that is a boss's. It applies only when a name is taken, so a
// team that has such a name keeps it.
func checkUnreserved(name string) error {
	key := nameKey(name)
	draws := func(r rune) bool { return !unicode.IsMark(r) && !unicode.IsSpace(r) }
	if strings.ContainsAny(key, blanks) || !strings.ContainsFunc(key, draws) {
		return problem.New(problem.BadRequest, "team.invisible_name")
	}
	for _, boss := range bots.All {
		if slices.Contains([]string{
			boss.Key, nameKey(boss.Name().In(locale.English)), nameKey(boss.Name().In(locale.Chinese)),
		}, key) {
			return problem.New(problem.Conflict, "team.boss_name", "name", name)
		}
	}
	return nil
}
