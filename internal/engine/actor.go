package engine

import (
	"encoding/binary"

	"github.com/roundhouse-mc/roundhouse/internal/engine/view"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
)

// actor is anything in a world that is not a block: what the protocol calls an entity.
type actor struct {
	sim           *Sim
	world         *World
	id            int32
	kind          entity.Type // what others see, which for a disguised player is not a player
	at            geom.Location
	velocity      geom.Vec
	width, height float64
	onGround      bool
	gone          bool
	hidden        bool // from everyone else
	ballistic     bool // it flies as it was thrown, and strikes along its course

	whole   entire
	clicked func(*Player) // what a left or right click on it does, if anything
	living  *living       // the rest of it, if it is a player or a mob
	shown   *view.Entity

	// Handle is for whoever wraps it. The engine never reads it.
	Handle any
}

// entire is the player, mob, drop, projectile or prop that an actor is a part of.
type entire interface {
	// advance is its turn in each tick.
	advance()
	hash(*digest.Sum)
}

// init gives an actor that is no player its identity, and puts it into a world.
func (a *actor) init(whole entire, w *World, kind entity.Type, at geom.Location) {
	w.sim.lastID++
	a.initAs(whole, w.sim.lastID, w, kind, at)
	id := uuid.UUID{6: 0x20, 8: 0x80} // Version 2 marks an id that belongs to no account.
	binary.BigEndian.PutUint32(id[12:], uint32(a.id))
	a.shown = w.View.Add(view.Identity{ID: a.id, UUID: id, Kind: kind, Ballistic: a.ballistic}, shownActor{a})
}

func (a *actor) initAs(whole entire, id int32, w *World, kind entity.Type, at geom.Location) {
	a.whole, a.sim, a.world, a.id, a.kind, a.at = whole, w.sim, w, id, kind, at
	a.width, a.height = kind.Size()
	a.sim.actors[id], w.actors = a, append(w.actors, a)
}

func (a *actor) destroy() {
	if !a.gone {
		a.gone = true
		a.shown.Remove()
		a.world.actors = without(a.world.actors, a)
		delete(a.sim.actors, a.id)
	}
}

// World returns the world that it is in.
func (a *actor) World() *World { return a.world }

// Pos returns where its feet are.
func (a *actor) Pos() geom.Vec { return a.at.Vec }

// Location returns where it stands and looks.
func (a *actor) Location() geom.Location { return a.at }

// OnGround reports whether a block holds it up.
func (a *actor) OnGround() bool { return a.onGround }

func (a *actor) box() geom.Box { return geom.Body(a.at.Vec, a.width, a.height) }

// target returns the box that others aim at.
func (a *actor) target() geom.Box {
	if a.player() == nil || a.kind == entity.Player {
		return a.box()
	}
	width, height := a.kind.Size()
	return geom.Body(a.at.Vec, width, height)
}

// player returns the actor as a player, or nil.
func (a *actor) player() *Player {
	if a.living == nil {
		return nil
	}
	return a.living.asPlayer
}

// EntityID returns the number by which clients name it.
func (a *actor) EntityID() int32 { return a.id }
