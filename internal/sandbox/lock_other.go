//go:build !linux

package sandbox

import (
	"io"
	"os"
	"runtime"
)

// runningProgram is empty where the system has no fixed name for it.
const runningProgram = ""

func lockDown(bool) (missing string) {
	return "on " + runtime.GOOS + " a match process keeps this user's access to files and the network"
}

// Input is standard input for a process that has called Become.
func Input() io.Reader { return os.Stdin }
