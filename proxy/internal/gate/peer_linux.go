package gate

import (
	"bufio"
	"encoding/binary"
	"errors"
	"fmt"
	"net"
	"os"
	"strconv"
	"strings"
	"syscall"
)

// The parts of sock_diag(7) that find one TCP socket.
const (
	sockDiagByFamily = 20
	diagUIDOffset    = 64 // in inet_diag_msg
	tcpEstablished   = 1
)

type diagRequest struct {
	Header                     syscall.NlMsghdr
	Family, Protocol, Ext, Pad uint8
	States                     uint32
	SourcePort, DestPort       [2]byte
	Source, Dest               [16]byte
	Interface                  uint32
	Cookie                     [2]uint32
}

// peerUID returns the user who owns the other end of an IPv4 connection on this
// machine. Only an end that is open counts, since the kernel forgets a closed one's.
func peerUID(conn net.Conn) (int, error) {
	peer, local := conn.RemoteAddr().(*net.TCPAddr), conn.LocalAddr().(*net.TCPAddr)
	if uid, err := askKernel(peer, local); err == nil {
		return uid, nil
	}
	return searchProc(peer, local)
}

// askKernel takes the same time however many sockets there are, but needs a module that some kernels lack.
func askKernel(source, dest *net.TCPAddr) (int, error) {
	fd, err := syscall.Socket(syscall.AF_NETLINK, syscall.SOCK_DGRAM|syscall.SOCK_CLOEXEC, syscall.NETLINK_INET_DIAG)
	if err != nil {
		return 0, err
	}
	defer syscall.Close(fd)
	r := diagRequest{Family: syscall.AF_INET, Protocol: syscall.IPPROTO_TCP, States: 1 << tcpEstablished, Cookie: [2]uint32{^uint32(0), ^uint32(0)}}
	r.Header = syscall.NlMsghdr{Len: uint32(binary.Size(r)), Type: sockDiagByFamily, Flags: syscall.NLM_F_REQUEST}
	binary.BigEndian.PutUint16(r.SourcePort[:], uint16(source.Port))
	binary.BigEndian.PutUint16(r.DestPort[:], uint16(dest.Port))
	copy(r.Source[:], source.IP.To4())
	copy(r.Dest[:], dest.IP.To4())
	request, err := binary.Append(nil, binary.NativeEndian, r)
	if err == nil {
		err = syscall.Sendto(fd, request, 0, &syscall.SockaddrNetlink{Family: syscall.AF_NETLINK})
	}
	if err != nil {
		return 0, err
	}
	reply := make([]byte, 4096)
	n, _, err := syscall.Recvfrom(fd, reply, syscall.MSG_DONTWAIT) // The kernel answers within the send.
	if err != nil {
		return 0, err
	}
	messages, err := syscall.ParseNetlinkMessage(reply[:n])
	for _, m := range messages {
		if m.Header.Type == sockDiagByFamily && len(m.Data) >= diagUIDOffset+4 && m.Data[1] == tcpEstablished {
			return int(binary.NativeEndian.Uint32(m.Data[diagUIDOffset:])), nil
		}
	}
	return 0, errors.Join(errNoPeerUID, err)
}

func searchProc(source, dest *net.TCPAddr) (int, error) {
	table, err := os.Open("/proc/net/tcp")
	if err != nil {
		return 0, err
	}
	defer table.Close()
	spell := func(a *net.TCPAddr) string {
		return fmt.Sprintf("%08X:%04X", binary.NativeEndian.Uint32(a.IP.To4()), a.Port)
	}
	wanted := fmt.Sprintf(" %s %s %02X ", spell(source), spell(dest), tcpEstablished)
	const uidColumn = 7
	for lines := bufio.NewScanner(table); lines.Scan(); {
		if line := lines.Text(); strings.Contains(line, wanted) {
			if columns := strings.Fields(line); len(columns) > uidColumn {
				return strconv.Atoi(columns[uidColumn])
			}
		}
	}
	return 0, errNoPeerUID
}
