package mc

import (
	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
)

// SpawnEntity shows an entity. Data depends on the type: for a projectile it is
// the owner's id. For a falling block it is a block.State.
type SpawnEntity struct {
	Entity   int32
	UUID     uuid.UUID
	Type     entity.Type
	At       geom.Location
	Velocity geom.Vec
	Data     int32
}

func (p *SpawnEntity) encode(e *encoder) {
	e.begin("add_entity")
	e.VarInt(p.Entity)
	e.UUID(p.UUID)
	e.VarInt(e.table.Entity(p.Type))
	e.vec(p.At.Vec)
	if e.since(v1_21_9) {
		e.velocity(p.Velocity)
	}
	e.angle(p.At.Pitch)
	e.angle(p.At.Yaw)
	e.angle(p.At.Yaw) // of the head
	if p.Type == entity.FallingBlock {
		e.VarInt(e.table.Block(block.State(p.Data)))
	} else {
		e.VarInt(p.Data)
	}
	if !e.since(v1_21_9) {
		e.velocity(p.Velocity)
	}
}

// RemoveEntities hides entities.
type RemoveEntities struct{ Entities []int32 }

func (p *RemoveEntities) encode(e *encoder) {
	e.begin("remove_entities")
	e.Count(len(p.Entities))
	for _, id := range p.Entities {
		e.VarInt(id)
	}
}

// MoveEntity moves an entity by 4096ths of a block, turns it, or both.
type MoveEntity struct {
	Entity                  int32
	DX, DY, DZ              int16
	Yaw, Pitch              float64
	Moved, Turned, OnGround bool
	// Ticks, if set, is how long the move takes to show. Before 26.3 that is always 3.
	Ticks int
	// Head adds a HeadYaw, which most steps need. Sending one Packet costs less than two.
	Head bool
}

func (p *MoveEntity) encode(e *encoder) {
	switch {
	case !p.Turned:
		e.begin("move_entity_pos")
	case p.Moved:
		e.begin("move_entity_pos_rot")
	default:
		e.begin("move_entity_rot")
	}
	e.VarInt(p.Entity)
	if e.since(v26_3) {
		const oneStep = 1 << 1 // with none, the entity's type says how long the move takes
		timed := p.Ticks > 0 && p.Moved
		if e.Byte(bit(p.OnGround, 1) | bit(timed, oneStep)); timed {
			e.Count(p.Ticks)
		}
	}
	if p.Moved || !p.Turned {
		e.Int16(p.DX)
		e.Int16(p.DY)
		e.Int16(p.DZ)
	}
	if p.Turned {
		e.angle(p.Yaw)
		e.angle(p.Pitch)
	}
	if !e.since(v26_3) {
		e.Bool(p.OnGround)
	}
	if p.Head {
		(&HeadYaw{p.Entity, p.Yaw}).encode(e)
	}
}

// SyncEntity places an entity exactly. Later moves count from there.
type SyncEntity struct {
	Entity   int32
	At       geom.Location
	OnGround bool
}

func (p *SyncEntity) encode(e *encoder) {
	const straightPath = 0
	e.begin("entity_position_sync")
	e.VarInt(p.Entity)
	if e.since(v26_3) {
		e.VarInt(straightPath)
	}
	e.vec(p.At.Vec)
	if !e.since(v26_3) {
		e.vec(geom.Vec{}) // velocity
	}
	e.Float32(p.At.Yaw)
	e.Float32(p.At.Pitch)
	e.Bool(p.OnGround)
}

// HeadYaw turns an entity's head.
type HeadYaw struct {
	Entity int32
	Yaw    float64
}

func (p *HeadYaw) encode(e *encoder) {
	e.begin("rotate_head")
	e.VarInt(p.Entity)
	e.angle(p.Yaw)
}

// Velocity sets an entity's velocity, in blocks a tick.
type Velocity struct {
	Entity   int32
	Velocity geom.Vec
}

func (p *Velocity) encode(e *encoder) {
	e.begin("set_entity_motion")
	e.VarInt(p.Entity)
	e.velocity(p.Velocity)
}

// Camera makes the player see through an entity; their own id ends that.
type Camera struct{ Entity int32 }

func (p *Camera) encode(e *encoder) {
	e.begin("set_camera")
	e.VarInt(p.Entity)
}
