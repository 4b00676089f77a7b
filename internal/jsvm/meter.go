package jsvm

import (
	"modernc.org/libc"
	q "modernc.org/libquickjs"
)

// The engine counts down at every branch and call, and polls us at zero. We hand it the budget in small portions, so
// that the polls are also where depth, memory and time are checked: at places that depend on the bot's code alone.
const (
	opsPerPoll = 64
	// regexOps prices the 10,000 steps after which the regular expression matcher polls.
	regexOps = 2500
	// nativeSlots bounds recursion inside built-ins, such as parsing nested JSON. A slot is a frame of the engine's
	// own; a JavaScript call takes one, or up to nine through a built-in.
	nativeSlots = 11_000
	// shallowSlots is so few that the frames need no looking at.
	shallowSlots = 100
)

// halt carries a broken limit out through the engine as a panic, which JavaScript cannot catch.
type halt struct{ failure *Failure }

// opsLeft is what the current call may still spend.
func (vm *VM) opsLeft() int64 { return vm.reserve + int64(vm.context.Finterrupt_counter) - 1 }

func (vm *VM) setOpsLeft(ops int64) {
	portion := min(ops, opsPerPoll)
	if vm.profiler != nil {
		vm.profiler.portion, portion = portion, 0
	}
	vm.reserve, vm.context.Finterrupt_counter = ops-portion, int32(portion)+1
}

// countOp does what the engine does at a branch or a call, and reports whether it is time to poll.
func (vm *VM) countOp() bool {
	vm.context.Finterrupt_counter--
	return vm.context.Finterrupt_counter <= 0
}

// pollSoon has the next branch or call poll.
func (vm *VM) pollSoon() {
	vm.reserve, vm.context.Finterrupt_counter = vm.opsLeft(), 1
	if vm.profiler != nil {
		vm.profiler.portion = 0
	}
}

func (vm *VM) charge(ops int64) {
	if ops < int64(vm.context.Finterrupt_counter) {
		vm.context.Finterrupt_counter -= int32(ops)
		return
	}
	vm.chargeReserve(ops)
}

func (vm *VM) chargeReserve(ops int64) {
	affordable := true
	if !vm.spendQuietly(ops) {
		vm.pollSoon()
		affordable = ops <= vm.reserve
		vm.reserve = max(0, vm.reserve-ops)
	}
	vm.noteOps()
	if !affordable {
		vm.stop(OutOfOps)
	}
}

// stop ends the bot where it is. Its heap may be half updated, so nothing uses it again until the next Load.
func (vm *VM) stop(cause Cause) {
	if vm.stopping != noCause {
		cause = vm.stopping
	}
	panic(halt{&Failure{Cause: cause, Places: vm.callStack()}})
}

// checkNative applies the limits that a built-in can break without the interpreter polling.
func (vm *VM) checkNative() {
	if vm.tls.StackSlots() > nativeSlots {
		vm.stop(TooDeep)
	}
	if vm.interrupted.Load() && vm.stopping == noCause {
		vm.stop(Interrupted)
	}
}

func onPoll(*libc.TLS, uintptr, uintptr) int32 {
	vm := running
	if vm.context.Finterrupt_counter != q.MJS_INTERRUPT_COUNTER_INIT { // only the interpreter refills before it polls
		vm.checkNative()
		vm.charge(regexOps)
		return 0
	}
	if vm.stopping != noCause {
		vm.pollAtCall()
	}
	if vm.profiler != nil {
		vm.followEngine()
	}
	// Only the interpreter knows where in a loop it is, so let it throw an error that says so. No catch or finally
	// sees that error. A promise can swallow it, and then the next poll, which is at once, stops the bot outright.
	if vm.stopping = vm.poll(); vm.stopping != noCause {
		return 1
	}
	return 0
}

// pollAtCall is the fast path's poll. It knows where it is, so it needs no error to be thrown.
func (vm *VM) pollAtCall() {
	if cause := vm.poll(); cause != noCause {
		vm.stop(cause)
	}
}

func (vm *VM) pollAtJump(f *frame, in *instruction) {
	if vm.profiler != nil {
		vm.profiler.jump = int(in.sourceOffset())
	}
	if cause := vm.poll(); cause != noCause {
		f.note(in)
		panic(halt{&Failure{Cause: cause, Places: vm.loopStack(f, in)}})
	}
}

// poll pays for the op that ran the counter down, and returns the limit that the bot has broken, if any.
func (vm *VM) poll() Cause {
	vm.context.Finterrupt_counter = 1
	switch {
	case vm.stopping != noCause:
		return vm.stopping
	case vm.spendQuietly(1):
		vm.noteOps()
		return noCause
	case vm.reserve == 0:
		return OutOfOps
	case vm.interrupted.Load():
		return Interrupted
	case !vm.checkMemory():
		return OutOfMemory
	case vm.tls.StackSlots()+int(vm.frameStack.top-vm.frameStack.start)/int(firstArgument) > shallowSlots &&
		vm.tooDeep():
		return TooDeep
	}
	vm.setOpsLeft(vm.reserve - 1)
	vm.noteOps()
	return noCause
}

// tooDeep counts calls of JavaScript functions only, so recursion through map or sort goes as deep as any other.
// Their variables live outside the heap, so it bounds those too.
func (vm *VM) tooDeep() bool {
	calls, bytes := 0, 0
	for frame := range vm.frames {
		code := closureOf(frame.Fcur_func).code
		calls++
		bytes += int(valueSize) * (int(code.Farg_count) + int(code.Fvar_count) + int(code.Fstack_size))
	}
	return calls > vm.config.CallDepth || bytes > vm.config.MemoryBytes
}

// frames visits the running JavaScript functions, innermost first.
func (vm *VM) frames(visit func(*q.TJSStackFrame) bool) {
	frame := at[q.TJSStackFrame](vm.runtime.Fcurrent_stack_frame)
	for ; frame != nil; frame = at[q.TJSStackFrame](frame.Fprev_frame) {
		if hasBytecode(classOf(frame.Fcur_func)) && !visit(frame) {
			return
		}
	}
}

func hasBytecode(class uint16) bool {
	return class == q.EJS_CLASS_BYTECODE_FUNCTION || class == q.EJS_CLASS_GENERATOR_FUNCTION ||
		class == q.EJS_CLASS_ASYNC_FUNCTION || class == q.EJS_CLASS_ASYNC_GENERATOR_FUNCTION
}
