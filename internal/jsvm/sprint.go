package jsvm

import (
	"math"
	"unsafe"

	q "modernc.org/libquickjs"
)

// sprint runs the commonest cases of the commonest instructions, into and out of calls, until it meets a hurdle.
// It never allocates, frees or polls, and so calls no function that the compiler does not inline. That keeps its
// variables in registers, and it is one long function for the same reason.
//
// A case that applies goes on to the next instruction, or jumps to one of the endings below the switch.
// A case that does not apply changes nothing, and leaves the switch.
func (vm *VM) sprint(f *frame, in *instruction) (*frame, *instruction, hurdle, value) {
	var (
		result value
		x      float64
		holds  bool
	)
	for {
		switch in.route {
		case doStep:
		case doCopy:
			if result = *f.at(in.a); !isUninitialised(result) {
				goto storeCopy
			}
		case doCopyTwo:
			if a, b := *f.at(in.a), *f.at(in.b); !isUninitialised(a) && !isUninitialised(b) {
				dst := (*[2]value)(unsafe.Pointer(f.at(in.dst)))
				dst[0], dst[1] = retain(a), retain(b)
				in = in.next()
				continue
			}
		case doMove:
			result = *f.at(in.a)
			goto store
		case doThis:
			if result = f.Fthis_val; isObject(result) {
				goto storeCopy
			}
		case doGetShared:
			if result = sharedValue(f.closure, in.operand); !isUninitialised(result) {
				goto storeCopy
			}
		case doClear:
			s := in.a
			for ; s <= in.b && dropsQuietly(f.at(s)); s += slotSize {
				*f.at(s) = value{Ftag: q.EJS_TAG_UNINITIALIZED}
			}
			if s > in.b {
				in = in.next()
				continue
			}
		case doDrop:
			if dropsQuietly(f.at(in.a)) {
				in = in.next()
				continue
			}

		case doAdd:
			switch a, b := f.at(in.a), f.at(in.b); {
			case areDoubles(a, b):
				x = *floatIn(a) + *floatIn(b)
				goto storeDouble
			case areIntegers(*a, *b):
				result = whole(asInteger(*a) + asInteger(*b))
				goto store
			case areNumbers(*a, *b):
				x = asFloat(*a) + asFloat(*b)
				goto storeDouble
			}
		case doSubtract:
			switch a, b := f.at(in.a), f.at(in.b); {
			case areDoubles(a, b):
				x = *floatIn(a) - *floatIn(b)
				goto storeDouble
			case areIntegers(*a, *b):
				result = whole(asInteger(*a) - asInteger(*b))
				goto store
			case areNumbers(*a, *b):
				x = asFloat(*a) - asFloat(*b)
				goto storeDouble
			}
		case doMultiply:
			switch a, b := f.at(in.a), f.at(in.b); {
			case areDoubles(a, b):
				x = *floatIn(a) * *floatIn(b)
				goto storeDouble
			case areIntegers(*a, *b) && (asInteger(*a)*asInteger(*b) != 0 || asInteger(*a)|asInteger(*b) >= 0): // not -0
				result = whole(asInteger(*a) * asInteger(*b))
				goto store
			case areNumbers(*a, *b):
				x = asFloat(*a) * asFloat(*b)
				goto storeDouble
			}
		case doDivide:
			if a, b := *f.at(in.a), *f.at(in.b); areNumbers(a, b) {
				if x = asFloat(a) / asFloat(b); !areIntegers(a, b) {
					goto storeDouble
				}
				result = number(x)
				goto store
			}
		case doIncrement:
			if counter := f.at(in.a); counter.Ftag == q.EJS_TAG_INT {
				*counter, in = whole(asInteger(*counter)+int64(int32(in.skip(1).operand))), in.skip(4)
				continue
			}

		case doLess:
			switch a, b := f.at(in.a), f.at(in.b); {
			case areDoubles(a, b):
				holds = *floatIn(a) < *floatIn(b)
				goto condition
			case areIntegers(*a, *b):
				holds = asInteger(*a) < asInteger(*b)
				goto condition
			case areNumbers(*a, *b):
				holds = asFloat(*a) < asFloat(*b)
				goto condition
			}
		case doLessOrEqual:
			if a, b := *f.at(in.a), *f.at(in.b); areNumbers(a, b) {
				holds = asFloat(a) <= asFloat(b)
				goto condition
			}
		case doEqual:
			if a, b := *f.at(in.a), *f.at(in.b); areNumbers(a, b) {
				holds = asFloat(a) == asFloat(b)
				goto condition
			}
		case doIsTruthy:
			if a := f.at(in.a); uint64(a.Ftag) <= q.EJS_TAG_UNDEFINED { // or an integer, a boolean or null
				holds = int32(a.Fu.Fuint641) != 0
				goto condition
			}
		case doHasTag:
			if a := *f.at(in.a); !isUninitialised(a) && (a.Ftag >= 0 || !in.has(ownsA)) {
				holds = in.operand>>(a.Ftag&31)&1 != 0
				goto condition
			}
		case doJump:
			if counter := &vm.context.Finterrupt_counter; *counter > 1 {
				*counter, in = *counter-1, in.target()
				continue
			}
		case doExpectTag:
			if in.operand>>(f.at(in.a).Ftag&31)&1 != 0 {
				in = in.next()
				continue
			}

		case doGetField:
			if object := f.at(in.a); isObject(*object) && in.findsFieldIn(objectOf(*object)) {
				result = *in.fieldOf(objectOf(*object))
				goto storeCopy
			}
		case doGetTemporaryField:
			if object := f.at(in.a); isObject(*object) && in.findsFieldIn(objectOf(*object)) {
				if count := references(address(*object)); *count > 1 {
					*count--
					result = *in.fieldOf(objectOf(*object))
					goto storeCopy
				}
			}
		case doGetSharedField:
			if object := sharedValue(f.closure, uint32(in.b)); isObject(object) && in.findsFieldIn(objectOf(object)) {
				if result = *in.fieldOf(objectOf(object)); !in.has(keeps) {
					goto storeCopy
				}
				dst := (*[2]value)(unsafe.Pointer(f.at(in.dst)))
				dst[0], dst[1] = retain(object), retain(result)
				in = in.next()
				continue
			}
		case doGetMethod:
			if object := *f.at(in.a); isObject(object) {
				holder := objectOf(object)
				if own, _ := findOwn(holder, in.operand); own == nil && hasOnlyFields(holder) {
					holder = (*q.TJSObject)(unsafe.Pointer(shapeOf(holder).Fproto))
				}
				if holder != nil && in.findsFieldIn(holder) {
					dst := (*[2]value)(unsafe.Pointer(f.at(in.dst)))
					if dst[1] = retain(*in.fieldOf(holder)); !in.has(ownsA) {
						dst[0] = retain(object)
					}
					in = in.next()
					continue
				}
			}
		case doGetElement:
			if array, key := f.at(in.a), f.at(in.b); isObject(*array) && hasElement(objectOf(*array), key) {
				if result = *elementsOf(objectOf(*array)).at(uint32(key.Fu.Fuint641)); !in.has(ownsA) || dropsQuietly(array) {
					goto storeCopy
				}
			}
		case doGetSharedElement:
			array, key := sharedValue(f.closure, in.operand), f.at(in.b)
			if isObject(array) && hasElement(objectOf(array), key) {
				result = *elementsOf(objectOf(array)).at(uint32(key.Fu.Fuint641))
				goto storeCopy
			}
		case doDefineField:
			if object, v := f.at(in.dst), *f.at(in.a); isObject(*object) && !isUninitialised(v) && in.fits(objectOf(*object)) {
				o := objectOf(*object)
				if *slotOf(o, int(shapeOf(o).Fprop_count)) = v; !in.has(ownsA) {
					retain(v)
				}
				reshape(o, in.transition().to)
				in = in.next()
				continue
			}

		case doCall:
			function, counter := f.at(in.a), &vm.context.Finterrupt_counter
			if !isObject(*function) || *counter <= 1 {
				break
			}
			if objectOf(*function).Fclass_id != q.EJS_CLASS_BYTECODE_FUNCTION {
				argument := valueAt(f.addressOf(in.a) + valueSize)
				if in.operand != 1 || !isNumber(*argument) || !vm.isSquareRoot(objectOf(*function)) {
					break
				}
				count := references(address(*function))
				if *count <= 1 || in.has(keeps) && (f.at(in.dst).Fu == function.Fu || !dropsQuietly(f.at(in.dst))) {
					break
				}
				*count--
				*counter--
				f.note(in)
				x = math.Sqrt(asFloat(*argument))
				goto storeDouble
			}
			r := vm.readyRoutine(*function)
			if r == nil || r.vacant == 0 {
				break
			}
			*counter--
			f.note(in)
			callee := frameAt(r.vacant)
			callee.caller, callee.call, callee.Fthis_val = f.address(), uintptr(unsafe.Pointer(in)), f.receiver(in)
			vm.occupy(callee, r, *function)
			callee.clear(r, callee.receive(int32(in.operand), f.addressOf(in.a)+valueSize))
			f, in = callee, r.entry()
			continue
		case doReturn:
			if result = *f.at(in.a); isUninitialised(result) {
				break
			}
			if !in.has(ownsA) {
				retain(result)
			}
			if routineAt(f.routine).shares() {
				vm.held = f.addressOf(firstArgument)
				return f, in, inReturn, result
			}
			if vm.held = dropQuietly(f.addressOf(firstArgument), f.addressOf(in.dst)); vm.held < f.addressOf(in.dst) {
				return f, in, inReturn, result
			}
			vm.runtime.Fcurrent_stack_frame = f.Fframe.Fprev_frame
			if vm.vacate(f); f.caller == 0 {
				return f, in, afterReturn, result
			}
			f, in = frameAt(f.caller), instructionAt(f.call)
			if vm.held = dropQuietly(f.addressOf(in.dst), f.addressOf(in.top)); vm.held < f.addressOf(in.top) {
				return f, in, afterCall, result
			}
			*f.at(in.dst), in = result, in.next()
			continue
		}
		return f, in, uncommon, value{}

	storeCopy:
		if result.Ftag < 0 {
			*(*int32)(unsafe.Pointer(uintptr(result.Fu.Fuint641) - 4))++
		} else if in.feeds != doStep && result.Ftag == q.EJS_TAG_FLOAT64 {
			x = math.Float64frombits(result.Fu.Fuint641)
			goto storeDouble
		}
	store:
		if dst := f.at(in.dst); in.canOverwrite(dst) {
			*dst = result
			in = in.next()
			continue
		} else if dst.Ftag < 0 && dropsQuietly(dst) {
			*dst = result
			in = in.next()
			continue
		}
		return f, in, beforeStore, result

	storeDouble:
		for in.feeds != doStep {
			next := in.skip(1)
			a := f.at(next.a)
			if a.Ftag != q.EJS_TAG_FLOAT64 {
				break
			}
			// Each conversion keeps the compiler from fusing a product and a sum, which would round differently.
			switch in.feeds {
			case doAdd:
				x = *floatIn(a) + float64(x)
			case doSubtract:
				x = *floatIn(a) - float64(x)
			default:
				x = float64(*floatIn(a) * x)
			}
			in = next
		}
		if dst := f.at(in.dst); in.canOverwrite(dst) {
			*floatIn(dst), dst.Ftag = x, q.EJS_TAG_FLOAT64
			in = in.next()
			continue
		}
		return f, in, beforeStore, double(x)

	condition:
		if !in.has(branches) {
			*f.at(in.dst) = boolean(holds != in.has(inverted))
			in = in.next()
			continue
		}
		if counter := &vm.context.Finterrupt_counter; *counter > 1 {
			if *counter--; holds == in.jumpsIf {
				in = in.target()
				continue
			}
			in = in.next()
			continue
		}
		return f, in, uncommon, value{}
	}
}
