package proxy_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

func TestAProxyWithABadLinkRescuesItsPlayersAndStandsBack(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		// Every proxy dials the same address, so the one with the good link is only its report.
		other, err := n.store().Registry.Join(n.ctx, cluster.NodeOptions{Role: cluster.Proxy, Probes: func() cluster.Probes {
			return cluster.Probes{Connected: true, Results: map[string]string{lobby.node.ID(): "", shard.node.ID(): ""}}
		}})
		require.NoError(t, err)
		defer other.Close()
		f := n.proxy(frontOptions{})
		b := f.join("ana")
		lobby.send(b, shard)

		shard.wire.frozen.Store(true)
		lobby.await(b)
		n.eventually("the proxy names the link", func() bool {
			err := f.node.Check()
			return err != nil && strings.Contains(err.Error(), "cannot reach "+shard.node.ID()+" at "+shard.wire.listener.Addr().String())
		})
		require.NoError(t, shard.node.Ready())
		n.eventually("the rescue is counted", func() bool { return f.metric("failovers_total", "arrived") == 1 })

		shard.wire.frozen.Store(false)
		n.eventually("the proxy is ready", f.ready)
		lobby.send(b, shard)
	})
}

func TestServersOfTheFirstReleaseAreNotProbed(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		n.probed = false
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		f := n.proxy(frontOptions{})
		lobby.send(f.join("ana"), shard)
		families, err := f.node.Registry.Gather()
		require.NoError(t, err)
		for _, family := range families {
			require.NotEqual(t, "roundhouse_proxy_server_unreachable", family.GetName())
		}
	})
}
