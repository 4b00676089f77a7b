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
	if offset := *translationOf(closureOf(function).code); offset > untranslatable && vm.frameStack.top < vm.frameStack.end-maxFrameBytes {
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
	return vm.interpret(vm.enter(r, function, this, argc, argv), r.entry())
}

func (vm *VM) countCall() {
	if vm.countOp() {
		vm.pollAtCall()
	}
}

// enter pushes a frame, with its own references to the arguments.
func (vm *VM) enter(r *routine, function, this value, argc int32, argv uintptr) *frame {
	f := (*frame)(unsafe.Pointer(vm.frameStack.top + r.constantBytes))
	for offset := uintptr(0); offset < r.constantBytes; offset += valueSize {
		*(*value)(unsafe.Pointer(vm.frameStack.top + offset)) = *(*value)(unsafe.Add(r.constants(), offset))
	}
	vm.frameStack.top = f.addressOf(r.end)

	s := firstArgument
	for from, end := argv, argv+valueSize*uintptr(argc); s < r.variables && from < end; s, from = s+slotSize, from+valueSize {
		*f.at(s) = retain(*(*value)(unsafe.Pointer(from)))
	}
	for ; s < r.stack; s += slotSize {
		*f.at(s) = value{Ftag: q.EJS_TAG_UNDEFINED}
	}
	for s := r.shared; s < r.end; s += slotSize {
		*f.at(s) = value{}
	}

	f.routine, f.Fthis_val, f.newTarget = uintptr(unsafe.Pointer(r)), this, value{Ftag: q.EJS_TAG_UNDEFINED}
	f.Fargc, f.argv, f.closure, f.bytecode = argc, argv, closureOf(function).variables, r.bytecode
	engine := &f.Fframe
	engine.Fcur_func, engine.Fjs_mode, engine.Fcur_pc = function, r.mode, r.bytecode+1
	engine.Farg_buf, engine.Fvar_buf, engine.Fvar_refs = f.addressOf(firstArgument), f.addressOf(r.variables), f.addressOf(r.shared)
	engine.Farg_count = int32((r.variables - firstArgument) / slotSize)
	engine.Fprev_frame, vm.runtime.Fcurrent_stack_frame = vm.runtime.Fcurrent_stack_frame, uintptr(unsafe.Pointer(engine))
	return f
}

// leave releases what a frame holds below top, and pops it.
func (vm *VM) leave(f *frame, top slot) {
	r := (*routine)(unsafe.Pointer(f.routine))
	if r.end > r.shared {
		closeAllShared(vm.tls, vm.rt, closureOf(f.Fframe.Fcur_func).code, &f.Fframe)
	}
	for s := firstArgument; s < top; s += slotSize {
		if v := *f.at(s); lastReference(v) {
			vm.free(v)
		}
	}
	vm.runtime.Fcurrent_stack_frame = f.Fframe.Fprev_frame
	vm.frameStack.top = f.address() - r.constantBytes
}

// callFrom makes the call that is on the stack. Unless it throws, it uses up the receiver, function and arguments.
func (vm *VM) callFrom(f *frame, in *instruction) (result value) {
	f.note(in)
	callee, this := in.dst, value{Ftag: q.EJS_TAG_UNDEFINED}
	if in.has(keeps) {
		callee, this = in.dst+slotSize, *f.at(in.dst)
	}
	function, argc, argv := *f.at(callee), int32(in.operand), f.addressOf(callee+slotSize)
	switch class := classOf(function); {
	case class == q.EJS_CLASS_BYTECODE_FUNCTION && vm.readyRoutine(function) != nil:
		r := vm.readyRoutine(function)
		vm.countCall()
		result = vm.interpret(vm.enter(r, function, this, argc, argv), r.entry())
	case class == q.EJS_CLASS_C_FUNCTION && nativeOf(function).function == vm.squareRoot && argc == 1 && isNumber(*f.at(callee + slotSize)):
		vm.countCall()
		result = double(math.Sqrt(asFloat(*f.at(callee + slotSize))))
	case class == q.EJS_CLASS_C_FUNCTION:
		vm.countCall()
		result = onBuiltIn(vm.tls, vm.ctx, function, this, argc, argv, 0)
	default:
		result = vm.call(function, this, argc, argv)
	}
	if !isException(result) {
		for s := in.dst; s < in.top; s += slotSize {
			if v := *f.at(s); lastReference(v) {
				vm.free(v)
			}
		}
	}
	return result
}

// constructFrom is callFrom for new.
func (vm *VM) constructFrom(f *frame, in *instruction) value {
	f.note(in)
	result := vm.construct(in, *f.at(in.a), *f.at(in.b), int32(in.operand), f.addressOf(in.b+slotSize))
	if !isException(result) {
		for s := in.dst; s < in.top; s += slotSize {
			if v := *f.at(s); lastReference(v) {
				vm.free(v)
			}
		}
	}
	return result
}

func (vm *VM) constructParent(f *frame, in *instruction) value {
	f.note(in)
	parent := q.XJS_GetPrototype(vm.tls, vm.ctx, f.Fframe.Fcur_func)
	result := vm.construct(in, parent, f.newTarget, f.Fargc, f.argv)
	vm.release(parent)
	return result
}

// isDerived marks the bytecode of a constructor whose super makes the object.
const isDerived = 1 << 2

func (vm *VM) construct(in *instruction, function, newTarget value, argc int32, argv uintptr) value {
	r, prototype := vm.routineOf(function), undefined
	if r != nil && objectOf(function).F__ccgo16&isConstructor != 0 && classOf(newTarget) == q.EJS_CLASS_BYTECODE_FUNCTION {
		if field, slot := findOwn(objectOf(newTarget), q.EJS_ATOM_prototype); field != nil && field.flags()&q.MJS_PROP_TMASK == 0 {
			prototype = *slot
		}
	}
	if !isObject(prototype) {
		return q.XJS_CallConstructor2(vm.tls, vm.ctx, function, newTarget, argc, argv)
	}

	vm.countCall()
	this := value{Ftag: q.EJS_TAG_UNDEFINED}
	if closureOf(function).code.F__ccgo17&isDerived == 0 {
		this = vm.newInstance(in, prototype)
	}
	vm.countCall()
	f := vm.enter(r, function, this, argc, argv)
	f.newTarget = newTarget
	result := vm.interpret(f, r.entry())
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
