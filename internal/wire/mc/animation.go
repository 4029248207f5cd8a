package mc

import "github.com/roundhouse-mc/roundhouse/pkg/mc/damage"

// Swing swings the arm of a living entity.
type Swing struct {
	Entity  int32
	OffHand bool
}

func (p *Swing) encode(e *encoder) {
	if e.since(v26_3) {
		const whack, ticks = 1, 6
		e.begin("swing_animation")
		e.VarInt(p.Entity)
		e.Bool(p.OffHand)
		e.VarInt(whack)
		e.VarInt(ticks)
		return
	}
	const swingOffHand = 3 // the main hand is 0
	e.begin("animate")
	e.VarInt(p.Entity)
	e.Byte(bit(p.OffHand, swingOffHand))
}

// Crit shows the sparks of a critical or an enchanted hit on an entity.
type Crit struct {
	Entity int32
	Magic  bool
}

func (p *Crit) encode(e *encoder) {
	crit := byte(4) // the magic one is next
	if e.since(v26_3) {
		crit = 1
	}
	e.begin("animate")
	e.VarInt(p.Entity)
	e.Byte(crit + bit(p.Magic, 1))
}

// Hurt flashes an entity red. Cause is who is to blame and Direct what struck;
// zero is none.
type Hurt struct {
	Entity        int32
	Type          damage.Type
	Cause, Direct int32
}

func (p *Hurt) encode(e *encoder) {
	e.begin("damage_event")
	e.VarInt(p.Entity)
	e.VarInt(e.table.Damage(p.Type))
	for _, id := range [...]int32{p.Cause, p.Direct} {
		if id != 0 {
			id++
		}
		e.VarInt(id)
	}
	e.Bool(false) // no position
}

// HurtTilt tilts a player's view away from a blow. Yaw is relative to the view.
type HurtTilt struct {
	Entity int32
	Yaw    float64
}

func (p *HurtTilt) encode(e *encoder) {
	e.begin("hurt_animation")
	e.VarInt(p.Entity)
	e.Float32(p.Yaw)
}

// EntityEventKind is something that a client acts out for an entity.
type EntityEventKind uint8

// The entity events.
const (
	EventDeath       EntityEventKind = 3
	EventGolemStrike EntityEventKind = 4
	EventUseDone     EntityEventKind = 9
	EventFirework    EntityEventKind = 17
	EventTotem       EntityEventKind = 35
)

// EntityEvent has a client act out an event.
type EntityEvent struct {
	Entity int32
	Event  EntityEventKind
}

func (p *EntityEvent) encode(e *encoder) {
	e.begin("entity_event")
	e.Int32(p.Entity)
	e.Byte(byte(p.Event))
}

// Pickup flies an item entity to a living collector.
type Pickup struct {
	Item, Collector int32
	Count           int
}

func (p *Pickup) encode(e *encoder) {
	e.begin("take_item_entity")
	e.VarInt(p.Item)
	e.VarInt(p.Collector)
	e.Count(p.Count)
}
