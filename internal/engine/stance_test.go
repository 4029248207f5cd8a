package engine

import (
	"testing"

	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// onlooker is a client that follows where one entity is, and counts the packets that told it.
type onlooker struct {
	of      int32
	at      geom.Vec
	packets int
}

func (o *onlooker) Send(out *mc.Outgoing) {
	about, at := int32(0), o.at
	switch p := out.Packet().(type) {
	case *mc.SpawnEntity:
		about, at = p.Entity, p.At.Vec
	case *mc.SyncEntity:
		about, at = p.Entity, p.At.Vec
	case *mc.MoveEntity:
		about, at = p.Entity, at.Add(geom.V(float64(p.DX), float64(p.DY), float64(p.DZ)).Mul(1.0/4096))
		if p.Head && about == o.of {
			o.packets++
		}
	case *mc.HeadYaw:
		about = p.Entity
	}
	if about == o.of {
		o.at = at
		o.packets++
	}
}

func (r *rig) watch(of *Player, name string, from geom.Location) (*Player, *onlooker) {
	p, o := r.AddPlayer(profileOf(name), r.w, from), &onlooker{of: of.id}
	r.Connect(p, o, mc.Settings{ViewDistance: 8})
	return p, o
}

// packetsEachTick returns what a player costs a viewer nearby and one far away,
// first while they walk and turn, and then while they stand.
func packetsEachTick(t testing.TB) (near, far, still float64) {
	const ticks = 60
	r := newRig(t, 0)
	ana := r.join("ana", spot(0, 0, 0))
	_, ben := r.watch(ana.Player, "ben", spot(5, 0, 0))
	_, cy := r.watch(ana.Player, "cy", spot(40, 0, 0))
	count := func(forward, turn float64) (float64, float64) {
		ana.keys.Forward = forward
		for i := range 2 * ticks {
			if i == ticks {
				ben.packets, cy.packets = 0, 0
			}
			ana.keys.Yaw += turn
			r.run(1)
		}
		return float64(ben.packets) / ticks, float64(cy.packets) / ticks
	}
	near, far = count(1, 6)
	nearStill, farStill := count(0, 0)
	return near, far, nearStill + farStill
}

func TestAMovingPlayerCostsTwoPacketsATickNearbyFewerFarAwayAndNoneWhenStill(t *testing.T) {
	near, far, still := packetsEachTick(t)
	require.InDeltaSlice(t, []float64{2, 2.0 / 3, 0}, []float64{near, far, still}, tolerance)
}

func BenchmarkTablePackets(b *testing.B) {
	near, far, still := packetsEachTick(b)
	testenv.Row{What: "Packets for a nearby player who walks and turns", Figure: near, Unit: "a tick", Most: 2}.Report(b)
	testenv.Row{What: "For a distant one", Figure: far, Unit: "a tick", Baseline: near, Against: "nearby", Most: 0.5}.Report(b)
	testenv.Row{What: "For one who is still", Figure: still, Unit: "a tick"}.Report(b)
}

func TestViewersWhoComeAndGoAtAnyDistanceEndUpAgreeingOnAPosition(t *testing.T) {
	rapid.Check(t, func(rt *rapid.T) {
		r := newRig(t, 0)
		ana := r.AddPlayer(profileOf("ana"), r.w, spot(0, 0, 0))
		ana.Freeze(true)
		var bodies []*Player
		var screens []*onlooker
		for _, name := range []string{"ben", "cy", "di"} {
			p, o := r.watch(ana, name, spot(0, 0, 0))
			bodies, screens = append(bodies, p), append(screens, o)
		}
		for range 40 {
			ana.at.X += rapid.Float64Range(-1, 1).Draw(rt, "step")
			switch i := rapid.IntRange(0, 8).Draw(rt, "viewer"); {
			case i < 3:
				bodies[i].Teleport(spot(0, 0, rapid.IntRange(0, 47).Draw(rt, "distance")))
			case i < 6:
				r.Connect(bodies[i-3], screens[i-3], mc.Settings{ViewDistance: 8})
			}
			r.Step()
		}
		for range view.FarEvery - 1 {
			r.Show() // as in a pause
		}
		for _, o := range screens {
			require.InDelta(rt, ana.at.X, o.at.X, 1.0/4096)
		}
	})
}
