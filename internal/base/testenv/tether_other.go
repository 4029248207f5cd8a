//go:build !linux

package testenv

import "os/exec"

// Tether does nothing: only Linux can make a command die with the test binary.
func Tether(*exec.Cmd) {}

func tetherUnprivileged(*exec.Cmd, string) error { return nil }
