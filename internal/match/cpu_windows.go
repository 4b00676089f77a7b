package match

import (
	"time"

	"golang.org/x/sys/windows"
)

// cpuClockStep is the scheduler's tick, at which Windows adds to a process's times.
const cpuClockStep = 15625 * time.Microsecond

func processCPU() time.Duration {
	var created, exited, kernel, user windows.Filetime
	_ = windows.GetProcessTimes(windows.CurrentProcess(), &created, &exited, &kernel, &user) // fails only on a bad handle
	duration := func(t windows.Filetime) time.Duration {
		return time.Duration(int64(t.HighDateTime)<<32|int64(t.LowDateTime)) * 100 * time.Nanosecond
	}
	return duration(kernel) + duration(user)
}
