package view

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// set changes one field of the entity's metadata. A client disconnects if it is
// sent one that the entity's kind lacks.
func (e *Entity) set(field mc.MetaField, value any) {
	put := func(list []mc.Meta) []mc.Meta {
		if i := slices.IndexFunc(list, func(m mc.Meta) bool { return m.Field == field }); i >= 0 {
			list[i].Value = value
			return list
		}
		return append(list, mc.Meta{Field: field, Value: value})
	}
	e.meta, e.changedMeta = put(e.meta), put(e.changedMeta)
}

func (e *Entity) setFlag(flag mc.EntityFlags, on bool) {
	if (e.flags&flag != 0) != on {
		e.flags ^= flag
		e.set(mc.MetaFlags, e.flags)
	}
}

// forViewers leaves out the fields that only players have when the entity is shown as something else.
func (e *Entity) forViewers(values []mc.Meta) []mc.Meta {
	if e.player == nil || e.Kind == entity.Player {
		return values
	}
	return slices.DeleteFunc(slices.Clone(values), func(m mc.Meta) bool {
		return m.Field == mc.MetaAbsorption || m.Field == mc.MetaSkinParts || m.Field == mc.MetaLeftHanded
	})
}

// SetBurning shows the entity in flames, or not.
func (e *Entity) SetBurning(on bool) { e.setFlag(mc.FlagFire, on) }

// SetInvisible hides the entity's body, but not what it holds or wears.
func (e *Entity) SetInvisible(on bool) { e.setFlag(mc.FlagInvisible, on) }

// SetGlowing outlines the entity. A player who has a [Viewer.Glow] keeps that.
func (e *Entity) SetGlowing(on bool) {
	if v := e.player; v != nil {
		v.hud.glowEffect = on
		on = on || v.hud.outlined
	}
	e.setFlag(mc.FlagGlowing, on)
}

// SetWeightless keeps clients from letting the entity fall.
func (e *Entity) SetWeightless() { e.set(mc.MetaNoGravity, true) }

// SetName names the entity. Unless always is set, the name shows only to someone who looks at it.
func (e *Entity) SetName(name text.Text, always bool) {
	e.set(mc.MetaName, name)
	e.set(mc.MetaNameVisible, always)
}

// SetHealth says how much health a living entity has.
func (e *Entity) SetHealth(health float64) {
	// A player's own client would take health 0 as its cue for the death screen.
	if e.player == nil || health > 0 {
		e.set(mc.MetaHealth, health)
	}
}

// SetAggressive raises a mob's arms, or lowers them.
func (e *Entity) SetAggressive(on bool) { e.set(mc.MetaAggressive, on) }

// SetItem says what a dropped or thrown item is.
func (e *Entity) SetItem(stack item.Stack) { e.set(mc.MetaItem, stack) }

// SetCritical gives an arrow its trail of sparks.
func (e *Entity) SetCritical(on bool) { e.set(mc.MetaArrowCritical, on) }

// SetFuse says in how many ticks lit TNT goes off. A client counts down by itself.
func (e *Entity) SetFuse(ticks int) { e.set(mc.MetaFuse, ticks) }

// SetFirework says how a rocket bursts.
func (e *Entity) SetFirework(shape string, colors []uint32) {
	e.set(mc.MetaFirework, mc.Firework{Shape: shape, Colors: colors})
}

// SetText says what a text display reads. It faces whoever looks.
func (e *Entity) SetText(t text.Text) {
	e.set(mc.MetaBillboard, true)
	e.set(mc.MetaDisplayText, t)
}

// SetExhibit says what an item display shows, and at what scale.
func (e *Entity) SetExhibit(stack item.Stack, scale float64) {
	e.set(mc.MetaDisplayItem, stack)
	e.set(mc.MetaScale, geom.V(scale, scale, scale))
}

// SetClickArea sets the size of an interaction.
func (e *Entity) SetClickArea(width, height float64) {
	e.set(mc.MetaWidth, width)
	e.set(mc.MetaHeight, height)
}

// SetAbsorption says how many golden half-hearts the player has.
func (v *Viewer) SetAbsorption(amount float64) { v.set(mc.MetaAbsorption, amount) }

// SetAir says how many ticks of air the player has left, where they had some other number.
func (v *Viewer) SetAir(was, air int) {
	// The client counts no air by itself, but shows only one bubble for every 30 ticks.
	if air/10 != was/10 {
		v.set(mc.MetaAir, air)
	}
}

// Pose is how a player holds their body.
type Pose uint8

// The poses.
const (
	Standing Pose = iota
	Crouching
	Lying // to swim or to crawl
)

// SetPose shows the player in a pose.
func (v *Viewer) SetPose(pose Pose) {
	v.set(mc.MetaPose, [...]mc.Pose{mc.PoseStanding, mc.PoseCrouching, mc.PoseSwimming}[pose])
}

// SetSneaking dims the player's name tag and hides it behind walls, or not.
func (v *Viewer) SetSneaking(on bool) { v.setFlag(mc.FlagSneaking, on) }

// SetSprinting shows the player sprinting, or not.
func (v *Viewer) SetSprinting(on bool) { v.setFlag(mc.FlagSprinting, on) }

// StartUsing shows the player eating, drinking, drawing or blocking with what is in a hand.
func (v *Viewer) StartUsing(offHand bool) {
	state := mc.HandActive
	if offHand {
		state |= mc.HandOff
	}
	v.setHand(state)
}

func (v *Viewer) setHand(state mc.HandState) {
	v.handPredicted = false
	v.set(mc.MetaHandState, state)
}

// StopUsing lowers the player's hand, also where only their own client thought it raised.
func (v *Viewer) StopUsing() { v.setHand(0) }
