package jsvm

import (
	"unsafe"

	q "modernc.org/libquickjs"
)

// What this package assumes of the engine's structures, beyond what their Go types say. Each line indexes a one-element
// array by a difference, so it compiles only if that is 0, on every system that the package is built for.
// layout_test.go checks the bit fields, and the unions' members, which only a running engine shows.
//
// Ownership: a value that one of our functions returns is the caller's to release, and a parameter is only lent,
// unless the function's comment says otherwise.
var (
	zero [1]struct{}

	// Pointers are 8 bytes, and a value is a payload and then a tag.
	_ = zero[unsafe.Sizeof(uintptr(0))-8]
	_ = zero[valueSize-16]
	_ = zero[unsafe.Offsetof(value{}.Ftag)-8]

	// references: the count is the last 4 bytes of the header before a block.
	_ = zero[blockHeaderSize-unsafe.Offsetof(q.TJSMallocBlockHeader{}.Fref_count)-4]
	_ = zero[blockHeaderSize-8]

	// allocateObject links an object into the collector's list through its first bytes.
	_ = zero[unsafe.Offsetof(q.TJSObject{}.Fheader)]
	_ = zero[unsafe.Sizeof(q.TJSGCObjectHeader{})-unsafe.Sizeof(q.Tlist_head{})]

	// slotOf: a property is the size of a value. fieldsOf: a shape is followed by 4-byte buckets, then 8-byte fields.
	_ = zero[unsafe.Sizeof(q.TJSProperty{})-valueSize]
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
	_ = zero[unsafe.Offsetof(q.TJSFunctionBytecode{}.Fbyte_code_buf)-unsafe.Offsetof(q.TJSFunctionBytecode{}.F__ccgo18)-1-5]

	// resume: the engine takes a frame's address for that of a generator's state.
	_ = zero[unsafe.Offsetof(frame{}.TJSAsyncFunctionState)]

	// A routine's constants and instructions are aligned, and every slot of a frame fits an int16 and maxFrameBytes.
	_ = zero[unsafe.Sizeof(routine{})%8]
	_ = zero[instructionSize%4]
	_ = firstArgument + (maxSlots+1)*slotSize
	_ = uint(maxFrameBytes - int(firstArgument) - (maxSlots+1+maxConstants)*int(valueSize))
)
