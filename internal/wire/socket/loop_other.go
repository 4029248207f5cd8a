//go:build !linux

package socket

import "errors"

// Loops are the event loops of a process. Only Linux has any.
type Loops struct{}

func (*Loops) take(*Conn) (lendable, error) { return nil, errors.ErrUnsupported }
