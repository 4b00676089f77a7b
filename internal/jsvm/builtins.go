package jsvm

import (
	"runtime"
	"strings"
	"unsafe"

	"modernc.org/libc"
	q "modernc.org/libquickjs"
)

// A call is one call of a built-in function.
type call struct {
	function, this value
	args           []value
	flags          int32
}

// arg gives undefined beyond the last argument.
func (c *call) arg(i int) value {
	if i < len(c.args) {
		return c.args[i]
	}
	return undefined
}

type classCall = func(tls *libc.TLS, ctx uintptr, function, this value, argc int32, argv uintptr, flags int32) value

// The engine's own ways to call a built-in and a bound function.
var engineCall, engineCallBound classCall

// hookCalls takes over the one pointer through which every built-in is called.
func (vm *VM) hookCalls() {
	classes := sliceAt[q.TJSClass](vm.runtime.Fclass_array, q.EJS_CLASS_INIT_COUNT)
	builtIns, bound := &classes[q.EJS_CLASS_C_FUNCTION].Fcall, &classes[q.EJS_CLASS_BOUND_FUNCTION].Fcall
	engineCall, *builtIns = goFunc[classCall](*builtIns), cPointer(onBuiltIn)
	engineCallBound, *bound = goFunc[classCall](*bound), cPointer(onBound)
	vm.relay = q.XJS_NewCFunction2(vm.tls, vm.ctx, cPointer(onRelay), 0, 0, q.EJS_CFUNC_generic_magic, 0)
}

func onRelay(_ *libc.TLS, _ uintptr, this value, argc int32, argv uintptr, _ int32) value {
	return running.callBack(this, argc, argv)
}

func (vm *VM) callEngine(c *call) value {
	argv := uintptr(unsafe.Pointer(unsafe.SliceData(c.args)))
	return engineCall(vm.tls, vm.ctx, c.function, c.this, int32(len(c.args)), argv, c.flags)
}

// onBound charges for the bound arguments, which every call copies outside the heap.
func onBound(tls *libc.TLS, ctx uintptr, function, this value, argc int32, argv uintptr, flags int32) value {
	running.charge(int64(argc+at[q.TJSBoundFunction](objectOf(function).Fu.Fopaque).Fargc) / itemsPerOp)
	return engineCallBound(tls, ctx, function, this, argc, argv, flags)
}

func onBuiltIn(tls *libc.TLS, _ uintptr, function, this value, argc int32, argv uintptr, flags int32) value {
	vm, target := running, nativeOf(function)
	if target.signature == q.EJS_CFUNC_f_f && argc == 1 { // Math.sqrt and the like need no frame
		if x, ok := numberOf(*at[value](argv)); ok {
			return number(goFunc[func(*libc.TLS, float64) float64](target.function)(tls, x))
		}
	}
	c := call{function: function, this: this, args: sliceAt[value](argv, int(argc)), flags: flags}
	tariff := tariffOf(target.function)
	switch tariff {
	case arithmetic:
		if allNumbers(c.args) && argc >= int32(target.length) {
			return goFunc[hostFunction](target.function)(tls, vm.ctx, this, argc, argv, int32(target.magic))
		}
	case extremum:
		vm.extremum = target.function // asking for it sooner would make its object, and change the heap
		if result := minOrMax(target.magic != 0, c.arg(0), c.arg(1)); argc == 2 && !isException(result) {
			return result
		}
	case adds:
		if target.magic == 0 { // not unshift
			if result, ok := vm.push(&c); ok {
				return result
			}
		}
	case relays:
		return onRelay(tls, vm.ctx, this, argc, argv, 0)
	}
	vm.checkNative()
	vm.charge(int64(argc) / itemsPerOp)
	switch tariff {
	case flat, arithmetic, extremum:
		return vm.callEngine(&c)
	case clock:
		return vm.constructDate(&c)
	}
	ops := opsBefore(tariff, &c)
	if tariff == searches && holes(this) > 0 {
		vm.turn.Notes.WholeSearchOps += ops
	}
	vm.charge(ops)
	var result value
	if tariff == visits || tariff == sorts {
		result = vm.callWithCallback(&c)
	} else {
		result = vm.callEngine(&c)
	}
	vm.charge(opsAfter(tariff, &c, result))
	return result
}

// knownTariffs is an open hash table by function pointer, with room to spare for every built-in. It is filled as
// they are first called, because most built-ins have no object until a bot asks for them.
var knownTariffs [1 << tariffBits]struct {
	function uintptr
	tariff   tariff
}

const tariffBits = 11

func tariffOf(function uintptr) tariff {
	const fibonacci = 0x9e3779b97f4a7c15
	for i := function * fibonacci >> (64 - tariffBits); ; i++ {
		switch known := &knownTariffs[i%uintptr(len(knownTariffs))]; known.function {
		case function:
			return known.tariff
		case 0:
			known.function, known.tariff = function, tariffs[sourceName(function)]
			return known.tariff
		}
	}
}

// sourceName returns a built-in's name in the engine's source or ours, which no bot can change.
func sourceName(function uintptr) string {
	name := runtime.FuncForPC(*at[uintptr](function)).Name()
	return strings.TrimPrefix(name[strings.LastIndexByte(name, '.')+1:], "_js_")
}
