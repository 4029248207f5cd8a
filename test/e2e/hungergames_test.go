package e2e

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerLootsABowAndWinsHungerGamesWithIt(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		// Both start within reach of a chest and in sight of each other, and the first arrow that hits kills.
		n := harness.Up(t, door, harness.Config{
			"games.hunger-games.countdown-duration":             "1s",
			"games.hunger-games.grace-period":                   "0s",
			"games.hunger-games.spawn-radius":                   5,
			"games.hunger-games.chests.late-game-loot-bonus":    map[string]any{},
			"games.hunger-games.chests.center.items-per-rarity": map[string]any{"bows": 1, "arrows": 1},
			"games.hunger-games.chests.center.loot-tables": map[string]any{
				"bows":   []any{map[string]any{"material": "BOW", "enchantments": map[string]any{"power": 100}}},
				"arrows": []any{"arrow 64"},
			},
		})
		var report struct {
			Loot         []string
			RestingPlace geom.Pos
		}
		n.Mineflayer(&report, "hunger-games.js", older, newer)

		require.Equal(t, []string{"arrow", "bow"}, report.Loot)
		require.Equal(t, geom.P(0, 150, 0), report.RestingPlace, "the dead go to the spectators' room")
		round := harness.AwaitItems[harness.Round](n, "rounds", 1)[0]
		require.Equal(t, "hunger-games", round.Game)
		require.ElementsMatch(t, []harness.Line{
			{Name: "archer", Kills: 1, DamageDealt: 20, Placement: 1, Won: true},
			{Name: "victim", Deaths: 1, DamageTaken: 20, Placement: 2},
		}, round.Players)
	})
}

func TestStrictClientsFollowHungerGamesFromTheBorderToTheFinal(t *testing.T) {
	t.Parallel()
	n := harness.Up(t, harness.BuiltIn, harness.Config{
		"games.hunger-games.countdown-duration":             "1s",
		"games.hunger-games.supply-drop-every":              "1s",
		"games.hunger-games.world-border.shrink-warning":    "0s",
		"games.hunger-games.world-border.shrink-schedule":   []any{map[string]any{"size": 290, "duration": 2}},
		"games.hunger-games.world-border.final-four-freeze": "0s",
	})
	ana, ben := n.Join("ana", "1.21.4"), n.Join("ben", newer)
	startMatch("hunger-games", ana, ben)
	ana.Hear("Border shrinking to 290 over 2s")
	ana.Hear("Supplies have landed")
	ana.Await("the final border and a locator", func(v *bot.View) bool {
		return v.Border.Size == 36 && len(v.BossBars) == 0 && strings.Contains(v.ActionBar.String(), "ben")
	})
	ben.Await("ana on the locator bar", func(v *bot.View) bool { return len(v.Waypoints) == 1 })
	ben.Ask("/hg stuck", "moved to safe ground")

	ana.Say("/leave")
	ben.Hear("ben wins the round!")
	require.Equal(t, []string{"ben"}, harness.AwaitItems[harness.Round](n, "rounds", 1)[0].Winners)
}
