package view

import (
	"slices"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Body is the simulation's side of an entity.
type Body interface {
	Pos() geom.Vec
	Placement() Placement
}

// Placement is where a body is, and how it moves.
type Placement struct {
	At       geom.Location
	Velocity geom.Vec
	OnGround bool
	Hidden   bool // from everyone else
}

// Identity is what a client is told of an entity once, when it comes into view.
type Identity struct {
	ID   int32
	UUID uuid.UUID
	Kind entity.Type
	// Ballistic entities are moved by the clients, and told of only when their course changes.
	Ballistic bool
}

// Entity is anything in a world that is not a block, and what its viewers were last told of it.
type Entity struct {
	Identity
	Placement // as of the last Show

	scene   *Scene
	world   *World
	body    Body
	player  *Viewer // if it is one, even in disguise
	viewers []*Viewer
	markers []*Viewer // those for whom alone it glows
	shooter int32
	block   block.State // of a falling block

	flags       mc.EntityFlags
	meta        []mc.Meta
	changedMeta []mc.Meta

	// The first distant of the viewers were last shown far, and the rest near.
	distant   int
	near, far stance
	deflected bool

	gear Gear // last, since it is large and seldom read
}

// Add puts an entity into the world. It is shown from the next Show on.
func (w *World) Add(id Identity, body Body) *Entity {
	e := &Entity{Identity: id, scene: w.scene, body: body}
	e.enter(w)
	return e
}

func (e *Entity) enter(w *World) {
	e.world, w.entities = w, append(w.entities, e)
	e.Jumped()
}

// Remove takes the entity out of its world.
func (e *Entity) Remove() {
	e.Vanish()
	w := e.world
	w.entities, w.arrivals = without(w.entities, e), without(w.arrivals, e)
}

// Jumped has the next Show decide afresh who sees the entity.
func (e *Entity) Jumped() {
	if !slices.Contains(e.world.arrivals, e) {
		e.world.arrivals = append(e.world.arrivals, e)
	}
}

// Vanish takes the entity from everyone's view. Unless it is hidden, it will be seen again.
func (e *Entity) Vanish() {
	e.scene.send(e.viewers, &mc.RemoveEntities{Entities: []int32{e.ID}})
	for _, v := range e.viewers {
		delete(v.sight.entities, e)
	}
	e.viewers, e.distant = nil, 0
}

// Disguise shows the entity as another kind.
func (e *Entity) Disguise(as entity.Type) {
	e.Vanish()
	e.Kind = as
	e.Jumped()
}

// SetShooter says who launched a projectile, before it is first shown.
func (e *Entity) SetShooter(by *Entity) { e.shooter = by.ID }

// SetBlock says what a falling block is, before it is first shown.
func (e *Entity) SetBlock(state block.State) { e.block = state }

// Gear is what is in the main hand and the off hand, and what is worn from foot to head.
type Gear [6]item.Stack

var gearSlots = [6]mc.EquipSlot{mc.MainHand, mc.OffHand, mc.Feet, mc.Legs, mc.Chest, mc.Head}

// Wear shows what a living entity holds and wears.
func (e *Entity) Wear(gear Gear) {
	var changed []mc.Equipped
	for i := range gear {
		gear[i].Count, gear[i].Wear = min(gear[i].Count, 1), 0 // nobody can see these
		if gear[i] != e.gear[i] {
			changed = append(changed, mc.Equipped{Slot: gearSlots[i], Stack: gear[i]})
		}
	}
	e.gear = gear
	if changed != nil {
		e.scene.send(e.viewers, &mc.Equipment{Entity: e.ID, Items: changed, SwordsBlock: e.scene.SwordsBlock})
	}
}

func (e *Entity) showChanges() {
	e.showMovement()
	if len(e.changedMeta) == 0 {
		return
	}
	if values := e.forViewers(e.changedMeta); len(values) > 0 {
		e.scene.send(e.viewers, &mc.EntityData{Entity: e.ID, Values: values})
	}
	for _, v := range e.markers {
		e.showMark(v)
	}
	if v := e.player; v != nil {
		own := slices.DeleteFunc(slices.Clone(e.changedMeta), func(m mc.Meta) bool { return m.Field == mc.MetaHandState && v.handPredicted })
		if len(own) > 0 {
			v.send(&mc.EntityData{Entity: e.ID, Values: own})
		}
	}
	e.changedMeta = nil
}

// showTo introduces the entity to a player.
func (e *Entity) showTo(v *Viewer) {
	v.sight.entities[e] = true
	e.viewers = append(e.viewers, v)

	spawn := &mc.SpawnEntity{Entity: e.ID, UUID: e.UUID, Type: e.Kind, At: e.At, Data: e.shooter}
	if e.Kind == entity.FallingBlock {
		spawn.Data = int32(e.block)
	}
	if e.Ballistic {
		spawn.Velocity = e.Velocity
	}
	v.send(spawn)
	if values := e.forViewers(e.meta); len(values) > 0 {
		v.send(&mc.EntityData{Entity: e.ID, Values: slices.Clone(values)})
	}
	if slices.Contains(e.markers, v) {
		e.showMark(v)
	}
	var gear []mc.Equipped
	for i, stack := range e.gear {
		if !stack.Empty() {
			gear = append(gear, mc.Equipped{Slot: gearSlots[i], Stack: stack})
		}
	}
	if gear != nil {
		v.send(&mc.Equipment{Entity: e.ID, Items: gear, SwordsBlock: e.scene.SwordsBlock})
	}
}

func (e *Entity) hideFrom(v *Viewer) {
	delete(v.sight.entities, e)
	e.dropViewer(v)
	v.send(&mc.RemoveEntities{Entities: []int32{e.ID}})
}

func (e *Entity) dropViewer(v *Viewer) {
	if slices.Contains(e.viewers[:e.distant], v) {
		e.distant--
	}
	e.viewers = without(e.viewers, v)
}
