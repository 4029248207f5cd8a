package socket

import (
	"syscall"
	"unsafe"

	"golang.org/x/sys/unix"
)

const direct = true

func read(fd uintptr, b []byte) (int, error) { return transfer(unix.SYS_READ, fd, b, 0) }

func write(fd uintptr, b []byte) (int, error) { return transfer(unix.SYS_WRITE, fd, b, 0) }

// receive and send skip the kernel's checks on files, and so its counts in /proc/PID/io.

func receive(fd int, b []byte) (int, error) { return transfer(unix.SYS_RECVFROM, uintptr(fd), b, 0) }

func send(fd int, b []byte) (int, error) {
	return transfer(unix.SYS_SENDTO, uintptr(fd), b, unix.MSG_NOSIGNAL)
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
