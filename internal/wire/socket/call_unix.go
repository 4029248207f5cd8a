//go:build unix && !linux

package socket

import "syscall"

const direct = true

// Only Linux promises the numbers of its system calls, so these go the usual way.

func read(fd uintptr, b []byte) (int, error) { return syscall.Read(int(fd), b) }

func write(fd uintptr, b []byte) (int, error) { return syscall.Write(int(fd), b) }

// wakeAt declines: Hush needs a read to return less than the option asks for,
// which only Linux is known to do.
func wakeAt(uintptr, int) bool { return false }
