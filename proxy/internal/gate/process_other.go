//go:build !linux

package gate

import "syscall"

// childAttributes has nothing to ask for: only Linux ties a child's life to its
// parent's.
func childAttributes() *syscall.SysProcAttr { return nil }
