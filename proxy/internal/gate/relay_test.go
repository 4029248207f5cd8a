package gate

import (
	"io"
	"log/slog"
	"net"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

// relayed returns a server's listener, its relay, and Gate's end of a link to it.
func relayed(t *testing.T) (net.Listener, *relays, func() net.Conn) {
	t.Helper()
	server, err := net.Listen("tcp", "127.0.0.1:0")
	require.NoError(t, err)
	t.Cleanup(func() { _ = server.Close() })
	r := newRelays(slog.New(slog.DiscardHandler))
	t.Cleanup(r.close)
	fronted, err := r.front([]door.Server{{Name: "shard", Addr: server.Addr().String()}})
	require.NoError(t, err)
	return server, r, func() net.Conn {
		conn, err := net.Dial("tcp", fronted[0].Addr)
		require.NoError(t, err)
		t.Cleanup(func() { _ = conn.Close() })
		require.NoError(t, conn.SetDeadline(time.Now().Add(time.Minute)))
		return conn
	}
}

func TestGateReadsOfAServersDeathAndItsWritesNeverFail(t *testing.T) {
	server, _, dial := relayed(t)
	gate := dial()
	link, err := server.Accept()
	require.NoError(t, err)
	require.NoError(t, link.(*net.TCPConn).SetLinger(0)) // A reset, as from a process that dies with input unread.
	require.NoError(t, link.Close())

	rest, err := io.ReadAll(gate)
	require.NoError(t, err)
	require.Empty(t, rest)
	for range 256 { // More than the sockets can hold.
		_, err := gate.Write(make([]byte, 64<<10))
		require.NoError(t, err)
	}
}

func TestALinkOutlivesItsPortAndEndsWhenGateClosesIt(t *testing.T) {
	server, r, dial := relayed(t)
	gate := dial()
	link, err := server.Accept()
	require.NoError(t, err)
	defer link.Close()
	require.NoError(t, link.SetDeadline(time.Now().Add(time.Minute)))

	r.prune([]listed{{Address: gate.RemoteAddr().String()}}, nil)
	require.Len(t, r.ports, 1, "Gate still lists it")
	r.prune(nil, nil)
	require.Empty(t, r.ports)

	_, err = link.Write([]byte("down"))
	require.NoError(t, err)
	_, err = io.CopyN(gate, gate, 4)
	require.NoError(t, err)
	require.NoError(t, gate.Close())
	echo, err := io.ReadAll(link)
	require.NoError(t, err)
	require.Equal(t, "down", string(echo))
}
