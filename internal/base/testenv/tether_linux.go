package testenv

import (
	"os/exec"
	"syscall"
)

// Tether makes a command die with the test binary, which runs no clean-up when
// it times out or is killed.
func Tether(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }
