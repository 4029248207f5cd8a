package view

import (
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Mode is what a client lets its player try.
type Mode uint8

// The modes.
const (
	Walking    Mode = iota // and not even trying to build
	Building               // or digging
	Spectating             // which is flying, through walls too
)

func (v *Viewer) mode() mc.GameMode {
	return [...]mc.GameMode{mc.Adventure, mc.Survival, mc.Spectator}[v.self.Mode()]
}

// Status is what a client needs to know of its own player's body.
type Status struct {
	Dead, Frozen, MayFly bool
	Health, Saturation   float64
	Food                 int
	Attributes
}

// shownSelf is what a client was last told of its own player.
type shownSelf struct {
	fresh      bool // nothing yet, in this world
	mode       mc.GameMode
	frozen     bool
	mayFly     bool
	health     mc.Health
	attributes Attributes
}

func abilities(mode mc.GameMode, frozen bool) *mc.Abilities {
	flies := mode == mc.Spectator
	return &mc.Abilities{Invulnerable: flies, Flying: flies, MayFly: flies, Still: frozen && !flies}
}

// showSelf tells a client what has changed about its own player.
func (v *Viewer) showSelf() {
	v.showItems()
	was, mode := v.shown, v.mode()
	v.shown.mode = mode
	// A client reads its own entry in the list to learn that it may pass through walls.
	if mode != v.hud.listMode || mode != was.mode {
		v.list()
	}
	if v.client == nil {
		return
	}
	v.followCamera(mode)
	if mode != was.mode {
		v.send(&mc.SetMode{Mode: mode})
	}

	status := v.self.Status()
	now := shownSelf{mode: mode, frozen: status.Frozen, mayFly: status.MayFly, attributes: status.Attributes}
	now.health = mc.Health{Health: status.Health, Food: status.Food, Saturation: status.Saturation}
	if status.Dead { // A client takes health 0 as its cue for the death screen, which no game here uses.
		now.health.Health = status.MaxHealth
	}
	if status.Frozen && mode != mc.Spectator {
		now.attributes.Speed, now.attributes.JumpStrength = 0, 0
	}
	v.shown = now

	if was.fresh || mode != was.mode || now.frozen != was.frozen || now.mayFly != was.mayFly {
		allowed := abilities(mode, now.frozen)
		allowed.MayFly = allowed.MayFly || now.mayFly
		v.send(allowed)
	}
	v.showAttributes(was.attributes, now.attributes, was.fresh)
	if was.fresh || now.health != was.health {
		health := now.health
		v.send(&health)
	}
}

// Teleport has the client follow its player to a place. It answers with the id.
func (v *Viewer) Teleport(id int32, to geom.Location, keepView bool) {
	if v.client != nil {
		v.ResetCamera()
		v.world.showBlocks() // It may be about to stand on them.
		v.send(&mc.Teleport{ID: id, To: to, KeepView: keepView})
	}
}

// Relocated has the next Show decide afresh whom the player sees, and who sees them.
func (v *Viewer) Relocated() {
	v.Jumped()
	v.sight.stale = true
}

// Push sets the velocity of the client's own player.
func (v *Viewer) Push(velocity geom.Vec) { v.send(&mc.Velocity{Entity: v.ID, Velocity: velocity}) }

// Tilt jolts the player's view away from a blow that came from a yaw, counted from their own.
func (v *Viewer) Tilt(yaw float64) { v.send(&mc.HurtTilt{Entity: v.ID, Yaw: yaw}) }

// AddEffect shows the player an effect of theirs. It never ends if ticks is -1.
func (v *Viewer) AddEffect(t effect.Type, level, ticks int) {
	v.send(&mc.AddEffect{Entity: v.ID, Type: t, Level: level, Ticks: ticks})
}

// RemoveEffect takes an effect off the player's screen.
func (v *Viewer) RemoveEffect(t effect.Type) { v.send(&mc.RemoveEffect{Entity: v.ID, Type: t}) }

// Cooldown greys a type of item out for some ticks.
func (v *Viewer) Cooldown(t item.Type, ticks int) { v.send(&mc.Cooldown{Item: t, Ticks: ticks}) }

// Swallowed tells the client that its player has finished eating or drinking.
func (v *Viewer) Swallowed() { v.send(&mc.EntityEvent{Entity: v.ID, Event: mc.EventUseDone}) }
