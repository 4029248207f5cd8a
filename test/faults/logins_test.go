//go:build unix

package faults

import (
	"context"
	"io"
	"net"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestLogins(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		r := newRig(t, door, harness.Config{"rounds.rejoin-window": "10m"})
		r.up("api", "lobby", "gamesrv", "proxy")
		r.run("one that is refused or dropped leaves nothing, and the retry works", brokenLogins)
		r.run("of two through two proxies one survives, with one ticket or seat", doubleLogins)
		r.run("the players of a killed proxy come back through another at once", killedProxy)
	})
}

// fraying is a connection that breaks once so many bytes have come.
type fraying struct {
	net.Conn
	left int
}

func (f *fraying) Read(p []byte) (int, error) {
	if f.left == 0 {
		_ = f.Close()
		return 0, io.ErrUnexpectedEOF
	}
	n, err := f.Conn.Read(p[:min(len(p), f.left)])
	f.left -= n
	return n, err
}

func brokenLogins(t *testing.T, r *rig) {
	_, err := harness.Dial(t, r.Proxy.Addr, client("no good"))
	require.Error(t, err)
	r.awaitEmpty()

	// The break moves through the login, the configuration and the loading screen.
	for bytes, dropped := 1, true; dropped; bytes *= 12 {
		o := client("ana")
		o.Connect = func(ctx context.Context, addr string) (net.Conn, error) {
			conn, err := new(net.Dialer).DialContext(ctx, "tcp", addr)
			return &fraying{conn, bytes}, err
		}
		p, err := harness.Dial(t, r.Proxy.Addr, o)
		if dropped = err != nil; !dropped {
			require.Greater(t, bytes, 1000)
			p.Close()
		}
		r.until("the proxy and the lobby to forget her", func() bool {
			return r.Proxy.Metric("roundhouse_proxy_players")+r.Lobbies[0].Metric("roundhouse_backend_connections") == 0
		})
		r.awaitEmpty()
	}
	ana := r.join("ana")[0]
	r.queue(ana)
	require.Equal(t, 1, r.registry().Players)
	ana.Close()
	r.awaitEmpty()
}

func doubleLogins(t *testing.T, r *rig) {
	one := r.Proxy
	other := r.up("proxy")[0]
	displace := func(old *harness.Player, through *harness.Process) *harness.Player {
		fresh := r.dial(through, client(old.Name()))
		require.ErrorAs(t, old.AwaitEnd(), new(*bot.Kicked))
		require.ErrorContains(t, old.Err(), "You logged in from")
		return fresh
	}
	ben := r.dial(one, client("ben"))
	r.queue(ben)
	ticket := r.record(ben).Ticket.ID
	ben = displace(ben, other)
	require.Equal(t, ticket, r.record(ben).Ticket.ID)
	require.Equal(t, 1, r.queued())
	require.Equal(t, 1, r.registry().Players)

	cy := r.dial(one, client("cy"))
	r.queue(cy)
	m := r.matchOf(ben, cy)
	cy = displace(cy, other)
	r.awaitSeat(cy, m)
	require.Equal(t, 2, r.registry().Players)
	r.resign(m, cy, ben)
	require.Len(t, r.round(m).Players, 2)
	ben.Close()
	cy.Close()
	r.awaitEmpty()
}

// awaitSeat waits until a player who logged in again is back in their match.
func (r *rig) awaitSeat(p *harness.Player, m cluster.Match) {
	r.t.Helper()
	p.Await("the arena", func(v *bot.View) bool { return v.Loaded && !inLobby(v) })
	record := r.record(p)
	require.Equal(r.t, m.ID, record.Match)
	require.Equal(r.t, cluster.Seated, record.Seat)
}

func killedProxy(t *testing.T, r *rig) {
	spare := r.Proxy
	doomed := r.up("proxy")[0]
	players := r.join("dee", "eve", "fay", "gus", "hal", "ivy")
	m := r.duel(players[0], players[1])
	r.queue(players[5])

	doomed.Kill()
	r.Proxy = spare
	back := r.join("dee", "eve", "fay", "gus")
	for _, p := range players {
		require.Error(t, p.AwaitEnd())
	}
	r.awaitSeat(back[0], m)
	r.awaitSeat(back[1], m)
	r.until("the counts to leave out the two who stayed away", func() bool {
		return r.registry().Players == 4 && r.queued() == 0 && r.entry(doomed).ID == ""
	})
	for _, p := range back {
		require.NoError(t, p.Err())
	}
	back[0].Say("/leave")
	require.Equal(t, []string{"eve"}, r.round(m).Winners)
}
