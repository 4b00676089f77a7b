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
	// pagesWithRoom is where the runtime has a list of them for each class. A list takes 16 bytes.
	pagesWithRoom = unsafe.Offsetof(q.TJSRuntime{}.Fmalloc_ctx) + unsafe.Offsetof(q.TJSMallocContext{}.Ffree_arena_list)
)

// takeBlock returns a block of that size, header included, or 0 if that would fill a page or need a new one.
func (vm *VM) takeBlock(size uintptr) uintptr {
	pages := (*q.Tlist_head)(unsafe.Add(unsafe.Pointer(vm.runtime), pagesWithRoom+2*(size-16)))
	page := (*q.TJSMallocArena)(unsafe.Pointer(pages.Fnext))
	if unsafe.Pointer(page) == unsafe.Pointer(pages) || page.Fn_used_blocks+1 >= page.Fn_blocks {
		return 0
	}
	header := pages.Fnext + pageHeaderSize + uintptr(page.Ffirst_free_block)*size
	index := (*uint16)(unsafe.Pointer(header))
	page.Ffirst_free_block, *index = *index, page.Ffirst_free_block
	page.Fn_used_blocks++
	return header + blockHeaderSize
}

// allocateSmall takes a size that is a multiple of 8.
func (vm *VM) allocateSmall(bytes uintptr) uintptr {
	if size := bytes + blockHeaderSize; size-16 <= evenClasses-16 {
		if pointer := vm.takeBlock(size); pointer != 0 {
			return pointer
		}
	}
	return q.Xjs_malloc_rt(vm.tls, vm.rt, uint64(bytes))
}

// returnsBlock frees a block of that size, header included, unless its page is full or would be empty.
func returnsBlock(pointer, size uintptr) bool {
	index := (*uint16)(unsafe.Pointer(pointer - blockHeaderSize))
	page := (*q.TJSMallocArena)(unsafe.Pointer(pointer - (blockHeaderSize + pageHeaderSize) - uintptr(*index)*size))
	if page.Fn_used_blocks <= 1 || page.Fn_used_blocks >= page.Fn_blocks {
		return false
	}
	page.Ffirst_free_block, *index = *index, page.Ffirst_free_block
	page.Fn_used_blocks--
	return true
}

// smallSize returns the size of a block with its header, or 0 unless it is of one of the even classes.
func smallSize(pointer uintptr) uintptr {
	header := (*q.TJSMallocBlockHeader)(unsafe.Pointer(pointer - blockHeaderSize))
	if size := 8 * (uintptr(header.Fblock_size_idx) + 2); size <= evenClasses && header.Fu.Fblock_idx != q.MFREE_NIL {
		return size
	}
	return 0
}

func (vm *VM) freeSmall(pointer uintptr) {
	if size := smallSize(pointer); size == 0 || !returnsBlock(pointer, size) {
		q.Xjs_free_rt(vm.tls, vm.rt, pointer)
	}
}

func listAt(address uintptr) *q.Tlist_head { return (*q.Tlist_head)(unsafe.Pointer(address)) }

// allocateObject makes a plain object. The caller fills in the properties that the shape has.
func (vm *VM) allocateObject(shape uintptr) value {
	*references(shape)++
	if *vm.heapBytes() > vm.runtime.Fmalloc_gc_threshold { // the engine will collect first
		return newFromShape(vm.tls, vm.ctx, shape, q.EJS_CLASS_OBJECT, 0)
	}
	var properties uintptr
	bytes := valueSize * uintptr((*q.TJSShape)(unsafe.Pointer(shape)).Fprop_size)
	if bytes == 2*valueSize { // as for most objects
		properties = vm.takeBlock(2*valueSize + blockHeaderSize)
	}
	if properties == 0 {
		properties = vm.allocateSmall(bytes)
	}
	pointer := vm.takeBlock(objectSize + blockHeaderSize)
	if pointer == 0 {
		pointer = vm.allocateSmall(objectSize)
	}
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

// dropsQuietly gives up a reference unless it is the last, in which case it does nothing and reports false.
func dropsQuietly(v *value) bool {
	if v.Ftag < 0 {
		count := (*int32)(unsafe.Pointer(uintptr(v.Fu.Fuint641) - 4))
		if *count <= 1 {
			return false
		}
		*count--
	}
	return true
}

// dropQuietly gives up the references in a range of slots until it meets a last one, and returns how far it got.
func dropQuietly(held, end uintptr) uintptr {
	for ; held < end; held += valueSize {
		if *(*int64)(unsafe.Pointer(held + 8)) < 0 {
			count := (*int32)(unsafe.Pointer(*(*uintptr)(unsafe.Pointer(held)) - 4))
			if *count <= 1 {
				break
			}
			*count--
		}
	}
	return held
}

func (vm *VM) releaseAll(held, end uintptr) {
	for ; held < end; held += valueSize {
		if v := *valueAt(held); lastReference(v) {
			vm.free(v)
		}
	}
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
	if !isObject(v) || o.Fclass_id > q.EJS_CLASS_ARRAY || o.Fweakref_count != 0 || *references(o.Fshape) == 1 ||
		vm.freeing == deepest {
		freeBlock(vm.tls, vm.rt, v)
		return
	}
	vm.freeing++
	fields := o.Fshape + shapeSize + 4*uintptr(shapeOf(o).Fprop_hash_mask+1)
	for i := range int(shapeOf(o).Fprop_count) {
		if flags := (*field)(unsafe.Pointer(fields + 8*uintptr(i))).flags(); flags&q.MJS_PROP_TMASK == 0 {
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
	if size := smallSize(o.Fprop); size == 0 || !returnsBlock(o.Fprop, size) {
		q.Xjs_free_rt(vm.tls, vm.rt, o.Fprop)
	}
	if !returnsBlock(address(v), objectSize+blockHeaderSize) {
		q.Xjs_free_rt(vm.tls, vm.rt, address(v))
	}
}

// A transition remembers the shapes that one instruction last saw. It holds a reference to each, and the engine never
// changes a shape that is shared.
type transition struct {
	from, to uintptr
	roomy    uintptr // from again if an object of that shape has room for the new property, or else 0
}

const transitionSize = unsafe.Sizeof(transition{})

// startsFrom reports whether an instruction has added its property to an object of this shape, which thus lacks it.
func (in *instruction) startsFrom(shape uintptr) bool {
	return in.link != 0 && in.transition().from == shape
}

func (in *instruction) transition() *transition { return (*transition)(in.plus(in.link)) }

// fits reports whether an instruction can add its property to an object as it did before, in room that is there.
func (in *instruction) fits(o *q.TJSObject) bool {
	known := (*transition)(unsafe.Add(unsafe.Pointer(in), in.link))
	return in.link != 0 && known.roomy == o.Fshape && isOpen(o)
}

// reshape takes shapes that a transition holds, so neither is freed.
func reshape(o *q.TJSObject, to uintptr) {
	*references(o.Fshape)--
	*references(to)++
	o.Fshape = to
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
	return in.transition()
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
	if in.startsFrom(o.Fshape) {
		known := in.transition()
		if size := at[q.TJSShape](known.to).Fprop_size; size != from.Fprop_size {
			larger := vm.allocateSmall(valueSize * uintptr(size))
			for i := range int(from.Fprop_count) {
				*at[value](larger + valueSize*uintptr(i)) = *slotOf(o, i)
			}
			vm.freeSmall(o.Fprop)
			o.Fprop = larger
		}
		*slotOf(o, int(from.Fprop_count)) = v
		reshape(o, known.to)
	} else if known := vm.transitionOf(in); known != nil && from.Fis_hashed != 0 && from.Fprop_count < mostFields {
		vm.remember(&known.from, o.Fshape)
		*addProperty(vm.tls, vm.ctx, o, in.operand, q.MJS_PROP_C_W_E) = v
		vm.remember(&known.to, o.Fshape)
		if known.roomy = 0; shapeOf(o).Fprop_size == at[q.TJSShape](known.from).Fprop_size {
			known.roomy = known.from
		}
	} else {
		*addProperty(vm.tls, vm.ctx, o, in.operand, q.MJS_PROP_C_W_E) = v
	}
}
