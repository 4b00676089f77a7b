package jsvm

import (
	"math"
	"unicode/utf16"
	"unsafe"

	q "modernc.org/libquickjs"
)

// value is a JavaScript value. Those with a negative tag point at a reference-counted block in the bot's heap.
type value = q.TJSValue

var (
	undefined = value{Ftag: q.EJS_TAG_UNDEFINED}
	null      = value{Ftag: q.EJS_TAG_NULL}
	exception = value{Ftag: q.EJS_TAG_EXCEPTION}
)

const valueSize = unsafe.Sizeof(value{})

// at views the engine's memory, which Go's collector neither scans nor moves.
func at[T any](address uintptr) *T { return (*T)(unsafe.Pointer(address)) }

// valueAt is at[value] for the busiest code, where the compiler would pass a generic function its type.
func valueAt(address uintptr) *value { return (*value)(unsafe.Pointer(address)) }

func sliceAt[T any](address uintptr, count int) []T { return unsafe.Slice(at[T](address), count) }

// cPointer gives the engine a pointer to f, which must be a top-level function: nothing keeps a closure alive.
func cPointer(f any) uintptr { return (*[2]uintptr)(unsafe.Pointer(&f))[1] }

// goFunc is the inverse of cPointer.
func goFunc[F any](pointer uintptr) F { return *(*F)(unsafe.Pointer(&pointer)) }

func tagged(tag int64, bits uint64) value {
	return value{Fu: q.TJSValueUnion{Fuint641: bits}, Ftag: tag}
}

func integer(i int32) value  { return tagged(q.EJS_TAG_INT, uint64(uint32(i))) }
func double(f float64) value { return tagged(q.EJS_TAG_FLOAT64, math.Float64bits(f)) }

// number stores whole numbers as integers, as the engine does.
func number(f float64) value {
	if f >= math.MinInt32 && f <= math.MaxInt32 {
		if i := int32(f); math.Float64bits(float64(i)) == math.Float64bits(f) {
			return integer(i)
		}
	}
	return double(f)
}

// numberOf gives NaN and false for anything but a number.
func numberOf(v value) (float64, bool) {
	switch v.Ftag {
	case q.EJS_TAG_INT:
		return float64(int32(v.Fu.Fuint641)), true
	case q.EJS_TAG_FLOAT64:
		return math.Float64frombits(v.Fu.Fuint641), true
	}
	return math.NaN(), false
}

func address(v value) uintptr  { return uintptr(v.Fu.Fuint641) }
func isObject(v value) bool    { return v.Ftag == q.EJS_TAG_OBJECT }
func isString(v value) bool    { return v.Ftag == q.EJS_TAG_STRING || v.Ftag == q.EJS_TAG_STRING_ROPE }
func isNullish(v value) bool   { return v.Ftag == q.EJS_TAG_NULL || v.Ftag == q.EJS_TAG_UNDEFINED }
func isException(v value) bool { return v.Ftag == q.EJS_TAG_EXCEPTION }

// references is the count that precedes every counted block.
func references(block uintptr) *int32 { return (*int32)(unsafe.Pointer(block - 4)) }

func retain(v value) value {
	if v.Ftag < 0 {
		*(*int32)(unsafe.Pointer(uintptr(v.Fu.Fuint641) - 4))++
	}
	return v
}

func objectOf(v value) *q.TJSObject { return (*q.TJSObject)(unsafe.Pointer(uintptr(v.Fu.Fuint641))) }

// classOf gives 0 for a primitive.
func classOf(v value) uint16 {
	if !isObject(v) {
		return 0
	}
	return objectOf(v).Fclass_id
}

func isTypedArray(class uint16) bool {
	return class >= q.EJS_CLASS_UINT8C_ARRAY && class <= q.EJS_CLASS_FLOAT64_ARRAY
}

// elements is the part of an array or typed array that holds its dense elements. A sparse array has none.
type elements struct {
	capacity uint32
	values   uintptr
	count    uint32
}

func elementsOf(o *q.TJSObject) *elements { return (*elements)(unsafe.Pointer(&o.Fu)) }

func (e *elements) at(index uint32) *value {
	return (*value)(unsafe.Pointer(e.values + valueSize*uintptr(index)))
}

const arrayIteratorSize = unsafe.Sizeof(q.TJSArrayIteratorData{})

// denseValues returns the dense elements of an Array.
func denseValues(array value) []value {
	e := elementsOf(objectOf(array))
	return sliceAt[value](e.values, int(e.count))
}

// arrayLength returns the length of an Array, which is always its first property.
func arrayLength(array value) int64 {
	length, _ := numberOf(*at[value](objectOf(array).Fprop))
	return int64(length)
}

// native is the part of a built-in function's object that says what to call.
type native struct {
	realm, function   uintptr
	length, signature uint8
	magic             int16
}

func nativeOf(function value) *native { return (*native)(unsafe.Pointer(&objectOf(function).Fu)) }

// closure is the part of a JavaScript function's object that says what to run.
type closure struct {
	code      *q.TJSFunctionBytecode
	variables uintptr
}

func closureOf(function value) *closure { return (*closure)(unsafe.Pointer(&objectOf(function).Fu)) }

// A field is a shape's entry for one property.
type field struct {
	bits uint32 // flags above, and below them the next field in its hash chain, counting from 1
	atom uint32
}

const fieldFlagShift = 26

func (f *field) flags() uint32 { return f.bits >> fieldFlagShift }

const shapeSize = unsafe.Sizeof(q.TJSShape{})

func shapeOf(o *q.TJSObject) *q.TJSShape { return (*q.TJSShape)(unsafe.Pointer(o.Fshape)) }

// fieldsOf lists an object's properties in the order they were made. A deleted one has atom 0.
func fieldsOf(o *q.TJSObject) []field {
	shape := shapeOf(o)
	return sliceAt[field](o.Fshape+shapeSize+4*uintptr(shape.Fprop_hash_mask+1), int(shape.Fprop_count))
}

// slotOf returns the storage of an object's property, by its index in fieldsOf.
func slotOf(o *q.TJSObject, index int) *value {
	return (*value)(unsafe.Pointer(o.Fprop + valueSize*uintptr(index)))
}

// findOwn returns an own property's field and storage, or nil.
func findOwn(o *q.TJSObject, atom uint32) (*field, *value) {
	mask := uintptr(shapeOf(o).Fprop_hash_mask)
	buckets := o.Fshape + shapeSize
	for n := uintptr(*(*uint32)(unsafe.Pointer(buckets + 4*(uintptr(atom)&mask)))); n != 0; {
		f := (*field)(unsafe.Pointer(buckets + 4*mask + 8*n - 4))
		if f.atom == atom {
			return f, (*value)(unsafe.Pointer(o.Fprop + valueSize*(n-1)))
		}
		n = uintptr(f.bits & (1<<fieldFlagShift - 1))
	}
	return nil, nil
}

// peek reads a plain data property, own or inherited, without running any code or taking a reference.
func peek(v value, atom uint32) value {
	if !isObject(v) {
		return undefined
	}
	for o := objectOf(v); o != nil; o = at[q.TJSObject](shapeOf(o).Fproto) {
		if f, slot := findOwn(o, atom); f != nil {
			if f.flags()&q.MJS_PROP_TMASK != 0 {
				break
			}
			return *slot
		}
	}
	return undefined
}

const wideString = 1 << 31

// isInterned reports whether a string is an atom, so that no other interned string has the same text.
func isInterned(s value) bool {
	const kindShift = 30
	return at[q.TJSString](address(s)).F__ccgo4>>kindShift == q.EJS_ATOM_TYPE_STRING
}

// indexAtom marks a property name that is an array index.
const indexAtom = 1 << 31

// atomString returns a name's string, without taking a reference. An index, a symbol or a private name has none.
func (vm *VM) atomString(atom uint32) (value, bool) {
	if atom&indexAtom != 0 {
		return undefined, false
	}
	name := tagged(q.EJS_TAG_STRING, uint64(sliceAt[uintptr](vm.runtime.Fatom_array, int(vm.runtime.Fatom_size))[atom]))
	return name, isInterned(name)
}

// stringLength counts UTF-16 units.
func stringLength(s value) int { return int(*at[uint32](address(s)) &^ wideString) }

// textOf returns the first limit units of a string, and "" for anything else. It allocates nothing in the bot's heap.
func textOf(s value, limit int) string {
	if !isString(s) {
		return ""
	}
	return string(utf16.Decode(appendUnits(make([]uint16, 0, min(limit, stringLength(s))), s)))
}

// appendUnits fills the spare capacity of units.
func appendUnits(units []uint16, s value) []uint16 {
	count := min(stringLength(s), cap(units)-len(units))
	characters := address(s) + unsafe.Sizeof(q.TJSString{})
	switch {
	case count == 0:
	case s.Ftag == q.EJS_TAG_STRING_ROPE:
		rope := at[q.TJSStringRope](address(s))
		units = appendUnits(appendUnits(units, rope.Fleft), rope.Fright)
	case *at[uint32](address(s))&wideString != 0:
		units = append(units, sliceAt[uint16](characters, count)...)
	default:
		for _, latin1 := range sliceAt[byte](characters, count) {
			units = append(units, uint16(latin1))
		}
	}
	return units
}
