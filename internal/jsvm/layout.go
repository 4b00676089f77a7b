package jsvm

import (
	"unsafe"

	q "modernc.org/libquickjs"
)

// What this package assumes of the engine's structures, beyond what their Go types say. Each line indexes a one-element
// array by a difference, so it compiles only if that is 0, on every system that the package is built for.
// SelfCheck covers what only a running engine shows, and layout_test.go what only its source does.
//
// Ownership: a value that one of our functions returns is the caller's to release, and a parameter is only lent,
// unless the function's comment says otherwise.
var (
	zero [1]struct{}

	// Pointers are 8 bytes, and a value is a payload and then a tag.
	_ = zero[unsafe.Sizeof(uintptr(0))-8]
	_ = zero[valueSize-16]
	_ = zero[unsafe.Offsetof(value{}.Ftag)-8]

	// Counted values have negative tags. An integer's tag is 0 and a double's has one bit, so two are tested at once.
	// Integers, booleans, null and undefined come first, and the payload of each is 0 just when it is falsy.
	_ = uint(-1-q.EJS_TAG_OBJECT) + uint(-1-q.EJS_TAG_STRING) + uint(-1-q.EJS_TAG_STRING_ROPE) +
		uint(-1-q.EJS_TAG_SYMBOL) + uint(-1-q.EJS_TAG_BIG_INT) + uint(-1-q.EJS_TAG_FUNCTION_BYTECODE)
	_ = zero[q.EJS_TAG_INT]
	_ = zero[q.EJS_TAG_FLOAT64&(q.EJS_TAG_FLOAT64-1)]
	_ = zero[q.EJS_TAG_BOOL-1]
	_ = zero[q.EJS_TAG_NULL-2]
	_ = zero[q.EJS_TAG_UNDEFINED-3]
	// tagSet: no two tags are the same in their last 5 bits.
	_ = uint(31 - (q.EJS_TAG_FLOAT64 - q.EJS_TAG_FIRST))

	// free: plain objects and arrays are the first two classes. isTypedArray: those classes are twelve in a row.
	_ = zero[q.EJS_CLASS_OBJECT-1]
	_ = zero[q.EJS_CLASS_ARRAY-2]
	_ = zero[q.EJS_CLASS_FLOAT64_ARRAY-q.EJS_CLASS_UINT8C_ARRAY-11]

	// shortForms: each range of opcodes has no other inside it, and every opcode is one byte.
	_ = zero[q.EOP_push_7-q.EOP_push_minus1-8]
	_ = zero[q.EOP_push_i16-q.EOP_push_i8-1]
	_ = zero[q.EOP_get_loc3-q.EOP_get_loc0-3]
	_ = zero[q.EOP_put_loc3-q.EOP_put_loc0-3]
	_ = zero[q.EOP_set_loc3-q.EOP_set_loc0-3]
	_ = zero[q.EOP_get_arg3-q.EOP_get_arg0-3]
	_ = zero[q.EOP_put_arg3-q.EOP_put_arg0-3]
	_ = zero[q.EOP_set_arg3-q.EOP_set_arg0-3]
	_ = zero[q.EOP_get_var_ref3-q.EOP_get_var_ref0-3]
	_ = zero[q.EOP_put_var_ref3-q.EOP_put_var_ref0-3]
	_ = zero[q.EOP_set_var_ref3-q.EOP_set_var_ref0-3]
	_ = zero[q.EOP_goto16-q.EOP_goto8-1]
	_ = zero[q.EOP_call3-q.EOP_call0-3]
	_ = uint8(q.EOP_COUNT - 1)

	// onPoll tells the interpreter from the matcher by a counter that is fuller than we ever leave it.
	_ = uint(q.MJS_INTERRUPT_COUNTER_INIT - opsPerPoll - 2)

	// allocateSmall: a page starts with its link among those that have room, and its blocks follow 40 bytes of header.
	// A block's header starts with its index in the page or, while it is free, that of the next free block.
	_ = zero[q.MJS_MALLOC_ARENA_SIZE-pageSize]
	_ = zero[unsafe.Offsetof(q.TJSMallocArena{}.Ffree_link)]
	_ = zero[pageHeaderSize-40]
	_ = zero[unsafe.Sizeof(q.Tlist_head{})-16]
	_ = zero[unsafe.Offsetof(q.TJSMallocBlockHeader{}.Fu)]
	_ = zero[objectSize-64]

	// references: the count is the last 4 bytes of the header before a block.
	_ = zero[blockHeaderSize-unsafe.Offsetof(q.TJSMallocBlockHeader{}.Fref_count)-4]
	_ = zero[blockHeaderSize-8]

	// allocateObject links an object into the collector's list through its first bytes.
	_ = zero[unsafe.Offsetof(q.TJSObject{}.Fheader)]
	_ = zero[unsafe.Sizeof(q.TJSGCObjectHeader{})-unsafe.Sizeof(q.Tlist_head{})]

	// slotOf: a property is the size of a value. fieldsOf: a shape is followed by 4-byte buckets, then 8-byte fields.
	_ = zero[unsafe.Sizeof(q.TJSProperty{})-valueSize]
	_ = zero[shapeSize-56]
	_ = zero[unsafe.Sizeof(field{})-8]
	_ = zero[unsafe.Sizeof(field{})-unsafe.Sizeof(q.TJSShapeProperty{})]
	_ = zero[unsafe.Offsetof(field{}.atom)-unsafe.Offsetof(q.TJSShapeProperty{}.Fatom)]

	// elements, native and closure are members of an object's union, and elements is written whole.
	_ = zero[unsafe.Sizeof(elements{})-unsafe.Sizeof(q.TJSObject{}.Fu)]
	_ = zero[unsafe.Sizeof(native{})-unsafe.Sizeof(q.TJSObject{}.Fu)]

	// A string starts with its length, and its characters follow 12 bytes of header. A rope starts with its length too.
	_ = zero[unsafe.Sizeof(q.TJSString{})-12]
	_ = zero[unsafe.Offsetof(q.TJSStringRope{}.Flen1)]

	// translationOf: 5 bytes of padding come before a function's bytecode pointer.
	_ = zero[unsafe.Offsetof(q.TJSFunctionBytecode{}.F__ccgo18)-18]
	_ = zero[unsafe.Offsetof(q.TJSFunctionBytecode{}.Fbyte_code_buf)-24]

	// resume: the engine takes a frame's address for that of a generator's state.
	_ = zero[unsafe.Offsetof(frame{}.TJSAsyncFunctionState)]

	// A routine's constants and instructions are aligned, and every slot of a frame fits an int16 and maxFrameBytes.
	_ = zero[unsafe.Sizeof(routine{})%8]
	_ = zero[instructionSize%8]
	_ = firstArgument + (maxSlots+1)*slotSize
	_ = uint(maxFrameBytes - int(firstArgument) - (maxSlots+1+maxConstants)*int(valueSize))
)
