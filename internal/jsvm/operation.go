package jsvm

import (
	q "modernc.org/libquickjs"
)

// A form is the instruction for an opcode that needs nothing worked out. It takes that many operands from the stack.
type form struct {
	kind    kind
	takes   int
	flags   flags
	operand uint32 // in place of the bytecode's own, if not 0
}

func tagSet(tags ...int64) (set uint32) {
	for _, tag := range tags {
		set |= 1 << (tag & 31)
	}
	return set
}

var forms = [q.EOP_COUNT]form{
	q.EOP_add: {doAdd, 2, 0, 0},
	q.EOP_sub: {doSubtract, 2, 0, 0},
	q.EOP_mul: {doMultiply, 2, 0, 0},
	q.EOP_div: {doDivide, 2, 0, 0},
	q.EOP_mod: {doRemainder, 2, 0, 0},
	q.EOP_neg: {doNegate, 1, 0, 0},
	q.EOP_and: {doBitwise, 2, 0, q.EOP_and},
	q.EOP_or:  {doBitwise, 2, 0, q.EOP_or},
	q.EOP_xor: {doBitwise, 2, 0, q.EOP_xor},
	q.EOP_shl: {doBitwise, 2, 0, q.EOP_shl},
	q.EOP_sar: {doBitwise, 2, 0, q.EOP_sar},
	q.EOP_shr: {doBitwise, 2, 0, q.EOP_shr},

	q.EOP_post_inc: {doPostfix, 0, 0, 1},
	q.EOP_post_dec: {doPostfix, 0, 0, 1<<32 - 1},

	q.EOP_lt:         {doLess, 2, 0, 0},
	q.EOP_gt:         {doLess, 2, 0, 0}, // with its operands exchanged
	q.EOP_lte:        {doLessOrEqual, 2, 0, 0},
	q.EOP_gte:        {doLessOrEqual, 2, 0, 0},
	q.EOP_strict_eq:  {doEqual, 2, 0, 0},
	q.EOP_strict_neq: {doEqual, 2, inverted, 0},
	q.EOP_eq:         {doEqual, 2, loose, 0},
	q.EOP_neq:        {doEqual, 2, loose | inverted, 0},
	q.EOP_lnot:       {doIsTruthy, 1, inverted, 0},
	q.EOP_if_true:    {doIsTruthy, 1, 0, 0},
	q.EOP_if_false:   {doIsTruthy, 1, 0, 0},
	q.EOP_goto:       {doJump, 0, 0, 0},

	q.EOP_is_undefined:         {doHasTag, 1, 0, tagSet(q.EJS_TAG_UNDEFINED)},
	q.EOP_is_null:              {doHasTag, 1, 0, tagSet(q.EJS_TAG_NULL)},
	q.EOP_is_undefined_or_null: {doHasTag, 1, 0, tagSet(q.EJS_TAG_UNDEFINED, q.EJS_TAG_NULL)},
	// Conversions that have nothing to do.
	q.EOP_to_object:  {doExpectTag, 0, 0, tagSet(q.EJS_TAG_OBJECT)},
	q.EOP_to_propkey: {doExpectTag, 0, 0, tagSet(q.EJS_TAG_INT, q.EJS_TAG_STRING, q.EJS_TAG_SYMBOL)},
	q.EOP_plus:       {doExpectTag, 0, 0, tagSet(q.EJS_TAG_INT, q.EJS_TAG_FLOAT64)},

	q.EOP_typeof: {doTypeOf, 0, 0, 0},
	q.EOP_drop:   {doDrop, 0, 0, 0},
	// Each digit, from the right, is a value left on the stack: its place among those taken, from 1.
	q.EOP_nip:     {doShuffle, 0, 0, 0x2},
	q.EOP_nip1:    {doShuffle, 0, 0, 0x32},
	q.EOP_dup1:    {doShuffle, 0, 0, 0x211},
	q.EOP_dup2:    {doShuffle, 0, 0, 0x2121},
	q.EOP_swap:    {doShuffle, 0, 0, 0x12},
	q.EOP_insert2: {doShuffle, 0, 0, 0x212},
	q.EOP_insert3: {doShuffle, 0, 0, 0x3213},
	q.EOP_perm3:   {doShuffle, 0, 0, 0x312},
	q.EOP_perm4:   {doShuffle, 0, 0, 0x4213},
	q.EOP_rot3l:   {doShuffle, 0, 0, 0x132},
	q.EOP_rot3r:   {doShuffle, 0, 0, 0x213},

	q.EOP_push_this:         {doThis, 0, 0, 0},
	q.EOP_get_var:           {doGetShared, 0, 0, 0},
	q.EOP_get_var_undef:     {doGetShared, 0, 0, 0},
	q.EOP_get_var_ref:       {doGetShared, 0, 0, 0},
	q.EOP_get_var_ref_check: {doGetShared, 0, 0, 0},
	q.EOP_put_var:           {doPutShared, 0, 0, 0},
	q.EOP_put_var_ref:       {doPutShared, 0, 0, 0},
	q.EOP_put_var_ref_check: {doPutShared, 0, 0, 0},
	q.EOP_set_var_ref:       {doPutShared, 0, keeps, 0},
	q.EOP_close_loc:         {doCloseShared, 0, 0, 0},

	q.EOP_get_field:         {doGetField, 1, 0, 0},
	q.EOP_get_field2:        {doGetField, 1, keeps, 0},
	q.EOP_put_field:         {doPutField, 2, 0, 0},
	q.EOP_define_field:      {doDefineField, 1, 0, 0},
	q.EOP_get_array_el:      {doGetElement, 2, 0, 0},
	q.EOP_get_array_el3:     {doGetElement, 0, keeps, 0},
	q.EOP_put_array_el:      {doPutElement, 1, 0, 0},
	q.EOP_get_private_field: {doGetPrivate, 0, 0, 0},
	q.EOP_object:            {doObject, 0, 0, 0},
	q.EOP_array_from:        {doArray, 0, 0, 0},
	q.EOP_fclosure:          {doClosure, 0, 0, 0},
	q.EOP_for_of_start:      {doStartIterator, 0, 0, 0},
	q.EOP_for_of_next:       {doNext, 0, 0, 0},
	q.EOP_iterator_close:    {doCloseIterator, 0, 0, 0},

	q.EOP_call:             {doCall, 0, 0, 0},
	q.EOP_tail_call:        {doCall, 0, 0, 0},
	q.EOP_call_method:      {doCall, 0, keeps, 0},
	q.EOP_tail_call_method: {doCall, 0, keeps, 0},
	q.EOP_call_constructor: {doConstruct, 0, 0, 0},
	q.EOP_init_ctor:        {doConstructParent, 0, 0, 0},
	q.EOP_check_ctor:       {doExpectNew, 0, 0, 0},
	q.EOP_return:           {doReturn, 1, 0, 0},
	q.EOP_return_undef:     {doReturn, 0, 0, 0},
	q.EOP_throw:            {doThrow, 0, 0, 0},
}

// operation gives the instruction for a bytecode, and how many of the pushes just before it the instruction can take
// in. The instruction is of no use if there are more. Its dst is the lowest slot of the stack that it touches.
func (t *translator) operation(b *bytecode, pushed []slot) (in instruction, takes int) {
	form := forms[b.opcode]
	in = instruction{kind: form.kind, flags: form.flags, operand: uint32(b.operand), dst: t.stackSlot(b.depth - b.pops)}
	if form.operand != 0 {
		in.operand = form.operand
	}
	if in.kind == doStep && b.leaves() {
		in.kind = doFinish
	}
	// operand gives the value that many below the top of the stack.
	operand := func(below int, owned flags) slot {
		if below < len(pushed) {
			return pushed[len(pushed)-1-below]
		}
		in.flags |= owned
		return t.stackSlot(b.depth - 1 - below)
	}
	in.a, in.b = in.dst, in.dst+slotSize
	switch takes = form.takes; takes {
	case 1:
		in.a = operand(0, ownsA)
	case 2:
		in.a, in.b = operand(1, ownsA), operand(0, ownsB)
	}
	// adding makes an instruction of x + amount.
	adding := func(amount int32) {
		if constant, ok := t.constant(integer(amount)); ok {
			in.kind, in.b = doAdd, constant
		}
	}

	switch b.opcode {
	case q.EOP_gt, q.EOP_gte:
		in.a, in.b = in.b, in.a
	case q.EOP_call_method, q.EOP_tail_call_method:
		in.a = in.b // the function, which is above its receiver
	case q.EOP_if_true, q.EOP_if_false, q.EOP_goto:
		in.branchOn(b)
	case q.EOP_inc, q.EOP_dec:
		if adding(map[bool]int32{true: 1, false: -1}[b.opcode == q.EOP_inc]); in.kind == doAdd {
			in.a, takes = operand(0, ownsA), 1
		}
	case q.EOP_inc_loc, q.EOP_dec_loc:
		adding(map[bool]int32{true: 1, false: -1}[b.opcode == q.EOP_inc_loc])
		in.a, in.dst, in.flags = t.variable(b), t.variable(b), intoVariable
	case q.EOP_return_undef:
		var ok bool
		if in.a, ok = t.constant(undefined); !ok {
			in.kind = doFinish
		}
	case q.EOP_add_loc:
		in.kind, in.a, in.b, in.dst, takes = doAdd, t.variable(b), operand(0, ownsB), t.variable(b), 1
		in.flags |= intoVariable
	case q.EOP_put_loc, q.EOP_put_arg, q.EOP_put_loc_check:
		in.kind, in.dst, in.flags = doMove, t.variable(b), intoVariable
	case q.EOP_set_loc, q.EOP_set_arg, q.EOP_set_loc_check:
		in.kind, in.dst, in.flags = doCopy, t.variable(b), intoVariable
	case q.EOP_set_loc_uninitialized:
		in.kind, in.a, in.b = doClear, t.variable(b), t.variable(b)
	case q.EOP_get_field, q.EOP_get_field2, q.EOP_put_field, q.EOP_define_field:
		if in.operand&indexAtom != 0 {
			return instruction{kind: doStep}, 0
		}
	}
	if b.opcode == q.EOP_put_loc_check || b.opcode == q.EOP_set_loc_check {
		in.flags |= checked
	}
	return in, takes
}
