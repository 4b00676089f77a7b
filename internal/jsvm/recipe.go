package jsvm

import (
	"unsafe"

	q "modernc.org/libquickjs"
)

// Most constructors only store their arguments in the new object. A recipe says how, so that new can do that itself,
// with no frame. It spends the same ops and allocates the same blocks, and stands aside for anything unusual.
type recipe struct {
	ops         int32 // for the call, and for the branches on the way to the stores
	arguments   int32 // how many must be given
	defaults    bool  // none of those may be undefined
	initialiser int32 // the shared variable with the class's fields, which must be undefined, or -1
	count       int
	stores      [8]struct {
		in   int32 // a doPutField, in bytes from the routine's entry
		from slot  // an argument or a constant
	}
}

// Besides arguments and constants, a slot of a constructor may hold one of these.
const (
	anything slot = iota
	theObject
	theInitialiser
)

// findRecipe follows a function's instructions as they run when each argument is given. It returns nil if they do
// more than a recipe can.
func (t *translator) findRecipe() *recipe {
	if t.routine.shares() || t.instructions[0].kind != doThis {
		return nil
	}
	found, origins := recipe{ops: 1, initialiser: -1}, map[slot]slot{}
	isArgument := func(s slot) bool { return s >= firstArgument && s < t.routine.variables }
	read := func(s slot) slot {
		if isArgument(s) {
			found.arguments = max(found.arguments, int32((s-firstArgument)/slotSize)+1)
		}
		if s < t.routine.variables {
			return s
		}
		return origins[s]
	}
	for i := int32(0); ; i++ {
		switch in := &t.instructions[i]; {
		case in.has(checked) || in.has(intoVariable) && isArgument(in.dst):
			return nil
		case in.kind == doExpectNew || in.kind == doDrop:
		case in.kind == doThis:
			origins[in.dst] = theObject
		case in.kind == doGetShared && found.initialiser < 0:
			origins[in.dst], found.initialiser = theInitialiser, int32(in.operand)
		case (in.kind == doCopy || in.kind == doMove) && read(in.a) != anything:
			origins[in.dst] = read(in.a)
		case in.kind == doClear:
			for s := in.a; s <= in.b; s += slotSize {
				origins[s] = anything
			}

		case in.has(branches) && in.link > 0 && found.count == 0: // no poll may come after a store, which can allocate
			isDefault := in.kind == doHasTag && in.operand == tagSet(q.EJS_TAG_UNDEFINED) && isArgument(read(in.a))
			if !isDefault && (in.kind != doIsTruthy || read(in.a) != theInitialiser) {
				return nil
			}
			if found.ops, found.defaults = found.ops+1, found.defaults || isDefault; !in.jumpsIf { // neither test holds
				i += in.link/instructionSize - 1
			}
		case in.kind == doPutField && read(in.a) == theObject && (read(in.b) < 0 || isArgument(read(in.b))) &&
			found.count < len(found.stores):
			found.stores[found.count].in, found.stores[found.count].from = i*instructionSize, read(in.b)
			found.count++
		case in.kind == doReturn && in.a < 0 && found.count > 0: // a constant, which new ignores
			return &found
		default:
			return nil
		}
	}
}

// followRecipe does a constructor's work on a new object, or changes nothing and reports false.
func (vm *VM) followRecipe(r *routine, function value, o *q.TJSObject, argc int32, argv uintptr) bool {
	recipe := (*recipe)(unsafe.Pointer(r.recipe))
	if recipe == nil || argc < recipe.arguments || vm.context.Finterrupt_counter <= recipe.ops {
		return false
	}
	if recipe.initialiser >= 0 &&
		sharedValue(closureOf(function).variables, uint32(recipe.initialiser)).Ftag != q.EJS_TAG_UNDEFINED {
		return false
	}
	for i := uintptr(0); recipe.defaults && i < uintptr(recipe.arguments); i++ {
		if (*value)(unsafe.Pointer(argv+valueSize*i)).Ftag == q.EJS_TAG_UNDEFINED {
			return false
		}
	}
	stores, shape := recipe.stores[:recipe.count], o.Fshape
	for i := range stores {
		in := (*instruction)(r.entry().plus(stores[i].in))
		if !in.startsFrom(shape) || !inheritsNo(o, in.operand) {
			return false
		}
		shape = in.transition().to
	}

	vm.context.Finterrupt_counter -= recipe.ops
	fits := (*q.TJSShape)(unsafe.Pointer(shape)).Fprop_size == shapeOf(o).Fprop_size
	for i := range stores {
		from := argv - uintptr(firstArgument)
		if stores[i].from < 0 {
			from = r.home
		}
		if v := retain(*(*value)(unsafe.Pointer(from + uintptr(stores[i].from)))); fits {
			*slotOf(o, i) = v
		} else {
			vm.addField((*instruction)(r.entry().plus(stores[i].in)), o, v)
		}
	}
	if fits {
		reshape(o, shape)
	}
	return true
}
