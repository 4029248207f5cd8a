package e2e

import (
	"context"
	"math"
	"net"
	"regexp"
	"slices"
	"sync/atomic"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// deafened is a connection that stops reading when told to.
type deafened struct {
	net.Conn
	deaf   atomic.Bool
	closed <-chan struct{}
}

func (d *deafened) Read(b []byte) (int, error) {
	if d.deaf.Load() {
		<-d.closed
	}
	return d.Conn.Read(b)
}

// stallLogins opens connections that stop at each stage of a login.
func stallLogins(t *testing.T, addr string, count int) {
	v := mc.Versions()[0]
	hello := mc.AppendMessage(nil, mc.Format{}, &mc.Handshake{Protocol: v.Protocol, Host: "localhost", Intent: mc.IntentLogin})
	start := mc.AppendMessage(nil, mc.Format{Version: v}, &mc.LoginStart{Name: "stalled"})
	stages := [][]byte{nil, hello[:3], hello, slices.Concat(hello, start[:len(start)-1])}
	for i := range count {
		_, err := connect(t, addr).Write(stages[i%len(stages)])
		require.NoError(t, err)
	}
}

func TestHonestPlayersPlayBesideStalledLoginsAndAClientThatNeverReads(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, harness.Config{
		"games.mace-roulette.min-players": 3, "games.mace-roulette.fuse": "2s", "proxy.limits.login-timeout": "5m",
	})
	allPending := regexp.MustCompile(`roundhouse_proxy_pending_logins\S* 2000\n`)
	stalled := func() bool {
		_, metrics := n.Proxy.Get("/metrics")
		return allPending.MatchString(metrics)
	}
	stallLogins(t, n.Proxy.Addr, 2000)
	harness.Eventually(t, "2,000 pending logins", stalled)

	link := &deafened{closed: t.Context().Done()}
	cy, err := harness.Dial(t, n.Proxy.Addr, bot.Options{Name: "cy", Connect: func(context.Context, string) (net.Conn, error) {
		link.Conn = connect(t, n.Proxy.Addr)
		return link, nil
	}, Patience: 10 * harness.Patience})
	require.NoError(t, err)
	ana, ben := n.Join("ana", older), n.Join("ben", newer)
	startMatch("mace-roulette", ana, ben, cy)
	link.deaf.Store(true)

	winner := chase(t, ana, ben)
	ana.AwaitServer(3)
	ben.AwaitServer(3)
	require.Equal(t, []string{winner}, harness.AwaitItems[harness.Round](n, "rounds", 1)[0].Winners)
	require.True(t, stalled())
}

func TestWrongActionsInAMatchHarmNobodyElse(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, harness.Config{"games.mace-roulette.fuse": "5m", "games.mace-roulette.min-players": 3})
	ana, ben, cy := n.Join("ana", older), n.Join("ben", newer), n.Join("cy", newer)
	startMatch("mace-roulette", ana, ben, cy)
	send := func(packet string, write func(*mc.Writer)) {
		var w mc.Writer
		write(&w)
		require.True(t, cy.Send(packet, w.Data()), packet)
	}
	moveTo := func(to geom.Vec) {
		send("move_player_pos", func(w *mc.Writer) { w.Float64(to.X); w.Float64(to.Y); w.Float64(to.Z); w.Byte(0) })
	}

	// These are well formed, and are ignored or undone.
	self := harness.Read(cy, func(v *bot.View) int32 { return v.Self.ID })
	for _, entity := range []int32{0, -1, self, math.MaxInt32} {
		send("attack", func(w *mc.Writer) { w.VarInt(entity) })
		send("interact", func(w *mc.Writer) { w.VarInt(entity); w.Raw([]byte{0, 0, 0}) })
	}
	for _, window := range []int32{0, 77, -1} {
		for mode := range byte(7) {
			send("container_click", func(w *mc.Writer) { w.VarInt(window); w.VarInt(0); w.Int16(89); w.Raw([]byte{40, mode, 0, 0}) })
		}
		send("container_close", func(w *mc.Writer) { w.VarInt(window) })
	}
	send("player_action", func(w *mc.Writer) { w.Byte(0); w.Int64(math.MaxInt64); w.Raw([]byte{0, 0}) })
	teleports := harness.Read(cy, func(v *bot.View) int { return v.Teleports })
	moveTo(geom.V(29e6, 29e6, -29e6))
	cy.Await("to be put back", func(v *bot.View) bool { return v.Teleports > teleports })
	cy.Say("none the worse")
	ana.Hear("none the worse")
	ana.See(func(v *bot.View) {
		require.NotNil(t, v.Nearby("cy"))
		require.Less(t, v.Nearby("cy").At.Dist(v.Self.At.Vec), 100.0)
	})

	moveTo(geom.V(0, math.NaN(), math.Inf(1)))
	require.ErrorContains(t, cy.AwaitEnd(), "could not")
	ana.Say("still here")
	ben.Hear("still here")
	require.Equal(t, 2, harness.Read(ben, func(v *bot.View) int { return v.Joins }))
}
