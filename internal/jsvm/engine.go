package jsvm

import (
	_ "unsafe" // for linkname

	"modernc.org/libc"
	q "modernc.org/libquickjs"
)

// libquickjs does not export these. The linker checks their names but not their signatures, so read them again
// whenever its version changes.

//go:linkname newFromShape modernc.org/libquickjs._JS_NewObjectFromShape
func newFromShape(tls *libc.TLS, ctx, shape uintptr, class uint32, properties uintptr) value

//go:linkname findLine modernc.org/libquickjs._find_line_num
func findLine(tls *libc.TLS, ctx uintptr, code *q.TJSFunctionBytecode, offset uint32, column uintptr) int32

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
