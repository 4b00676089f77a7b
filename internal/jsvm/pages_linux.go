package jsvm

import "golang.org/x/sys/unix"

// preferHugePage saves a new process a fault for each small page. It is only advice, which the system may refuse.
func preferHugePage(memory []byte) { _ = unix.Madvise(memory, unix.MADV_HUGEPAGE) }
