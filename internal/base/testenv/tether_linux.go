package testenv

import (
	"os"
	"os/exec"
	"syscall"
)

// Tether makes a command die with the test binary, which runs no clean-up when
// it times out or is killed.
func Tether(cmd *exec.Cmd) { cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGKILL} }

// tetherUnprivileged is Tether for PostgreSQL, which refuses to run as root, and tidies up
// after SIGQUIT. Under root the command runs as nobody, who is given its folder.
func tetherUnprivileged(cmd *exec.Cmd, dir string) error {
	const nobody = 65534
	cmd.SysProcAttr = &syscall.SysProcAttr{Pdeathsig: syscall.SIGQUIT}
	if os.Geteuid() != 0 {
		return nil
	}
	cmd.SysProcAttr.Credential = &syscall.Credential{Uid: nobody, Gid: nobody}
	return os.Chown(dir, nobody, nobody)
}
