//go:build linux

package e2e

import (
	"os/exec"
	"strings"
	"testing"
)

func TestASandboxChildDoesNotInitialiseTheWorkbookReader(t *testing.T) {
	for argument, want := range map[string]bool{"--version": true, "__sandbox": false} {
		run := exec.Command(binary, argument) // a child ends when its input does
		run.Env = []string{"GODEBUG=inittrace=1"}
		trace, err := run.CombinedOutput()
		if err != nil || strings.Contains(string(trace), "init github.com/xuri/excelize") != want {
			t.Errorf("arena %s: %v, and the reader's initialisation should be traced: %t\n%s",
				argument, err, want, trace)
		}
	}
}
