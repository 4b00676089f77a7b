// Package bots holds the JavaScript that ships with the arena: the tutorial and the bosses.
//
// A boss is an ordinary bot: one file, under the players' limits. People read bosses and copy from them, so each
// file stands alone and repeats the helpers that it needs. Bosses keep to arithmetic that IEEE 754 defines exactly,
// so that they play the same match in any JavaScript engine.
package bots

import (
	_ "embed" // for the sources
	"slices"

	"github.com/football-code-arena/arena/internal/locale"
)

// Tutorial is every new team's draft.
//
//go:embed tutorial.js
var Tutorial string

var (
	//go:embed wood-1.js
	wood1 string
	//go:embed wood-2.js
	wood2 string
	//go:embed wood-3.js
	wood3 string
	//go:embed wood-4.js
	wood4 string
	//go:embed wood-5.js
	wood5 string
	//go:embed wood-6.js
	wood6 string
)

// Boss is a built-in opponent.
type Boss struct {
	Key    string
	Source string
	// Rating anchors the ladder's Elo scale. docs/bosses.md says how it is measured.
	Rating float64
}

// Bosses lists the bosses, weakest first.
var Bosses = []Boss{
	{Key: "wood-1", Source: wood1, Rating: 1000},
	{Key: "wood-2", Source: wood2, Rating: 1440},
	{Key: "wood-3", Source: wood3, Rating: 1830},
	{Key: "wood-4", Source: wood4, Rating: 2110},
	{Key: "wood-5", Source: wood5, Rating: 2430},
	{Key: "wood-6", Source: wood6, Rating: 3730},
}

// FindBoss returns the boss with exactly this key.
func FindBoss(key string) (Boss, bool) {
	i := slices.IndexFunc(Bosses, func(b Boss) bool { return b.Key == key })
	if i < 0 {
		return Boss{}, false
	}
	return Bosses[i], true
}

// Name is what the boss is called.
func (b Boss) Name() locale.Message { return locale.M("boss." + b.Key + ".name") }

// Lesson says what the boss does that the one below does not.
func (b Boss) Lesson() locale.Message { return locale.M("boss." + b.Key + ".lesson") }
