//go:build unix && !linux

package sandbox

import "syscall"

// childAttributes keeps a terminal's Ctrl-C from children, so that a server can finish its matches.
func childAttributes() *syscall.SysProcAttr { return &syscall.SysProcAttr{Setpgid: true} }
