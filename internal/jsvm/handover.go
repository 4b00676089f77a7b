package jsvm

import (
	"encoding/binary"
	"unsafe"

	q "modernc.org/libquickjs"
)

// resume has the engine run a frame from pc, as if it were a generator's. If the function ends, by returning or by
// throwing, the frame is gone and resume gives its result.
func (vm *VM) resume(f *frame, pc uintptr, top slot, throwing int32) (result value, ended bool) {
	engine := &f.Fframe
	engine.Fcur_pc, engine.Fcur_sp, f.Fthrow_flag = pc, f.addressOf(top), throwing
	vm.runtime.Fcurrent_stack_frame = engine.Fprev_frame
	vm.context.Finterrupt_counter++ // the engine counts this as a call
	generator := tagged(q.EJS_TAG_INT, uint64(f.address()))
	result = engineInterpret(vm.tls, vm.ctx, generator, f.Fthis_val, f.newTargetValue(), f.Fargc, f.argv,
		q.MJS_CALL_FLAG_GENERATOR)
	if engine.Fcur_sp == 0 {
		vm.vacate(f)
		return result, true
	}
	vm.runtime.Fcurrent_stack_frame = uintptr(unsafe.Pointer(engine))
	return result, false
}

// finish has the engine run the rest of a function, from the start of an instruction's run.
func (vm *VM) finish(f *frame, in *instruction) value {
	result, _ := vm.resume(f, f.bytecode+uintptr(in.offset), in.top, 0)
	return result
}

// unwind has the engine deal with the exception that a call threw, and run any catch block and all after it.
func (vm *VM) unwind(f *frame, in *instruction) value {
	result, _ := vm.resume(f, f.Fframe.Fcur_pc, in.top, 1)
	return result
}

// step has the engine run an instruction's bytecode. It returns the next instruction or, if that threw, nil and the
// function's result.
func (vm *VM) step(f *frame, in *instruction) (*instruction, value) {
	if in.stub == 0 && !vm.makeStub(f, in) {
		return nil, vm.finish(f, in)
	}
	if result, ended := vm.resume(f, uintptr(in.plus(in.stub)), in.top, 0); ended {
		return nil, result
	}
	f.note(in)
	if !in.has(branches) {
		return in.next(), undefined
	}
	condition := *at[value](f.Fframe.Fcur_sp - valueSize)
	holds := q.XJS_ToBool(vm.tls, vm.ctx, condition) != 0
	vm.release(condition)
	vm.countCall()
	if holds != in.has(unless) {
		return in.target(), undefined
	}
	return in.next(), undefined
}

// makeStub copies an instruction's run, short of any jump, and ends the copy with a yield. So that errors still have
// their place, it adds the copy to the function's table of lines, where the engine finds it far beyond the real code.
func (vm *VM) makeStub(f *frame, in *instruction) bool {
	r, code := at[routine](f.routine), closureOf(f.Fframe.Fcur_func).code
	if r.lastPosition.line == 0 {
		r.lastPosition = positionAt(code, ^uint32(0))
	}
	original, address, last := sliceAt[byte](r.bytecode, int(code.Fbyte_code_len)), vm.routines.top, r.lastPosition
	var stub, lines []byte
	for offset := int(in.offset); len(stub) < int(in.length); {
		b := decode(original, offset)
		if b.opcode == q.EOP_catch { // its target is relative, so it cannot be moved
			return false
		}
		if b.jumps() {
			break
		}
		here := positionAt(code, uint32(offset))
		here.offset = uint32(address-r.bytecode) + uint32(len(stub))
		lines, last = appendPosition(lines, last, here), here
		stub, offset = append(stub, original[offset:offset+b.size]...), offset+b.size
	}
	if stub = append(stub, q.EOP_initial_yield); vm.routines.take(uintptr(len(stub))) == 0 {
		return false
	}
	copy(sliceAt[byte](address, len(stub)), stub)
	in.stub, r.lastPosition = int32(address-uintptr(unsafe.Pointer(in))), last

	if table := &code.Fdebug; table.Fpc2line_buf != 0 {
		vm.metered = false // this is our doing, not the bot's
		had := int(table.Fpc2line_len)
		table.Fpc2line_buf = q.Xjs_realloc_rt(vm.tls, vm.rt, table.Fpc2line_buf, uint64(had+len(lines)))
		table.Fpc2line_len += int32(copy(sliceAt[byte](table.Fpc2line_buf+uintptr(had), len(lines)), lines))
		vm.metered = true
	}
	return true
}

// A position is an entry of a function's table of lines: the place in the source of the bytecode from an offset on.
type position struct {
	offset       uint32
	line, column int32
}

// positionAt returns the entry that covers an offset. The table is the function's own place, then differences.
func positionAt(code *q.TJSFunctionBytecode, offset uint32) position {
	table := sliceAt[byte](code.Fdebug.Fpc2line_buf, int(code.Fdebug.Fpc2line_len))
	unsigned := func() uint32 {
		n, size := binary.Uvarint(table)
		table = table[size:]
		return uint32(n)
	}
	signed := func() int32 {
		n := unsigned()
		return int32(n>>1) ^ -int32(n&1)
	}
	found := position{line: int32(unsigned()) + 1, column: int32(unsigned()) + 1}
	for len(table) > 0 {
		next, packed := found, int32(table[0])-q.MPC2LINE_OP_FIRST
		if table = table[1:]; packed < 0 {
			next.offset += unsigned()
			next.line += signed()
		} else {
			next.offset += uint32(packed / q.MPC2LINE_RANGE)
			next.line += packed%q.MPC2LINE_RANGE + q.MPC2LINE_BASE
		}
		if next.column += signed(); offset < next.offset {
			break
		}
		found = next
	}
	return found
}

func appendPosition(table []byte, previous, next position) []byte {
	table = binary.AppendUvarint(append(table, 0), uint64(next.offset-previous.offset))
	table = binary.AppendVarint(table, int64(next.line-previous.line))
	return binary.AppendVarint(table, int64(next.column-previous.column))
}
