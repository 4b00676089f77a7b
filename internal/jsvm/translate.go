package jsvm

import (
	"math"
	"slices"
	"unsafe"

	q "modernc.org/libquickjs"
)

const (
	// maxSlots keeps every slot within an int16. The engine runs functions that need more.
	maxSlots = 1900
	// maxConstants is how many a call copies into its frame. The engine pushes any others.
	maxConstants = 200
	// maxRun keeps a run's length within a byte.
	maxRun = 200
)

// translationOf is where a function's bytecode remembers its routine: as an offset into the area for routines, in
// bytes that the engine's structure has only as padding, and zeroes.
func translationOf(code *q.TJSFunctionBytecode) *uint32 {
	return (*uint32)(unsafe.Add(unsafe.Pointer(code), unsafe.Offsetof(code.Fbyte_code_buf)-4))
}

const (
	untranslated   = 0
	untranslatable = 1
)

// A translator turns one function's bytecode into instructions.
type translator struct {
	vm           *VM
	code         *q.TJSFunctionBytecode
	routine      routine
	list         []bytecode
	constants    []value
	instructions []instruction
}

// translate returns what to remember in translationOf.
func (vm *VM) translate(code *q.TJSFunctionBytecode) uint32 {
	slots := int(code.Farg_count) + int(code.Fvar_count) + int(code.Fstack_size) + int(code.Fvar_ref_count)
	if vm.config.EngineOnly || slots > maxSlots {
		return untranslatable
	}
	t := &vm.translator
	*t = translator{vm: vm, code: code, list: t.list[:0], constants: t.constants[:0], instructions: t.instructions[:0]}
	r := &t.routine
	r.bytecode, r.mode = code.Fbyte_code_buf, int32(code.Fjs_mode)
	r.variables = firstArgument + slot(code.Farg_count)*slotSize
	r.stack = r.variables + slot(code.Fvar_count)*slotSize
	r.shared = r.stack + slot(code.Fstack_size)*slotSize
	r.end = r.shared + slot(code.Fvar_ref_count+1)/2*slotSize

	var indexAt []int32
	t.list, indexAt = survey(sliceAt[byte](code.Fbyte_code_buf, int(code.Fbyte_code_len)), t.list, false)
	emittedAt := make([]int32, len(t.list))
	for i := 0; i < len(t.list); {
		if t.list[i].depth == unreached {
			i++
			continue
		}
		emittedAt[i] = int32(len(t.instructions))
		i = t.emit(i)
	}
	for i := range t.instructions {
		if in := &t.instructions[i]; in.has(branches) {
			in.link = (emittedAt[indexAt[in.link]] - int32(i)) * instructionSize
		}
		prepare(t.instructions[i:])
	}
	return t.install()
}

func (t *translator) install() uint32 {
	routines, r := &t.vm.routines, &t.routine
	r.length, r.constantBytes = int32(len(t.instructions)), valueSize*uintptr(len(t.constants))
	r.frameBytes = r.constantBytes + uintptr(r.end)
	codeBytes := unsafe.Sizeof(*r) + uintptr(instructionSize*r.length)
	start := routines.take(codeBytes + r.frameBytes)
	if start == 0 {
		return untranslatable
	}
	r.home = start + codeBytes + r.constantBytes
	if found := t.findRecipe(); found != nil {
		if r.recipe = routines.take(unsafe.Sizeof(*found)); r.recipe != 0 {
			*at[recipe](r.recipe) = *found
		}
	}
	installed := at[routine](start)
	*installed, installed.vacant = *r, r.home
	slices.Reverse(t.constants) // they count down from the frame
	copy(sliceAt[value](start+codeBytes, len(t.constants)), t.constants)
	copy(unsafe.Slice(installed.entry(), r.length), t.instructions)
	installed.layOut(r.home).home = r.home
	return uint32(start - routines.start)
}

func (t *translator) stackSlot(depth int) slot { return t.routine.stack + slot(depth)*slotSize }

// constant holds no reference: a string lives as long as the bytecode that names it.
func (t *translator) constant(v value) (slot, bool) {
	i := slices.IndexFunc(t.constants, func(c value) bool { return identical(c, v) })
	if i < 0 {
		if i = len(t.constants); i == maxConstants {
			return 0, false
		}
		t.constants = append(t.constants, v)
	}
	return -slot(i+1) * slotSize, true
}

func (t *translator) variable(b *bytecode) slot {
	if b.opcode == q.EOP_get_arg || b.opcode == q.EOP_put_arg || b.opcode == q.EOP_set_arg {
		return firstArgument + slot(b.operand)*slotSize
	}
	return t.routine.variables + slot(b.operand)*slotSize
}

// source returns the slot that a bytecode pushes a copy of, if that is all it does.
func (t *translator) source(b *bytecode) (slot, bool) {
	switch b.opcode {
	case q.EOP_get_loc, q.EOP_get_loc_check, q.EOP_get_loc_checkthis, q.EOP_get_arg:
		return t.variable(b), true
	case q.EOP_dup:
		return t.stackSlot(b.depth - 1), true
	case q.EOP_push_i32:
		return t.constant(integer(int32(b.operand)))
	case q.EOP_push_const:
		return t.constant(*at[value](t.code.Fcpool + valueSize*uintptr(b.operand)))
	case q.EOP_undefined:
		return t.constant(undefined)
	case q.EOP_null:
		return t.constant(null)
	case q.EOP_push_false, q.EOP_push_true:
		return t.constant(boolean(b.opcode == q.EOP_push_true))
	case q.EOP_catch:
		return t.constant(tagged(q.EJS_TAG_CATCH_OFFSET, uint64(b.operand)))
	case q.EOP_push_atom_value:
		if name, ok := t.vm.atomString(uint32(b.operand)); ok {
			return t.constant(name)
		}
	}
	return 0, false
}

// inRun returns the bytecode at an index if it can only be reached from the one before it.
func (t *translator) inRun(i int) *bytecode {
	if i >= len(t.list) || t.list[i].isTarget || t.list[i].depth == unreached {
		return &bytecode{opcode: q.EOP_invalid}
	}
	return &t.list[i]
}

// emit translates the longest run that starts at an index, and returns the index after it. A run is up to two
// pushes, one operation that reads those values where they already are, and a store or a branch on its result.
func (t *translator) emit(first int) int {
	in, last := t.sharedAccess(first)
	if last == first {
		in, last = t.pushesAndOperation(first)
	}
	end := t.absorb(&in, last)

	start := &t.list[first]
	in.top, in.offset = t.stackSlot(start.depth), uint32(start.offset)
	in.length = uint8(t.list[end-1].offset + t.list[end-1].size - start.offset)
	if n := len(t.instructions); n > 0 && !start.isTarget && t.instructions[n-1].merge(&in) {
		return end
	}
	t.instructions = append(t.instructions, in)
	if opcode := t.list[last].opcode; opcode == q.EOP_tail_call || opcode == q.EOP_tail_call_method {
		t.instructions = append(t.instructions, instruction{kind: doReturn, flags: ownsA, a: in.dst, dst: in.dst})
	}
	return end
}

// pushesAndOperation also returns the index of the last bytecode that it took.
func (t *translator) pushesAndOperation(first int) (instruction, int) {
	var sources [2]slot
	pushes, b := 0, &t.list[first]
	for ; pushes < len(sources) && (pushes == 0 || b.opcode != q.EOP_dup); b = t.inRun(first + pushes) {
		var ok bool
		if sources[pushes], ok = t.source(b); !ok {
			break
		}
		pushes++
	}
	if in, takes := t.operation(b, sources[:pushes]); pushes <= takes {
		return in, first + pushes
	}
	return instruction{kind: doCopy, a: sources[0], dst: t.stackSlot(t.list[first].depth)}, first
}

// sharedAccess reads a field or an element of a shared variable, as in Math.sqrt or TABLE[i], without pushing the
// variable. It returns the index of the last bytecode that it took, which is first if there is no such access.
func (t *translator) sharedAccess(first int) (instruction, int) {
	variable := &t.list[first]
	if forms[variable.opcode].kind != doGetShared || variable.operand > math.MaxInt16 {
		return instruction{}, first
	}
	last, key := first+1, []slot{}
	source, ok := t.source(t.inRun(last))
	if ok && t.inRun(last).opcode != q.EOP_dup && t.inRun(last+1).opcode == q.EOP_get_array_el {
		last, key = last+1, []slot{source}
	}
	switch in, _ := t.operation(t.inRun(last), key); {
	case in.kind == doGetField:
		in.b, in.flags = slot(variable.operand), in.flags&^ownsA|fromShared
		return in, last
	case len(key) > 0:
		in.operand, in.flags = uint32(variable.operand), in.flags&^ownsA|fromShared
		return in, last
	}
	return instruction{}, first
}

// merge has an instruction do the work of the next one too, if it can.
func (in *instruction) merge(next *instruction) bool {
	switch {
	case in.kind != next.kind || in.length >= maxRun:
		return false
	case in.kind == doStep:
	case in.kind == doClear && next.a == in.b+slotSize:
		in.b = next.a
	case in.kind == doClear && next.a == in.a-slotSize:
		in.a = next.a
	case in.kind == doCopy && in.flags|next.flags == 0 && next.a != in.dst:
		in.kind, in.b = doCopyTwo, next.a
	default:
		return false
	}
	in.length += next.length
	return true
}

// absorb takes in what follows the operation at an index, where it can, and returns the index after the run.
func (t *translator) absorb(in *instruction, last int) int {
	following := t.inRun(last + 1)
	switch {
	case in.has(intoVariable | branches):
	case in.kind >= doLess && in.kind <= doHasTag:
		if following.opcode == q.EOP_if_true || following.opcode == q.EOP_if_false {
			in.branchOn(following)
			return last + 2
		}
	case in.kind == doCopy || in.kind >= doAdd && in.kind <= doBitwise && in.kind != doPostfix:
		if following.opcode == q.EOP_put_loc_check {
			in.dst, in.flags = t.variable(following), in.flags|intoVariable|checked
			return last + 2
		}
		fallthrough
	case in.kind == doThis || in.kind == doGetShared ||
		(in.kind == doGetField || in.kind == doGetElement) && !in.has(keeps):
		if following.opcode == q.EOP_put_loc || following.opcode == q.EOP_put_arg {
			in.dst, in.flags = t.variable(following), in.flags|intoVariable
			return last + 2
		}
	}
	return last + 1
}

// branchOn leaves in link the offset to jump to, until every instruction has its place.
func (in *instruction) branchOn(jump *bytecode) {
	in.flags, in.link = in.flags|branches, int32(jump.operand)
	if jump.opcode == q.EOP_if_false {
		in.flags |= unless
	}
}
