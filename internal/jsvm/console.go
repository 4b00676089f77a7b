package jsvm

import (
	"math"
	"regexp"
	"strconv"
	"strings"
	"sync"

	"modernc.org/libc"
	q "modernc.org/libquickjs"
)

// What one call of Load or Decide may log and draw. The rest is dropped, and the bot plays on.
const (
	MaxLogLines     = 32
	MaxLogBytes     = 8000
	MaxLogLineBytes = 2000
	MaxDrawings     = 100
	MaxLabelBytes   = 60
)

// Log is one call to console.
type Log struct{ Level, Text string }

// consoleMethods gives each method the level at which it logs. Those with none do nothing.
var consoleMethods = []struct{ name, level string }{
	{"log", "log"}, {"info", "info"}, {"warn", "warn"}, {"error", "error"}, {"debug", "debug"},
	{"trace", "debug"}, {"dir", "log"}, {"table", "log"}, {"group", "log"},
	{"groupCollapsed", "log"}, {"assert", "error"},
	{"groupEnd", ""}, {"time", ""}, {"timeLog", ""}, {"timeEnd", ""}, {"count", ""}, {"countReset", ""}, {"clear", ""},
}

func (vm *VM) defineConsole(console value) {
	for i, method := range consoleMethods {
		vm.defineFunction(console, method.name, 1, onConsole, i)
	}
}

func onConsole(tls *libc.TLS, ctx uintptr, _ value, argc int32, argv uintptr, which int32) value {
	vm, method, args := running, consoleMethods[which], sliceAt[value](argv, int(argc))
	line := printer{vm: vm, limit: MaxLogLineBytes}
	switch {
	case method.level == "" || method.name == "assert" && q.XJS_ToBool(tls, ctx, *at[value](argv)) != 0:
		return undefined
	case len(vm.turn.Logs) == MaxLogLines || vm.logBytes >= MaxLogBytes:
		vm.turn.Notes.DroppedLogs = true
		return undefined
	case method.name == "assert":
		line.write("Assertion failed")
		if args = args[min(1, len(args)):]; len(args) > 0 {
			line.write(": ")
		}
	}
	line.format(args)
	text := line.String()
	vm.turn.Logs = append(vm.turn.Logs, Log{Level: method.level, Text: text})
	vm.logBytes += len(text)
	return undefined
}

// format writes console.log's arguments, the first of which may hold placeholders for the others.
func (p *printer) format(args []value) {
	if len(args) == 0 {
		return
	}
	rest := args[1:]
	if isString(args[0]) && len(rest) > 0 {
		rest = p.substitute(textOf(args[0], p.limit+1), rest)
	} else {
		p.plain(args[0])
	}
	for i := 0; i < len(rest) && !p.full(); i++ {
		p.write(" ")
		p.plain(rest[i])
	}
}

// substitute returns the arguments that the template did not use.
func (p *printer) substitute(template string, args []value) []value {
	for {
		before, after, found := strings.Cut(template, "%")
		p.write(before)
		switch {
		case !found:
			return args
		case strings.HasPrefix(after, "%"):
			p.write("%")
			template = after[1:]
		case after == "" || len(args) == 0 || !strings.ContainsAny(after[:1], "sdifjoOc"):
			p.write("%")
			template = after
		default:
			p.placeholder(after[0], args[0])
			template, args = after[1:], args[1:]
		}
	}
}

func (p *printer) placeholder(verb byte, v value) {
	switch verb {
	case 's':
		p.plain(v)
	case 'o', 'O':
		p.inspect(v, 0)
	case 'j':
		p.engineText(q.XJS_JSONStringify(p.vm.tls, p.vm.ctx, v, undefined, undefined))
	case 'd', 'i', 'f':
		f, _ := numberOf(v)
		if parsed, err := strconv.ParseFloat(strings.TrimSpace(textOf(v, p.limit)), 64); err == nil {
			f = parsed
		} else if v.Ftag == q.EJS_TAG_BOOL && verb == 'd' {
			f = float64(uint32(v.Fu.Fuint641))
		}
		if verb == 'i' {
			f = math.Trunc(f)
		}
		if !isBigInt(v) {
			v = number(f)
		}
		p.inspect(v, 0)
	}
}

// Shape is a kind of Drawing, named as in arena.draw.
type Shape string

// The shapes.
const (
	Line   Shape = "line"
	Circle Shape = "circle"
	Text   Shape = "text"
)

// Drawing is one call to arena.draw, in the bot's own view. X2 and Y2 are a Line's, Radius a Circle's.
type Drawing struct {
	Shape                Shape
	X, Y, X2, Y2, Radius float64
	Text, Color          string
}

var shapes = []Shape{Line, Circle, Text}

func (vm *VM) defineDraw(draw value) {
	for i, shape := range shapes {
		vm.defineFunction(draw, string(shape), 5, onDraw, i)
	}
}

func onDraw(_ *libc.TLS, _ uintptr, _ value, _ int32, argv uintptr, which int32) value {
	vm, args := running, sliceAt[value](argv, 5)
	if len(vm.turn.Drawings) == MaxDrawings {
		vm.turn.Notes.DroppedDrawings = true
		return undefined
	}
	valid := true
	coordinate := func(i int) float64 {
		f, _ := numberOf(args[i])
		valid = valid && math.Abs(f) <= vm.League.MaxCoordinate
		return f
	}
	drawing, color := Drawing{Shape: shapes[which], X: coordinate(0), Y: coordinate(1)}, args[3]
	switch drawing.Shape {
	case Line:
		drawing.X2, drawing.Y2, color = coordinate(2), coordinate(3), args[4]
	case Circle:
		drawing.Radius = math.Abs(coordinate(2))
	case Text:
		label := printer{vm: vm, limit: MaxLabelBytes}
		label.plain(args[2])
		drawing.Text = label.String()
	}
	if !valid {
		vm.turn.Notes.BadDrawing = true
		return undefined
	}
	if name := textOf(color, 64); name != "" && cssColor().MatchString(name) {
		drawing.Color = name
	}
	vm.turn.Drawings = append(vm.turn.Drawings, drawing)
	return undefined
}

// cssColor admits nothing that could do more in a page than name a colour.
var cssColor = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^(?:[A-Za-z]{3,20}|#[[:xdigit:]]{3,8}|(?:rgb|hsl)a?\([0-9.,%/ ]{5,50}\))$`)
})
