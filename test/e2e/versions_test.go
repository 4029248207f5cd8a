package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// releases names one release of each protocol. Gate v0.65.0 and mineflayer
// speak none after 26.1.
func releases(all bool) (names []string) {
	for _, v := range mc.Versions() {
		names = append(names, v.Releases[len(v.Releases)-1])
		if !all && slices.Contains(v.Releases, newer) {
			return append(names[:len(names)-1], newer)
		}
	}
	return names
}

func crowd(size int) harness.Config {
	return harness.Config{"games.mace-roulette.min-players": size, "games.mace-roulette.fuse": "2s"}
}

func TestEveryVersionPlaysInOneMatch(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		versions := releases(door == harness.BuiltIn)
		n := harness.Up(t, door, crowd(len(versions)))
		var players []*harness.Player
		for i, version := range versions {
			players = append(players, n.Join(fmt.Sprint("player", i), version))
		}
		startMatch("mace-roulette", players...)
		winner := chase(t, players...)
		for _, p := range players {
			p.AwaitServer(3)
		}
		round := harness.AwaitItems[harness.Round](n, "rounds", 1)[0]
		require.Equal(t, []string{winner}, round.Winners)
		require.Len(t, round.Players, len(versions))
	})
}

func TestMineflayerPlaysEachOfItsVersionsInOneMatch(t *testing.T) {
	t.Parallel()
	testenv.Node(t)
	versions := releases(false)
	n := harness.Up(t, harness.BuiltIn, crowd(len(versions)))
	var report struct{ Winner string }
	n.Mineflayer(&report, "mace-roulette.js", versions...)
	round := harness.AwaitItems[harness.Round](n, "rounds", 1)[0]
	require.Equal(t, []string{report.Winner}, round.Winners)
	require.Len(t, round.Players, len(versions))
}
