package jsvm

// interpret runs a frame to its end, with the calls that it makes, and leaves it released.
// sprint does most of that. Whenever it stops, interpret does the one thing that it could not, and starts it again.
func (vm *VM) interpret(f *frame, in *instruction) value {
	for {
		var (
			stop   hurdle
			result value
		)
		switch f, in, stop, result = vm.sprint(f, in); stop {
		case uncommon:
			in, result = vm.perform(f, in)
		case beforeStore:
			in, result = vm.replace(f, in, result)
		case afterCall:
			in, result = vm.endCall(f, in, vm.held, result)
		case inReturn:
			vm.leave(f, vm.held, f.addressOf(in.dst))
			in = nil
		case afterReturn:
			return result
		}
		for in == nil { // the function has ended
			if f.caller == 0 {
				return result
			}
			f, in = frameAt(f.caller), instructionAt(f.call)
			in, result = vm.endCall(f, in, f.addressOf(in.dst), result)
		}
	}
}

// A hurdle is where in an instruction sprint has stopped. Past the first, the instruction has its result.
type hurdle uint8

const (
	uncommon    hurdle = iota // it has done nothing of the instruction
	beforeStore               // the result's place holds a last reference, or a variable that is not declared yet
	afterCall                 // the stack holds a last reference, at vm.held
	inReturn                  // the frame holds one there, or shares variables with closures
	afterReturn               // the frame that interpret was given has ended
)
