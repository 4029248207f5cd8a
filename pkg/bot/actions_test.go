package bot

import (
	"net"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// bot wraps the rig's client without starting any goroutine.
func (g *rig) bot() *Bot {
	conn, _ := net.Pipe()
	return &Bot{conn: conn, client: g.client, options: g.options}
}

func TestTheServerReadsEachActionAsMeant(t *testing.T) {
	eachVersion(t, func(t *testing.T, version string) {
		g := standingRig(t, version)
		g.quiet()
		b, floor := g.bot(), geom.P(2, 64, 3)
		b.Say("/play mace")
		b.Say("hello")
		b.Attack(benID)
		b.Interact(benID)
		b.UseBlock(floor, geom.Up)
		require.NoError(t, b.Dig(t.Context(), floor, 0))
		b.LookAt(start.Up(standing.eyes).Add(geom.V(0, 0, 1)))
		b.Use()
		b.Release()
		b.SwapHands()
		b.Drop(true)
		b.Drop(false)
		b.Select(3)
		b.Click(36, 1, ClickThrow)
		b.CloseWindow()
		require.True(t, b.Send("set_carried_item", []byte{0, 5}))
		require.False(t, b.Send("no_such_packet", nil))
		b.Sneak(true)
		g.step(1)

		isMove := func(a mc.Action) bool { _, ok := a.(mc.Move); return ok }
		require.Equal(t, []mc.Action{
			mc.Command{Line: "play mace"}, mc.Say{Text: "hello"}, mc.Attack{Entity: benID}, mc.SwingArm{}, mc.Interact{Entity: benID},
			mc.UseBlock{Pos: floor, Face: geom.Up, Cursor: geom.V(0.5, 1, 0.5), Sequence: 1},
			mc.Dig{Stage: mc.DigStart, Pos: floor, Face: geom.Up, Sequence: 2}, mc.SwingArm{}, mc.UseItem{Sequence: 3},
			mc.ReleaseItem{}, mc.SwapHands{}, mc.DropItem{All: true}, mc.DropItem{}, mc.SelectSlot{Slot: 3},
			mc.Click{Slot: 36, Button: 1, Mode: mc.ClickThrow}, mc.LeaveWindow{}, mc.SelectSlot{Slot: 5}, mc.Keys{Sneak: true},
		}, slices.DeleteFunc(g.actions(), isMove))
	})
}

func TestATeleportIsConfirmed(t *testing.T) {
	eachVersion(t, func(t *testing.T, version string) {
		g := standingRig(t, version)
		g.quiet()
		g.Self.At.Yaw = 30
		g.play(&mc.Teleport{ID: 7, To: geom.Location{Vec: geom.V(8, 70, 8)}, KeepView: true})
		require.Equal(t, mc.ConfirmTeleport{ID: 7}, g.actions()[0])
		require.Equal(t, geom.Location{Vec: geom.V(8, 70, 8), Yaw: 30}, g.Self.At)
	})
}

func TestASprintOntoALedgeAndAKnockBackPassTheServersGuard(t *testing.T) {
	eachVersion(t, func(t *testing.T, version string) {
		g := standingRig(t, version)
		g.quiet()
		var guard physics.Guard
		at, sprinted := start.Vec, false
		guard.Reset(at)
		run := func(ticks int) {
			for range ticks {
				g.step(1)
				guard.Tick(physics.Gait{Speed: 0.1})
				for _, action := range g.actions() {
					sprinted = sprinted || action == mc.Sprint{On: true}
					if move, ok := action.(mc.Move); ok && move.Moved {
						require.Equal(t, physics.Fine, guard.Check(yard(), at, move.Pos))
						at = move.Pos
					}
				}
			}
		}
		goal := geom.V(8, 66, 14)
		g.bot().Head(goal, true)
		run(80)
		require.True(t, sprinted)
		require.Less(t, at.Dist(goal), 0.6)

		push := geom.V(0, 0.4, -0.8)
		g.play(&mc.Velocity{Entity: selfID, Velocity: push})
		guard.Push(push)
		run(40)
		require.Less(t, at.Z, 11.0)
		require.InDelta(t, 65, at.Y, 1e-9)
	})
}

func TestAFrozenPlayerStaysPut(t *testing.T) {
	g := standingRig(t, "26.1")
	g.play(&mc.Attributes{Entity: selfID, Values: []mc.Attribute{{Name: mc.MovementSpeed}, {Name: mc.JumpStrength}}})
	g.bot().Head(geom.V(8, 65, 8), true)
	g.bot().Jump()
	g.step(5)
	require.Equal(t, start.Vec, g.Self.At.Vec)
}
