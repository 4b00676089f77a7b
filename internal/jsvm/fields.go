package jsvm

import (
	"unsafe"

	q "modernc.org/libquickjs"
)

// The fast path's reads and writes of named properties. Those that do not call the engine run no bot's code: a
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
		field == nil && (!isOpen(o) || !inheritsNo(o, in.operand)) {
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
