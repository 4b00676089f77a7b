package jsvm

import (
	"encoding/binary"

	q "modernc.org/libquickjs"
)

// A bytecode is one of the engine's instructions, with its short forms spelt out.
type bytecode struct {
	opcode       int
	operand      int // for a jump, the offset that it goes to
	offset, size int
	pops, pushes int
	depth        int // of the stack before it, or unreached
	isTarget     bool
}

const unreached = -1

// shortForms are opcodes that stand for another with a small operand, which counts up from first if it is implied.
var shortForms = []struct{ from, to, long, first int }{
	{q.EOP_push_minus1, q.EOP_push_7, q.EOP_push_i32, -1},
	{q.EOP_push_i8, q.EOP_push_i16, q.EOP_push_i32, 0},
	{q.EOP_push_const8, q.EOP_push_const8, q.EOP_push_const, 0},
	{q.EOP_fclosure8, q.EOP_fclosure8, q.EOP_fclosure, 0},
	{q.EOP_push_empty_string, q.EOP_push_empty_string, q.EOP_push_atom_value, q.EJS_ATOM_empty_string},
	{q.EOP_get_loc8, q.EOP_get_loc8, q.EOP_get_loc, 0},
	{q.EOP_put_loc8, q.EOP_put_loc8, q.EOP_put_loc, 0},
	{q.EOP_set_loc8, q.EOP_set_loc8, q.EOP_set_loc, 0},
	{q.EOP_get_loc0, q.EOP_get_loc3, q.EOP_get_loc, 0},
	{q.EOP_put_loc0, q.EOP_put_loc3, q.EOP_put_loc, 0},
	{q.EOP_set_loc0, q.EOP_set_loc3, q.EOP_set_loc, 0},
	{q.EOP_get_arg0, q.EOP_get_arg3, q.EOP_get_arg, 0},
	{q.EOP_put_arg0, q.EOP_put_arg3, q.EOP_put_arg, 0},
	{q.EOP_set_arg0, q.EOP_set_arg3, q.EOP_set_arg, 0},
	{q.EOP_get_var_ref0, q.EOP_get_var_ref3, q.EOP_get_var_ref, 0},
	{q.EOP_put_var_ref0, q.EOP_put_var_ref3, q.EOP_put_var_ref, 0},
	{q.EOP_set_var_ref0, q.EOP_set_var_ref3, q.EOP_set_var_ref, 0},
	{q.EOP_get_length, q.EOP_get_length, q.EOP_get_field, q.EJS_ATOM_length},
	{q.EOP_if_false8, q.EOP_if_false8, q.EOP_if_false, 0},
	{q.EOP_if_true8, q.EOP_if_true8, q.EOP_if_true, 0},
	{q.EOP_goto8, q.EOP_goto16, q.EOP_goto, 0},
	{q.EOP_call0, q.EOP_call3, q.EOP_call, 0},
}

// decode reads the bytecode at an offset. Of several operands it reads only the first.
func decode(code []byte, offset int) bytecode {
	b := bytecode{opcode: int(code[offset]), offset: offset, depth: unreached}
	isShort, row := b.opcode >= q.EOP_TEMP_START, b.opcode
	if isShort {
		row += q.EOP_TEMP_END - q.EOP_TEMP_START // the table also has the compiler's temporary opcodes
	}
	info := opcodes[row]
	b.size, b.pops, b.pushes = int(info.Fsize), int(info.Fn_pop), int(info.Fn_push)
	switch bytes := code[offset+1 : offset+b.size]; {
	case info.Ffmt == q.EOP_FMT_i8 || info.Ffmt == q.EOP_FMT_label8:
		b.operand = int(int8(bytes[0]))
	case info.Ffmt == q.EOP_FMT_i16 || info.Ffmt == q.EOP_FMT_label16:
		b.operand = int(int16(binary.LittleEndian.Uint16(bytes)))
	case len(bytes) == 1:
		b.operand = int(bytes[0])
	case len(bytes) == 2 || info.Ffmt == q.EOP_FMT_npop_u16:
		b.operand = int(binary.LittleEndian.Uint16(bytes))
	case len(bytes) >= 4:
		b.operand = int(int32(binary.LittleEndian.Uint32(bytes)))
	}
	for i := 0; isShort && i < len(shortForms); i++ {
		if form := shortForms[i]; b.opcode >= form.from && b.opcode <= form.to {
			if b.size == 1 {
				b.operand = form.first + b.opcode - form.from
			}
			b.opcode = form.long
			break
		}
	}
	switch info.Ffmt {
	case q.EOP_FMT_npop, q.EOP_FMT_npop_u16, q.EOP_FMT_npopx:
		b.pops += b.operand
	case q.EOP_FMT_label, q.EOP_FMT_label8, q.EOP_FMT_label16:
		b.operand += offset + 1
	}
	return b
}

func (b *bytecode) jumps() bool {
	return b.opcode == q.EOP_goto || b.opcode == q.EOP_if_true || b.opcode == q.EOP_if_false
}

// leaves reports whether the engine must finish the function from here, because where it goes next, or how deep the
// stack is then, is not written in the bytecode. A catch block is reached only through the engine in any case.
func (b *bytecode) leaves() bool {
	switch b.opcode {
	case q.EOP_gosub, q.EOP_ret, q.EOP_nip_catch, q.EOP_throw, q.EOP_throw_error,
		q.EOP_with_get_var, q.EOP_with_put_var, q.EOP_with_delete_var, q.EOP_with_make_ref, q.EOP_with_get_ref:
		return true
	}
	return false
}

func (b *bytecode) continues() bool {
	switch b.opcode {
	case q.EOP_goto, q.EOP_return, q.EOP_return_undef, q.EOP_return_async, q.EOP_tail_call, q.EOP_tail_call_method:
		return false
	}
	return !b.leaves()
}

// survey decodes a function into list, with the depth of the stack wherever the fast path can get to.
// It also returns the index in list of each bytecode, by offset.
// With handlers it also goes into catch and finally blocks, and on past them, as only the engine does.
func survey(code []byte, list []bytecode, handlers bool) ([]bytecode, []int32) {
	indexAt := make([]int32, len(code))
	for offset := 0; offset < len(code); offset += list[len(list)-1].size {
		indexAt[offset] = int32(len(list))
		list = append(list, decode(code, offset))
	}
	type arrival struct{ index, depth int }
	for pending := []arrival{{0, 0}}; len(pending) > 0; {
		start := pending[len(pending)-1]
		pending = pending[:len(pending)-1]
		for i, depth := start.index, start.depth; i < len(list) && list[i].depth == unreached; i++ {
			b := &list[i]
			b.depth, depth = depth, depth-b.pops+b.pushes
			if b.jumps() {
				list[indexAt[b.operand]].isTarget = true
				pending = append(pending, arrival{int(indexAt[b.operand]), depth})
			}
			if handlers && b.opcode == q.EOP_catch {
				pending = append(pending, arrival{int(indexAt[b.operand]), depth})
			}
			if handlers && b.opcode == q.EOP_gosub {
				pending = append(pending, arrival{int(indexAt[b.operand]), depth + 1})
			} else if !b.continues() {
				break
			}
		}
	}
	return list, indexAt
}
