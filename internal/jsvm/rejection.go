package jsvm

import (
	"slices"

	"modernc.org/libc"
)

// maxRejections is how many rejected promises of one call are remembered, in case the first are handled after all.
const maxRejections = 16

// A rejection is a promise that has been rejected and has no handler yet. It holds no reference, which would change
// when the bot's memory is freed. So the address may be used again, and then it means the last that has it.
type rejection struct {
	promise uintptr
	failure *Failure
}

func onRejection(_ *libc.TLS, _ uintptr, promise, reason value, isHandled int32, _ uintptr) {
	vm := running
	if isHandled != 0 {
		for i, r := range slices.Backward(vm.rejections) {
			if r.promise == address(promise) {
				vm.rejections = slices.Delete(vm.rejections, i, i+1)
				break
			}
		}
		return
	}
	if len(vm.rejections) < maxRejections && vm.stopping == noCause {
		vm.metered = false // describing it is our doing, not the bot's
		failure := vm.describe(reason)
		vm.metered = true
		if failure.Places == nil {
			failure.Places = vm.callStack()
		}
		vm.rejections = append(vm.rejections, rejection{address(promise), failure})
	}
}
