package jsvm

import (
	"modernc.org/libc"
	q "modernc.org/libquickjs"
)

// builtIn is how the language's own globals are defined: a bot may declare the same name, and its own wins.
const builtIn = q.MJS_PROP_CONFIGURABLE | q.MJS_PROP_WRITABLE

func (vm *VM) defineGlobals() {
	global := vm.context.Fglobal_obj
	// These would show the collector's timing, or wait.
	for _, name := range []string{"SharedArrayBuffer", "Atomics", "WeakRef", "FinalizationRegistry"} {
		q.XJS_DeleteProperty(vm.tls, vm.ctx, global, vm.atom(name), 0)
	}
	vm.defineMath(vm.get(global, vm.atom("Math")))
	vm.defineFunction(global, vm.config.PowGlobal, 2, onPowOperator, 0)
	vm.defineConsole(vm.defineObject(global, "console"))

	arena := vm.defineObject(global, "arena")
	vm.defineFunction(arena, "opsLeft", 0, onOpsLeft, 0)
	vm.defineDraw(vm.defineObject(arena, "draw"))

	vm.defineFunction(vm.get(global, vm.atom("Date")), "now", 0, onDateNow, 0)
	vm.defineFunction(vm.defineObject(global, "performance"), "now", 0, onPerformanceNow, 0)
	vm.defineClone(global)
}

func (vm *VM) define(on value, name string, v value, flags int32) {
	q.XJS_DefinePropertyValue(vm.tls, vm.ctx, on, vm.atom(name), v, flags)
}

func (vm *VM) defineObject(on value, name string) value {
	object := q.XJS_NewObject(vm.tls, vm.ctx)
	vm.define(on, name, object, builtIn)
	return object
}

// A hostFunction is a built-in of our own. Its argv has at least as many values as the function's length.
type hostFunction = func(tls *libc.TLS, ctx uintptr, this value, argc int32, argv uintptr, magic int32) value

func (vm *VM) defineFunction(on value, name string, length int32, function hostFunction, magic int) {
	vm.withText(name, func(text uintptr) {
		f := q.XJS_NewCFunction2(vm.tls, vm.ctx, cPointer(function), text,
			length, q.EJS_CFUNC_generic_magic, int32(magic))
		vm.define(on, name, f, builtIn)
	})
}

func onOpsLeft(*libc.TLS, uintptr, value, int32, uintptr, int32) value {
	vm := running
	vm.turn.Notes.AskedOpsLeft = true
	tick, match := vm.opsLeft(), vm.config.MatchOps-vm.opsSoFar()
	return vm.newObject(vm.layouts.opsLeft, number(float64(tick)), number(float64(match)))
}

func (vm *VM) opsSoFar() int64 { return vm.spent + vm.budget - vm.opsLeft() }

// matchTime is in milliseconds since kick-off, which Date takes for its epoch.
func (vm *VM) matchTime() float64 {
	return float64(vm.tick * int(vm.League.TickSeconds*1000))
}

func (vm *VM) readDate() value {
	vm.turn.Notes.DateReads++
	return number(vm.matchTime())
}

func onDateNow(*libc.TLS, uintptr, value, int32, uintptr, int32) value { return running.readDate() }

// constructDate gives Date's constructor the match's time when it would read the real one.
func (vm *VM) constructDate(c *call) value {
	const asConstructor = q.MJS_CALL_FLAG_CONSTRUCTOR
	if c.flags&asConstructor != 0 && len(c.args) > 0 {
		return vm.callEngine(c)
	}
	now := vm.tls.Alloc(int(valueSize))
	defer vm.tls.Free(int(valueSize))
	*at[value](now) = vm.readDate()
	if c.flags&asConstructor != 0 {
		return engineCall(vm.tls, vm.ctx, c.function, c.this, 1, now, c.flags)
	}
	date := engineCall(vm.tls, vm.ctx, c.function, c.function, 1, now, asConstructor)
	if isException(date) {
		return date
	}
	text := q.XJS_ToString(vm.tls, vm.ctx, date)
	vm.release(date)
	return text
}

// microsecondsPerOp spreads the match's ops over 200 ms a tick, so a search that performance.now() holds to the
// time limit also keeps within the op budgets, and does so identically on every machine.
const microsecondsPerOp = 6

func onPerformanceNow(*libc.TLS, uintptr, value, int32, uintptr, int32) value {
	return number(running.matchTime() + float64(running.opsSoFar()*microsecondsPerOp)/1000)
}
