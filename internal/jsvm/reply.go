package jsvm

import (
	"math"
	"unsafe"

	q "modernc.org/libquickjs"

	"github.com/football-code-arena/arena/game"
)

// atoms are the engine's numbers for the names that we look up.
type atoms struct {
	orders, player, move, kick, x, y, power, botFile uint32
}

func (vm *VM) internAtoms() {
	vm.atoms = atoms{
		orders: vm.atom("orders"), player: vm.atom("player"), move: vm.atom("move"), kick: vm.atom("kick"),
		x: vm.atom("x"), y: vm.atom("y"), power: vm.atom("power"), botFile: vm.atom(botFile),
	}
}

// readReply copies out what decide returned. Getters and proxies run, so it belongs inside the budget.
func (vm *VM) readReply(result value) {
	reply := &vm.turn.Reply
	vm.turn.Notes.ReturnedPromise = classOf(result) == q.EJS_CLASS_PROMISE
	var list value
	if vm.isArray(result) {
		list, reply.Shape = retain(result), game.BareArray
	} else if list = vm.get(result, vm.atoms.orders); vm.isArray(list) {
		reply.Shape = game.OrdersObject
	}
	if reply.Shape != game.NoOrders {
		if length := vm.getNumber(list, q.EJS_ATOM_length); length > 0 {
			reply.Length = int(min(length, math.MaxInt32))
		}
		for i := range min(reply.Length, game.MaxEntries) {
			entry := denseElement(list, integer(int32(i)))
			if isException(entry) {
				entry = vm.must(q.XJS_GetPropertyUint32(vm.tls, vm.ctx, list, uint32(i)))
			}
			reply.Entries = append(reply.Entries, game.Entry{})
			vm.readEntry(entry, &reply.Entries[i])
			vm.release(entry)
		}
	}
	vm.release(list)
}

func (vm *VM) readEntry(from value, entry *game.Entry) {
	player := vm.get(from, vm.atoms.player)
	entry.Player, _ = numberOf(player)
	if digit := textOf(player, 2); len(digit) == 1 && digit[0] >= '0' && digit[0] < '0'+game.Squad {
		entry.Player, entry.PlayerIsString = float64(digit[0]-'0'), true
	}
	vm.release(player)

	move := vm.get(from, vm.atoms.move)
	if vm.readTarget(move, &entry.Move); entry.Move.Present {
		entry.Move.Speed = vm.readExtra(move, vm.ofLeague.speed, "speed")
	}
	entry.Misplaced = vm.holds(from, "speed") || vm.holds(from, "lift") || vm.holds(move, "lift")
	vm.release(move)

	kick := vm.get(from, vm.atoms.kick)
	if vm.readTarget(kick, &entry.Kick); entry.Kick.Present {
		entry.Kick.Power = vm.getOptional(kick, vm.atoms.power)
		entry.Kick.Lift = vm.readExtra(kick, vm.ofLeague.lift, "lift")
		entry.Misplaced = entry.Misplaced || vm.holds(kick, "speed")
	}
	vm.release(kick)
}

// readExtra reads a field that only some leagues have. In the others it has no atom, and is only looked for.
func (vm *VM) readExtra(from value, atom uint32, name string) game.Optional[float64] {
	if atom == 0 {
		return game.Optional[float64]{Present: vm.holds(from, name)}
	}
	return vm.getOptional(from, atom)
}

// holds reports whether a plain object has a value of its own under a name. It runs none of the bot's code and makes
// no atom, so it cannot change an op count.
func (vm *VM) holds(from value, name string) bool {
	const usualFields = 2 // x and y, or a player and its action
	if classOf(from) != q.EJS_CLASS_OBJECT || shapeOf(objectOf(from)).Fprop_count <= usualFields {
		return false
	}
	const mostFields = 16 // looking is free, so it must be brief
	fields := fieldsOf(objectOf(from))
	for i, f := range fields[:min(len(fields), mostFields)] {
		if f.atom == 0 || f.atom&indexAtom != 0 {
			continue
		}
		key := tagged(q.EJS_TAG_STRING, uint64(*at[uintptr](vm.runtime.Fatom_array + 8*uintptr(f.atom))))
		if isInterned(key) && hasText(key, name) {
			return f.flags()&q.MJS_PROP_TMASK != 0 || !isNullish(*slotOf(objectOf(from), i))
		}
	}
	return false
}

// hasText compares a flat string with an ASCII name.
func hasText(s value, name string) bool {
	return stringLength(s) == len(name) && *at[uint32](address(s))&wideString == 0 &&
		string(sliceAt[byte](address(s)+unsafe.Sizeof(q.TJSString{}), len(name))) == name
}

// getOptional takes null as absent, and gives NaN for anything else that is not a number.
func (vm *VM) getOptional(from value, atom uint32) (field game.Optional[float64]) {
	v := vm.get(from, atom)
	field.Value, _ = numberOf(v)
	field.Present = !isNullish(v)
	vm.release(v)
	return field
}

func (vm *VM) readTarget(from value, target *game.Target) {
	if target.Present = !isNullish(from); target.Present {
		target.X, target.Y = vm.getNumber(from, vm.atoms.x), vm.getNumber(from, vm.atoms.y)
	}
}

// get reads a property, and gives undefined for any property of a primitive.
func (vm *VM) get(from value, atom uint32) value {
	if !isObject(from) {
		return undefined
	}
	if f, slot := findOwn(objectOf(from), atom); f == nil {
		if inherited := inheritedField(objectOf(from), atom); !isException(inherited) {
			return retain(inherited)
		}
	} else if f.flags()&q.MJS_PROP_TMASK == 0 {
		return retain(*slot)
	}
	return vm.must(q.XJS_GetPropertyInternal(vm.tls, vm.ctx, from, atom, from, 0))
}

// getNumber gives NaN for a property that is not a number.
func (vm *VM) getNumber(from value, atom uint32) float64 {
	v := vm.get(from, atom)
	f, _ := numberOf(v)
	vm.release(v)
	return f
}

func (vm *VM) isArray(v value) bool {
	if class := classOf(v); class != q.EJS_CLASS_PROXY {
		return class == q.EJS_CLASS_ARRAY
	}
	answer := q.XJS_IsArray(vm.tls, vm.ctx, v)
	if answer < 0 {
		vm.must(exception)
	}
	return answer > 0
}
