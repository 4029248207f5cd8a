package engine

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

var rod, unloaded, savior = item.FishingRod.Stack(1), item.Crossbow.Stack(1), item.TotemOfUndying.Stack(1)

// inView counts the entities of a kind that a client has.
func (p *pawn) inView(kind entity.Type) (n int) {
	for _, e := range p.known {
		if e.Type == kind {
			n++
		}
	}
	return n
}

func TestARodHooksWithoutAPushAndReelingInPulls(t *testing.T) {
	r, ana, ben := duel(t, Combat|UseItems, rod)
	ben.Teleport(spot(0, 0, 6))
	ana.use()
	r.run(12)
	require.Equal(t, ana.id, ben.known[ana.bobber.id].Data, "a client drops a bobber that has no owner")
	require.Contains(t, last[*mc.EntityData](ben).Values, mc.Meta{Field: mc.MetaHooked, Value: ben.id})
	require.Empty(t, sent[*mc.Velocity](ben))

	ana.use()
	require.InDelta(t, -0.6, last[*mc.Velocity](ben).Velocity.Z, 0.01)
	require.Equal(t, 5, ana.Held().Wear)
	require.Zero(t, ben.inView(entity.FishingBobber))
	require.Zero(t, ben.lost())
	ben.Kill(damage.OutOfWorld, nil)
	require.Equal(t, ana.Player, r.deaths[0].Killer)
}

func TestAClassicRodPushesAndDoesNotPull(t *testing.T) {
	r, ana, ben := classicDuel(t, Combat|UseItems, rod)
	ben.Teleport(spot(0, 0, 8))
	ana.use()
	r.run(12)
	ana.use()
	require.Len(t, sent[*mc.Velocity](ben), 1)
	require.InDelta(t, 0.4, last[*mc.Velocity](ben).Velocity.Z, 0.01)
	require.Zero(t, ben.lost())
}

func TestARodNeedsTheRulesAndPassesThoseWhomItMayNotPush(t *testing.T) {
	_, ana, _ := duel(t, Combat, rod)
	ana.use()
	require.Nil(t, ana.bobber)

	r, ana, ben := classicDuel(t, UseItems, rod)
	ana.use()
	r.run(30)
	require.Greater(t, ana.bobber.at.Z, 8.0)
	require.InDelta(t, groundY, ana.bobber.at.Y, tolerance)
	ana.use()
	require.Equal(t, 2, ana.Held().Wear)
	require.Empty(t, sent[*mc.Velocity](ben))
}

func TestALineIsCut(t *testing.T) {
	for name, cut := range map[string]func(r *rig, ana, ben *pawn){
		"by another item":  func(_ *rig, ana, _ *pawn) { ana.do(mc.SelectSlot{Slot: 3}) },
		"by distance":      func(_ *rig, ana, _ *pawn) { ana.Teleport(spot(40, 0, 0)) },
		"by death":         func(_ *rig, ana, _ *pawn) { ana.Kill(damage.Generic, nil) },
		"by another world": func(r *rig, ana, _ *pawn) { ana.TeleportTo(r.AddWorld(plain()), spot(0, 0, 0)) },
		"by the catch's respawn": func(r *rig, _, ben *pawn) {
			ben.Kill(damage.Generic, nil)
			ben.Respawn(r.w, spot(0, 0, 3))
		},
	} {
		r, ana, ben := duel(t, Combat|UseItems, rod)
		ana.use()
		r.run(5)
		require.Equal(t, 1, ben.inView(entity.FishingBobber), name)
		cut(r, ana, ben)
		r.run(1)
		require.Zero(t, ben.inView(entity.FishingBobber), name)
		require.Nil(t, ana.bobber, name)
	}
}

func TestACrossbowLoadsIn25TicksAndFiveFewerForEachQuickCharge(t *testing.T) {
	for level, ticks := range map[int]int{0: 25, 2: 15} {
		_, ana := solo(t, UseItems, unloaded.Enchanted(enchant.QuickCharge, level))
		ana.draw(30)
		require.False(t, ana.Held().Charged, "with no arrow")
		ana.Give(item.Arrow.Stack(2))
		ana.draw(ticks - 1)
		require.False(t, ana.Held().Charged)
		ana.draw(ticks)
		require.True(t, last[*mc.WindowItems](ana).Slots[inventory.Hotbar].Charged)
		require.Equal(t, 1, ana.Count(item.Arrow))
	}
}

func TestALoadedCrossbowKeepsItsArrowUntilTheNextClick(t *testing.T) {
	r, ana, ben := duel(t, Combat|UseItems, unloaded)
	ana.Give(item.Arrow.Stack(2))
	ana.draw(100)
	ana.do(mc.SelectSlot{Slot: 4}, mc.SelectSlot{Slot: 0})
	require.Zero(t, ben.lost())
	ana.use()
	r.run(2)
	require.InDelta(t, 9, ben.lost(), 2)
	require.Equal(t, item.Stack{Type: item.Crossbow, Count: 1, Wear: 1}, ana.Held())
	require.Equal(t, 1, ana.Count(item.Arrow))
}

func TestMultishotShootsThreeArrowsOfWhichOneCanBePickedUp(t *testing.T) {
	r, ana := solo(t, UseItems|PickUpItems, unloaded.Enchanted(enchant.Multishot, 1))
	ana.Give(item.Arrow.Stack(1))
	ana.look(0, 5)
	ana.draw(25)
	ana.use()
	r.run(1)
	var yaws []float64
	for _, spawn := range sent[*mc.SpawnEntity](ana) {
		yaws = append(yaws, spawn.At.Yaw)
	}
	require.InDeltaSlice(t, []float64{0, 10, -10}, yaws, 1.5)
	r.run(20)
	require.Equal(t, 1, ana.inView(entity.Item))
}

func TestATotemInEitherHandStopsOneDeath(t *testing.T) {
	for _, take := range []func(*pawn){func(p *pawn) { p.Hold(savior) }, func(p *pawn) { p.Equip(savior) }} {
		r, ana, ben := duel(t, UseItems, item.Stack{})
		take(ben)
		ben.AddEffect(effect.Poison, 1, time.Minute)
		ben.AddEffect(effect.Haste, 1, Forever)
		ben.Hurt(Harm{Type: damage.Fall, Amount: 100})
		require.Equal(t, []float64{1, 8}, []float64{ben.health, ben.absorption})
		for kind, level := range map[effect.Type]int{effect.Poison: 0, effect.Haste: 1, effect.Regeneration: 2, effect.FireResistance: 1} {
			require.Equal(t, level, ben.EffectLevel(kind), kind)
		}
		for _, p := range []*pawn{ana, ben} {
			require.Equal(t, &mc.EntityEvent{Entity: ben.id, Event: mc.EventTotem}, last[*mc.EntityEvent](p))
		}
		r.run(10)
		ben.Hurt(Harm{Type: damage.Fall, Amount: 100})
		require.False(t, ben.Alive())
	}
}

func TestATotemSavesNobodyFromTheVoidOrInAPocketOrWithoutTheRule(t *testing.T) {
	r, ana := solo(t, UseItems, savior)
	ana.Teleport(spot(0, -40, 0))
	r.run(1)
	require.False(t, ana.Alive())

	for rules, slot := range map[Rule]int{UseItems: 1, 0: 0} {
		_, ana := solo(t, rules, savior)
		ana.do(mc.SelectSlot{Slot: slot})
		ana.Hurt(Harm{Type: damage.Fall, Amount: 100})
		require.False(t, ana.Alive())
	}
}
