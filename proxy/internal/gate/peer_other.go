//go:build !linux

package gate

import "net"

func peerUID(net.Conn) (int, error) { return 0, errNoPeerUID }
