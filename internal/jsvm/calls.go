package jsvm

import (
	"math"
	"unsafe"

	q "modernc.org/libquickjs"
)

// routineOf returns nil for a function that the engine must run.
func (vm *VM) routineOf(function value) *routine {
	if classOf(function) != q.EJS_CLASS_BYTECODE_FUNCTION {
		return nil
	}
	if offset := translationOf(closureOf(function).code); *offset == untranslated {
		*offset = vm.translate(closureOf(function).code)
	}
	return vm.readyRoutine(function)
}

// readyRoutine takes a JavaScript function, and translates nothing.
func (vm *VM) readyRoutine(function value) *routine {
	offset := *translationOf(closureOf(function).code)
	if offset > untranslatable && vm.frameStack.top < vm.frameStack.end-maxFrameBytes {
		return (*routine)(unsafe.Pointer(vm.routines.start + uintptr(offset)))
	}
	return nil
}

const maxFrameBytes = 64 << 10

// call calls any value as the engine would, op included.
func (vm *VM) call(function, this value, argc int32, argv uintptr) value {
	r := vm.routineOf(function)
	if r == nil {
		return q.XJS_Call(vm.tls, vm.ctx, function, this, argc, argv)
	}
	vm.countCall()
	return vm.interpret(vm.enter(r, function, this, argc, argv))
}

func (vm *VM) countCall() {
	if vm.countOp() {
		vm.pollAtCall()
	}
}

// layOut fills in the parts of a frame that are the same for every call.
func (r *routine) layOut(address uintptr) *frame {
	f := at[frame](address)
	f.routine, f.bytecode, f.home = uintptr(unsafe.Pointer(r)), r.bytecode, 0
	engine := &f.Fframe
	engine.Fjs_mode, engine.Farg_count = r.mode, int32((r.variables-firstArgument)/slotSize)
	engine.Farg_buf, engine.Fvar_buf = f.addressOf(firstArgument), f.addressOf(r.variables)
	engine.Fvar_refs, engine.Fcur_func.Ftag = f.addressOf(r.shared), q.EJS_TAG_OBJECT
	return f
}

// enter starts a frame, with its own references to the arguments. A frame at home counts toward the stack all the same.
func (vm *VM) enter(r *routine, function, this value, argc int32, argv uintptr) (*frame, *instruction) {
	f := (*frame)(unsafe.Pointer(r.vacant))
	if f == nil {
		constants := sliceAt[byte](r.home-r.constantBytes, int(r.constantBytes))
		copy(sliceAt[byte](vm.frameStack.top, len(constants)), constants)
		f = r.layOut(vm.frameStack.top + r.constantBytes)
	}
	f.caller, f.Fthis_val = 0, this
	vm.occupy(f, r, function)
	f.clear(r, f.receive(argc, argv))
	return f, r.entry()
}

// occupy makes a frame the innermost.
func (vm *VM) occupy(f *frame, r *routine, function value) {
	r.vacant, vm.frameStack.top = 0, vm.frameStack.top+r.frameBytes
	f.Fframe.Fcur_func.Fu, f.closure = function.Fu, (*closure)(unsafe.Pointer(&objectOf(function).Fu)).variables
	innermost := &vm.runtime.Fcurrent_stack_frame
	f.Fframe.Fprev_frame, *innermost = *innermost, uintptr(unsafe.Pointer(&f.Fframe))
}

// receive gives a frame its own references to the arguments, and returns the address after them.
func (f *frame) receive(argc int32, argv uintptr) uintptr {
	f.Fargc, f.argv = argc, argv
	to := f.Fframe.Farg_buf
	for end := min(to+valueSize*uintptr(argc), f.Fframe.Fvar_buf); to < end; to += valueSize {
		*(*value)(unsafe.Pointer(to)) = retain(*(*value)(unsafe.Pointer(argv)))
		argv += valueSize
	}
	return to
}

// clear makes a frame's variables undefined from an address on, and shared with no closure.
func (f *frame) clear(r *routine, to uintptr) {
	f.newTarget, f.Fframe.Fcur_pc = 0, r.bytecode+1
	base := uintptr(unsafe.Pointer(f))
	for ; to < base+uintptr(r.stack); to += valueSize {
		*(*value)(unsafe.Pointer(to)) = value{Ftag: q.EJS_TAG_UNDEFINED}
	}
	for s := r.shared; s < r.end; s += slotSize {
		*(*value)(unsafe.Add(unsafe.Pointer(f), s)) = value{}
	}
}

// leave ends a frame that has returned. Its slots from held to top are still to be released.
func (vm *VM) leave(f *frame, held, top uintptr) {
	if routineAt(f.routine).shares() {
		closeAllShared(vm.tls, vm.rt, closureOf(f.Fframe.Fcur_func).code, &f.Fframe)
	}
	vm.releaseAll(held, top)
	vm.runtime.Fcurrent_stack_frame = f.Fframe.Fprev_frame
	vm.vacate(f)
}

func (vm *VM) vacate(f *frame) {
	r := routineAt(f.routine)
	r.vacant = f.home
	vm.frameStack.top -= r.frameBytes
}

func (vm *VM) isSquareRoot(o *q.TJSObject) bool {
	return o.Fclass_id == q.EJS_CLASS_C_FUNCTION && (*native)(unsafe.Pointer(&o.Fu)).function == vm.squareRoot
}

// callOther is call, with a shorter way to a built-in.
func (vm *VM) callOther(function, this value, argc int32, argv uintptr) value {
	if classOf(function) != q.EJS_CLASS_C_FUNCTION {
		return vm.call(function, this, argc, argv)
	}
	vm.countCall()
	if argc == 1 && isNumber(*valueAt(argv)) && vm.isSquareRoot(objectOf(function)) {
		return double(math.Sqrt(asFloat(*valueAt(argv))))
	}
	if target := nativeOf(function); target.function == vm.extremum && argc == 2 {
		if result := minOrMax(target.magic != 0, *valueAt(argv), *valueAt(argv + valueSize)); !isException(result) {
			return result
		}
	}
	return onBuiltIn(vm.tls, vm.ctx, function, this, argc, argv, 0)
}

func (vm *VM) constructParent(f *frame, in *instruction) value {
	f.note(in)
	parent := q.XJS_GetPrototype(vm.tls, vm.ctx, f.Fframe.Fcur_func)
	result := vm.construct(in, parent, f.newTargetValue(), f.Fargc, f.argv)
	vm.release(parent)
	return result
}

// isDerived marks the bytecode of a constructor whose super makes the object.
const isDerived = 1 << 2

func (vm *VM) construct(in *instruction, function, newTarget value, argc int32, argv uintptr) value {
	r, prototype := vm.routineOf(function), undefined
	if r != nil && objectOf(function).F__ccgo16&isConstructor != 0 &&
		classOf(newTarget) == q.EJS_CLASS_BYTECODE_FUNCTION {
		field, slot := findOwn(objectOf(newTarget), q.EJS_ATOM_prototype)
		if field != nil && field.flags()&q.MJS_PROP_TMASK == 0 {
			prototype = *slot
		}
	}
	if !isObject(prototype) {
		return q.XJS_CallConstructor2(vm.tls, vm.ctx, function, newTarget, argc, argv)
	}

	vm.countCall()
	this := value{Ftag: q.EJS_TAG_UNDEFINED}
	if closureOf(function).code.F__ccgo17&isDerived == 0 {
		if this = vm.newInstance(in, prototype); vm.followRecipe(r, function, objectOf(this), argc, argv) {
			return this
		}
	}
	vm.countCall()
	f, entry := vm.enter(r, function, this, argc, argv)
	f.newTarget = address(newTarget)
	result := vm.interpret(f, entry)
	if isObject(result) || isException(result) {
		this, result = result, this
	}
	vm.release(result)
	return this
}

func (vm *VM) newClosure(f *frame, index uint32) value {
	outer := closureOf(f.Fframe.Fcur_func)
	code := *at[value](outer.code.Fcpool + valueSize*uintptr(index))
	return makeClosure(vm.tls, vm.ctx, retain(code), outer.variables, &f.Fframe, 0)
}

// runScript runs a compiled script's top level.
func (vm *VM) runScript(script value) value {
	return vm.call(vm.must(makeClosure(vm.tls, vm.ctx, script, 0, nil, 1)), vm.context.Fglobal_obj, 0, 0)
}

// callWithCallback calls a built-in such as map or sort. The engine would run the callback, and all that it calls, on
// its own interpreter, so the built-in is given a relay that leads back to the fast path. No bot ever sees the relay.
func (vm *VM) callWithCallback(c *call) value {
	const most = 2 // arguments that any of them reads
	if vm.routineOf(c.arg(0)) == nil {
		return vm.callEngine(c)
	}
	argv := vm.tls.Alloc(most * int(valueSize))
	defer vm.tls.Free(most * int(valueSize))
	relayed := *c
	relayed.args = sliceAt[value](argv, min(most, len(c.args)))
	copy(relayed.args, c.args)
	outer := vm.callback
	vm.callback, relayed.args[0] = c.args[0], vm.relay
	result := vm.callEngine(&relayed)
	vm.callback = outer
	return result
}

// callBack is the relay's body. The engine has counted the call already.
func (vm *VM) callBack(this value, argc int32, argv uintptr) value {
	vm.context.Finterrupt_counter++
	return vm.call(vm.callback, this, argc, argv)
}
