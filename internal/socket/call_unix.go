//go:build unix && !linux

package socket

import "syscall"

const direct = true

// Only Linux promises the numbers of its system calls, so these go the usual way.

func read(fd uintptr, b []byte) (int, error) { return syscall.Read(int(fd), b) }

func write(fd uintptr, b []byte) (int, error) { return syscall.Write(int(fd), b) }

// wakeAt declines, since elsewhere the option also keeps a read from returning less.
func wakeAt(uintptr, int) bool { return false }
