package jsvm

import (
	"math"
	"unsafe"

	q "modernc.org/libquickjs"
)

// The fast path's reads and writes of properties and elements. Those that do not call the engine run no bot's code: a
// read gives exception, and a write false, for a case that it cannot do. Reads of fields take no reference.

// hasOnlyFields reports whether the shape tells all about an object's named properties.
func hasOnlyFields(o *q.TJSObject) bool {
	return o.F__ccgo16&isExotic == 0 || o.Fclass_id == q.EJS_CLASS_ARRAY
}

// findsFieldIn reports whether an object has an instruction's property, as a plain one, at the index where the
// instruction last found it. That saves looking its name up.
func (in *instruction) findsFieldIn(o *q.TJSObject) bool {
	const plainShift = 30 // keeps the atom, and the two bits that are 0 for a plain property
	shape := (*q.TJSShape)(unsafe.Pointer(o.Fshape))
	entry := unsafe.Add(unsafe.Pointer(shape), shapeSize+4+4*uintptr(shape.Fprop_hash_mask)+8*uintptr(in.link))
	return in.link < shape.Fprop_count && *(*uint64)(entry)>>plainShift == uint64(in.operand)<<(32-plainShift)
}

func (in *instruction) fieldOf(o *q.TJSObject) *value {
	return (*value)(unsafe.Pointer(o.Fprop + valueSize*uintptr(in.link)))
}

// hasElement reports whether an object is an Array and a key is the index of one of its dense elements.
func hasElement(o *q.TJSObject, key *value) bool {
	return o.Fclass_id == q.EJS_CLASS_ARRAY && key.Ftag == q.EJS_TAG_INT &&
		uint32(key.Fu.Fuint641) < (*elements)(unsafe.Pointer(&o.Fu)).count
}

// findField looks a name up, and has the instruction try the same index first next time.
func (vm *VM) findField(object value, in *instruction) value {
	if !isObject(object) {
		return vm.primitiveField(object, in.operand)
	}
	o := objectOf(object)
	field, slot := findOwn(o, in.operand)
	for field == nil {
		if !hasOnlyFields(o) {
			return exception
		}
		if o = (*q.TJSObject)(unsafe.Pointer(shapeOf(o).Fproto)); o == nil {
			return undefined
		}
		field, slot = findOwn(o, in.operand)
	}
	if field.flags()&q.MJS_PROP_TMASK != 0 {
		return exception
	}
	in.link = int32((uintptr(unsafe.Pointer(slot)) - o.Fprop) / valueSize)
	return *slot
}

// inheritedField reads a property that an object does not have itself.
func inheritedField(o *q.TJSObject, atom uint32) value {
	for hasOnlyFields(o) {
		if o = at[q.TJSObject](shapeOf(o).Fproto); o == nil {
			return value{Ftag: q.EJS_TAG_UNDEFINED}
		}
		if field, slot := findOwn(o, atom); field != nil {
			if field.flags()&q.MJS_PROP_TMASK != 0 {
				break
			}
			return *slot
		}
	}
	return exception
}

// primitiveField reads a string's length, or a method of strings or numbers.
func (vm *VM) primitiveField(v value, atom uint32) value {
	class := uintptr(q.EJS_CLASS_STRING)
	switch {
	case isString(v) && atom == q.EJS_ATOM_length:
		return integer(int32(stringLength(v)))
	case isNumber(v):
		class = q.EJS_CLASS_NUMBER
	case !isString(v):
		return exception
	}
	prototype := objectOf(*at[value](vm.context.Fclass_proto + valueSize*class))
	if field, slot := findOwn(prototype, atom); field != nil && field.flags()&q.MJS_PROP_TMASK == 0 {
		return *slot
	}
	return exception
}

const accessFlags = q.MJS_PROP_TMASK | q.MJS_PROP_WRITABLE | q.MJS_PROP_LENGTH

func (vm *VM) putField(f *frame, in *instruction) bool {
	object, v := *f.at(in.a), *f.at(in.b)
	if !isObject(object) || isUninitialised(v) {
		return false
	}
	o := objectOf(object)
	var (
		field *field
		slot  *value
	)
	if !in.startsFrom(o.Fshape) {
		field, slot = findOwn(o, in.operand)
	}
	if field != nil && field.flags()&accessFlags != q.MJS_PROP_WRITABLE ||
		field == nil && !(isOpen(o) && inheritsNo(o, in.operand)) {
		return false
	}
	if !in.has(ownsB) {
		retain(v)
	}
	if field == nil {
		vm.addField(in, o, v)
	} else {
		*slot, v = v, *slot
		vm.release(v)
	}
	if in.has(ownsA) && lastReference(object) {
		vm.free(object)
	}
	return true
}

func isOpen(o *q.TJSObject) bool {
	return o.Fclass_id == q.EJS_CLASS_OBJECT && o.F__ccgo16&isExtensible != 0
}

// inheritsNo reports whether no prototype of an object has a say in assigning to a name.
func inheritsNo(o *q.TJSObject, atom uint32) bool {
	for prototype := shapeOf(o).Fproto; prototype != 0; prototype = shapeOf(o).Fproto {
		o = (*q.TJSObject)(unsafe.Pointer(prototype))
		if field, _ := findOwn(o, atom); field != nil || o.F__ccgo16&isExotic != 0 {
			return false
		}
	}
	return true
}

func (vm *VM) defineField(f *frame, in *instruction) bool {
	object, v := *f.at(in.dst), *f.at(in.a)
	if !isObject(object) || !isOpen(objectOf(object)) || isUninitialised(v) {
		return false
	}
	if !in.startsFrom(objectOf(object).Fshape) {
		if field, _ := findOwn(objectOf(object), in.operand); field != nil {
			return false
		}
	}
	if !in.has(ownsA) {
		retain(v)
	}
	vm.addField(in, objectOf(object), v)
	return true
}

func (vm *VM) getPrivate(f *frame, in *instruction) bool {
	object, name := *f.at(in.a), *f.at(in.b)
	if !isObject(object) || name.Ftag != q.EJS_TAG_SYMBOL {
		return false
	}
	field, slot := findOwn(objectOf(object), at[q.TJSString](address(name)).Fhash_next) // a symbol keeps its atom there
	if field == nil {
		return false
	}
	*f.at(in.dst) = retain(*slot)
	vm.release(object)
	vm.release(name)
	return true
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
	if prototype := at[q.TJSObject](shapeOf(o).Fproto); prototype == nil || prototype.F__ccgo16&isStandardArrayPrototype == 0 {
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
	if len(c.args) != 1 || classOf(c.this) != q.EJS_CLASS_ARRAY || arrayLength(c.this) != denseCount(c.this) || !vm.extend(objectOf(c.this)) {
		return undefined, false
	}
	dense := elementsOf(objectOf(c.this))
	*dense.at(dense.count - 1) = retain(c.args[0])
	return integer(int32(dense.count)), true
}

// startIterator begins a for-of over an Array whose iteration is the standard one.
func (vm *VM) startIterator(f *frame, in *instruction) bool {
	array := *f.at(in.a)
	if classOf(array) != q.EJS_CLASS_ARRAY || objectOf(array).Fshape != vm.context.Farray_shape ||
		!identical(inheritedField(objectOf(array), q.EJS_ATOM_Symbol_iterator), vm.context.Farray_proto_values) ||
		!identical(peek(vm.arrayIteration.prototype, q.EJS_ATOM_next), vm.arrayIteration.next) {
		return false
	}
	f.note(in)
	vm.countCall()
	iterator := vm.allocateObject(vm.arrayIteration.shape)
	state := vm.allocateSmall(arrayIteratorSize)
	*at[q.TJSArrayIteratorData](state) = q.TJSArrayIteratorData{Fobj: array, Fkind: q.EJS_ITERATOR_KIND_VALUE}
	objectOf(iterator).Fclass_id, objectOf(iterator).Fu.Fopaque = q.EJS_CLASS_ARRAY_ITERATOR, state
	*f.at(in.a), *f.at(in.b), *f.at(in.b + slotSize) = iterator, retain(vm.arrayIteration.next), tagged(q.EJS_TAG_CATCH_OFFSET, 0)
	return true
}

// iterate takes the next value of a for-of over an Array.
func (vm *VM) iterate(f *frame, in *instruction) bool {
	first := in.a - slot(in.operand)*slotSize
	iterator := f.at(first)
	if classOf(*iterator) != q.EJS_CLASS_ARRAY_ITERATOR || !identical(*f.at(first + slotSize), vm.arrayIteration.next) {
		return false
	}
	state := at[q.TJSArrayIteratorData](objectOf(*iterator).Fu.Fopaque)
	switch {
	case state.Fkind != q.EJS_ITERATOR_KIND_VALUE || classOf(state.Fobj) != q.EJS_CLASS_ARRAY:
		return false
	case state.Fidx < elementsOf(objectOf(state.Fobj)).count:
		*f.at(in.top), *f.at(in.top + slotSize) = retain(*elementsOf(objectOf(state.Fobj)).at(state.Fidx)), boolean(false)
		state.Fidx++
	case int64(state.Fidx) >= arrayLength(state.Fobj):
		array, finished := state.Fobj, *iterator
		state.Fobj, *iterator, *f.at(in.top), *f.at(in.top + slotSize) = undefined, undefined, undefined, boolean(true)
		vm.release(array)
		vm.release(finished)
	default:
		return false
	}
	return true
}

// hasNoReturn reports whether leaving a loop early has nothing to tell an iterator.
func hasNoReturn(iterator *q.TJSObject) bool {
	field, _ := findOwn(iterator, q.EJS_ATOM_return)
	return field == nil && inheritedField(iterator, q.EJS_ATOM_return).Ftag == q.EJS_TAG_UNDEFINED
}

// arrayIteration is the standard way through an Array, as it was before any bot could change it.
type arrayIteration struct {
	prototype, next value
	shape           uintptr
}

func (vm *VM) findArrayIteration() {
	prototype := *at[value](vm.context.Fclass_proto + valueSize*q.EJS_CLASS_ARRAY_ITERATOR)
	example := q.XJS_NewObjectProto(vm.tls, vm.ctx, prototype) // never released: it keeps the shape alive
	vm.arrayIteration = arrayIteration{prototype, vm.get(prototype, q.EJS_ATOM_next), objectOf(example).Fshape}
}
