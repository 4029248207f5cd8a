package engine

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// appearance is what an actor's viewers were last told of it. No state depends on it.
type appearance struct {
	viewers []*Player
	markers []*Player // those for whom alone it glows
	spawner int32     // the data field of its spawn packet

	// ballistic actors are moved by the clients, and told of only when their course changes.
	ballistic, deflected bool

	flags       mc.EntityFlags
	meta        []mc.Meta
	changedMeta []mc.Meta
	gear        [6]item.Stack

	// The first distant of the viewers were last shown far, and the rest near.
	distant   int
	near, far stance
}

var gearSlots = [6]mc.EquipSlot{mc.MainHand, mc.OffHand, mc.Feet, mc.Legs, mc.Chest, mc.Head}

// set changes one field of the actor's metadata.
func (a *actor) set(field mc.MetaField, value any) {
	put := func(list []mc.Meta) []mc.Meta {
		if i := slices.IndexFunc(list, func(m mc.Meta) bool { return m.Field == field }); i >= 0 {
			list[i].Value = value
			return list
		}
		return append(list, mc.Meta{Field: field, Value: value})
	}
	a.meta, a.changedMeta = put(a.meta), put(a.changedMeta)
}

func (a *actor) setFlag(flag mc.EntityFlags, on bool) {
	if (a.flags&flag != 0) != on {
		a.flags ^= flag
		a.set(mc.MetaFlags, a.flags)
	}
}

// forViewers leaves out the fields that only players have when the actor is shown as something else.
func (a *actor) forViewers(values []mc.Meta) []mc.Meta {
	if a.player() == nil || a.kind == entity.Player {
		return values
	}
	return slices.DeleteFunc(slices.Clone(values), func(m mc.Meta) bool {
		return m.Field == mc.MetaAbsorption || m.Field == mc.MetaSkinParts || m.Field == mc.MetaLeftHanded
	})
}

// wear shows what a living actor holds and wears.
func (a *actor) wear(gear [6]item.Stack) {
	var changed []mc.Equipped
	for i := range gear {
		gear[i].Count, gear[i].Wear = min(gear[i].Count, 1), 0 // nobody can see these
		if gear[i] != a.gear[i] {
			changed = append(changed, mc.Equipped{Slot: gearSlots[i], Stack: gear[i]})
		}
	}
	a.gear = gear
	if changed != nil {
		a.sim.send(a.viewers, &mc.Equipment{Entity: a.id, Items: changed})
	}
}

func (a *actor) showChanges() {
	a.showMovement()
	if len(a.changedMeta) == 0 {
		return
	}
	if values := a.forViewers(a.changedMeta); len(values) > 0 {
		a.sim.send(a.viewers, &mc.EntityData{Entity: a.id, Values: values})
	}
	for _, p := range a.markers {
		a.showMark(p)
	}
	if p := a.player(); p != nil {
		p.send(&mc.EntityData{Entity: a.id, Values: slices.Clone(a.changedMeta)})
	}
	a.changedMeta = nil
}

func (a *actor) showMark(to *Player) {
	if to.view.actors[a] {
		to.send(&mc.EntityData{Entity: a.id, Values: []mc.Meta{{Field: mc.MetaFlags, Value: a.flags | mc.FlagGlowing}}})
	}
}

// showTo introduces the actor to a player.
func (a *actor) showTo(p *Player) {
	p.view.actors[a] = true
	a.viewers = append(a.viewers, p)

	spawn := &mc.SpawnEntity{Entity: a.id, UUID: a.uuid, Type: a.kind, At: a.at, Data: a.spawner}
	if a.ballistic {
		spawn.Velocity = a.velocity
	}
	p.send(spawn)
	if values := a.forViewers(a.meta); len(values) > 0 {
		p.send(&mc.EntityData{Entity: a.id, Values: slices.Clone(values)})
	}
	if slices.Contains(a.markers, p) {
		a.showMark(p)
	}
	var gear []mc.Equipped
	for i, stack := range a.gear {
		if !stack.Empty() {
			gear = append(gear, mc.Equipped{Slot: gearSlots[i], Stack: stack})
		}
	}
	if gear != nil {
		p.send(&mc.Equipment{Entity: a.id, Items: gear})
	}
}

func (a *actor) hideFrom(p *Player) {
	delete(p.view.actors, a)
	a.dropViewer(p)
	p.send(&mc.RemoveEntities{Entities: []int32{a.id}})
}

func (a *actor) dropViewer(p *Player) {
	if slices.Contains(a.viewers[:a.distant], p) {
		a.distant--
	}
	a.viewers = without(a.viewers, p)
}

// vanish takes the actor from everyone's view.
func (a *actor) vanish() {
	a.sim.send(a.viewers, &mc.RemoveEntities{Entities: []int32{a.id}})
	for _, p := range a.viewers {
		delete(p.view.actors, a)
	}
	a.viewers, a.distant = nil, 0
}
