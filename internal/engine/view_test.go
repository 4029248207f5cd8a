package engine

import (
	"fmt"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func TestADisguiseIsShownAndHitAsTheMobWithoutAPlayersFields(t *testing.T) {
	r, ana, ben := duel(t, Combat|UseItems, item.Snowball.Stack(1))
	ben.Disguise(entity.Enderman)
	ana.heard = nil
	ben.AddEffect(effect.Absorption, 1, time.Minute)
	r.run(1)
	require.Equal(t, entity.Enderman, ana.known[ben.id].Type)
	for _, data := range sent[*mc.EntityData](ana) {
		for _, value := range data.Values {
			require.NotContains(t, []mc.MetaField{mc.MetaAbsorption, mc.MetaSkinParts, mc.MetaLeftHanded}, value.Field)
		}
	}
	ana.look(0, -40) // over a player's head
	ana.use()
	r.run(3)
	require.Len(t, sent[*mc.Hurt](ben), 1)

	ben.Disguise(entity.Player)
	r.run(1)
	require.Equal(t, entity.Player, ana.known[ben.id].Type)
}

func TestWorldsAreApart(t *testing.T) {
	r, ana, ben := duel(t, Combat, ironSword)
	other := r.AddWorld(plain())
	ben.TeleportTo(other, spot(0, 0, 2))
	r.run(1)
	r.w.SetBlock(cell(5, 0, 5), block.Dirt)
	require.Zero(t, ana.hit(ben))
	require.Empty(t, ana.known)
	require.Empty(t, ben.known)
	require.Empty(t, sent[*mc.BlockUpdate](ben))

	ben.TeleportTo(r.w, spot(0, 0, 2))
	r.run(1)
	require.Contains(t, ben.known, ana.id)
	require.Equal(t, block.Dirt, last[*mc.BlockUpdate](ben).State)
}

func TestAllThatANewWorldOrConnectionWipesIsSentAgain(t *testing.T) {
	for name, wipe := range map[string]func(*pawn){
		"world":      func(p *pawn) { p.TeleportTo(p.rig.AddWorld(plain()), spot(0, 0, 0)) },
		"connection": (*pawn).connect,
	} {
		r, ana := solo(t, 0, ironSword)
		ana.SetMaxHealth(40)
		ana.AddEffect(effect.Absorption, 1, Forever)
		ana.Cool(item.EnderPearl, time.Second)
		ana.View.SetLevel(7, 0)
		ana.do(mc.SelectSlot{Slot: 4}, mc.Keys{Sneak: true})
		r.run(5)
		ana.heard = nil
		wipe(ana)
		r.run(1)

		require.Len(t, sent[*mc.AwaitChunks](ana), 1, name)
		require.Len(t, sent[*mc.CenterChunk](ana), 1, name)
		require.NotEmpty(t, sent[*mc.Chunk](ana), name)
		require.Equal(t, 40.0, last[*mc.Attributes](ana).Values[0].Base, name)
		require.Equal(t, 40.0, last[*mc.Health](ana).Health, name)
		require.Equal(t, -1, last[*mc.AddEffect](ana).Ticks, name)
		require.Equal(t, 15, last[*mc.Cooldown](ana).Ticks, name)
		require.Equal(t, 7, last[*mc.Experience](ana).Level, name)
		require.Equal(t, 4, last[*mc.HeldSlot](ana).Slot, name)
		require.Equal(t, ironSword, last[*mc.WindowItems](ana).Slots[inventory.Hotbar], name)
		require.Contains(t, last[*mc.EntityData](ana).Values, mc.Meta{Field: mc.MetaAbsorption, Value: 4.0}, name)
		require.False(t, ana.Sneaking(), name)
	}
}

func TestAPlayerWhoChangesWorldWhileDeadForOneTickIsNotLeftASpectator(t *testing.T) {
	r, ana := solo(t, 0, item.Stack{})
	other := r.AddWorld(plain())
	ana.Kill(damage.Generic, nil)
	ana.TeleportTo(other, spot(0, 0, 0))
	ana.Respawn(other, spot(0, 0, 0))
	r.run(1)
	require.Equal(t, mc.Adventure, last[*mc.SetMode](ana).Mode)
	require.False(t, last[*mc.Abilities](ana).MayFly)
}

func TestANameLeavesItsTeamOnlyWithItsLastBearer(t *testing.T) {
	r, ana, old := duel(t, 0, item.Stack{})
	again := r.AddPlayer(old.profile, r.w, spot(0, 0, 0))
	r.RemovePlayer(old.Player)
	require.Empty(t, sent[*mc.TeamLeave](ana))
	require.Empty(t, sent[*mc.PlayersRemove](ana))
	r.RemovePlayer(again)
	require.Len(t, sent[*mc.TeamLeave](ana), 1)
}

func TestInACrowdEachSeesTheNearestFew(t *testing.T) {
	r := newRig(t, 0)
	r.View.MaxSeen = 5
	for i := range 20 {
		r.join(fmt.Sprint("p", i), spot(0, 0, 0))
	}
	r.pawns[1].Kill(damage.Generic, nil) // a spectator takes nobody's place
	r.run(2 * view.LookAroundEvery)
	for _, p := range r.pawns {
		require.Len(t, p.known, 5, p.Name())
	}

	ana, ben := r.pawns[18], r.pawns[19]
	ana.Teleport(spot(30, 0, 0))
	ben.Teleport(spot(31, 0, 0))
	r.run(2 * view.LookAroundEvery)
	require.Contains(t, ana.known, ben.id)
	require.Len(t, ana.known, 5)
}

func TestClientsAndWatchersChangeNoState(t *testing.T) {
	play := func(watched bool) digest.Sum {
		r, ana, ben := duel(t, anything, ironSword)
		if watched {
			guest := &pawn{Player: r.AddWatcher(profileOf("guest"), r.w, spot(0, 0, 1)), rig: r}
			guest.connect()
			guest.hit(ben)
			guest.clickTop(cell(0, -1, 1))
			guest.do(mc.Dig{Pos: cell(0, -1, 1)})
		}
		r.w.DropItem(spot(0, 0, 1).Vec, item.Apple.Stack(1))
		ana.hit(ben)
		r.run(20)
		return r.Hash()
	}
	require.Equal(t, play(false), play(true))
}

func TestALargeMapIsSentAPieceAtATimeAsThePlayerMoves(t *testing.T) {
	b := world.NewBuilder("large", world.Day)
	b.Fill(geom.P(0, groundY-1, 0), geom.P(511, groundY-1, 511), block.Stone)
	r := &rig{Sim: New(1), t: t}
	r.w = r.AddWorld(view.NewTerrain(b.Build()))
	ana := r.join("ana", spot(100, 0, 100))
	ana.keys.Forward = 1
	r.until(func() bool { return ana.Pos().Z > 260 })

	const side = 2*(4+1) + 1 // her view distance, and a ring to draw its edge
	require.Len(t, sent[*mc.Chunk](ana), side*(side+10), "each once, over ten chunks of walking")
	require.Len(t, sent[*mc.ForgetChunk](ana), side*9)
	require.Zero(t, ana.pulledBack)
}
