package view

import (
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
)

// Stamp has the next Show end with the number of its tick, which the client echoes.
func (v *Viewer) Stamp() { v.stampDue = true }

func (v *Viewer) showStamp(now int) {
	if v.stampDue {
		v.stampDue, v.scene.stampOut = false, mc.Stamp{Tick: int32(now)}
		v.send(&v.scene.stampOut)
	}
}

// HandPredicted keeps the last raising or lowering of the player's hand from their own
// client, which has done it already. Told a round trip later, it would do it again,
// and swallow the clicks of someone who blocks between blows.
func (v *Viewer) HandPredicted() { v.handPredicted = true }

// SavedByTotem shows a totem being used up. The client plays the sound by itself.
func (v *Viewer) SavedByTotem() { v.announce(&mc.EntityEvent{Entity: v.ID, Event: mc.EventTotem}) }

// SetSwimming tells the player's own client that it may go on swimming at the surface.
func (v *Viewer) SetSwimming(on bool) { v.setFlag(mc.FlagSwimming, on) }

// Strike shows a mob's blow. A golem throws up both arms, and has no swing.
func (e *Entity) Strike() {
	if e.Kind == entity.IronGolem {
		e.announce(&mc.EntityEvent{Entity: e.ID, Event: mc.EventGolemStrike})
	} else {
		e.Swing(false)
	}
}

// SetHooked hangs a bobber on another entity.
func (e *Entity) SetHooked(on *Entity) { e.set(mc.MetaHooked, on.ID) }
