package jsvm

import (
	"cmp"
	"math"
	"runtime"
	"slices"
	"strings"

	q "modernc.org/libquickjs"
)

// The engine's own interpreter runs generators, getters, catch blocks and all that they call. It notes where it is
// when it calls out, but not when it jumps, so a loop's ops would all go to the last line that made a call.
// A follower works the place out instead. Between two polls the code runs straight, so the jump that polled is the
// first after the last known place, and its condition is still on the stack to say which way it went.
// Only a throw loses it, until the next call. It reads and never writes, so a wrong guess costs only a wrong line.
type follower struct {
	frame *q.TJSStackFrame // that made the last op, if that was a jump
	next  int              // the offset at which it went on

	surveys map[*q.TJSFunctionBytecode]surveyed
	// The Go code that polls says which kind of op it is.
	isJump   map[[pollerDepth]uintptr]bool
	callLine int // of the interpreter's poll for a call
}

type surveyed struct {
	list    []bytecode
	indexAt []int32
}

// pollerDepth reaches from onPoll's caller, through the engine's helpers, to the code that counted an op.
const pollerDepth = 3

// findCallPoll makes a call for polledAtJump to see. Load undoes all that it does to the engine.
func (vm *VM) findCallPoll() {
	running, vm.stopping, vm.metered, vm.budget, vm.spent = vm, noCause, false, 1, 0
	vm.profiler.portion, vm.reserve, vm.context.Finterrupt_counter = 1, 1, 1
	q.XJS_Call(vm.tls, vm.ctx, undefined, undefined, 0, 0)
	vm.metered = true
}

func (f *follower) polledAtJump() bool {
	const ownFrames = 4 // Callers, this, followEngine and onPoll
	var callers [pollerDepth]uintptr
	runtime.Callers(ownFrames, callers[:])
	if isJump, known := f.isJump[callers]; known {
		return isJump
	}
	f.isJump[callers] = false
	for frames, more := runtime.CallersFrames(slices.Clone(callers[:])), true; more; {
		var frame runtime.Frame
		if frame, more = frames.Next(); strings.HasSuffix(frame.Function, "_JS_CallInternal") {
			f.callLine = cmp.Or(f.callLine, frame.Line)
			f.isJump[callers] = frame.Line != f.callLine
		}
		if !strings.Contains(frame.Function, "poll") {
			break
		}
	}
	return f.isJump[callers]
}

// followEngine is for a poll by the engine. It tells the profiler if the op was a jump in the bot's code, and where.
func (vm *VM) followEngine() {
	p, frame := vm.profiler, at[q.TJSStackFrame](vm.runtime.Fcurrent_stack_frame)
	if frame != nil && !hasBytecode(classOf(frame.Fcur_func)) || !p.polledAtJump() {
		return
	}
	code := closureOf(frame.Fcur_func).code
	from := int(frame.Fcur_pc - code.Fbyte_code_buf)
	switch {
	case p.frame == frame:
		from = p.next
	case vm.isNew(frame):
		from = 0
	}
	if code.Fdebug.Ffilename != vm.atoms.botFile || from < 0 || from >= int(code.Fbyte_code_len) {
		return
	}
	list, i := p.firstJump(code, from)
	if i < 0 {
		return
	}
	jump, taken := &list[i], true
	if jump.opcode != q.EOP_goto {
		condition := at[value](frame.Fvar_buf + valueSize*uintptr(int(code.Fvar_count)+jump.depth-1))
		taken = wasTruthy(*condition) == (jump.opcode == q.EOP_if_true)
	}
	if p.frame, p.next, p.jump = frame, jump.offset+jump.size, jump.offset; taken {
		p.next = jump.operand
	}
	// As in sourceOffset, the jump that repeats a loop takes the line of its head.
	if jump.operand <= jump.offset && (jump.opcode == q.EOP_goto || list[i-1].opcode == q.EOP_for_of_next) {
		p.jump = jump.operand
	}
}

// isNew recognises a call that has made no op yet, and whose frame says nothing of where it is. The frame of a
// generator, or one from the fast path, says where it was resumed.
func (vm *VM) isNew(frame *q.TJSStackFrame) bool {
	return classOf(frame.Fcur_func) == q.EJS_CLASS_BYTECODE_FUNCTION &&
		(frame.Fvar_buf < vm.routines.start || frame.Fvar_buf >= vm.frameStack.end) &&
		!slices.ContainsFunc(vm.profiler.stack, func(a activation) bool { return a.frame == frame })
}

// firstJump returns a function's bytecodes and the index of the jump that straight code leads to, or -1.
func (f *follower) firstJump(code *q.TJSFunctionBytecode, from int) ([]bytecode, int) {
	s, known := f.surveys[code]
	if !known {
		s.list, s.indexAt = survey(sliceAt[byte](code.Fbyte_code_buf, int(code.Fbyte_code_len)), nil, true)
		f.surveys[code] = s
	}
	for i := int(s.indexAt[from]); i < len(s.list) && s.list[i].depth != unreached; i++ {
		switch b := &s.list[i]; {
		case b.jumps():
			return s.list, i
		case !b.continues() && b.opcode != q.EOP_gosub:
			return nil, -1
		}
	}
	return nil, -1
}

// wasTruthy judges a value that may have been freed, so it looks into none.
func wasTruthy(v value) bool {
	if n, ok := numberOf(v); ok {
		return n != 0 && !math.IsNaN(n)
	}
	return v.Ftag < 0 || int32(v.Fu.Fuint641) != 0
}
