package jsvm

import q "modernc.org/libquickjs"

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
	*f.at(in.a), *f.at(in.b) = iterator, retain(vm.arrayIteration.next)
	*f.at(in.b + slotSize) = tagged(q.EJS_TAG_CATCH_OFFSET, 0)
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
