package cluster

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// probingProxy is a proxy whose findings a test sets.
type probingProxy struct {
	*Node
	probes Probes
}

func (r rig) probingProxy() *probingProxy {
	p := &probingProxy{probes: Probes{Connected: true, Results: map[string]string{}}}
	p.Node = r.node(NodeOptions{Role: Proxy, Probes: func() Probes { return p.probes }})
	return p
}

func (r rig) report(p *probingProxy, server *Node, result string) {
	p.probes.Results[server.id] = result
	r.renew(p.Node)
}

// probedShard returns a shard that has been in touch with Redis for a long time.
func (r rig) probedShard(capacity int) *Node {
	o := shardOptions(capacity)
	o.Probed, o.Resumes = true, func() map[string]string { return map[string]string{testGame: "1"} }
	n := r.node(o)
	n.reach.inTouch = time.Now().Add(-time.Minute)
	return n
}

// stateOf has a node beat, and returns how the registry then lists it.
func (r rig) stateOf(n *Node) ServerState {
	r.renew(n)
	for _, s := range r.network().Servers {
		if s.ID == n.id {
			return s.State
		}
	}
	return ""
}

func TestAServerIsUnreachableOnlyWhileNoProxyReachesIt(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		shard, a, b := r.probedShard(1), r.probingProxy(), r.probingProxy()
		r.report(a, shard, "no answer")
		r.report(b, shard, "")
		require.Equal(t, Ready, r.stateOf(shard))
		require.Equal(t, []FailedLink{{Proxy: a.id, Server: shard.id, Address: "shard:1", Reason: "no answer"}}, r.network().FailedLinks)

		r.report(b, shard, "no answer")
		require.Equal(t, Unreachable, r.stateOf(shard))
		require.EqualError(t, shard.Ready(), "no proxy can reach shard:1")
		r.kill(a.Node)
		r.kill(b.Node)
		require.Equal(t, Unreachable, r.stateOf(shard), "nothing has shown otherwise")

		r.report(r.probingProxy(), shard, "")
		require.Equal(t, Ready, r.stateOf(shard))
		require.NoError(t, shard.Ready())
	})
}

func TestFailedProbesCondemnNoServerWhileTheyMayMislead(t *testing.T) {
	for name, circumstance := range map[string]func(rig, *probingProxy, *Node){
		"the proxy reaches nothing":   func(_ rig, p *probingProxy, _ *Node) { p.probes.Connected = false },
		"a proxy does not probe":      func(r rig, _ *probingProxy, _ *Node) { r.node(NodeOptions{Role: Proxy}) },
		"Redis has come back empty":   func(r rig, _ *probingProxy, _ *Node) { r.wipe() },
		"Redis has been out of reach": func(_ rig, _ *probingProxy, shard *Node) { shard.reach.heard = time.Now().Add(-2 * time.Hour) },
	} {
		t.Run(name, func(t *testing.T) {
			onEachRig(t, func(t *testing.T, r rig) {
				shard, proxy := r.probedShard(1), r.probingProxy()
				require.Equal(t, Ready, r.stateOf(shard))
				circumstance(r, proxy, shard)
				r.report(proxy, shard, "no answer")
				require.Equal(t, Ready, r.stateOf(shard))
				require.Equal(t, Ready, r.stateOf(shard))
			})
		})
	}
}

func TestANewServerIsGivenNobodyUntilAProxyReachesIt(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		proxy := r.probingProxy()
		listening := r.rdb.Subscribe(r.ctx, r.key("to", proxy.id))
		defer listening.Close()
		_, err := listening.Receive(r.ctx)
		require.NoError(t, err)

		shard, lobby := r.probedShard(1), r.lobby()
		require.Equal(t, Starting, r.stateOf(shard))
		r.queue(lobby, "ana")
		r.queue(lobby, "ben")
		r.match(pairs)
		require.Empty(t, r.live())

		r.report(proxy, shard, "")
		r.renew(shard)
		r.match(pairs)
		require.Len(t, r.live(), 1)
	})
}

func TestAShardThatOneProxyMissesIsTheLastChoice(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		roomy, small, lobby := r.probedShard(10), r.probedShard(1), r.lobby()
		a, b := r.probingProxy(), r.probingProxy()
		r.report(a, roomy, "no answer")
		r.report(a, small, "")
		r.report(b, roomy, "")
		r.report(b, small, "")
		r.renew(roomy, small)
		for _, name := range []string{"ana", "ben", "cy", "dee"} {
			r.queue(lobby, name)
		}
		r.match(pairs)
		require.Equal(t, []string{small.id, roomy.id}, []string{r.live()[0].Shard, r.live()[1].Shard})
	})
}

func TestAnUnreachableShardsMatchGoesToAnotherUnderANewFence(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		cutOff, other, lobby, proxy := r.probedShard(10), r.probedShard(1), r.lobby(), r.probingProxy()
		r.queue(lobby, "ana")
		r.queue(lobby, "ben")
		r.match(pairs)
		m := r.live()[0]
		require.Equal(t, cutOff.id, m.Shard)

		r.report(proxy, cutOff, "no answer")
		r.renew(cutOff)
		r.sweepNow()
		require.Equal(t, other.id, r.live()[0].Shard)
		require.Zero(t, r.live()[0].Crashes)
		_, err := r.Matches.Save(r.ctx, m, nil)
		require.ErrorIs(t, err, ErrFenced)
		r.checkInvariants()
	})
}
