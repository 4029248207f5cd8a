//go:build linux

package bench

import (
	"fmt"
	"testing"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func BenchmarkTableLobby(b *testing.B) {
	n := harness.Deploy(b, harness.BuiltIn, nil, 1, 0)
	lobby, present := n.Lobbies[0], 0
	cost := func(players int) float64 {
		addBots(b, n, fmt.Sprintf("l%d_", players), players-present, "--lobby")
		present = players
		harness.Eventually(b, "the lobby to fill", func() bool {
			time.Sleep(time.Second / 2)
			return lobby.Metric("roundhouse_lobby_players") == float64(players)
		})
		time.Sleep(settle)
		changed := follow(lobby)
		used := watch(b, lobby.PID())[0]
		c := changed()
		b.Logf("%d players: each is sent %.0f bytes a second and sends %.1f packets; %.1f ticks a second, p99 at most %v ms", players,
			c.traffic().out/float64(players), c.Sum("roundhouse_backend_received_packets_total")/window.Seconds()/float64(players),
			c.Sum("roundhouse_lobby_tick_seconds_count")/window.Seconds(), c.p99("roundhouse_lobby_tick_seconds"))
		return used / float64(players)
	}
	few := cost(50)
	testenv.Row{What: "Lobby CPU for each of 500 players who walk", Figure: cost(500), Unit: "ms/s", Baseline: few, Against: "50 players", Most: 2}.Report(b)
}
