package engine

import (
	"math"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func (r *rig) count(low, high geom.Pos, state block.State) (n int) {
	for pos := range geom.Span(low, high) {
		if r.w.Block(pos).Is(state) {
			n++
		}
	}
	return n
}

func (r *rig) entities(kind entity.Type) (found []*actor) {
	for _, a := range r.w.actors {
		if a.kind == kind {
			found = append(found, a)
		}
	}
	return found
}

func (r *rig) blasts() *[]Blast {
	var all []Blast
	r.On.Blast.Add(func(b Blast) { all = append(all, b) })
	return &all
}

// crater buries an explosion in a block, and returns how many of it that breaks.
func crater(t *testing.T, rules Rule, state block.State, power float64) int {
	r, low, high := newRig(t, rules), cell(-8, 2, -8), cell(8, 18, 8)
	r.fill(low, high, state)
	r.w.SetBlock(cell(0, 10, 0), block.Air)
	r.w.Explode(Explosion{At: cell(0, 10, 0).Center(), Power: power})
	return r.count(low, high, block.Air) - 1
}

func TestAnExplosionBreaksBlocksByTheirResistanceAndUnderItsRule(t *testing.T) {
	require.Zero(t, crater(t, anything, block.Dirt, 4))
	require.Zero(t, crater(t, BlastBlocks, block.Obsidian, 4))
	require.Zero(t, crater(t, BlastBlocks, block.Water, 4))
	require.Zero(t, crater(t, BlastBlocks, block.OakLeaves.With("waterlogged", "true"), 4))
	require.Equal(t, 26, crater(t, BlastBlocks, block.Stone, 4), "the cube around it, as in vanilla")
	dirt, wool := crater(t, BlastBlocks, block.Dirt, 4), crater(t, BlastBlocks, block.WhiteWool, 4)
	require.Greater(t, dirt, wool)
	require.Greater(t, wool, crater(t, BlastBlocks, block.WhiteWool, 3))
	require.Equal(t, crater(t, BlastBlocks, block.Stone, MostPower), crater(t, BlastBlocks, block.Stone, math.Inf(1)))
}

func TestAGameChoosesWhichBlocksBreakShieldAndDrop(t *testing.T) {
	r, ana := solo(t, 0, item.Stack{})
	built, shielded := cell(18, 0, 20), cell(23, 0, 20)
	r.fill(cell(22, 0, 14), cell(22, 6, 26), block.Glass)
	r.w.SetBlockBy(built, block.WhiteWool, ana.Player)
	r.w.SetBlockBy(shielded, block.WhiteWool, ana.Player)
	r.w.SetBlock(cell(20, 0, 18), block.WhiteWool)
	asked := map[geom.Pos]int{}
	r.On.BlastBlock.Add(func(b *BlastBlock) {
		asked[b.Pos]++
		b.Denied, b.Drops = b.Placer == nil, []item.Stack{item.Apple.Stack(1)}
		if b.Block == block.Glass {
			b.Resistance = math.Inf(1)
		}
	})
	r.w.Explode(Explosion{At: cell(20, 0, 20).Center(), Power: 4})
	require.Equal(t, []block.State{block.Air, block.WhiteWool, block.WhiteWool},
		[]block.State{r.w.Block(built), r.w.Block(shielded), r.w.Block(cell(20, 0, 18))})
	require.Equal(t, []int{1, 0, 1}, []int{asked[built], asked[shielded], r.lying(item.Apple)})
	require.Nil(t, r.w.Placer(built))
	require.Same(t, ana.Player, r.w.Placer(shielded))
}

func TestAGameSetsTheHarmAndThePushOfABlastEvenForATeamMate(t *testing.T) {
	for _, listens := range []bool{false, true} {
		r, ana, ben := duel(t, Combat, item.Stack{})
		ana.SetTeam("red")
		ben.SetTeam("red")
		ana.Teleport(spot(30, 0, 0))
		if listens {
			r.On.BlastHit.Add(func(h *BlastHit) {
				require.True(t, h.Denied)
				require.Equal(t, item.Tnt, h.Explosion.Source)
				h.Denied, h.Damage, h.Push = false, 5, geom.V(0, 1, 0)
			})
		}
		r.w.LightTNT(spot(0, 0, 3).Vec, Tick, ana.Player)
		r.run(10)
		require.Equal(t, listens, ben.lost() == 5 && ben.Pos().Y > groundY+4)
		require.Equal(t, listens, ben.lost() > 0)
		require.Zero(t, ben.pulledBack)
	}
}

func TestFlintLightsTNTWhichGoesOffAfterFourSecondsAndIsCredited(t *testing.T) {
	r, ana, ben := duel(t, Combat, item.FlintAndSteel.Stack(1))
	tnt, blasts := cell(1, 0, 2), r.blasts()
	r.w.SetBlock(tnt, block.Tnt)
	ana.clickTop(tnt)
	require.Equal(t, block.Tnt, r.w.Block(tnt), "no rule")

	r.Rules |= Explosives
	ana.clickTop(tnt)
	ana.Teleport(spot(30, 0, 0))
	r.run(79)
	require.Empty(t, *blasts)
	require.Equal(t, entity.Tnt, last[*mc.SpawnEntity](ben).Type)
	r.run(1)
	require.Len(t, *blasts, 1)
	require.Same(t, ana.Player, r.deaths[0].Killer)
	require.Equal(t, block.Stone, r.w.Block(tnt.Up(-1)), "without BlastBlocks")
}

func TestTNTMayLightWhenPlacedAndFalls(t *testing.T) {
	r, ana := solo(t, Explosives|PlaceBlocks, item.Tnt.Stack(2))
	r.TNT = TNT{Fuse: 45 * Tick, LitWhenPlaced: true}
	r.w.SetBlock(cell(0, 3, 3), block.Stone)
	blasts := r.blasts()
	ana.do(mc.UseBlock{Pos: cell(0, 3, 3), Face: geom.East})
	require.True(t, r.w.Block(cell(1, 3, 3)).IsAir())
	r.run(45)
	require.InDelta(t, groundY, (*blasts)[0].At.Y, 0.1)
	require.Equal(t, 1, ana.Count(item.Tnt))
	require.Zero(t, ana.lost(), "without Combat")
}

func TestAHeapOfTNTGoesOffInAChainWithABoundInEachTick(t *testing.T) {
	r := newRig(t, Explosives|BlastBlocks)
	r.fill(cell(-30, -1, -30), cell(30, -1, 30), block.Obsidian)
	r.fill(cell(0, 0, 0), cell(2, 2, 2), block.Tnt)
	blasts := r.blasts()
	for i := range 2 * mostDetonations {
		r.w.LightTNT(spot(-1, 0, i%3).Vec, Tick, nil)
	}
	r.run(1)
	require.Len(t, *blasts, mostDetonations)
	r.run(40)
	require.Zero(t, r.count(cell(0, 0, 0), cell(2, 2, 2), block.Tnt))
	require.Len(t, *blasts, 2*mostDetonations+27)
}

func TestAFireballNeedsItsRuleAndCoolsDown(t *testing.T) {
	r, ana := solo(t, UseItems, item.FireCharge.Stack(5))
	ana.use()
	require.Empty(t, r.w.Projectiles())
	r.Rules |= Explosives
	for range 11 {
		ana.use()
		r.run(1)
	}
	require.Len(t, r.w.Projectiles(), 2)
	require.Equal(t, time.Second/2, r.w.Projectiles()[0].Age-r.w.Projectiles()[1].Age)
	require.Equal(t, 3, ana.Count(item.FireCharge))
}

func TestAFireballAtTheFeetThrowsItsOwnerWhoseClientClickedTheGround(t *testing.T) {
	r := newRig(t, UseItems|Explosives)
	r.lag, r.Fireball = 2, Fireball{Power: 3}
	ana := r.join("ana", spot(0, 0, 0))
	ana.Hold(item.FireCharge.Stack(1))
	r.run(10)
	ana.look(0, 90)
	ana.clickTop(cell(0, -1, 0))
	highest := 0.0
	for range 60 {
		r.run(1)
		highest = max(highest, ana.Pos().Y-groundY)
	}
	require.Greater(t, highest, 4.5)
	require.Zero(t, ana.pulledBack)
}

func TestAHitSendsAFireballBackAsTheHittersOwn(t *testing.T) {
	for lag := range 3 {
		r := newRig(t, UseItems|Explosives|Combat)
		r.lag, r.Fireball = lag, Fireball{Power: 3}
		ana, ben := r.join("ana", spot(0, 0, 0)), r.join("ben", spot(0, 0, 30))
		ana.Hold(item.FireCharge.Stack(1))
		r.run(10)
		ben.look(180, 0)
		ana.use()
		r.run(5)
		ball := r.entities(entity.Fireball)[0]
		ben.do(mc.Attack{Entity: ball.id})
		r.run(3)
		require.Same(t, ana.Player, r.w.Projectiles()[0].Owner, "too far away to hit")

		r.until(func() bool { return ball.at.Z > 28.5-1.6*float64(lag+1) })
		ben.do(mc.Attack{Entity: ball.id})
		r.run(40)
		require.Zero(t, ben.lost())
		require.Same(t, ben.Player, r.deaths[0].Killer)
	}
}

func TestEveryRowOfBlockBehavioursHasABitInTheIndex(t *testing.T) {
	require.LessOrEqual(t, len(blockBehaviours), 64)
	for s := range block.State(block.States) {
		for i, row := range blockBehaviours {
			if s%7 == 0 && row.fits(s) != (blockRows()[s]>>i&1 != 0) {
				t.Fatalf("row %d fits only some states of %s", i, s.Name())
			}
		}
	}
}
