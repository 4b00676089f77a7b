package jsvm

import (
	"flag"
	"fmt"
	"math/rand/v2"
	"os"
	"path"
	"strings"
	"testing"
	"unsafe"

	q "modernc.org/libquickjs"

	"github.com/football-code-arena/arena/game"
	"github.com/football-code-arena/arena/internal/testenv"
)

var (
	firstSeed = flag.Uint64("seed", 0, "the seed of the first generated program")
	programs  = flag.Uint64("programs", 600, "how many programs to generate; one in 200 meets its limits at every point")
)

// agree runs a program on the fast path and on the engine alone, and returns the outcome that they share.
func agree(t *testing.T, program, under string, hardships ...hardship) outcome {
	t.Helper()
	fast, engine := fastSubject().try(program, hardships...), engineSubject().try(program, hardships...)
	if difference := fast.differenceFrom(engine); difference != "" {
		t.Fatalf("%s\n%s\n%s", program, under, difference)
	}
	return fast
}

func TestTheFastPathAgreesWithTheEngineOnTheLanguage(t *testing.T) {
	source, err := os.ReadFile("testdata/language.js")
	if err != nil {
		t.Fatal(err)
	}
	const tell = "function tell(f) { try { console.log(f()) } catch (e) { console.log(e, e.stack) } }\n"
	for script := range strings.SplitSeq(strings.TrimSpace(strings.ReplaceAll(string(source), "\r", "")), "\n\n") {
		agree(t, "'use strict';"+tell+script, "in strict mode")
		if got := agree(t, tell+script, "in sloppy mode"); got.cause != noCause || got.logs == "[]" {
			t.Errorf("%s\nshows nothing: %+v", script, got)
		}
	}
}

func opsLimit(ops int64) hardship { return func(s *subject) { s.config.TickOps = ops } }

// memoryLimit fills the heap when the program has shown that many values.
func memoryLimit(seen int) hardship {
	return func(s *subject) {
		s.onSee = func() {
			if len(s.seen) == seen {
				s.metered = false
				q.Xjs_malloc_rt(s.tls, s.rt, uint64(s.config.MemoryBytes))
				s.metered = true
				s.pollSoon()
			}
		}
	}
}

// collecting has the cycle collector run in the first allocation of an object after that many values.
func collecting(seen int) hardship {
	return func(s *subject) {
		s.onSee = func() {
			if len(s.seen) == seen {
				s.runtime.Fmalloc_gc_threshold = 0
			}
		}
	}
}

// cramped leaves the fast path only so many bytes for its routines and its frames, after which the engine takes over.
func cramped(routines, frames int) hardship {
	return func(s *subject) {
		s.routines.end = s.routines.start + uintptr(routines)
		s.frameStack.end = s.frameStack.start + maxFrameBytes + uintptr(frames)
	}
}

// deep calls a program from near the limit on nested calls, after some ops that move the polls at which it is checked.
func deep(program string, spareCalls, opsBefore int) (string, hardship) {
	const depth = 2 * shallowSlots
	program = fmt.Sprintf("(function dive(k) { if (k) return dive(k - 1); %s %s })(%d)",
		strings.Repeat("if (k) k++;", opsBefore), program, depth)
	return program, func(s *subject) { s.config.CallDepth = depth + 2 + spareCalls }
}

// examine holds the two interpreters to one program, left alone and under each limit. A limit strikes at one random
// point, or at every point. It returns the causes for which the program stopped.
func examine(t *testing.T, seed uint64, everywhere bool) (causes [GeneratorDecide + 1]int) {
	program, random := writeProgram(seed), rand.New(rand.NewPCG(seed, 1))
	whole := agree(t, program, fmt.Sprint("seed ", seed))
	if strings.HasPrefix(whole.failure, "SyntaxError") {
		t.Fatalf("%s\nseed %d is malformed: %s", program, seed, whole.failure)
	}
	causes[whole.cause]++
	atPoints := func(what string, count int, at func(point int) (string, hardship)) {
		const mostPoints = 1500 // a program that never ends has as many as the budget
		first, last := 0, min(count, mostPoints)-1
		if !everywhere && count > 0 {
			first = random.IntN(last + 1)
			last = first
		}
		for point := first; point <= last; point++ {
			program, hardship := at(point)
			causes[agree(t, program, fmt.Sprintf("seed %d, %s %d", seed, what, point), hardship).cause]++
		}
	}
	atPoints("ops limited to", int(whole.ops), func(n int) (string, hardship) { return program, opsLimit(int64(n)) })
	atPoints("memory full at", len(whole.seen), func(n int) (string, hardship) { return program, memoryLimit(n + 1) })
	atPoints("collecting at", len(whole.seen), func(n int) (string, hardship) { return program, collecting(n + 1) })
	atPoints("too deep at", 2*opsPerPoll, func(n int) (string, hardship) { return deep(program, n%2+1, n/2) })
	atPoints("cramped at", 100, func(n int) (string, hardship) {
		if n%2 == 0 {
			return program, cramped(n*150, frameBytes-maxFrameBytes)
		}
		return program, cramped(routineBytes, n*30)
	})
	return causes
}

func TestTheFastPathAgreesWithTheEngineOnGeneratedPrograms(t *testing.T) {
	var causes [GeneratorDecide + 1]int
	for seed := *firstSeed; seed < *firstSeed+*programs; seed++ {
		for cause, count := range examine(t, seed, seed%200 == 0) {
			causes[cause] += count
		}
	}
	t.Logf("runs by their cause of stopping: %v", causes)
	if *programs >= 100 && min(causes[noCause], causes[OutOfOps], causes[OutOfMemory], causes[TooDeep]) < int(*programs)/10 {
		t.Errorf("a limit seldom struck: %v", causes)
	}
}

func FuzzTheFastPathAgreesWithTheEngine(f *testing.F) {
	f.Add(uint64(1 << 40))
	f.Fuzz(func(t *testing.T, seed uint64) { examine(t, seed, false) })
}

// routinesInUse visits the instructions of every function that is still alive.
func (vm *VM) routinesInUse(visit func([]instruction) bool) {
	all := &vm.runtime.Fgc_obj_list
	for link := all.Fnext; listAt(link) != all; link = listAt(link).Fnext {
		if at[q.TJSMallocBlockHeader](link-blockHeaderSize).F__ccgo3&0x7f != q.EJS_GC_OBJ_TYPE_FUNCTION_BYTECODE {
			continue
		}
		if offset := *translationOf(at[q.TJSFunctionBytecode](link)); offset > untranslatable {
			r := at[routine](vm.routines.start + uintptr(offset))
			if !visit(unsafe.Slice(r.entry(), r.length)) {
				return
			}
		}
	}
}

// A new kind of instruction, or a new way out to the engine, fails this test until the grammar leads to it.
func TestTheGrammarReachesEveryInstructionAndEveryHandover(t *testing.T) {
	var translated, handedOver [kinds]bool
	for seed := range uint64(2000) {
		if fastSubject().try(writeProgram(seed)).cause != noCause {
			continue
		}
		for instructions := range fastSubject().routinesInUse {
			for _, in := range instructions {
				translated[in.kind], handedOver[in.kind] = true, handedOver[in.kind] || in.stub != 0
			}
		}
	}
	neverStepped := map[kind]bool{
		doFinish: true, doThrow: true, doClear: true, doDrop: true,
		doShuffle: true, doCloseShared: true, doTypeOf: true,
		doJump: true, doObject: true, doArray: true, doClosure: true, doCall: true, doConstruct: true, doReturn: true,
	}
	for k := range kinds {
		if !translated[k] || handedOver[k] == neverStepped[k] {
			t.Errorf("kind %d: translated %t, handed over %t", k, translated[k], handedOver[k])
		}
	}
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
