package view

import (
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// announce sends a packet to those who see the entity, and to the entity itself.
func (e *Entity) announce(packet mc.Packet) {
	e.scene.send(e.viewers, packet)
	if v := e.player; v != nil && v.client != nil {
		v.client.Send(&e.scene.out)
	}
}

// Swing shows others the swing of an arm.
func (e *Entity) Swing(offHand bool) {
	e.scene.send(e.viewers, &mc.Swing{Entity: e.ID, OffHand: offHand})
}

// Noise plays a sound of the entity's making to those who see it. Its own client plays it unasked.
func (e *Entity) Noise(at geom.Vec, s sound.Sound, pitch float64) {
	e.scene.send(e.viewers, &mc.Sound{Sound: s, At: at, Volume: 1, Pitch: pitch})
}

// Flinch shows that the entity is hurt. cause and direct are the ids of who did
// it and of what struck, or 0.
func (e *Entity) Flinch(kind damage.Type, cause, direct int32) {
	e.announce(&mc.Hurt{Entity: e.ID, Type: kind, Cause: cause, Direct: direct})
}

// Sparkle shows the sparks of a critical blow on the entity, or those of an enchanted one.
func (e *Entity) Sparkle(enchanted bool) { e.announce(&mc.Crit{Entity: e.ID, Magic: enchanted}) }

// Die tips a mob over.
func (e *Entity) Die() { e.announce(&mc.EntityEvent{Entity: e.ID, Event: mc.EventDeath}) }

// Burst sets a rocket off.
func (e *Entity) Burst() { e.announce(&mc.EntityEvent{Entity: e.ID, Event: mc.EventFirework}) }

// CollectedBy shows some of a dropped stack flying to a player.
func (e *Entity) CollectedBy(collector *Viewer, count int) {
	for _, v := range e.viewers {
		if v == collector || v.sight.entities[collector.Entity] {
			v.send(&mc.Pickup{Item: e.ID, Collector: collector.ID, Count: count})
		}
	}
}
