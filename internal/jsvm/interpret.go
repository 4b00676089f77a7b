package jsvm

import q "modernc.org/libquickjs"

// interpret runs a frame to its end, and leaves it released.
//
// It is one long function because a call for each instruction would cost more than most instructions do. A case
// either goes on to the next instruction, or jumps to one of the endings below the switch.
func (vm *VM) interpret(f *frame, in *instruction) value {
	var (
		result value
		holds  bool
	)
	for {
		switch in.kind {
		case doCopy:
			a := *f.at(in.a)
			if isUninitialised(a) || in.has(checked) && isUninitialised(*f.at(in.dst)) {
				goto uncommon
			}
			result = retain(a)
			goto store
		case doCopyTwo:
			a, b := *f.at(in.a), *f.at(in.b)
			if isUninitialised(a) || isUninitialised(b) {
				goto uncommon
			}
			*f.at(in.dst), *f.at(in.dst + slotSize) = retain(a), retain(b)
		case doMove:
			if in.has(checked) && isUninitialised(*f.at(in.dst)) {
				goto uncommon
			}
			result = *f.at(in.a)
			goto store
		case doClear:
			for s := in.a; s <= in.b; s += slotSize {
				old := *f.at(s)
				if *f.at(s) = (value{Ftag: q.EJS_TAG_UNINITIALIZED}); lastReference(old) {
					vm.free(old)
				}
			}
		case doDrop:
			if a := *f.at(in.a); lastReference(a) {
				vm.free(a)
			}
		case doShuffle:
			vm.shuffle(f, in)
		case doThis:
			if result = f.Fthis_val; !isObject(result) && f.Fframe.Fjs_mode&q.MJS_MODE_STRICT == 0 {
				goto uncommon
			}
			retain(result)
			goto store
		case doGetShared:
			if result = f.sharedValue(in.operand); isUninitialised(result) {
				goto uncommon
			}
			retain(result)
			goto store
		case doPutShared:
			variable := f.shared(in.operand)
			dst := at[value](variable.Fpvalue)
			if isUninitialised(*dst) || variable.Fis_const != 0 {
				goto uncommon
			}
			old := *dst
			if *dst = *f.at(in.a); in.has(keeps) {
				retain(*dst)
			}
			vm.release(old)
		case doCloseShared:
			closeShared(vm.tls, vm.ctx, closureOf(f.Fframe.Fcur_func).code, &f.Fframe, int32(in.operand))

		case doAdd:
			switch a, b := *f.at(in.a), *f.at(in.b); {
			case areIntegers(a, b):
				result = whole(asInteger(a) + asInteger(b))
			case areNumbers(a, b):
				result = double(asFloat(a) + asFloat(b))
			default:
				goto uncommon
			}
			goto storeNumber
		case doSubtract:
			switch a, b := *f.at(in.a), *f.at(in.b); {
			case areIntegers(a, b):
				result = whole(asInteger(a) - asInteger(b))
			case areNumbers(a, b):
				result = double(asFloat(a) - asFloat(b))
			default:
				goto uncommon
			}
			goto storeNumber
		case doMultiply:
			switch a, b := *f.at(in.a), *f.at(in.b); {
			case areIntegers(a, b) && (asInteger(a)*asInteger(b) != 0 || asInteger(a)|asInteger(b) >= 0): // not -0
				result = whole(asInteger(a) * asInteger(b))
			case areNumbers(a, b):
				result = double(asFloat(a) * asFloat(b))
			default:
				goto uncommon
			}
			goto storeNumber
		case doDivide:
			switch a, b := *f.at(in.a), *f.at(in.b); {
			case areIntegers(a, b):
				result = number(asFloat(a) / asFloat(b))
			case areNumbers(a, b):
				result = double(asFloat(a) / asFloat(b))
			default:
				goto uncommon
			}
			goto storeNumber
		case doRemainder:
			a, b := *f.at(in.a), *f.at(in.b)
			if !areIntegers(a, b) || asInteger(a) < 0 || asInteger(b) <= 0 {
				goto uncommon
			}
			result = integer(int32(uint32(a.Fu.Fuint641) % uint32(b.Fu.Fuint641)))
			goto storeNumber
		case doNegate:
			switch a := *f.at(in.a); {
			case a.Ftag == q.EJS_TAG_INT && asInteger(a) != 0:
				result = whole(-asInteger(a))
			case isNumber(a):
				result = double(-asFloat(a))
			default:
				goto uncommon
			}
			goto storeNumber
		case doPostfix:
			a := *f.at(in.a)
			if a.Ftag != q.EJS_TAG_INT {
				goto uncommon
			}
			*f.at(in.b) = whole(asInteger(a) + int64(int32(in.operand)))
		case doBitwise:
			if result = bitwise(in.operand, *f.at(in.a), *f.at(in.b)); isException(result) {
				goto uncommon
			}
			goto storeNumber

		case doLess:
			switch a, b := *f.at(in.a), *f.at(in.b); {
			case areIntegers(a, b):
				holds = asInteger(a) < asInteger(b)
			case areNumbers(a, b):
				holds = asFloat(a) < asFloat(b)
			default:
				goto uncommon
			}
			goto condition
		case doLessOrEqual:
			switch a, b := *f.at(in.a), *f.at(in.b); {
			case areIntegers(a, b):
				holds = asInteger(a) <= asInteger(b)
			case areNumbers(a, b):
				holds = asFloat(a) <= asFloat(b)
			default:
				goto uncommon
			}
			goto condition
		case doEqual:
			var known bool
			if a, b := *f.at(in.a), *f.at(in.b); areNumbers(a, b) {
				holds = asFloat(a) == asFloat(b)
			} else if holds, known = vm.equal(in, a, b); !known {
				goto uncommon
			}
			goto condition
		case doIsTruthy, doHasTag:
			a := *f.at(in.a)
			switch {
			case isUninitialised(a):
				goto uncommon
			case in.kind == doHasTag:
				holds = in.operand>>(a.Ftag&31)&1 != 0
			case uint64(a.Ftag) <= q.EJS_TAG_UNDEFINED: // or an integer, a boolean or null
				holds = int32(a.Fu.Fuint641) != 0
			default:
				holds = isObject(a) || q.XJS_ToBool(vm.tls, vm.ctx, a) != 0
			}
			if in.has(ownsA) && lastReference(a) {
				vm.free(a)
			}
			goto condition
		case doTypeOf:
			a := *f.at(in.a)
			name, _ := vm.atomString(uint32(typeName(vm.tls, vm.ctx, a)))
			*f.at(in.dst) = retain(name)
			vm.release(a)
		case doJump:
			if vm.countOp() {
				vm.pollAtJump(f, in)
			}
			in = in.target()
			continue
		case doExpectTag:
			if in.operand>>(f.at(in.a).Ftag&31)&1 == 0 {
				goto uncommon
			}

		case doGetField:
			object := *f.at(in.a)
			if in.has(fromShared) {
				object = f.sharedValue(uint32(in.b))
			}
			if !isObject(object) {
				if result = vm.primitiveField(object, in.operand); isException(result) {
					goto uncommon
				}
			} else if o := objectOf(object); isFieldAt(o, int(in.link), in.operand) {
				result = *slotOf(o, int(in.link))
			} else if result = findField(o, in); isException(result) {
				goto uncommon
			}
			retain(result)
			switch {
			case in.has(keeps):
				if !in.has(ownsA) {
					*f.at(in.dst) = retain(object)
				}
				*f.at(in.dst + slotSize) = result
			case in.has(ownsA) && lastReference(object):
				vm.free(object)
				goto store
			default:
				goto store
			}
		case doGetElement:
			array, key := *f.at(in.a), *f.at(in.b)
			if in.has(fromShared) {
				array = f.sharedValue(in.operand)
			}
			if classOf(array) == q.EJS_CLASS_ARRAY && key.Ftag == q.EJS_TAG_INT && uint32(key.Fu.Fuint641) < elementsOf(objectOf(array)).count {
				result = *elementsOf(objectOf(array)).at(uint32(key.Fu.Fuint641))
				retain(result)
			} else if result = otherElement(array, key); isException(result) {
				if !isObject(array) || isUninitialised(key) || in.has(keeps) {
					goto uncommon
				}
				if result = vm.lookUp(f, in, array, key); isException(result) {
					return vm.unwind(f, in)
				}
			}
			switch {
			case in.has(keeps):
				*f.at(in.b + slotSize) = result
			case in.has(ownsA) && lastReference(array):
				vm.free(array)
				goto store
			default:
				goto store
			}
		case doPutField:
			if !vm.putField(f, in) {
				goto uncommon
			}
		case doDefineField:
			if !vm.defineField(f, in) {
				goto uncommon
			}
		case doPutElement:
			switch {
			case vm.putElement(f, in):
			case !isObject(*f.at(in.dst)) || isUninitialised(*f.at(in.a)):
				goto uncommon
			case !vm.assign(f, in):
				return vm.unwind(f, in)
			}
		case doGetPrivate:
			if !vm.getPrivate(f, in) {
				goto uncommon
			}
		case doObject:
			*f.at(in.dst) = vm.allocateObject(vm.layouts.empty)
		case doArray:
			*f.at(in.dst) = vm.newArray(sliceAt[value](f.addressOf(in.dst), int(in.operand))...)
		case doClosure:
			*f.at(in.dst) = vm.newClosure(f, in.operand)
		case doStartIterator:
			if !vm.startIterator(f, in) {
				goto uncommon
			}
		case doNext:
			if !vm.iterate(f, in) {
				goto uncommon
			}
		case doCloseIterator:
			iterator := *f.at(in.a) // undefined if it has run to its end
			if isObject(iterator) && !hasNoReturn(objectOf(iterator)) {
				goto uncommon
			}
			vm.release(iterator)
			vm.release(*f.at(in.b))

		case doCall:
			if result = vm.callFrom(f, in); isException(result) {
				return vm.unwind(f, in)
			}
			*f.at(in.dst) = result
		case doConstruct:
			if result = vm.constructFrom(f, in); isException(result) {
				return vm.unwind(f, in)
			}
			*f.at(in.dst) = result
		case doConstructParent:
			if f.newTarget.Ftag == q.EJS_TAG_UNDEFINED {
				goto uncommon
			}
			if result = vm.constructParent(f, in); isException(result) {
				return vm.unwind(f, in)
			}
			*f.at(in.dst) = result
		case doExpectNew:
			if f.newTarget.Ftag == q.EJS_TAG_UNDEFINED {
				goto uncommon
			}
		case doReturn:
			if result = *f.at(in.a); !in.has(ownsA) {
				if isUninitialised(result) {
					return vm.finish(f, in)
				}
				retain(result)
			}
			vm.leave(f, in.dst)
			return result

		case doThrow:
			vm.noteThrow(f, in)
			return vm.finish(f, in)
		case doFinish:
			return vm.finish(f, in)
		default:
			goto uncommon
		}
		in = in.next()
		continue

	storeNumber:
		if in.has(checked) && isUninitialised(*f.at(in.dst)) {
			goto uncommon
		}
	store:
		if dst := f.at(in.dst); in.has(intoVariable) {
			old := *dst
			if *dst = result; lastReference(old) {
				vm.free(old)
			}
		} else {
			*dst = result
		}
		in = in.next()
		continue

	condition:
		if holds = holds != in.has(inverted); !in.has(branches) {
			*f.at(in.dst) = boolean(holds)
			in = in.next()
			continue
		}
		if vm.countOp() {
			vm.pollAtJump(f, in)
		}
		if holds != in.has(unless) {
			in = in.target()
		} else {
			in = in.next()
		}
		continue

	uncommon:
		if in, result = vm.step(f, in); in == nil {
			return result
		}
	}
}
