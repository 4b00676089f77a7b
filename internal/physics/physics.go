// Package physics holds physics.js, the copy of the referee that players' bots use to look ahead.
package physics

import _ "embed"

// Source is physics.js. A bot may import it or have it pasted in.
//
//go:embed physics.js
var Source string
