package game_test

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// startBuilding has ana in the middle of the floor, with an item.
func startBuilding(t *testing.T, held item.Stack) (*gametest.Match, *gametest.Player) {
	m := startPairs(t)
	m.Allow(game.PlaceBlocks, game.UseItems, game.UseBlocks, game.Explosives, game.BlockUpdates, game.EnderChests)
	ana := m.Player("ana")
	ana.MoveTo(geom.P(0, 64, 0).Bottom())
	ana.Hold(held)
	return m, ana
}

func TestAGameKnowsWhoPlacedABlockAndDecidesWhatTNTDoes(t *testing.T) {
	m, ana := startBuilding(t, item.WhiteWool.Stack(1))
	w, built, shielded := m.World(), geom.P(1, 64, 2), geom.P(-2, 64, 2)
	ana.UseBlock(built.Up(-1))
	require.Equal(t, []*game.Player{ana.Player, nil}, []*game.Player{w.Placer(built), w.Placer(built.Up(-1))})
	w.SetBlockBy(shielded, block.WhiteWool, ana.Player)
	for pos := range geom.Span(geom.P(-1, 64, 1), geom.P(-1, 67, 4)) {
		w.SetBlock(pos, block.Glass)
	}
	m.SetTNT(game.TNT{Fuse: time.Second, LitWhenPlaced: true})
	m.OnBlastBlock(func(b *game.BlastBlock) {
		if b.Drops = []item.Stack{item.String.Stack(1)}; b.Block == block.Glass {
			b.Resistance = math.Inf(1)
		} else if b.Placer == b.Explosion.By && b.Explosion.Source == item.Tnt {
			b.Allow()
		}
	})
	m.OnBlastHit(func(h *game.BlastHit) { h.Damage, h.Push = 3, geom.Vec{} })

	ana.Hold(item.Tnt.Stack(1))
	ana.UseBlock(geom.P(0, 63, 2))
	m.Advance(time.Second)
	require.Equal(t, []block.State{block.Air, block.WhiteWool, block.Stone}, []block.State{w.Block(built), w.Block(shielded), w.Block(built.Up(-1))})
	require.Len(t, w.Drops(), 1)
	require.Equal(t, []any{17.0, geom.P(0, 64, 0).Bottom()}, []any{ana.Health(), ana.Pos()})
}

func TestAGameFollowsAFireballAndSetsItsPower(t *testing.T) {
	m, ana := startBuilding(t, item.Stack{Type: item.FireCharge, Count: 1, Tag: "mine"})
	m.SetFireball(game.Fireball{Power: 2})
	var radius float64
	m.OnBlast(func(b game.Blast) { radius = b.Radius })
	ana.LookAt(geom.V(6, 64, 6))
	ana.UseItem()
	flying := m.World().Projectiles()
	require.Equal(t, []any{ana.Player, "mine", game.Tick}, []any{flying[0].Owner, flying[0].Item.Tag, flying[0].Age})
	m.Advance(time.Second)
	require.Empty(t, m.World().Projectiles())
	require.Equal(t, 4.0, radius)
}

func TestAGameDamsWaterAndHearsWhatIsDrunk(t *testing.T) {
	m, ana := startBuilding(t, item.WaterBucket.Stack(1))
	m.OnFlow(func(f *game.Flow) {
		if f.Placer == ana.Player && f.Pos.X > 0 {
			f.Deny()
		}
	})
	var drunk item.Type
	m.OnConsumed(func(_ *game.Player, what item.Stack) { drunk = what.Type })
	ana.LookAt(geom.P(0, 64, 2).Bottom())
	ana.UseItem()
	ana.Hold(item.MilkBucket.Stack(1))
	ana.UseItem()
	m.Advance(2 * time.Second)
	require.Equal(t, []bool{true, false}, []bool{m.World().Block(geom.P(-1, 64, 2)).Water(), m.World().Block(geom.P(1, 64, 2)).Water()})
	require.Equal(t, item.MilkBucket, drunk)
}

func TestAGameFillsAPlayersEnderChest(t *testing.T) {
	m, ana := startBuilding(t, item.Stack{})
	chest := geom.P(0, 64, 2)
	m.World().SetBlock(chest, block.EnderChest)
	require.Nil(t, m.World().Chest(chest))
	ana.EnderChest().Put(item.Apple.Stack(2))
	ana.UseBlock(chest)
	require.Contains(t, ana.Window[:27], item.Apple.Stack(2))
	require.Empty(t, m.Player("ben").EnderChest().Items())
}
