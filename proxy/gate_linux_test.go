package proxy_test

import (
	"regexp"
	"strconv"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
)

// gatePID returns the id of the Gate process that the proxy started first.
func (f *front) gatePID() int {
	found := regexp.MustCompile(`pid=(\d+)`).FindStringSubmatch(f.log.String())
	require.NotNil(f.t, found)
	pid, err := strconv.Atoi(found[1])
	require.NoError(f.t, err)
	return pid
}

func TestAGateThatDiesIsStartedAgainWithItsServers(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, testenv.Gate(t))
	lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
	f := n.proxy(frontOptions{})
	require.NoError(t, syscall.Kill(f.gatePID(), syscall.SIGKILL))

	n.eventually("Gate is back", func() bool { return f.metric("gate_restarts_total", "") == 1 && f.ready() })
	lobby.send(f.join("ana"), shard)
}

func TestGatesOwnCommandsAreOff(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, testenv.Gate(t))
	n.server(cluster.Lobby, "lobby")
	f := n.proxy(frontOptions{})
	f.join("ana").See(func(v *bot.View) { require.Empty(t, v.Commands) })
	require.Contains(t, f.log.String(), "from=gate")
	require.NotContains(t, f.log.String(), "builtin commands")
	require.NotContains(t, f.log.String(), secret)
}

func TestGateRefusesASecondOfflineLoginWhileTheFirstLasts(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, testenv.Gate(t))
	n.server(cluster.Lobby, "lobby")
	f := n.proxy(frontOptions{})
	first := f.join("ana")
	_, err := f.dial(bot.Options{Name: "ana"})
	require.Error(t, err)
	first.Say("still here")
	n.hears(first, "lobby heard still here")
}

func TestGateSendsEveryLoginToItsFirstLobby(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, testenv.Gate(t))
	east, west := n.server(cluster.Lobby, "east"), n.server(cluster.Lobby, "west")
	f := n.proxy(frontOptions{})
	for _, name := range []string{"ana", "ben", "cy"} {
		f.join(name)
	}
	require.ElementsMatch(t, []int32{0, 3}, []int32{east.attempts.Load(), west.attempts.Load()})
}
