package jsvm

import (
	"math"
	"unsafe"

	q "modernc.org/libquickjs"
)

// The fast path's reads and writes of elements, under the same terms as those of fields.

// hasElement reports whether an object is an Array and a key is the index of one of its dense elements.
func hasElement(o *q.TJSObject, key *value) bool {
	return o.Fclass_id == q.EJS_CLASS_ARRAY && key.Ftag == q.EJS_TAG_INT &&
		uint32(key.Fu.Fuint641) < (*elements)(unsafe.Pointer(&o.Fu)).count
}

// denseIndex returns which of an array's or typed array's dense elements a key names.
func denseIndex(array, key value) (uint32, bool) {
	if class := classOf(array); class != q.EJS_CLASS_ARRAY && !isTypedArray(class) || !isNumber(key) {
		return 0, false
	}
	position := asFloat(key)
	if !(position >= 0 && position < float64(elementsOf(objectOf(array)).count)) {
		return 0, false
	}
	return uint32(position), float64(uint32(position)) == position
}

func typed[T any](array value, index uint32) *T {
	dense := elementsOf(objectOf(array))
	return &sliceAt[T](dense.values, int(dense.count))[index]
}

// denseElement returns a new reference to a dense element.
func denseElement(array, key value) value {
	index, ok := denseIndex(array, key)
	switch class := classOf(array); {
	case !ok:
		return exception
	case class == q.EJS_CLASS_ARRAY:
		return retain(*typed[value](array, index))
	case class == q.EJS_CLASS_FLOAT64_ARRAY:
		return double(*typed[float64](array, index))
	case class == q.EJS_CLASS_FLOAT32_ARRAY:
		return double(float64(*typed[float32](array, index)))
	case class == q.EJS_CLASS_INT32_ARRAY:
		return integer(*typed[int32](array, index))
	case class == q.EJS_CLASS_INT16_ARRAY:
		return integer(int32(*typed[int16](array, index)))
	case class == q.EJS_CLASS_UINT16_ARRAY:
		return integer(int32(*typed[uint16](array, index)))
	case class == q.EJS_CLASS_INT8_ARRAY:
		return integer(int32(*typed[int8](array, index)))
	case class == q.EJS_CLASS_UINT8_ARRAY:
		return integer(int32(*typed[uint8](array, index)))
	default:
		return exception
	}
}

// otherElement returns a new reference to an element of an Array that is sparse, or undefined for one that is missing.
func otherElement(array, key value) value {
	if classOf(array) != q.EJS_CLASS_ARRAY || key.Ftag != q.EJS_TAG_INT || asInteger(key) < 0 {
		return exception
	}
	o := objectOf(array)
	if field, slot := findOwn(o, indexAtom|uint32(key.Fu.Fuint641)); field != nil {
		if field.flags()&q.MJS_PROP_TMASK != 0 {
			return exception
		}
		return retain(*slot)
	}
	prototype := at[q.TJSObject](shapeOf(o).Fproto)
	if prototype == nil || prototype.F__ccgo16&isStandardArrayPrototype == 0 {
		return exception
	}
	return undefined
}

// lookUp has the engine read any property of an object. Unless that throws, it uses up the key.
func (vm *VM) lookUp(f *frame, in *instruction, object, key value) value {
	f.note(in)
	result := getProperty(vm.tls, vm.ctx, retain(object), retain(key))
	vm.release(object) // a getter could have overwritten the variable that held it
	if in.has(ownsB) && !isException(result) {
		vm.release(key)
	}
	return result
}

// assign has the engine write any property of an object. Unless that throws, it uses up its operands.
func (vm *VM) assign(f *frame, in *instruction) bool {
	f.note(in)
	object, key, v := *f.at(in.dst), *f.at(in.b), *f.at(in.a)
	if setProperty(vm.tls, vm.ctx, object, retain(key), retain(v), q.MJS_PROP_THROW_STRICT) < 0 {
		return false
	}
	for s := in.dst; s < in.top; s += slotSize {
		vm.release(*f.at(s))
	}
	return true
}

func (vm *VM) putElement(f *frame, in *instruction) bool {
	array, key, v := *f.at(in.dst), *f.at(in.b), *f.at(in.a)
	index, ok := denseIndex(array, key)
	switch class := classOf(array); {
	case isUninitialised(v):
		return false
	case class == q.EJS_CLASS_ARRAY:
		if !ok {
			if index = elementsOf(objectOf(array)).count; !identical(key, integer(int32(index))) || !vm.extend(objectOf(array)) {
				return false
			}
		}
		if !in.has(ownsA) {
			retain(v)
		}
		element := typed[value](array, index)
		*element, v = v, *element
		vm.release(v)
	case !ok || !putTyped(array, index, v):
		return false
	}
	vm.release(array)
	return true
}

func putTyped(array value, index uint32, v value) bool {
	switch class := classOf(array); {
	case !isNumber(v) || math.IsNaN(asFloat(v)):
		return false
	case class == q.EJS_CLASS_FLOAT64_ARRAY:
		*typed[float64](array, index) = asFloat(v)
	case class == q.EJS_CLASS_FLOAT32_ARRAY:
		*typed[float32](array, index) = float32(asFloat(v))
	case v.Ftag != q.EJS_TAG_INT:
		return false
	case class == q.EJS_CLASS_INT32_ARRAY || class == q.EJS_CLASS_UINT32_ARRAY:
		*typed[int32](array, index) = int32(asInteger(v))
	case class == q.EJS_CLASS_INT16_ARRAY || class == q.EJS_CLASS_UINT16_ARRAY:
		*typed[int16](array, index) = int16(asInteger(v))
	case class == q.EJS_CLASS_INT8_ARRAY || class == q.EJS_CLASS_UINT8_ARRAY:
		*typed[int8](array, index) = int8(asInteger(v))
	default:
		return false
	}
	return true
}

// extend adds an undefined element after the dense ones of an ordinary Array.
func (vm *VM) extend(o *q.TJSObject) bool {
	dense, length, prototype := elementsOf(o), slotOf(o, 0), at[q.TJSObject](shapeOf(o).Fproto)
	if o.Fshape != vm.context.Farray_shape || o.F__ccgo16&(isExtensible|isDense) != isExtensible|isDense ||
		prototype.F__ccgo16&isStandardArrayPrototype == 0 || length.Ftag != q.EJS_TAG_INT {
		return false
	}
	if dense.count == dense.capacity {
		growArray(vm.tls, vm.ctx, o, dense.count+1)
	}
	*dense.at(dense.count) = value{Ftag: q.EJS_TAG_UNDEFINED}
	dense.count++
	*length = integer(int32(max(asInteger(*length), int64(dense.count))))
	return true
}

// push answers the commonest call of Array's push, with one value.
func (vm *VM) push(c *call) (value, bool) {
	if len(c.args) != 1 || classOf(c.this) != q.EJS_CLASS_ARRAY || arrayLength(c.this) != denseCount(c.this) ||
		!vm.extend(objectOf(c.this)) {
		return undefined, false
	}
	dense := elementsOf(objectOf(c.this))
	*dense.at(dense.count - 1) = retain(c.args[0])
	return integer(int32(dense.count)), true
}
