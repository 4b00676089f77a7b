package jsvm

import (
	"math"
	"unsafe"

	q "modernc.org/libquickjs"
)

func boolean(b bool) value {
	if b {
		return tagged(q.EJS_TAG_BOOL, 1)
	}
	return tagged(q.EJS_TAG_BOOL, 0)
}

func identical(a, b value) bool { return a.Ftag == b.Ftag && a.Fu.Fuint641 == b.Fu.Fuint641 }

// An integer's tag is 0 and a double's has a single bit, so two values are tested at once.
func areIntegers(a, b value) bool { return a.Ftag|b.Ftag == q.EJS_TAG_INT }
func areNumbers(a, b value) bool  { return (a.Ftag|b.Ftag)&^q.EJS_TAG_FLOAT64 == 0 }

// areDoubles and floatIn take a value's place, so that the compiler can go from there straight to a float's register.
func areDoubles(a, b *value) bool { return a.Ftag == q.EJS_TAG_FLOAT64 && b.Ftag == q.EJS_TAG_FLOAT64 }
func floatIn(v *value) *float64   { return (*float64)(unsafe.Pointer(v)) }

func isNumber(v value) bool { return v.Ftag&^q.EJS_TAG_FLOAT64 == 0 }

func asInteger(v value) int64 { return int64(int32(v.Fu.Fuint641)) }

func asFloat(v value) float64 {
	if v.Ftag == q.EJS_TAG_INT {
		return float64(int32(v.Fu.Fuint641))
	}
	return math.Float64frombits(v.Fu.Fuint641)
}

// whole makes a number of an exact result that may not fit an integer.
func whole(n int64) value {
	if n == int64(int32(n)) {
		return integer(int32(n))
	}
	return double(float64(n))
}

func isUninitialised(v value) bool { return v.Ftag == q.EJS_TAG_UNINITIALIZED }

func (vm *VM) shuffle(f *frame, in *instruction) {
	var taken [4]value
	count := copy(taken[:], sliceAt[value](f.addressOf(in.dst), int((in.top-in.dst)/slotSize)))
	for order, s := in.operand, in.dst; order != 0; order, s = order>>4, s+slotSize {
		*f.at(s) = retain(taken[order&15-1])
	}
	for _, v := range taken[:count] {
		vm.release(v)
	}
}

// otherArithmetic gives exception for operands that it leaves to the engine.
func otherArithmetic(in *instruction, a, b *value) value {
	switch {
	case in.kind == doBitwise:
		return bitwise(in.operand, *a, *b)
	case in.kind == doNegate && a.Ftag == q.EJS_TAG_INT && asInteger(*a) != 0:
		return whole(-asInteger(*a))
	case in.kind == doNegate && isNumber(*a):
		return double(-asFloat(*a))
	case in.kind == doRemainder && areIntegers(*a, *b) && asInteger(*a) >= 0 && asInteger(*b) > 0:
		return integer(int32(uint32(a.Fu.Fuint641) % uint32(b.Fu.Fuint641)))
	default:
		return exception
	}
}

func bitwise(opcode uint32, a, b value) value {
	const exact = 1 << 62 // below this, converting to int64 is the same on every platform
	if !areNumbers(a, b) || !(math.Abs(asFloat(a)) < exact && math.Abs(asFloat(b)) < exact) {
		return exception
	}
	switch x, y := int32(int64(asFloat(a))), int32(int64(asFloat(b))); opcode {
	case q.EOP_and:
		return integer(x & y)
	case q.EOP_or:
		return integer(x | y)
	case q.EOP_xor:
		return integer(x ^ y)
	case q.EOP_shl:
		return integer(x << (y & 31))
	case q.EOP_sar:
		return integer(x >> (y & 31))
	default:
		return whole(int64(uint32(x) >> (y & 31)))
	}
}

// equal compares values that are not both numbers and, if it knows the answer, uses them up.
func (vm *VM) equal(in *instruction, a, b value) (same, known bool) {
	switch {
	case isUninitialised(a) || isUninitialised(b):
		return false, false
	case isNullish(a) || isNullish(b):
		same = a.Ftag == b.Ftag || in.has(loose) && isNullish(a) && isNullish(b)
	case a.Ftag == b.Ftag && (isObject(a) || a.Ftag == q.EJS_TAG_STRING && isInterned(a) && isInterned(b)):
		same = address(a) == address(b)
	case in.has(loose) && a.Ftag != b.Ftag:
		return false, false
	default:
		same = q.XJS_StrictEq(vm.tls, vm.ctx, a, b) != 0
	}
	vm.useUp(in, a, b)
	return same, true
}

func (vm *VM) useUp(in *instruction, a, b value) {
	if in.has(ownsA) {
		vm.release(a)
	}
	if in.has(ownsB) {
		vm.release(b)
	}
}
