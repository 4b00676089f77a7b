package sandbox

import "syscall"

// childAttributes keeps a console's Ctrl-C from children, so that a server can finish its matches.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{CreationFlags: syscall.CREATE_NEW_PROCESS_GROUP}
}
