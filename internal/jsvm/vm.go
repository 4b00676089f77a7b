// Package jsvm runs a bot on QuickJS, under limits that are exact and that the bot cannot catch.
//
// It reads and writes the engine's structures directly, so it is tied to one version of modernc.org/libquickjs, on
// 64-bit systems. QuickJS is not memory-safe: run strangers' code only in a locked-down process.
// A process may hold several VMs, but only one may be running at a time.
package jsvm

import (
	"math"
	"slices"
	"sync/atomic"
	"unsafe"

	"modernc.org/libc"
	q "modernc.org/libquickjs"

	"github.com/football-code-arena/arena/game"
)

// Config is what stays the same from match to match.
type Config struct {
	TickOps, MatchOps int64
	MemoryBytes       int
	CallDepth         int
	// PowGlobal names a global function that stands for the ** operator.
	PowGlobal string
	// EngineOnly turns the fast path off, so that it can be checked and timed against the engine's own interpreter.
	EngineOnly bool
}

// Turn is what a bot did in one call of Load or Decide. The next call overwrites it.
type Turn struct {
	Ops      int64
	Reply    game.Reply
	Logs     []Log
	Drawings []Drawing
	Notes    Notes
	Failure  *Failure
}

// Notes are things that a bot did which its author may need to hear about.
type Notes struct {
	ReturnedPromise bool
	DroppedLogs     bool
	DroppedDrawings bool
	BadDrawing      bool
	AskedOpsLeft    bool
	DateReads       int
	// WholeSearchOps were spent searching arrays that are frozen, sealed or sparse, which costs their whole length.
	WholeSearchOps int64
	// Unhandled is the first promise that was rejected and still had no handler when the call ended.
	Unhandled *Failure
}

// VM is one side's engine, reused for match after match. It is never freed.
type VM struct {
	// League is what the next Load prepares for. It is the lowest at first.
	League *game.League

	config   Config
	tls      *libc.TLS
	rt, ctx  uintptr
	runtime  *q.TJSRuntime
	context  *q.TJSContext
	atoms    atoms
	layouts  layouts
	ofLeague leagueParts

	heap       heap
	emptyHeap  heap
	emptyImage []byte // the region before any bot
	emptyBytes uint64
	checkAbove uint64 // the heap size at which the next poll collects and checks
	highWater  uintptr

	routines, transitions, frameStack area
	translator                        translator
	arrayIteration                    arrayIteration
	relay, callback                   value
	squareRoot, extremum              uintptr // the built-ins that geometry calls most
	held                              uintptr // where sprint stopped releasing a range of slots
	freeing                           int     // how deep free is

	metered     bool
	reserve     int64 // ops of this call not yet handed to the engine's counter
	budget      int64 // of this call
	spent       int64 // before this call
	stopping    Cause
	interrupted atomic.Bool
	profiler    *profiler // nil unless profiling

	source     string
	decide     value
	tick       int
	turn       Turn
	logBytes   int
	thrown     value // the last that did not know its place, held only for comparing
	thrownAt   []Place
	rejections []rejection
}

// The fast path's own memory. When a part is used up, the engine runs what does not fit.
const (
	routineBytes    = 8 << 20
	transitionBytes = routineBytes // enough for one at every instruction
	frameBytes      = 2 << 20
)

// running is how the engine's callbacks find their VM.
var running *VM

// New starts an engine with no bot in it.
func New(config Config) *VM {
	vm := &VM{League: game.Lowest(), config: config, tls: libc.NewTLS()}
	running = vm
	// Outside Go's heap, where its size would put off every collection. Only the part in use becomes resident.
	region := libc.Xmalloc(vm.tls, q.Size_t(vm.regionSize()+routineBytes+transitionBytes+frameBytes))
	if region == 0 {
		panic("jsvm: out of memory")
	}
	vm.heap = newHeap(region, vm.regionSize())
	vm.routines = newArea(region+vm.regionSize(), routineBytes)
	vm.transitions = newArea(vm.routines.end, transitionBytes)
	vm.frameStack = newArea(vm.transitions.end, frameBytes)
	vm.boot()
	vm.markEmpty()
	return vm
}

// markEmpty takes the heap as it is now for the one that every bot starts with.
func (vm *VM) markEmpty() {
	vm.emptyHeap, vm.emptyImage, vm.emptyBytes = vm.heap, slices.Clone(vm.heap.inUse()), *vm.heapBytes()
	vm.metered = true
}

func (vm *VM) boot() {
	const size = int(unsafe.Sizeof(q.TJSMallocFunctions{}))
	allocator := vm.tls.Alloc(size)
	defer vm.tls.Free(size)
	*at[q.TJSMallocFunctions](allocator) = q.TJSMallocFunctions{
		Fjs_malloc: cPointer(onMalloc), Fjs_free: cPointer(onFree),
		Fjs_realloc: cPointer(onRealloc), Fjs_malloc_usable_size: cPointer(onUsableSize),
	}
	vm.rt = q.XJS_NewRuntime2(vm.tls, allocator, 0)
	vm.runtime = at[q.TJSRuntime](vm.rt)
	vm.runtime.Fmalloc_gc_threshold = collectFrom
	vm.ctx = q.XJS_NewContext(vm.tls, vm.rt)
	vm.context = at[q.TJSContext](vm.ctx)
	vm.context.Finterrupt_counter = math.MaxInt32

	vm.internAtoms()
	vm.findArrayIteration()
	vm.prepareLayouts()
	vm.defineGlobals()
	vm.pinPages()
	vm.hookCalls()
	q.XJS_SetInterruptHandler(vm.tls, vm.rt, cPointer(onPoll), 0)
	q.XJS_SetHostPromiseRejectionTracker(vm.tls, vm.rt, cPointer(onRejection), 0)
	q.XJS_SetMaxStackSize(vm.tls, vm.rt, nativeSlots+32) // its own check can be caught, so ours comes first
}

// Load forgets the previous bot and runs a script, whose completion value is the new bot's decide.
// It has a tick's budget of its own, which counts toward the match's.
func (vm *VM) Load(code string, randomSeed uint64) *Turn {
	vm.heap = vm.emptyHeap
	copy(vm.heap.inUse(), vm.emptyImage)
	vm.checkAbove = vm.emptyBytes + uint64(vm.config.MemoryBytes)
	vm.context.Frandom_state = randomSeed | 1
	vm.source, vm.spent, vm.tick, vm.stopping = code, 0, 0, noCause
	vm.interrupted.Store(false)
	vm.routines.top = vm.routines.start + 8 // no routine has offset 0 or 1
	vm.transitions.top, vm.frameStack.top, vm.freeing = vm.transitions.start, vm.frameStack.start, 0

	return vm.run(func() {
		vm.metered = false // compiling is bounded by the size of the source, and costs no ops
		vm.prepareLeague()
		script := vm.compile(code, botFile)
		vm.metered = true
		vm.decide = vm.must(vm.runScript(vm.must(script)))
		switch class := classOf(vm.decide); {
		case class == q.EJS_CLASS_ASYNC_FUNCTION || class == q.EJS_CLASS_ASYNC_GENERATOR_FUNCTION:
			vm.refuseDecide(AsyncDecide)
		case class == q.EJS_CLASS_GENERATOR_FUNCTION:
			vm.refuseDecide(GeneratorDecide)
		case q.XJS_IsFunction(vm.tls, vm.ctx, vm.decide) == 0:
			vm.stop(NoDecide)
		}
	})
}

func (vm *VM) refuseDecide(cause Cause) {
	panic(halt{&Failure{Cause: cause, Places: []Place{placeOf(vm.decide, 0)}}})
}

// Decide calls the bot. After a Failure, only Load may be called.
func (vm *VM) Decide(view *game.View) *Turn {
	vm.tick = view.Tick
	return vm.run(func() {
		argument := vm.tls.Alloc(int(valueSize))
		defer vm.tls.Free(int(valueSize))
		*at[value](argument) = vm.newView(view)
		result := vm.must(vm.call(vm.decide, undefined, 1, argument))
		vm.readReply(result)
		vm.release(result)
		vm.release(*at[value](argument))
	})
}

// Interrupt makes the bot fail soon, unless it is stuck inside one built-in. Any goroutine may call it.
func (vm *VM) Interrupt() { vm.interrupted.Store(true) }

// TouchedBytes is the most memory that any bot has made resident.
func (vm *VM) TouchedBytes() int { return int(vm.highWater) }

// run gives a call one tick's budget, for the promises that it leaves behind as well.
func (vm *VM) run(call func()) (turn *Turn) {
	running, turn = vm, &vm.turn
	*turn = Turn{Logs: turn.Logs[:0], Drawings: turn.Drawings[:0], Reply: game.Reply{Entries: turn.Reply.Entries[:0]}}
	vm.logBytes, vm.thrownAt, vm.rejections = 0, nil, nil
	vm.budget = min(vm.config.TickOps, vm.config.MatchOps-vm.spent)
	vm.setOpsLeft(vm.budget)
	defer func() {
		if recovered := recover(); recovered != nil {
			halted, ok := recovered.(halt)
			if !ok {
				panic(recovered) // a fault in the engine, after which nothing in this process can be trusted
			}
			turn.Failure = halted.failure
		}
		turn.Ops = vm.budget - vm.opsLeft()
		vm.spent += turn.Ops
		if vm.profiler != nil {
			vm.endProfiledTurn(turn)
		}
	}()

	call()
	for q.XJS_IsJobPending(vm.tls, vm.rt) != 0 {
		vm.charge(opsPerJob)
		if q.XJS_ExecutePendingJob(vm.tls, vm.rt, 0) < 0 {
			vm.must(exception)
		}
	}
	if vm.stopping != noCause {
		vm.stop(vm.stopping)
	}
	if !vm.checkMemory() {
		vm.stop(OutOfMemory)
	}
	if len(vm.rejections) > 0 {
		turn.Notes.Unhandled = vm.rejections[0].failure
	}
	return turn
}

// must ends the bot if v stands for an exception. It is for our own calls into the bot, not for built-ins.
func (vm *VM) must(v value) value {
	if isException(v) {
		panic(halt{vm.uncaught()})
	}
	return v
}

// withText lends use a NUL-terminated copy of text.
func (vm *VM) withText(text string, use func(pointer uintptr)) {
	size := len(text) + 1
	pointer := vm.tls.Alloc(size)
	defer vm.tls.Free(size)
	bytes := sliceAt[byte](pointer, size)
	bytes[copy(bytes, text)] = 0
	use(pointer)
}

func (vm *VM) compile(code, file string) (script value) {
	vm.withText(code+"\x00"+file, func(text uintptr) {
		script = q.XJS_Eval(vm.tls, vm.ctx, text, uint64(len(code)),
			text+uintptr(len(code))+1, q.MJS_EVAL_FLAG_COMPILE_ONLY)
	})
	return script
}

func (vm *VM) atom(name string) (atom uint32) {
	vm.withText(name, func(text uintptr) { atom = q.XJS_NewAtom(vm.tls, vm.ctx, text) })
	return atom
}
