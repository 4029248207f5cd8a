package engine

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/internal/mc"
)

const (
	// Viewers beyond nearRange hear of an actor's movement only every farEvery
	// ticks. A client glides over three ticks to each place that it is given, so
	// what it draws is as smooth, and at most two ticks later.
	nearRange = 24.0
	farEvery  = 3
)

// stance is where an actor is and looks, as finely as a relative move can say.
type stance struct {
	pos        [3]int64 // in 1/4096 blocks
	yaw, pitch uint8
}

func (a *actor) stance() stance {
	quantize := func(v float64) int64 { return int64(math.Floor(float64(v*4096) + 0.5)) }
	return stance{
		[3]int64{quantize(a.at.X), quantize(a.at.Y), quantize(a.at.Z)},
		uint8(int64(a.at.Yaw * 256 / 360)), uint8(int64(a.at.Pitch * 256 / 360)),
	}
}

func (a *actor) showMovement() {
	now := a.stance()
	a.showStep(a.viewers[a.distant:], a.near, now)
	a.near = now
	if a.deflected || (a.sim.shows+int(a.id))%farEvery == 0 {
		a.showStep(a.viewers[:a.distant], a.far, now)
		a.far = now
		a.sortViewers()
	}
	a.deflected = false
}

// sortViewers puts the distant ones first. It may be called only while near and far agree.
func (a *actor) sortViewers() {
	a.distant = 0
	if a.ballistic {
		return
	}
	for i, p := range a.viewers {
		if way := p.at.Sub(a.at.Vec); way.Dot(way) > nearRange*nearRange {
			a.viewers[i], a.viewers[a.distant] = a.viewers[a.distant], p
			a.distant++
		}
	}
}

// showStep tells viewers how the actor has moved, in at most two packets.
func (a *actor) showStep(to []*Player, was, now stance) {
	if len(to) == 0 || !a.deflected && (a.ballistic || was == now) {
		return
	}
	s, faced := a.sim, now.yaw != was.yaw
	dx, dy, dz := now.pos[0]-was.pos[0], now.pos[1]-was.pos[1], now.pos[2]-was.pos[2]
	if a.deflected || max(dx, -dx, dy, -dy, dz, -dz) > math.MaxInt16 {
		s.syncOut = mc.SyncEntity{Entity: a.id, At: a.at, OnGround: a.onGround}
		s.send(to, &s.syncOut)
	} else {
		s.moveOut = mc.MoveEntity{
			Entity: a.id, DX: int16(dx), DY: int16(dy), DZ: int16(dz), Yaw: a.at.Yaw, Pitch: a.at.Pitch,
			Moved: now.pos != was.pos, Turned: faced || now.pitch != was.pitch, OnGround: a.onGround,
		}
		s.send(to, &s.moveOut)
	}
	if a.deflected {
		s.send(to, &mc.Velocity{Entity: a.id, Velocity: a.velocity})
	}
	if faced && a.living != nil {
		s.headOut = mc.HeadYaw{Entity: a.id, Yaw: a.at.Yaw}
		s.send(to, &s.headOut)
	}
}
