package jsvm

import (
	"os/exec"
	"slices"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/football-code-arena/arena/internal/testenv"
)

func TestLogsReadAsTheyDoInNode(t *testing.T) {
	const calls = `
		class Vec { constructor() { this.x = 1.5; this.y = -0 } }
		console.log('text', 1, 1e21, NaN, true, null, undefined, 10n, Symbol('s'), '中文 😀')
		console.log({a: 1, 'b-c': 'x', d: [1, [2, [3, [4]]]]}, [], {}, ['a\nb'])
		console.log({a: {b: {c: {d: 1}}}}, new Vec, [new Vec])
		console.log([1, , , 4], Array(3), new Float32Array([0.5]))
		console.log(new Map([['a', {b: 1}]]), new Set([1, 2]), new Map)
		console.log(function named() {}, () => {}, {get x() { return 1 }}, new Date(0), /a+/)
		console.log('%d of %s: %i %f %j %o%% %z', '12', 'all', 3.9, '1.5', {a: [1]}, 'q', 'extra')
		console.log('%s and %s', 'one')
		console.log('%cstyled', 'color: red')
		console.log('100%')
		console.log()
		console.log('end')`
	node := exec.Command(testenv.Program(t, "node"), "-e", calls)
	node.Env = []string{"NO_COLOR=1"}
	want, err := node.Output()
	if err != nil {
		t.Fatal(err)
	}
	if got := logged(t, playBody(t, fastVM(), "", calls, 1)) + "\n"; got != string(want) {
		t.Errorf("got\n%s\nwant\n%s", got, want)
	}
}

func TestHugeValuesAreLoggedInPart(t *testing.T) {
	turn := playBody(t, fastVM(), "let rope = '球'.repeat(9000); for (let i = 0; i < 15; i++) rope += rope",
		"console.warn(rope); console.error(Array(4e9), 1n << 100000n); console.assert(true); console.assert(0, 'no')", 1)
	if logged(t, turn); len(turn.Logs) != 3 {
		t.Fatalf("got %v", turn.Logs)
	}
	if text := turn.Logs[0].Text; len(text) > MaxLogLineBytes || !utf8.ValidString(text) || !strings.HasSuffix(text, "球…") {
		t.Errorf("got %q", text)
	}
	want := []Log{
		{"error", "[ <100 empty items>, ... 3999999900 more items ] [BigInt]"}, {"error", "Assertion failed: no"},
	}
	if !slices.Equal(turn.Logs[1:], want) {
		t.Errorf("got %v", turn.Logs[1:])
	}
}

func TestLogsAndDrawingsAreCappedEachTick(t *testing.T) {
	turn := playBody(t, fastVM(), "", "for (let i = 0; i < 500; i++) console.log(i), arena.draw.circle(1, 2, 3)", 2)
	if len(turn.Logs) != MaxLogLines || len(turn.Drawings) != MaxDrawings ||
		!turn.Notes.DroppedLogs || !turn.Notes.DroppedDrawings {
		t.Errorf("got %d logs, %d drawings and %+v", len(turn.Logs), len(turn.Drawings), turn.Notes)
	}
}

func TestOnlySoundDrawingsAreKept(t *testing.T) {
	turn := playBody(t, fastVM(), "const {line, circle, text} = arena.draw", `
		line(1, 2, 3, 0, '#f00'); circle(1, 2, -3, 'rgba(0, 0, 0, 0.5)'); text(1, 2, 0.5, 'url(//x)')
		line(1, 2, NaN, 4); circle(); text({}, 1, 'x'); line(1, 2, 3, 1e300)`, 1)
	want := []Drawing{
		{Shape: Line, X: 1, Y: 2, X2: 3, Color: "#f00"},
		{Shape: Circle, X: 1, Y: 2, Radius: 3, Color: "rgba(0, 0, 0, 0.5)"},
		{Shape: Text, X: 1, Y: 2, Text: "0.5"},
	}
	if !slices.Equal(turn.Drawings, want) || !turn.Notes.BadDrawing || turn.Failure != nil {
		t.Errorf("got %+v", turn)
	}
}
