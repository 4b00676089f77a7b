package jsvm

import (
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"testing"

	q "modernc.org/libquickjs"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/testenv"
)

// outcome is all that a script can be seen to do, with the count of what it leaves alive: a reference that the fast
// path drops too early or not at all shows there.
func outcome(vm *VM, script string) string {
	turn := vm.Load(script+"\n;() => {}", 1)
	described := fmt.Sprintf("%d ops, logs %v", turn.Ops, turn.Logs)
	if turn.Failure != nil {
		return fmt.Sprintf("%s, failure %d %s", described, turn.Failure.Cause, turn.Failure.Thrown)
	}
	vm.metered = false
	q.XJS_RunGC(vm.tls, vm.rt)
	vm.metered = true
	arrays, held := 0, int32(0)
	all := &vm.runtime.Fgc_obj_list
	for link := all.Fnext; listAt(link) != all; link = listAt(link).Fnext {
		if at[q.TJSMallocBlockHeader](link-blockHeaderSize).F__ccgo3&0x7f == q.EJS_GC_OBJ_TYPE_JS_OBJECT && at[q.TJSObject](link).Fclass_id == q.EJS_CLASS_ARRAY {
			arrays, held = arrays+1, held+*references(link)
		}
	}
	return fmt.Sprintf("%s, %d arrays held %d times", described, arrays, held)
}

func agree(t *testing.T, script string) string {
	t.Helper()
	fast, engine := outcome(fastVM(), script), outcome(engineVM(), script)
	if fast != engine {
		t.Errorf("%s\nfast path: %s\nengine:    %s", script, fast, engine)
	}
	return fast
}

func TestTheFastPathAgreesWithTheEngineOnTheLanguage(t *testing.T) {
	source, err := os.ReadFile("testdata/language.js")
	if err != nil {
		t.Fatal(err)
	}
	for script := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(string(source), "\r", "")), "\n\n") {
		for _, mode := range []string{"", "'use strict';"} {
			wrapped := mode + "function tell(f) { try { console.log(f()) } catch (e) { console.log(e, e.stack) } }\n" + script
			if got := agree(t, wrapped); mode == "" && (strings.Contains(got, "failure") || strings.Contains(got, "logs []")) {
				t.Errorf("%s\nshows nothing: %s", script, got)
			}
		}
	}
}

func FuzzTheFastPathAgreesWithTheEngine(f *testing.F) {
	for seed := range uint64(200) {
		f.Add(seed)
	}
	f.Fuzz(func(t *testing.T, seed uint64) {
		if got := agree(t, author{rand.New(rand.NewPCG(seed, 0))}.program()); strings.Contains(got, "SyntaxError") {
			t.Errorf("the generated program is malformed: %s", got)
		}
	})
}

// An author writes random programs that mix every kind of value with every kind of operation.
type author struct{ random *rand.Rand }

// grammar expands a capital letter after a $. The first choice of each is the one that ends a branch.
var grammar = map[byte][]string{
	'V': {"a", "b", "c", "d", "e", "g", "shared", "implicit"},
	'K': {"x", "y", "length", "z", "accessor"},
	'L': {
		"1", "0", "-0", "-1", "2", "3", "0.5", "-7.25", "2147483647", "-2147483648", "4294967296", "1e300", "NaN", "Infinity", "65536",
		"''", "'x'", "'1'", "'length'", "true", "false", "null", "undefined", "2n", "$V", "$V", "$V", "$V", "$V", "$V", "$V", "$V", "fixed",
	},
	'O': {"+", "-", "*", "/", "%", "&", "|", "^", "<<", ">>", ">>>"},
	'C': {"<", "<=", ">", ">=", "==", "!=", "===", "!==", "&&", "||", "??"},
	'T': {"$V", "$V", "$V.$K", "$V[$E]", "list[$L]", "list[$L]", "table[$L]", "bytes[$L]", "thing.$K", "thing[$L]", "this.$K"},
	'E': {
		"$L", "$L", "$L", "($E $O $E)", "($L $O $L)", "($E $C $E)", "($L $C $L)", "(- $E)", "(+ $E)", "(~$E)", "(!$E)", "(typeof $E)", "($E ? $E : $E)",
		"$T", "$T", "($T = $E)", "($T $O= $E)", "($T ??= $E)", "($T++)", "(--$T)", "($E)?.$K", "($E, $E)", "(delete thing.$K)",
		"[$E, $E]", "[]", "[...list, $E]", "({x: $E, y: $L})", "({y: [$L], z: $E, x: $L, length: 1})", "({...$E})", "structuredClone([$E, {x: $L}])", "`${$E}`",
		"new Point($E, $E)", "new Child($E)", "new Plain($E)", "helper($E)", "helper($E, $E, $E)", "thing.method($E)", "(() => $E)()",
		"list.push($E)", "list.pop()", "list.map(a => $E)", "list.some((a, b) => $E)", "Math.min($E, $E)", "Math.sqrt($E)", "Math.hypot($L, $L)",
		"([$T, $T] = [$E, $E])", "({x: $V, y: $V = $E} = $E)", "arguments[0]", "(closures[0] = () => $V)()",
	},
	'S': {
		"see($E);", "see($E);", "see($E);", "$T = $E;", "$V = $L $O $L;", "$V $O= $E;", "$V++;", "$V = $V;", "$V = $L;",
		"if ($E) { $S } else { $S }", "if ($L $C $L) { $S }", "for (let i = 0; i < 3; i++) { $S closures[i] = () => i; $S }",
		"for (const a of [$E, $E]) { $S if ($E) break; }", "for (const k in $E) { see(k); if ($E) continue; $S }",
		"for (b of list) { if ($E) return $E; list.length = Math.min(list.length, 4); }",
		"try { $S $S } catch (e) { see(e); $S }", "try { $S } finally { $S }", "{ $S let c = $E; $S }", "{ const d = $E; $S }",
		"switch ($E) { case 1: $S case 'x': $S break; default: $S }", "if ($E) throw $E;", "if ($E) return $E;",
	},
}

func (a author) expand(template string, depth int) string {
	var text strings.Builder
	for i := 0; i < len(template); i++ {
		if template[i] != '$' || grammar[template[i+1]] == nil {
			text.WriteByte(template[i])
			continue
		}
		i++
		choices := grammar[template[i]]
		if depth <= 0 && strings.IndexByte("EST", template[i]) >= 0 {
			choices = choices[:1]
		}
		text.WriteString(a.expand(choices[a.random.IntN(len(choices))], depth-1))
	}
	return text.String()
}

func (a author) program() string {
	const setting = `
		var g = 1, list = [1, [2], 3.5], table = new Float64Array(3), bytes = new Int8Array(3), closures = [], seen = 0
		implicit = 2; const fixed = [4]
		const thing = {x: [1], get accessor() { return [5] }, set accessor(v) { this.z = v }, method(v) { return this.y = v }}
		class Point { constructor(x, y = [0]) { this.x = x; this.y = y } }
		class Child extends Point {}
		function Plain(x) { this.z = x; return x }
		function helper(a, b) { return b ?? a }
		function see(v) {
			const text = Object.is(v, -0) ? '-0' : v instanceof Error ? v.message + v.stack : typeof v + (Object(v) === v ? Object.keys(v) : String(v))
			for (let i = 0; i < text.length; i++) seen = Math.imul(seen, 31) + text.charCodeAt(i) | 0
		}
		let shared = [6]
	`
	const function = `
		function f(a, b) { %s
			var e = $L; let c = 2, d = $L
			$S $S
			$S $S
			return $E
		}
		for (const pair of [[1, 2], [0.5, -3], [[7], {x: 1}], ['x']]) try { thing.f = f; see(thing.f(pair[0], pair[1])); see(f(pair[0])) } catch (e) { see(e) }
		console.log(seen)
	`
	program := setting
	for i := range 6 {
		body := fmt.Sprintf(function, []string{"", "'use strict'"}[i%2])
		program += "{" + a.expand(body, 2+i/2) + "}"
	}
	return program + "console.log(list, table, bytes, thing, g, shared)"
}

func BenchmarkTheFastPathAgainstTheEngine(b *testing.B) {
	for _, name := range []string{"chase", "tactician", "styles/vec_wings"} {
		source := testenv.Bot(b, name)
		for _, vm := range []*VM{engineVM(), fastVM()} {
			b.Run(fmt.Sprintf("%s/engineOnly=%t", path.Base(name), vm.config.EngineOnly), func(b *testing.B) {
				for b.Loop() {
					referee := game.NewReferee(&game.Wood, "aa")
					for turn := vm.Load(source+";decide", 1); !referee.Over(); {
						if vm.Decide(new(referee.View(game.Home))); turn.Failure != nil {
							b.Fatal(turn.Failure)
						}
						referee.Step([2]game.Orders{referee.ReadOrders(game.Home, &turn.Reply)})
					}
				}
			})
		}
	}
}
