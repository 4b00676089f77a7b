package jsvm

import (
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"

	"modernc.org/libc"
	q "modernc.org/libquickjs"
)

// A subject is a VM with one more global, see, through which a program shows what it computes.
type subject struct {
	*VM
	seen  []string
	onSee func()
}

var (
	fastSubject   = sync.OnceValue(func() *subject { return newSubject(false) })
	engineSubject = sync.OnceValue(func() *subject { return newSubject(true) })
	tried         *subject
)

func newSubject(engineOnly bool) *subject {
	vm := New(testConfig(engineOnly))
	vm.metered = false
	vm.defineFunction(vm.context.Fglobal_obj, "see", 1, onSee, 0)
	vm.markEmpty()
	return &subject{VM: vm}
}

func onSee(_ *libc.TLS, _ uintptr, _ value, _ int32, argv uintptr, _ int32) value {
	s, v := tried, *at[value](argv)
	shown := printer{vm: s.VM, limit: 300}
	shown.inspect(v, 0)
	s.seen = append(s.seen, fmt.Sprint(s.opsSoFar(), " ", &shown, textOf(peek(v, q.EJS_ATOM_stack), 300)))
	if s.onSee != nil {
		s.onSee()
	}
	return undefined
}

// An outcome is all that a program can be seen to do.
type outcome struct {
	seen    []string // each with the ops spent by then
	logs    string
	ops     int64
	failure string
	cause   Cause
	inUse   string // empty after a failure, which leaves the heap half updated
}

// A hardship changes a subject for one program.
type hardship func(*subject)

func (s *subject) try(program string, hardships ...hardship) outcome {
	defer func(config Config, routines, frames uintptr) {
		s.config, s.routines.end, s.frameStack.end = config, routines, frames
	}(s.config, s.routines.end, s.frameStack.end)
	tried, s.seen, s.onSee = s, nil, nil
	for _, impose := range hardships {
		impose(s)
	}
	turn := s.Load(program+"\n;() => {}", 1)
	result := outcome{seen: s.seen, logs: fmt.Sprint(turn.Logs), ops: turn.Ops}
	if turn.Failure != nil {
		result.cause, result.failure = turn.Failure.Cause, turn.Failure.Thrown
	} else {
		result.inUse = s.census()
	}
	return result
}

// census counts what is still in use after a collection. A reference that the fast path drops too early, or never,
// shows in it. It counts blocks and not bytes, because which shapes are alive decides how much spare room objects get.
func (s *subject) census() string {
	s.metered = false
	defer func() { s.metered = true }()
	for address := s.transitions.start; address < s.transitions.top; address += transitionSize {
		for _, shape := range []uintptr{at[transition](address).from, at[transition](address).to} {
			if shape != 0 {
				freeShape(s.tls, s.rt, shape)
			}
		}
	}
	q.XJS_RunGC(s.tls, s.rt)

	counts := map[string]int{"blocks": s.blocksInUse(), "names": int(s.runtime.Fatom_count)}
	all := &s.runtime.Fgc_obj_list
	for link := all.Fnext; listAt(link) != all; link = listAt(link).Fnext {
		switch at[q.TJSMallocBlockHeader](link-blockHeaderSize).F__ccgo3 & 0x7f {
		case q.EJS_GC_OBJ_TYPE_SHAPE:
			counts["blocks"]--
			counts["references to shapes"] += int(*references(link))
			if prototype := at[q.TJSShape](link).Fproto; prototype != 0 {
				counts["references"]-- // the shape's own, to its prototype
			}
		case q.EJS_GC_OBJ_TYPE_JS_OBJECT:
			counts[classNames[at[q.TJSObject](link).Fclass_id]]++
			fallthrough
		default:
			counts["references"] += int(*references(link))
		}
	}
	var text strings.Builder
	for _, name := range slices.Sorted(maps.Keys(counts)) {
		fmt.Fprintf(&text, "%d %s, ", counts[name], name)
	}
	return text.String()
}

var classNames = func() (names [q.EJS_CLASS_INIT_COUNT]string) {
	for class := range names {
		names[class] = fmt.Sprint("of class ", class)
	}
	return names
}()

// blocksInUse counts the engine's large blocks, and the small ones on its pages.
func (s *subject) blocksInUse() (count int) {
	for b := at[block](s.heap.start); b.address() != s.heap.top; b = b.following() {
		if !b.isFree {
			count++
		}
	}
	for page := range s.pages {
		count += int(page.Fn_used_blocks) - 1
	}
	return count
}

func (vm *VM) pages(visit func(*q.TJSMallocArena) bool) {
	const linkOffset = 16
	for class := range vm.runtime.Fmalloc_ctx.Farena_list {
		all := &vm.runtime.Fmalloc_ctx.Farena_list[class]
		for link := all.Fnext; listAt(link) != all; link = listAt(link).Fnext {
			if !visit(at[q.TJSMallocArena](link - linkOffset)) {
				return
			}
		}
	}
}

// differenceFrom describes the first thing in which the fast path's outcome is not the engine's, or is empty.
func (fast outcome) differenceFrom(engine outcome) string {
	// When the engine stops a bot it writes a stack trace, and the bot pays for a long one. The poll is still the same.
	if fast.cause == TooDeep && max(fast.ops-engine.ops, engine.ops-fast.ops) < opsPerPoll/2 {
		fast.ops = engine.ops
	}
	lines := func(o outcome) []string {
		return append(slices.Clip(o.seen), "logs "+o.logs, fmt.Sprint("cause ", o.cause, " ", o.failure),
			fmt.Sprint(o.ops, " ops"), "in use: "+o.inUse)
	}
	got, want := lines(fast), lines(engine)
	for i := range min(len(got), len(want)) {
		if got[i] != want[i] {
			return fmt.Sprintf("fast path: %s\nengine:    %s", got[i], want[i])
		}
	}
	return ""
}
