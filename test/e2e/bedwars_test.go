package e2e

import (
	"fmt"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func TestMineflayerPartiesBuyWoolBridgeBreakABedAndWinBedWars(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		// A full match starts at once, and iron comes fast.
		n := harness.Up(t, door, harness.Config{
			"games.bed-wars.modes.doubles.max-players": 4,
			"games.bed-wars.countdown-duration":        "1s",
			"games.bed-wars.generators.iron":           map[string]any{"amount": 8, "every": "1s"},
		})
		var report struct {
			Winners, Wool, Chat []string
			Blocks              []int
		}
		n.Mineflayer(&report, "bed-wars.js", "1.21.4", newer)
		t.Log(report.Chat)

		require.Equal(t, []string{"red_wool", "red_wool", "blue_wool", "blue_wool"}, report.Wool, "each party is a team")
		require.Greater(t, slices.Min(report.Blocks), 10)
		number := harness.AwaitItems[harness.Round](n, "rounds", 1)[0].Round
		type line struct {
			Name  string
			Won   bool
			Stats map[string]int
		}
		round := harness.Await(n, fmt.Sprint("rounds/", number), "the round", func(r struct{ Players []line }) bool { return len(r.Players) == 4 })
		require.Subset(t, round.Players, []line{
			{report.Winners[0], true, map[string]int{"beds-broken": 1, "final-kills": 1}},
			{report.Winners[1], true, map[string]int{"beds-broken": 0, "final-kills": 1}},
		})
		require.ElementsMatch(t, report.Winners, harness.AwaitItems[harness.Round](n, "rounds", 1)[0].Winners)
	})
}

func TestLitTNTFlowingWaterAndPlacedBlocksOutliveAKilledShard(t *testing.T) {
	t.Parallel()
	n := harness.Deploy(t, harness.BuiltIn, harness.Config{
		"games.bed-wars.modes.solo.max-players": 2,
		"games.bed-wars.countdown-duration":     "1s",
		"games.bed-wars.spawn-clearance":        0,
		"games.bed-wars.kit":                    []string{"white_wool 8", "tnt", "water_bucket"},
		"games.bed-wars.tnt":                    map[string]any{"fuse": "8s", "push": 0},
	}, 1, 2)
	ana, ben := n.Join("ana", older), n.Join("ben", newer)
	startMatch("bed-wars solo", ana, ben)
	wield := func(p *harness.Player, kind item.Type) {
		slot := -1
		p.Await("the kit", func(v *bot.View) bool {
			slot = slices.IndexFunc(v.Inventory[36:], func(s item.Stack) bool {
				return s.Type == kind || kind == item.WhiteWool && s.Type.Tagged("wool")
			})
			return slot >= 0
		})
		p.Select(slot)
	}

	// ana lays wool and lights TNT beside it, and ben pours water.
	wield(ana, item.WhiteWool)
	wool, pool := ana.Pos().Block().Add(geom.P(1, 0, -3)), ben.Pos().Block().Add(geom.P(0, 0, -3))
	ana.UseBlock(wool.Up(-1), geom.Up)
	wield(ana, item.Tnt)
	ana.UseBlock(wool.Add(geom.P(-1, -1, 0)), geom.Up)
	wield(ben, item.WaterBucket)
	ben.LookAt(pool.Bottom())
	ben.Use()
	lit := func(v *bot.View) bool {
		for _, e := range v.Entities {
			if e.Type == entity.Tnt {
				return v.Block(wool).Tagged("wool")
			}
		}
		return false
	}
	ana.Await("wool and lit TNT", lit)
	ben.Await("water on its way", func(v *bot.View) bool { return v.Block(pool.Add(geom.P(0, 0, -3))).Water() })
	_, shard := hostOf(n)
	for range 2 { // The first batch may have been on its way already.
		const journalled = "roundhouse_journal_bytes_total"
		before := shard.Metric(journalled)
		harness.Eventually(t, "a batch of the journal", func() bool { return shard.Metric(journalled) > before })
	}
	shard.Kill()

	awaitResumption(ana, ben)
	ana.Await("the blast to take her wool", func(v *bot.View) bool { return len(v.Explosions) > 0 && v.Block(wool).IsAir() })
	ben.Await("the water to flow on", func(v *bot.View) bool {
		return v.Block(pool) == block.Water && v.Block(pool.Add(geom.P(2, 0, -5))).Water()
	})
}
