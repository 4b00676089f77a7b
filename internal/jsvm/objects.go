package jsvm

import (
	"unsafe"

	q "modernc.org/libquickjs"
)

// Most of a bot's time goes on making and dropping small objects, so the common cases are done here, on the engine's
// own pages and lists. Whenever a page would fill or empty, the engine does the job.

// An object's flags.
const (
	isStandardArrayPrototype = 1 << 0 // it has no elements, so an array can grow without asking it
	isExtensible             = 1 << 1
	isExotic                 = 1 << 3
	isDense                  = 1 << 4
	isConstructor            = 1 << 5
)

const (
	objectSize      = unsafe.Sizeof(q.TJSObject{})
	blockHeaderSize = unsafe.Sizeof(q.TJSMallocBlockHeader{})
	pageHeaderSize  = unsafe.Sizeof(q.TJSMallocArena{})
	// Up to this size, with the header, the engine has a class of blocks for every multiple of 8 from 16.
	evenClasses = 128
)

// allocateSmall takes a size that is a multiple of 8.
func (vm *VM) allocateSmall(bytes uintptr) uintptr {
	if size := bytes + blockHeaderSize; size-16 <= evenClasses-16 {
		pages := &vm.runtime.Fmalloc_ctx.Ffree_arena_list[size/8-2]
		if page := (*q.TJSMallocArena)(unsafe.Pointer(pages.Fnext)); pages.Fnext != uintptr(unsafe.Pointer(pages)) && page.Fn_used_blocks+1 < page.Fn_blocks {
			index := page.Ffirst_free_block
			header := (*q.TJSMallocBlockHeader)(unsafe.Pointer(pages.Fnext + pageHeaderSize + uintptr(index)*size))
			page.Ffirst_free_block, header.Fu.Fblock_idx = header.Fu.Fblock_idx, index
			page.Fn_used_blocks++
			return uintptr(unsafe.Pointer(header)) + blockHeaderSize
		}
	}
	return q.Xjs_malloc_rt(vm.tls, vm.rt, uint64(bytes))
}

func (vm *VM) freeSmall(pointer uintptr) {
	header := (*q.TJSMallocBlockHeader)(unsafe.Pointer(pointer - blockHeaderSize))
	if index, size := header.Fu.Fblock_idx, 8*(uintptr(header.Fblock_size_idx)+2); size <= evenClasses && index != q.MFREE_NIL {
		page := (*q.TJSMallocArena)(unsafe.Pointer(pointer - blockHeaderSize - uintptr(index)*size - pageHeaderSize))
		if page.Fn_used_blocks > 1 && page.Fn_used_blocks < page.Fn_blocks {
			header.Fu.Fblock_idx, page.Ffirst_free_block = page.Ffirst_free_block, index
			page.Fn_used_blocks--
			return
		}
	}
	q.Xjs_free_rt(vm.tls, vm.rt, pointer)
}

func listAt(address uintptr) *q.Tlist_head { return (*q.Tlist_head)(unsafe.Pointer(address)) }

// allocateObject makes a plain object. The caller fills in the properties that the shape has.
func (vm *VM) allocateObject(shape uintptr) value {
	*references(shape)++
	if *vm.heapBytes() > vm.runtime.Fmalloc_gc_threshold { // the engine will collect first
		return newFromShape(vm.tls, vm.ctx, shape, q.EJS_CLASS_OBJECT, 0)
	}
	properties := vm.allocateSmall(valueSize * uintptr((*q.TJSShape)(unsafe.Pointer(shape)).Fprop_size))
	pointer := vm.allocateSmall(objectSize)
	header := (*q.TJSMallocBlockHeader)(unsafe.Pointer(pointer - blockHeaderSize))
	header.F__ccgo3, header.Fref_count = q.EJS_GC_OBJ_TYPE_JS_OBJECT, 1

	o, all := (*q.TJSObject)(unsafe.Pointer(pointer)), &vm.runtime.Fgc_obj_list
	o.F__ccgo16, o.F__ccgo17, o.Fclass_id, o.Fweakref_count = isExtensible, 0, q.EJS_CLASS_OBJECT, 0
	o.Fshape, o.Fprop, o.Fu.Fopaque = shape, properties, 0
	*listAt(pointer) = q.Tlist_head{Fprev: all.Fprev, Fnext: uintptr(unsafe.Pointer(all))}
	listAt(all.Fprev).Fnext, all.Fprev = pointer, pointer
	return tagged(q.EJS_TAG_OBJECT, uint64(pointer))
}

// newObject takes over the references of its values, which are in the order of the shape.
func (vm *VM) newObject(shape uintptr, values ...value) value {
	object := vm.allocateObject(shape)
	for i, v := range values {
		*slotOf(objectOf(object), i) = v
	}
	return object
}

// newArray takes over the references of its values.
func (vm *VM) newArray(values ...value) value {
	array, count := vm.newObject(vm.context.Farray_shape, integer(int32(len(values)))), uint32(len(values))
	o := objectOf(array)
	o.F__ccgo16, o.Fclass_id, *elementsOf(o) = isExtensible|isExotic|isDense, q.EJS_CLASS_ARRAY, elements{}
	if count > 0 {
		dense := elementsOf(o)
		if count <= (evenClasses-uint32(blockHeaderSize))/uint32(valueSize) {
			dense.capacity, dense.values = count, vm.allocateSmall(valueSize*uintptr(count))
		} else {
			growArray(vm.tls, vm.ctx, o, count)
		}
		for i, v := range values {
			*dense.at(uint32(i)) = v
		}
		dense.count = count
	}
	return array
}

// lastReference gives up a reference, and reports whether the value must now be freed.
// The busiest code calls it directly, because release is too large for the compiler to inline.
func lastReference(v value) bool {
	if v.Ftag >= 0 {
		return false
	}
	count := references(address(v))
	*count--
	return *count <= 0
}

func (vm *VM) release(v value) {
	if lastReference(v) {
		vm.free(v)
	}
}

// free disposes of a value to which no reference is left.
func (vm *VM) free(v value) {
	const deepest = 8 // beyond this, as in a long list, the engine carries on without recursion
	o := objectOf(v)
	if !isObject(v) || o.Fclass_id > q.EJS_CLASS_ARRAY || o.Fweakref_count != 0 || *references(o.Fshape) == 1 || vm.freeing == deepest {
		freeBlock(vm.tls, vm.rt, v)
		return
	}
	vm.freeing++
	fields := fieldsOf(o)
	for i := range fields {
		if flags := fields[i].flags(); flags&q.MJS_PROP_TMASK == 0 {
			if field := *slotOf(o, i); lastReference(field) {
				vm.free(field)
			}
		} else {
			freeProperty(vm.tls, vm.rt, slotOf(o, i), int32(flags))
		}
	}
	if dense := elementsOf(o); o.Fclass_id == q.EJS_CLASS_ARRAY && dense.values != 0 {
		for i := range dense.count {
			vm.release(*dense.at(i))
		}
		vm.freeSmall(dense.values)
	}
	vm.freeing--
	if count := references(o.Fshape); *count > 1 {
		*count--
	} else {
		freeShape(vm.tls, vm.rt, o.Fshape)
	}
	link := listAt(address(v))
	listAt(link.Fprev).Fnext, listAt(link.Fnext).Fprev = link.Fnext, link.Fprev
	vm.freeSmall(o.Fprop)
	vm.freeSmall(address(v))
}

// A transition remembers the shapes that one instruction last saw. It holds a reference to each, and the engine never
// changes a shape that is shared.
type transition struct{ from, to uintptr }

const transitionSize = unsafe.Sizeof(transition{})

// startsFrom reports whether an instruction has added its property to an object of this shape, which thus lacks it.
func (in *instruction) startsFrom(o *q.TJSObject) bool {
	return in.link != 0 && (*transition)(in.plus(in.link)).from == o.Fshape
}

// transitionOf returns nil if there is no room for one.
func (vm *VM) transitionOf(in *instruction) *transition {
	if in.link == 0 {
		address := vm.transitions.take(transitionSize)
		if address == 0 {
			return nil
		}
		*at[transition](address) = transition{}
		in.link = int32(address - uintptr(unsafe.Pointer(in)))
	}
	return (*transition)(in.plus(in.link))
}

func (vm *VM) remember(held *uintptr, shape uintptr) {
	*references(shape)++
	if *held != 0 {
		freeShape(vm.tls, vm.rt, *held)
	}
	*held = shape
}

// newInstance makes the object that a constructor starts with.
func (vm *VM) newInstance(in *instruction, prototype value) value {
	known := vm.transitionOf(in)
	if known != nil && known.to != 0 && at[q.TJSShape](known.to).Fproto == address(prototype) {
		return vm.allocateObject(known.to)
	}
	instance := q.XJS_NewObjectProto(vm.tls, vm.ctx, prototype)
	if known != nil {
		vm.remember(&known.to, objectOf(instance).Fshape)
	}
	return instance
}

// addField gives an extensible plain object a property that it lacks, and takes over the value's reference.
func (vm *VM) addField(in *instruction, o *q.TJSObject, v value) {
	const mostFields = 16 // remembering a shape makes the engine copy it, where it would have added in place
	from := shapeOf(o)
	if in.startsFrom(o) {
		known := (*transition)(in.plus(in.link))
		if size := at[q.TJSShape](known.to).Fprop_size; size != from.Fprop_size {
			larger := vm.allocateSmall(valueSize * uintptr(size))
			for i := range int(from.Fprop_count) {
				*at[value](larger + valueSize*uintptr(i)) = *slotOf(o, i)
			}
			vm.freeSmall(o.Fprop)
			o.Fprop = larger
		}
		*slotOf(o, int(from.Fprop_count)) = v
		*references(known.from)--
		*references(known.to)++
		o.Fshape = known.to
	} else if known := vm.transitionOf(in); known != nil && from.Fis_hashed != 0 && from.Fprop_count < mostFields {
		vm.remember(&known.from, o.Fshape)
		*addProperty(vm.tls, vm.ctx, o, in.operand, q.MJS_PROP_C_W_E) = v
		vm.remember(&known.to, o.Fshape)
	} else {
		*addProperty(vm.tls, vm.ctx, o, in.operand, q.MJS_PROP_C_W_E) = v
	}
}
