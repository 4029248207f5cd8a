package proxy_test

import (
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/proxy"
)

func TestTheProxyIsReadyOnlyWhileALobbyTakesPlayers(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		f := n.startProxy(frontOptions{})
		n.eventually("it says what it lacks", func() bool {
			err := f.node.Check()
			return err != nil && strings.Contains(err.Error(), "no lobby")
		})
		lobby := n.server(cluster.Lobby, "lobby")
		n.eventually("it is ready", f.ready)
		lobby.await(f.join("ana"))

		require.NoError(t, lobby.node.Drain(n.ctx))
		n.eventually("it is not ready", func() bool { return !f.ready() })
	})
}

func TestAStopTellsEveryPlayer(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		f := n.proxy(frontOptions{})
		waiting, playing := f.join("ana"), f.join("ben")
		lobby.send(playing, shard)
		f.stop()
		require.Contains(t, n.kicked(waiting), "restarting")
		require.Contains(t, n.kicked(playing), "restarting")
		<-f.stopped
	})
}

func TestADrainRefusesLoginsAndWaitsForMatches(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		f := n.proxy(frontOptions{drain: true})
		waiting, playing := f.join("ana"), f.join("ben")
		session := lobby.send(playing, shard)

		f.stop()
		require.Contains(t, n.kicked(waiting), "restarting")
		require.False(t, f.ready())
		n.eventually("logins are refused", func() bool {
			_, err := f.dial(bot.Options{Name: "cy"})
			return errors.As(err, new(*bot.Kicked))
		})
		for _, name := range []string{"di", "ed", "flo"} {
			_, err := f.dial(bot.Options{Name: name})
			require.Equal(t, "The server is restarting. Join again in a moment.", reason(t, err))
		}
		playing.Say("still playing")
		n.hears(playing, "shard heard still playing")

		session.Connect(lobby.node.ID())
		require.Contains(t, n.kicked(playing), "restarting")
		<-f.stopped
	})
}

func TestADrainEndsAtItsTimeout(t *testing.T) {
	behindBothDoors(t, func(t *testing.T, n *network) {
		lobby, shard := n.server(cluster.Lobby, "lobby"), n.server(cluster.Shard, "shard")
		f := n.proxy(frontOptions{drain: true, config: "proxy: {drain-timeout: 300ms}"})
		b := f.join("ana")
		lobby.send(b, shard)
		f.stop()
		require.Contains(t, n.kicked(b), "restarting")
		<-f.stopped
		require.Contains(t, f.log.String(), "drain-timeout is over")
	})
}

func TestAGateThatCannotStartIsOneClearError(t *testing.T) {
	t.Parallel()
	n := newNetwork(t, "")
	failing := filepath.Join(t.TempDir(), "gate")
	require.NoError(t, os.WriteFile(failing, []byte("#!/bin/sh\necho 'error reading config file' >&2\nexit 2\n"), 0o700))
	run := func(gate string) error {
		env := node.NewServer(slog.New(slog.DiscardHandler)).Env()
		env.Config, env.Offline = func() *config.Config { return nil }, true
		return proxy.Run(n.ctx, env, n.store(), proxy.Options{Listener: n.listen(), Gate: gate})
	}
	require.ErrorContains(t, run(failing+"-missing"), "correct --gate")
	// A child that another test is starting may hold the new script open.
	n.eventually("the script runs", func() bool { return !errors.Is(run(failing), syscall.ETXTBSY) })
	require.ErrorContains(t, run(failing), "exit status 2: error reading config file")
}

func TestAWrongSettingIsReportedWithItsLine(t *testing.T) {
	for source, want := range map[string]string{
		"proxy:\n  session-server: nowhere":      "not an http or https URL",
		"proxy:\n  icon: no-such.png":            "no-such.png",
		"proxy:\n  proxy-protocol: [a-balancer]": "neither an IP address nor a network",
	} {
		_, err := config.Parse("config.yml", []byte(source), proxy.Sections...)
		require.ErrorContains(t, err, "config.yml:2")
		require.ErrorContains(t, err, want)
	}
}
