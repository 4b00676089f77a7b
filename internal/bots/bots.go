// Package bots holds the JavaScript that ships with the arena: each league's starter and bosses.
//
// A boss is an ordinary bot, under the players' limits. People read bosses and copy from them, so each file stands
// alone and repeats the helpers that it needs. The last two of each league are projects that share the folder summit,
// and their files here are bundles, so that no program pays to bundle them when it starts. Bosses keep
// to arithmetic that IEEE 754 defines exactly, so that they play the same match in any JavaScript engine.
package bots

import (
	"embed"
	"fmt"
	"slices"
	"strings"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
)

//go:embed *.js summit
var files embed.FS

func read(name string) string {
	source, err := files.ReadFile(name + ".js")
	if err != nil {
		panic(err)
	}
	return string(source)
}

// Tutorial is every new team's draft.
var Tutorial = read("tutorial")

// FirstTutorial is the Tutorial as teams and folders of the first release have it, without the type of its view.
var FirstTutorial = strings.Replace(Tutorial, "/** @param {View} view */\n", "", 1)

// Starter returns a commented first bot for a league.
func Starter(league *game.League) string {
	if league == game.Lowest() {
		return Tutorial
	}
	return read(league.Name + "-starter")
}

// Boss is a built-in opponent.
type Boss struct {
	Key    string
	League *game.League
	Level  int // from 1, in its league
	Source string
	// Rating anchors its league's Elo scale. `make bosses` fits it, and it never changes once released.
	Rating float64
}

// All lists every boss: by league, and in each the weakest first.
var All = slices.Concat(
	rated(&game.Wood, 1000, 1440, 1830, 2110, 2430, 3730, 4400, 5050),
	rated(&game.Bronze, 1000, 1300, 1610, 1820, 2080, 2500, 2810),
	rated(&game.Silver, 1000, 1170, 1450, 1690, 1820, 2370, 2640),
)

func rated(league *game.League, ratings ...float64) []Boss {
	bosses := make([]Boss, len(ratings))
	for i, rating := range ratings {
		key := fmt.Sprintf("%s-%d", league.Name, i+1)
		bosses[i] = Boss{Key: key, League: league, Level: i + 1, Source: read(key), Rating: rating}
	}
	return bosses
}

// Of lists a league's bosses, weakest first.
func Of(league *game.League) []Boss {
	return slices.DeleteFunc(slices.Clone(All), func(b Boss) bool { return b.League != league })
}

// Next returns the boss to play after clearing so many of a league's: the last one, once all are cleared.
func Next(league *game.League, cleared int) Boss {
	bosses := Of(league)
	return bosses[min(cleared, len(bosses)-1)]
}

// FindBoss returns the boss with exactly this key.
func FindBoss(key string) (Boss, bool) {
	i := slices.IndexFunc(All, func(b Boss) bool { return b.Key == key })
	if i < 0 {
		return Boss{}, false
	}
	return All[i], true
}

// Keys says which bosses there are, as in "wood-1..wood-8, bronze-1..bronze-7".
func Keys() string {
	ranges := make([]string, len(game.Leagues))
	for i, league := range game.Leagues {
		bosses := Of(league)
		ranges[i] = bosses[0].Key + ".." + bosses[len(bosses)-1].Key
	}
	return strings.Join(ranges, ", ")
}

// Name is what the boss is called.
func (b Boss) Name() locale.Message { return locale.M("boss." + b.Key + ".name") }

// Lesson says what the boss does that the one below does not.
func (b Boss) Lesson() locale.Message { return locale.M("boss." + b.Key + ".lesson") }
