package hugeheap

import (
	"runtime"
	"syscall"
)

const hugePage = 2 << 20

// margin is never touched or freed. It keeps the heap's next bytes off the huge page that small ones have begun.
var margin []byte

// Go has no setting for this. So we make the heap grow, advise the system about the new part, and have Go take it back.
func init() {
	if _, isSet := syscall.Getenv(Variable); !isSet {
		return
	}
	margin = make([]byte, hugePage)
	// It is only advice, which the system may refuse.
	_ = syscall.Madvise(margin, syscall.MADV_HUGEPAGE)
	_ = syscall.Madvise(make([]byte, 4*hugePage), syscall.MADV_HUGEPAGE)
	runtime.GC()
}
