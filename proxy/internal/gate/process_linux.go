package gate

import "syscall"

// childAttributes has Gate die with us, however we die. Its own process group
// keeps a Ctrl-C from reaching it before we have drained.
func childAttributes() *syscall.SysProcAttr {
	return &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL, Setpgid: true}
}
