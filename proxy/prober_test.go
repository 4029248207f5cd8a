package proxy

import (
	"errors"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

func TestALinkIsGivenUpOnlyAfterSeveralProbesHaveFailed(t *testing.T) {
	var l link
	now, silent := time.Unix(0, 0), errors.New("no answer")
	probe := func(took time.Duration, err error) {
		l.note(now, now.Add(took), err)
		now = now.Add(max(took, probeEvery))
	}
	probe(0, nil)
	probe(time.Minute, silent) // The proxy itself stood still.
	require.Empty(t, l.failure)
	probe(0, nil)
	probe(probeTimeout, silent)
	require.Empty(t, l.failure)
	probe(probeTimeout, silent)
	require.Equal(t, "no answer", l.failure)

	for range giveUpAfter / probeEvery {
		probe(0, nil)
		require.Empty(t, l.failure)
		require.False(t, l.steady())
	}
	probe(0, nil)
	require.True(t, l.steady())
}

func TestProxiesThatEachMissAServerAllStayReady(t *testing.T) {
	n := cluster.Network{
		Servers: []cluster.Server{
			{ID: "a", Role: cluster.Proxy, State: cluster.Ready}, {ID: "b", Role: cluster.Proxy, State: cluster.Ready},
			{ID: "one", Role: cluster.Shard, State: cluster.Ready}, {ID: "two", Role: cluster.Shard, State: cluster.Ready},
		},
		FailedLinks: []cluster.FailedLink{{Proxy: "a", Server: "one", Address: "one:1", Reason: "no answer"}},
	}
	require.EqualError(t, worseLinked(n, "a"), "cannot reach one at one:1, which b can: no answer")
	require.NoError(t, worseLinked(n, "b"))
	n.FailedLinks = append(n.FailedLinks, cluster.FailedLink{Proxy: "b", Server: "two"})
	require.NoError(t, worseLinked(n, "a"))
	require.NoError(t, worseLinked(n, "b"))
}
