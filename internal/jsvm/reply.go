package jsvm

import (
	"math"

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
		for i := range min(reply.Length, vm.config.League.MaxEntries) {
			entry := vm.must(q.XJS_GetPropertyUint32(vm.tls, vm.ctx, list, uint32(i)))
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
	vm.readTarget(move, &entry.Move)
	vm.release(move)

	kick := vm.get(from, vm.atoms.kick)
	if vm.readTarget(kick, &entry.Kick); entry.Kick.Present {
		power := vm.get(kick, vm.atoms.power)
		entry.Kick.HasPower = !isNullish(power)
		entry.Kick.Power, _ = numberOf(power)
		vm.release(power)
	}
	vm.release(kick)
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
	if f, slot := findOwn(objectOf(from), atom); f != nil && f.flags()&q.MJS_PROP_TMASK == 0 {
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
