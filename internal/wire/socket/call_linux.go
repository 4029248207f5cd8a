package socket

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const direct = true

// The calls that are only for sockets skip the kernel's checks on files.

func read(fd uintptr, b []byte) (int, error) { return transfer(unix.SYS_RECVFROM, fd, b, 0) }

func write(fd uintptr, b []byte) (int, error) {
	return transfer(unix.SYS_SENDTO, fd, b, unix.MSG_NOSIGNAL)
}

func transfer(trap, fd uintptr, b []byte, flags uintptr) (int, error) {
	for {
		switch n, _, errno := syscall.RawSyscall6(trap, fd, uintptr(unsafe.Pointer(&b[0])), uintptr(len(b)), flags, 0, 0); errno {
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
