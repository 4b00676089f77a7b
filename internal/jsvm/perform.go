package jsvm

import q "modernc.org/libquickjs"

// perform does an instruction in all the cases that the fast path knows, and has the engine step through any other.
// It returns the next instruction or, if the function has ended, nil and its result.
func (vm *VM) perform(f *frame, in *instruction) (*instruction, value) {
	done := true
	switch in.kind {
	case doCopy:
		if a := *f.at(in.a); !isUninitialised(a) {
			return vm.replace(f, in, retain(a))
		}
		done = false
	case doThis:
		if f.Fframe.Fjs_mode&q.MJS_MODE_STRICT != 0 {
			return vm.replace(f, in, retain(f.Fthis_val))
		}
		done = false
	case doClear:
		for s := in.a; s <= in.b; s += slotSize {
			old := *f.at(s)
			*f.at(s) = value{Ftag: q.EJS_TAG_UNINITIALIZED}
			vm.release(old)
		}
	case doDrop:
		vm.release(*f.at(in.a))
	case doShuffle:
		vm.shuffle(f, in)
	case doPutShared:
		done = vm.putShared(f, in)
	case doCloseShared:
		closeShared(vm.tls, vm.ctx, closureOf(f.Fframe.Fcur_func).code, &f.Fframe, int32(in.operand))

	case doRemainder, doNegate, doBitwise:
		if result := otherArithmetic(in, f.at(in.a), f.at(in.b)); !isException(result) {
			return vm.replace(f, in, result)
		}
		done = false
	case doPostfix:
		a := *f.at(in.a)
		if done = a.Ftag == q.EJS_TAG_INT; done {
			*f.at(in.b) = whole(asInteger(a) + int64(int32(in.operand)))
		}
	case doLess, doLessOrEqual, doEqual, doIsTruthy, doHasTag:
		if holds, known := vm.test(f, in); known {
			return vm.conclude(f, in, holds), undefined
		}
		done = false
	case doJump:
		if vm.countOp() {
			vm.pollAtJump(f, in)
		}
		return in.target(), undefined
	case doTypeOf:
		a := *f.at(in.a)
		name, _ := vm.atomString(uint32(typeName(vm.tls, vm.ctx, a)))
		*f.at(in.dst) = retain(name)
		vm.release(a)

	case doGetField:
		return vm.getField(f, in)
	case doPutField:
		done = vm.putField(f, in)
	case doDefineField:
		done = vm.defineField(f, in)
	case doGetElement:
		return vm.getElement(f, in)
	case doPutElement:
		if done = vm.putElement(f, in); !done && isObject(*f.at(in.dst)) && !isUninitialised(*f.at(in.a)) {
			if done = vm.assign(f, in); !done {
				return nil, vm.unwind(f, in)
			}
		}
	case doGetPrivate:
		done = vm.getPrivate(f, in)
	case doObject:
		*f.at(in.dst) = vm.allocateObject(vm.layouts.empty)
	case doArray:
		*f.at(in.dst) = vm.newArray(sliceAt[value](f.addressOf(in.dst), int(in.operand))...)
	case doClosure:
		*f.at(in.dst) = vm.newClosure(f, in.operand)
	case doStartIterator:
		done = vm.startIterator(f, in)
	case doNext:
		done = vm.iterate(f, in)
	case doCloseIterator:
		iterator := *f.at(in.a) // undefined if it has run to its end
		if done = !isObject(iterator) || hasNoReturn(objectOf(iterator)); done {
			vm.release(iterator)
			vm.release(*f.at(in.b))
		}

	case doCall:
		f.note(in)
		result := vm.callOther(*f.at(in.a), f.receiver(in), int32(in.operand), f.addressOf(in.a+slotSize))
		return vm.endCall(f, in, f.addressOf(in.dst), result)
	case doConstruct:
		f.note(in)
		result := vm.construct(in, *f.at(in.a), *f.at(in.b), int32(in.operand), f.addressOf(in.b+slotSize))
		return vm.endCall(f, in, f.addressOf(in.dst), result)
	case doConstructParent:
		if f.newTarget != 0 {
			return vm.endCall(f, in, f.addressOf(in.top), vm.constructParent(f, in))
		}
		done = false
	case doExpectNew:
		done = f.newTarget != 0

	case doThrow:
		vm.noteThrow(f, in)
		return nil, vm.finish(f, in)
	case doFinish, doReturn: // sprint does every return but that of a variable before its declaration
		return nil, vm.finish(f, in)
	default: // sprint has done all that the fast path can
		done = false
	}
	if !done {
		return vm.step(f, in)
	}
	return in.next(), undefined
}

// replace ends an instruction by putting its result, whose reference it takes over, in the result's place.
func (vm *VM) replace(f *frame, in *instruction, result value) (*instruction, value) {
	dst := f.at(in.dst)
	switch old := *dst; {
	case in.canOverwrite(dst):
		*dst = result
	case isUninitialised(old): // the engine will throw, and only a copy has had an effect to undo
		if in.kind == doCopy {
			vm.release(result)
		}
		return vm.step(f, in)
	default:
		*dst = result
		vm.release(old)
	}
	return in.next(), undefined
}

// endCall ends a call that has returned or thrown. The stack from held upward is still to be released.
func (vm *VM) endCall(f *frame, in *instruction, held uintptr, result value) (*instruction, value) {
	if isException(result) {
		return nil, vm.unwind(f, in)
	}
	vm.releaseAll(held, f.addressOf(in.top))
	*f.at(in.dst) = result
	return in.next(), undefined
}

// test works out a condition and, if it knows the answer, uses up the operands.
func (vm *VM) test(f *frame, in *instruction) (holds, known bool) {
	a := *f.at(in.a)
	switch {
	case isUninitialised(a):
		return false, false
	case in.kind == doHasTag:
		holds = in.operand>>(a.Ftag&31)&1 != 0
	case in.kind == doIsTruthy:
		holds = isObject(a) || q.XJS_ToBool(vm.tls, vm.ctx, a) != 0
	case areNumbers(a, *f.at(in.b)):
		x, y := asFloat(a), asFloat(*f.at(in.b))
		return x < y && in.kind != doEqual || x == y && in.kind != doLess, true
	case in.kind == doEqual:
		return vm.equal(in, a, *f.at(in.b))
	default:
		return false, false
	}
	if in.has(ownsA) {
		vm.release(a)
	}
	return holds, true
}

// conclude ends a condition, and returns the next instruction.
func (vm *VM) conclude(f *frame, in *instruction, holds bool) *instruction {
	if !in.has(branches) {
		*f.at(in.dst) = boolean(holds != in.has(inverted))
		return in.next()
	}
	if vm.countOp() {
		vm.pollAtJump(f, in)
	}
	if holds == in.jumpsIf {
		return in.target()
	}
	return in.next()
}

func (vm *VM) putShared(f *frame, in *instruction) bool {
	variable := f.shared(in.operand)
	dst := at[value](variable.Fpvalue)
	if isUninitialised(*dst) || variable.Fis_const != 0 {
		return false
	}
	old := *dst
	if *dst = *f.at(in.a); in.has(keeps) {
		retain(*dst)
	}
	vm.release(old)
	return true
}

func (vm *VM) getField(f *frame, in *instruction) (*instruction, value) {
	object := *f.at(in.a)
	if in.has(fromShared) {
		object = sharedValue(f.closure, uint32(in.b))
	}
	result := vm.findField(object, in)
	if isException(result) {
		return vm.step(f, in)
	}
	if retain(result); in.has(keeps) {
		if *f.at(in.dst + slotSize) = result; !in.has(ownsA) {
			*f.at(in.dst) = retain(object)
		}
		return in.next(), undefined
	}
	if in.has(ownsA) {
		vm.release(object)
	}
	return vm.replace(f, in, result)
}

func (vm *VM) getElement(f *frame, in *instruction) (*instruction, value) {
	array, key := *f.at(in.a), *f.at(in.b)
	if in.has(fromShared) {
		array = sharedValue(f.closure, in.operand)
	}
	result := denseElement(array, key)
	if isException(result) && (in.stub != 0 || !in.has(keeps)) { // a stub is part of the heap, so it is still made
		result = otherElement(array, key)
	}
	if isException(result) {
		if !isObject(array) || isUninitialised(key) || in.has(keeps) {
			return vm.step(f, in)
		}
		if result = vm.lookUp(f, in, array, key); isException(result) {
			return nil, vm.unwind(f, in)
		}
	}
	if in.has(keeps) {
		*f.at(in.b + slotSize) = result
		return in.next(), undefined
	}
	if in.has(ownsA) {
		vm.release(array)
	}
	return vm.replace(f, in, result)
}
