package jsvm

import (
	"fmt"
	"testing"
)

// Where a bot meets its memory limit depends on every block that the engine and the fast path allocate, and on their
// order. A stored match that ended that way must play again the same, so these figures never change.
func TestTheMemoryLimitStrikesWhereItAlwaysDid(t *testing.T) {
	const setup = `const kept = []
		class Vec { constructor(x = 0, y = 0) { this.x = x; this.y = y } add(o) { return new Vec(this.x + o.x, this.y + o.y) } }
		function Body(p, v, mass) { this.p = p; this.v = v; this.mass = mass; this.name = 'body'; this.spin = 0 }`
	for body, want := range map[string]string{
		"kept.push(new Vec(i, 1).add(new Vec))":                              "tick 128, op 4954",
		"kept.push(new Body(new Vec(i), [i, {}], 2)); new Body":              "tick 29, op 9103",
		"const o = {a: i, b: [i], c: 'n' + i}; if (i % 3) kept.push(o)":      "tick 83, op 3577",
		"kept[kept.length] = () => i; for (const x of [i, view]) [x].length": "tick 82, op 1235",
		"const o = {view, i}; o.self = o; if (i % 2) kept.push(o, i + 0.5)":  "tick 168, op 2490",
	} {
		vm := fastVM()
		turn := playBody(t, vm, setup, "for (let i = 0; i < 1000; i++) { "+body+" }", 900)
		if turn.Failure == nil || turn.Failure.Cause != OutOfMemory {
			t.Fatalf("%s: got %+v", body, turn.Failure)
		}
		if got := fmt.Sprintf("tick %d, op %d", vm.tick, turn.Ops); got != want {
			t.Errorf("%s: stopped at %s, want %s", body, got, want)
		}
	}
}
