package jsvm

import (
	_ "unsafe" // for linkname

	"modernc.org/libc"
	q "modernc.org/libquickjs"
)

// libquickjs does not export these. The linker checks only their names, so layout_test.go compares their signatures
// with the engine's source.

//go:linkname newFromShape modernc.org/libquickjs._JS_NewObjectFromShape
func newFromShape(tls *libc.TLS, ctx, shape uintptr, class uint32, properties uintptr) value

//go:linkname freeBlock modernc.org/libquickjs.x__JS_FreeValueRT
func freeBlock(tls *libc.TLS, rt uintptr, v value)

// toNumeric takes over v's reference.
//
//go:linkname toNumeric modernc.org/libquickjs._JS_ToNumericFree
func toNumeric(tls *libc.TLS, ctx uintptr, v value) value

// binaryArithmetic replaces the two values below top with their result.
//
//go:linkname binaryArithmetic modernc.org/libquickjs._js_binary_arith_slow
func binaryArithmetic(tls *libc.TLS, ctx, top uintptr, opcode int32) int32

//go:linkname opcodes modernc.org/libquickjs._opcode_info
var opcodes [q.EOP_COUNT + q.EOP_TEMP_END - q.EOP_TEMP_START]q.TJSOpCode

//go:linkname engineInterpret modernc.org/libquickjs._JS_CallInternal
func engineInterpret(
	tls *libc.TLS, ctx uintptr, function, this, newTarget value, argc int32, argv uintptr, flags int32,
) value

// makeClosure takes over code's reference.
//
//go:linkname makeClosure modernc.org/libquickjs._js_closure
func makeClosure(tls *libc.TLS, ctx uintptr, code value, shared uintptr, outer *q.TJSStackFrame, isScript int32) value

// closeShared gives the closures that share a variable their own copy, as at the end of a turn of a loop.
//
//go:linkname closeShared modernc.org/libquickjs._close_lexical_var
func closeShared(tls *libc.TLS, ctx uintptr, code *q.TJSFunctionBytecode, frame *q.TJSStackFrame, variable int32)

//go:linkname closeAllShared modernc.org/libquickjs._close_var_refs
func closeAllShared(tls *libc.TLS, rt uintptr, code *q.TJSFunctionBytecode, frame *q.TJSStackFrame)

//go:linkname addProperty modernc.org/libquickjs._add_property
func addProperty(tls *libc.TLS, ctx uintptr, o *q.TJSObject, atom uint32, flags int32) *value

//go:linkname freeProperty modernc.org/libquickjs._free_property
func freeProperty(tls *libc.TLS, rt uintptr, slot *value, flags int32)

//go:linkname freeShape modernc.org/libquickjs._js_free_shape
func freeShape(tls *libc.TLS, rt, shape uintptr)

//go:linkname growArray modernc.org/libquickjs._expand_fast_array
func growArray(tls *libc.TLS, ctx uintptr, o *q.TJSObject, capacity uint32) int32

// getProperty takes over key's reference.
//
//go:linkname getProperty modernc.org/libquickjs._JS_GetPropertyValue
func getProperty(tls *libc.TLS, ctx uintptr, object, key value) value

// setProperty takes over key's and v's references.
//
//go:linkname setProperty modernc.org/libquickjs._JS_SetPropertyValue
func setProperty(tls *libc.TLS, ctx uintptr, object, key, v value, flags int32) int32

// typeName returns the atom that typeof gives.
//
//go:linkname typeName modernc.org/libquickjs._js_operator_typeof
func typeName(tls *libc.TLS, ctx uintptr, v value) int32
