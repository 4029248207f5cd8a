//go:build !unix

package socket

import "errors"

// direct is false where a socket's calls are not known never to block.
const direct = false

func read(uintptr, []byte) (int, error) { return 0, errors.ErrUnsupported }

func write(uintptr, []byte) (int, error) { return 0, errors.ErrUnsupported }

func wakeAt(uintptr, int) bool { return false }
