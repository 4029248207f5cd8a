package bedwars

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// duel is ana, who is red and does nothing, against a blue bot.
func duel(t *testing.T, keys string) (m table, bot *game.Player) {
	t.Parallel()
	m.Match = gametest.StartWith(t, Game, gametest.Options{
		Teams: [][]string{{"ana"}}, Bots: 1, Config: "rounds: {idle-limit: 0}\ngames: {bed-wars: {" + keys + "}}",
	})
	m.ana = m.Player("ana")
	return m, m.TeamNamed("blue").Players()[0]
}

func (m table) within(t *testing.T, d time.Duration, what string, done func() bool) {
	t.Helper()
	for until := m.Elapsed() + d; !done(); m.Step() {
		require.True(t, m.Playing() && m.Elapsed() < until, "the bot did not %s", what)
	}
}

func (m table) covered(bed geom.Pos) bool {
	return !slices.ContainsFunc([]geom.Face{geom.Up, geom.South, geom.East, geom.West}, func(f geom.Face) bool { return m.World().Placer(bed.Side(f)) == nil })
}

func (m table) bury(bed geom.Pos, s block.State) {
	for pos := range geom.Span(bed.Add(geom.P(-1, 0, -2)), bed.Add(geom.P(1, 1, 1))) {
		if m.World().Block(pos).IsAir() {
			m.World().SetBlockBy(pos, s, m.ana.Player)
		}
	}
}

func TestABotCollectsShopsCoversItsBedBridgesDigsToABedAndWins(t *testing.T) {
	m, bot := duel(t, "")
	m.bury(redBed, block.OakPlanks)

	m.within(t, 10*time.Second, "collect", func() bool { return bot.Count(item.IronIngot) > 0 })
	m.within(t, time.Minute, "shop", func() bool { return bot.Count(item.BlueWool) > 0 })
	m.within(t, 20*time.Second, "cover its bed", func() bool { return m.covered(blueBed) })
	m.within(t, 4*time.Minute, "break the bed", func() bool { return m.Stat(bot, bedsBroken) == 1 })

	require.Equal(t, []string{bot.Name()}, m.PlayOut().Winners())
}

func TestABotBridgesToDiamondsAndBuysUpgrades(t *testing.T) {
	m, bot := duel(t, "")
	m.bury(redBed, block.Obsidian)
	m.ana.MoveTo(lawn.Bottom())
	m.OnBreak(func(dug *game.BlockAction) { dug.Deny() })
	m.Every(70*time.Second, func() { m.Kill(bot, nil, nil) }) // or it would dig for ever

	m.within(t, 10*time.Minute, "upgrade", func() bool {
		return slices.ContainsFunc(bot.Items(), func(s item.Stack) bool {
			return s.Enchants.Level(enchant.Protection)+s.Enchants.Level(enchant.Sharpness) > 0
		})
	})
}

func TestABotDefendsItsBed(t *testing.T) {
	m, _ := duel(t, "")
	m.ana.MoveTo(blueBed.Bottom().Add(geom.V(2, 0, 0)))
	m.within(t, 15*time.Second, "kill the intruder", func() bool { return !m.ana.Alive() })
}

func TestABotBuildsWithWhateverAnOwnersShopSells(t *testing.T) {
	m, bot := duel(t, "shop: {pages: [{title: All, wares: [{name: a, item: bread, price: 1 iron_ingot}, {name: b, item: sandstone 32, price: 2 gold_ingot}]}]}")
	m.within(t, 4*time.Minute, "break the bed", func() bool { return m.Stat(bot, bedsBroken) == 1 })
	require.Equal(t, block.Sandstone, m.World().Block(blueBed.Up(1)))
}

func TestAHardBotBlowsUpCoverAndThrowsFireballsAtBridges(t *testing.T) {
	m, bot := duel(t, "bot-skill: hard, shop: {prices: {tnt: free, fireball: free}}")
	m.bury(redBed, block.OakPlanks)
	m.ana.MoveTo(lawn.Bottom())
	var blasts []item.Type
	m.OnBlastBlock(func(b *game.BlastBlock) { blasts = append(blasts, b.Explosion.Source) })
	m.within(t, time.Minute, "shop", func() bool { return bot.Count(item.Tnt) > 0 && m.covered(blueBed) })

	perch := geom.P(-23, 66, 44)
	m.World().SetBlockBy(perch, block.RedWool, m.ana.Player)
	m.ana.MoveTo(perch.Up(1).Bottom())
	m.within(t, 20*time.Second, "throw a fireball", func() bool { return slices.Contains(blasts, item.FireCharge) })
	m.ana.MoveTo(lawn.Bottom())
	m.within(t, 4*time.Minute, "use TNT", func() bool { return slices.Contains(blasts, item.Tnt) })
}

func TestARoundOfBotsReplaysExactly(t *testing.T) {
	t.Parallel()
	m := gametest.StartWith(t, Game, gametest.Options{Mode: "squads", Bots: 8, Config: "games: {bed-wars: {bot-skill: mixed}}"})
	m.Advance(100 * time.Second)
	m.Replay()
}
