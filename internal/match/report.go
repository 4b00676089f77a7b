// Package match plays one match: the referee and two bots give a Report.
package match

import (
	"cmp"
	"time"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/locale"
	"github.com/football-code-arena/arena/internal/script"
)

// Engine changes whenever op counting or the JavaScript engine does.
const Engine = "quickjs-0.14.0+1"

// The limits on each bot. Breaking one is a forfeit.
const (
	TickOps     = 200_000
	MatchOps    = 30_000_000
	TickCPU     = 200 * time.Millisecond
	MatchCPU    = 20 * time.Second
	MemoryBytes = 16 << 20
	CallDepth   = 1000
	CompileCPU  = 500 * time.Millisecond
)

// Spec says which match to play. The same Spec always gives the same match, timeouts aside.
type Spec struct {
	// League chooses the rules. As in a request, it is the lowest if absent.
	League  *game.League
	Seed    string
	Sources [2]string
	Drill   *game.Drill // nil for a whole match
	// Timeouts, when not nil, plays a recorded match again: a side whose entry is not nil forfeits just as that
	// entry says, and a side that was within the CPU limits then is given ample room now.
	Timeouts *[2]*Forfeit
	Trace    *TraceRequest
	// Profile asks where one side spent its ops.
	Profile *game.Side
}

// Rules returns the league that the match is played in.
func (s Spec) Rules() *game.League { return cmp.Or(s.League, game.Lowest()) }

// TraceRequest asks what one side saw and did from tick From to tick To, inclusive.
type TraceRequest struct {
	Side     game.Side
	From, To int
	Step     int // if over 1, only every Step-th tick
	Views    bool
}

// Report is a played match.
type Report struct {
	game.Result
	Bots    [2]BotReport
	Trace   []TickTrace // ends early if the side forfeited
	Profile *Profile
}

// BotReport is one side's private account of a match. It is stored as JSON, so its fields may only be added to.
type BotReport struct {
	Ops      int64         `json:"ops"`
	PeakOps  int64         `json:"peakOps"`
	CPU      time.Duration `json:"cpu"`
	Warnings []Warning     `json:"warnings,omitempty"`
	Logs     []Log         `json:"logs,omitempty"` // the last ones
	Forfeit  *Forfeit      `json:"forfeit,omitempty"`
	// Diagnostics is empty unless the code failed to compile or load. Then it is what checking the code would say.
	Diagnostics []script.Diagnostic `json:"diagnostics,omitempty"`
}

// Warning counts one kind of trouble that did not cost the match.
type Warning struct {
	Code         string         `json:"code"`
	Message      locale.Message `json:"message"`
	Count        int            `json:"count"`
	FirstTick    int            `json:"firstTick"`
	Player       int            `json:"player"` // or game.NoPlayer
	script.Place                // if it is about one place in the code
}

// Log is one call to console.
type Log struct {
	Tick  int    `json:"tick"`
	Level string `json:"level"`
	Text  string `json:"text"`
}

// Forfeit explains why a bot lost its match.
type Forfeit struct {
	Tick    int            `json:"tick"`
	Reason  game.Reason    `json:"reason"`
	Message locale.Message `json:"message"`
	// File is "" unless the bot has several.
	File string `json:"file,omitempty"`
	// Line and Column are in the user's own source, from 1; they are 0 when there is no place.
	Line   int `json:"line,omitempty"`
	Column int `json:"column,omitempty"`
	// Stack is the innermost calls, innermost first. The first is at that place.
	Stack []Frame `json:"stack,omitempty"`
	// View is what decide was given. It is nil when the code failed to load.
	View *game.View `json:"view,omitempty"`
}

// Frame is a call that was running.
type Frame struct {
	Function string `json:"function"`
	script.Place
}

// TickTrace is what a bot saw and did in one tick, in its own coordinates.
type TickTrace struct {
	Tick     int
	View     *game.View // if asked for
	Orders   game.Orders
	Logs     []Log
	Ops      int64 // at the first tick, with those of loading
	Drawings []Drawing
	// Trimmed means that the trace had reached MaxTraceBytes, so this tick's logs and drawings are left out.
	Trimmed bool
}

// Drawing is one call to arena.draw. Shape is "line", "circle" or "text".
type Drawing struct {
	Shape  string   `json:"shape"`
	X      float64  `json:"x"`
	Y      float64  `json:"y"`
	X2     *float64 `json:"x2,omitempty"`
	Y2     *float64 `json:"y2,omitempty"`
	Radius *float64 `json:"radius,omitempty"`
	Text   string   `json:"text,omitempty"`
	Color  string   `json:"color,omitempty"`
}
