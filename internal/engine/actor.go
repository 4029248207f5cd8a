package engine

import (
	"encoding/binary"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/internal/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
)

// actor is anything in a world that is not a block: what the protocol calls an entity.
type actor struct {
	sim           *Sim
	world         *World
	id            int32
	uuid          uuid.UUID
	kind          entity.Type // what others see, which for a disguised player is not a player
	at            geom.Location
	velocity      geom.Vec
	width, height float64
	onGround      bool
	gone          bool
	hidden        bool // from everyone else

	whole   interface{ hash(*digest.Sum) } // the player, mob, drop, projectile or prop that it is part of
	think   func()                         // its turn in each tick, if it takes one
	clicked func(*Player)                  // what a left or right click on it does, if anything
	living  *living                        // the rest of it, if it is a player or a mob

	appearance
}

// init gives an actor its identity and puts it into a world.
func (a *actor) init(w *World, kind entity.Type, at geom.Location) {
	w.sim.lastID++
	a.initAs(w.sim.lastID, w, kind, at)
	// Version 2 marks an id that belongs to no account.
	a.uuid = uuid.UUID{6: 0x20, 8: 0x80}
	binary.BigEndian.PutUint32(a.uuid[12:], uint32(a.id))
}

func (a *actor) initAs(id int32, w *World, kind entity.Type, at geom.Location) {
	a.sim, a.id, a.kind, a.at = w.sim, id, kind, at
	a.width, a.height = kind.Size()
	a.sim.actors[id] = a
	w.add(a)
}

func (a *actor) destroy() {
	if !a.gone {
		a.gone = true
		a.world.remove(a)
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

// announce sends a packet to those who see the actor, and to the actor itself.
func (a *actor) announce(packet mc.Packet) {
	a.sim.send(a.viewers, packet)
	if p := a.player(); p != nil && p.client != nil {
		p.client.Send(&a.sim.out)
	}
}

// EntityID returns the number by which clients' packets name a player, a mob or a prop.
// For anything else it is 0.
func (s *Sim) EntityID(of any) int32 {
	if a, ok := of.(interface{ entityID() int32 }); ok {
		return a.entityID()
	}
	return 0
}

func (a *actor) entityID() int32 { return a.id }
