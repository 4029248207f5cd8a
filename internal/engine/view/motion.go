package view

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

const (
	// Viewers beyond nearRange hear of an entity's movement only every FarEvery
	// ticks. A client glides over as many to each place that it is given, so
	// what it draws is as smooth, and at most two ticks later.
	nearRange = 24.0
	FarEvery  = 3
)

// stance is where an entity is and looks, as finely as a relative move can say.
type stance struct {
	pos        [3]int64 // in 1/4096 blocks
	yaw, pitch uint8
}

func (e *Entity) stance() stance {
	quantize := func(v float64) int64 { return int64(math.Floor(float64(v*4096) + 0.5)) }
	return stance{
		[3]int64{quantize(e.At.X), quantize(e.At.Y), quantize(e.At.Z)},
		uint8(int64(e.At.Yaw * 256 / 360)), uint8(int64(e.At.Pitch * 256 / 360)),
	}
}

func (e *Entity) showMovement() {
	now := e.stance()
	e.showStep(e.viewers[e.distant:], e.near, now, 0)
	e.near = now
	if e.deflected || (e.scene.shows+int(e.ID))%FarEvery == 0 {
		e.showStep(e.viewers[:e.distant], e.far, now, FarEvery)
		e.far = now
		e.sortViewers()
	}
	e.deflected = false
}

// sortViewers puts the distant ones first. It may be called only while near and far agree.
func (e *Entity) sortViewers() {
	e.distant = 0
	if e.Ballistic {
		return
	}
	for i, v := range e.viewers {
		if way := v.At.Sub(e.At.Vec); way.Dot(way) > nearRange*nearRange {
			e.viewers[i], e.viewers[e.distant] = e.viewers[e.distant], v
			e.distant++
		}
	}
}

// showStep tells viewers how the entity has moved, in at most two packets. The
// move is to be shown over some ticks, or for 0 at the client's own pace.
func (e *Entity) showStep(to []*Viewer, was, now stance, ticks int) {
	if len(to) == 0 || !e.deflected && (e.Ballistic || was == now) {
		return
	}
	s, faced := e.scene, now.yaw != was.yaw
	head := faced && e.Kind.Living()
	dx, dy, dz := now.pos[0]-was.pos[0], now.pos[1]-was.pos[1], now.pos[2]-was.pos[2]
	if !e.deflected && max(dx, -dx, dy, -dy, dz, -dz) <= math.MaxInt16 {
		s.moveOut = mc.MoveEntity{
			Entity: e.ID, DX: int16(dx), DY: int16(dy), DZ: int16(dz), Yaw: e.At.Yaw, Pitch: e.At.Pitch,
			Moved: now.pos != was.pos, Turned: faced || now.pitch != was.pitch, OnGround: e.OnGround, Ticks: ticks, Head: head,
		}
		s.send(to, &s.moveOut)
		return
	}
	s.syncOut = mc.SyncEntity{Entity: e.ID, At: e.At, OnGround: e.OnGround}
	s.send(to, &s.syncOut)
	if e.deflected {
		s.send(to, &mc.Velocity{Entity: e.ID, Velocity: e.Velocity})
	}
	if head {
		s.headOut = mc.HeadYaw{Entity: e.ID, Yaw: e.At.Yaw}
		s.send(to, &s.headOut)
	}
}

// Deflected notes that a ballistic entity has left the course on which clients fly it.
func (e *Entity) Deflected() { e.deflected = true }
