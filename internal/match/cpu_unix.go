//go:build unix

package match

import (
	"syscall"
	"time"
)

// cpuClockStep is too small to matter here.
const cpuClockStep = 0

func processCPU() time.Duration {
	var usage syscall.Rusage
	_ = syscall.Getrusage(syscall.RUSAGE_SELF, &usage) // fails only on bad arguments
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
