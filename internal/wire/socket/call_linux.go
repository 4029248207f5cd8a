package socket

import (
	"syscall"
	"unsafe"
)

const direct = true

func read(fd uintptr, b []byte) (int, error) { return transfer(syscall.SYS_READ, fd, b) }

func write(fd uintptr, b []byte) (int, error) { return transfer(syscall.SYS_WRITE, fd, b) }

func transfer(trap, fd uintptr, b []byte) (int, error) {
	for {
		switch n, _, errno := syscall.RawSyscall(trap, fd, uintptr(unsafe.Pointer(&b[0])), uintptr(len(b))); errno {
		case 0:
			return int(n), nil
		case syscall.EINTR:
		default:
			return 0, errno
		}
	}
}

func wakeAt(fd uintptr, bytes int) bool {
	return syscall.SetsockoptInt(int(fd), syscall.SOL_SOCKET, syscall.SO_RCVLOWAT, bytes) == nil
}
