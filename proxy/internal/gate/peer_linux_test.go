package gate

import (
	"net"
	"os"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTheOwnerOfAConnectionIsKnownOnlyWhileItsEndIsOpen(t *testing.T) {
	for name, find := range map[string]func(source, dest *net.TCPAddr) (int, error){"netlink": askKernel, "proc": searchProc} {
		t.Run(name, func(t *testing.T) {
			l, err := net.Listen("tcp", "127.0.0.1:0")
			require.NoError(t, err)
			defer l.Close()
			out, err := net.Dial("tcp", l.Addr().String())
			require.NoError(t, err)
			defer out.Close()
			source, dest := out.LocalAddr().(*net.TCPAddr), out.RemoteAddr().(*net.TCPAddr)
			uid, err := find(source, dest)
			if err != nil && name == "netlink" {
				t.Skip("this kernel lacks sock_diag:", err)
			}
			require.NoError(t, err)
			require.Equal(t, os.Geteuid(), uid)
			require.NoError(t, out.Close())
			_, err = find(source, dest)
			require.Error(t, err)
		})
	}
}
