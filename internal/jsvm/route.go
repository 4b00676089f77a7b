package jsvm

import q "modernc.org/libquickjs"

// An instruction's route is the case of sprint that tries it first. That is its kind, or doStep for one that only
// perform can do, or one of these narrower cases.
const (
	doGetTemporaryField = kinds + iota // as in the second half of a.pos.x
	doGetSharedField
	doGetMethod // a field that is probably the prototype's, above its object
	doGetSharedElement
	doIncrement // the four instructions of i++ as a statement, for a variable declared with let
)

// prepare works out what sprint would otherwise have to, each time that it runs the first of these instructions.
// Where sprint does several at once, the later ones stay as they are, for jumps to them and for the engine.
func prepare(rest []instruction) {
	in := &rest[0]
	in.route, in.jumpsIf = routeOf(rest), in.has(inverted) == in.has(unless)
	if in.has(intoVariable) {
		in.guard = countedTags
	}
	if in.has(checked) {
		in.guard |= q.EJS_TAG_UNINITIALIZED
	}
	if len(rest) > 1 && !in.has(intoVariable) && rest[1].takesTemporary(in.dst) {
		in.feeds = rest[1].kind
	}
}

// takesTemporary reports whether an instruction is a sum, difference or product whose right operand is that slot.
// It exchanges the operands if that makes it so.
func (in *instruction) takesTemporary(s slot) bool {
	if in.kind < doAdd || in.kind > doMultiply || in.a == in.b {
		return false
	}
	if in.kind != doSubtract && in.a == s && in.flags&(ownsA|ownsB) == ownsA {
		in.a, in.b, in.flags = in.b, in.a, in.flags^(ownsA|ownsB)
	}
	return in.b == s && in.has(ownsB) && !in.has(checked) // a failed check has the engine read that slot
}

func routeOf(rest []instruction) kind {
	switch in := &rest[0]; {
	case in.kind == doGetField && in.has(fromShared):
		return doGetSharedField
	case in.kind == doGetField && in.has(keeps):
		return doGetMethod
	case in.kind == doGetField && in.has(ownsA):
		return doGetTemporaryField
	case in.kind == doGetElement && in.has(fromShared):
		return doGetSharedElement
	case in.kind == doGetElement && in.has(keeps):
		return doStep
	case len(rest) > 3 && in.kind == doCopy && in.flags == 0 && rest[1].kind == doPostfix &&
		rest[2].kind == doMove && rest[2].dst == in.a && rest[3].kind == doDrop:
		return doIncrement
	default:
		return in.kind
	}
}
