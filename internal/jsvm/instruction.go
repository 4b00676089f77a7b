package jsvm

import (
	"unsafe"

	q "modernc.org/libquickjs"
)

// The engine's own interpreter, translated from C, is slow in Go: it dispatches once for each push and pop, and pays
// for deferred clean-up in every call. So ordinary functions run on the fast path instead, a second interpreter over
// the same values and frames.
//
// It rests on one rule. An instruction stands for a run of the engine's bytecode, and begins and ends with the frame
// just as the engine would have it. The instruction handles the common case, such as adding two numbers, and
// otherwise changes nothing and has the engine step through that run. So the engine alone defines the language and
// what an op is, and a bot cannot tell which of them ran it.

// kind is what an instruction does.
type kind uint8

const (
	// The engine does these.
	doStep   kind = iota // the run
	doFinish             // the rest of the function
	doThrow

	doCopy
	doCopyTwo
	doMove
	doClear
	doDrop
	doShuffle
	doThis
	doGetShared // a global, or a variable of an enclosing function
	doPutShared
	doCloseShared

	doAdd
	doSubtract
	doMultiply
	doDivide
	doRemainder
	doNegate
	doPostfix
	doBitwise

	doLess
	doLessOrEqual
	doEqual
	doIsTruthy
	doHasTag
	doTypeOf
	doJump
	doExpectTag

	doGetField
	doPutField
	doDefineField
	doGetElement
	doPutElement
	doGetPrivate
	doObject
	doArray
	doClosure
	doStartIterator
	doNext
	doCloseIterator

	doCall
	doConstruct
	doConstructParent // the whole of a derived class's default constructor, which the engine cannot resume
	doExpectNew
	doReturn

	kinds // how many there are
)

// flags are what varies within a kind.
type flags uint16

const (
	ownsA flags = 1 << iota // the operand is a temporary, which the instruction uses up
	ownsB
	intoVariable // the result replaces a variable's value
	checked      // that variable must have been initialised
	keeps        // the object, or for a store the value, stays on the stack; a call has a receiver
	fromShared   // the object is a shared variable: b says which for a field, and operand for an element
	loose        // == rather than ===
	inverted     // a condition is negated
	branches     // a condition has no result, but jumps if it holds
	unless       // or if it does not
)

// A slot is the place of a value in a frame, in bytes from the frame's address.
type slot int16

const slotSize = slot(valueSize)

type instruction struct {
	kind      kind
	route     kind  // the case of sprint that tries it
	guard     uint8 // the bits that, in the tag of dst's old value, mean that it cannot simply be overwritten
	jumpsIf   bool  // a branch is taken if its test, before any negation, gives this
	feeds     kind  // the next instruction's, if that can take this one's result from a register, or else doStep
	length    uint8 // of the run, in bytes
	flags     flags
	dst, a, b slot
	top       slot   // of the stack, before the run
	operand   uint32 // an atom, an index, a count or a set of tags
	link      int32  // in bytes from here: where to jump, or a transition. For a field, where it last was
	offset    uint32 // of the run in the bytecode
	stub      int32  // in bytes from here: the run's copy for the engine, once there is one
}

const instructionSize = int32(unsafe.Sizeof(instruction{}))

func (in *instruction) has(flag flags) bool { return in.flags&flag != 0 }

func (in *instruction) plus(bytes int32) unsafe.Pointer { return unsafe.Add(unsafe.Pointer(in), bytes) }
func (in *instruction) next() *instruction {
	return (*instruction)(unsafe.Add(unsafe.Pointer(in), instructionSize))
}
func (in *instruction) target() *instruction {
	return (*instruction)(unsafe.Add(unsafe.Pointer(in), in.link))
}

func (in *instruction) skip(count int32) *instruction {
	return (*instruction)(unsafe.Add(unsafe.Pointer(in), count*instructionSize))
}

// countedTags is the bit that the last byte of every negative tag has.
const countedTags = 0x80

func (in *instruction) canOverwrite(dst *value) bool { return uint8(dst.Ftag)&in.guard == 0 }

// A routine is a function's bytecode made ready for the fast path. In memory it is followed by its instructions, its
// constants and its home: a frame that is laid out once, and serves every call but a recursive one.
type routine struct {
	bytecode         uintptr
	home             uintptr
	vacant           uintptr // its home, or 0 while that is in use
	recipe           uintptr // if it is a simple constructor
	constantBytes    uintptr
	frameBytes       uintptr // with the constants
	variables, stack slot    // where each begins; arguments begin at firstArgument
	shared, end      slot    // the engine's table of the variables that closures share
	mode             int32
	length           int32    // in instructions
	lastPosition     position // of the function's table of lines
}

func routineAt(address uintptr) *routine         { return (*routine)(unsafe.Pointer(address)) }
func frameAt(address uintptr) *frame             { return (*frame)(unsafe.Pointer(address)) }
func instructionAt(address uintptr) *instruction { return (*instruction)(unsafe.Pointer(address)) }

// shares reports whether closures may hold variables of the routine's frames.
func (r *routine) shares() bool { return r.end > r.shared }

func (r *routine) entry() *instruction {
	return (*instruction)(unsafe.Add(unsafe.Pointer(r), unsafe.Sizeof(*r)))
}

// A frame is a call on the fast path. Its constants lie below it, and its arguments, variables and stack above.
// It is laid out as a suspended generator, which is the one kind of frame that the engine can take over midway.
type frame struct {
	q.TJSAsyncFunctionState
	newTarget uintptr // the address of that object, or 0 in a call without new
	argv      uintptr
	routine   uintptr
	closure   uintptr // its shared variables
	bytecode  uintptr
	caller    uintptr // the frame to go back to, or 0 if interpret is to return
	call      uintptr // the instruction there
	home      uintptr // its own address if it is its routine's home, or else 0
}

const firstArgument = slot(unsafe.Sizeof(frame{})+15) &^ 15

func (f *frame) address() uintptr         { return uintptr(unsafe.Pointer(f)) }
func (f *frame) at(s slot) *value         { return (*value)(unsafe.Add(unsafe.Pointer(f), s)) }
func (f *frame) addressOf(s slot) uintptr { return uintptr(unsafe.Pointer(f)) + uintptr(s) }

func (f *frame) newTargetValue() value {
	if f.newTarget == 0 {
		return undefined
	}
	return tagged(q.EJS_TAG_OBJECT, uint64(f.newTarget))
}

// receiver returns the this of a call.
func (f *frame) receiver(in *instruction) value {
	if in.has(keeps) {
		return *f.at(in.dst)
	}
	return value{Ftag: q.EJS_TAG_UNDEFINED}
}

// note records where the function is, for errors and for forfeits.
func (f *frame) note(in *instruction) {
	f.Fframe.Fcur_pc = f.bytecode + uintptr(in.offset) + uintptr(in.length)
}

// shared returns a variable that the function reaches through its closure.
func (f *frame) shared(index uint32) *q.TJSVarRef {
	return *(**q.TJSVarRef)(unsafe.Pointer(f.closure + 8*uintptr(index)))
}

func sharedValue(closure uintptr, index uint32) value {
	return *(*value)(unsafe.Pointer((*(**q.TJSVarRef)(unsafe.Pointer(closure + 8*uintptr(index)))).Fpvalue))
}

// An area is memory that is handed out in order and taken back all at once.
type area struct{ start, top, end uintptr }

func newArea(start, bytes uintptr) area { return area{start, start, start + bytes} }

// take returns 0 when the area is full.
func (a *area) take(bytes uintptr) uintptr {
	if bytes = (bytes + 7) &^ 7; a.top+bytes > a.end {
		return 0
	}
	a.top += bytes
	return a.top - bytes
}
