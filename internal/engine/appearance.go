package engine

import (
	"math"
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

	shownPos             [3]int64 // in the 1/4096 blocks of a relative move
	shownYaw, shownPitch uint8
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

func (a *actor) showMovement() {
	quantize := func(v float64) int64 { return int64(math.Floor(float64(v*4096) + 0.5)) }
	pos := [3]int64{quantize(a.at.X), quantize(a.at.Y), quantize(a.at.Z)}
	yaw, pitch := uint8(int64(a.at.Yaw*256/360)), uint8(int64(a.at.Pitch*256/360))
	dx, dy, dz := pos[0]-a.shownPos[0], pos[1]-a.shownPos[1], pos[2]-a.shownPos[2]
	moved, faced := pos != a.shownPos, yaw != a.shownYaw
	turned, deflected := faced || pitch != a.shownPitch, a.deflected
	a.shownPos, a.shownYaw, a.shownPitch, a.deflected = pos, yaw, pitch, false

	s := a.sim
	switch {
	case len(a.viewers) == 0 || !deflected && (a.ballistic || !moved && !turned):
		return
	case deflected || max(dx, -dx, dy, -dy, dz, -dz) > math.MaxInt16:
		s.syncOut = mc.SyncEntity{Entity: a.id, At: a.at, OnGround: a.onGround}
		s.send(a.viewers, &s.syncOut)
	default:
		s.moveOut = mc.MoveEntity{
			Entity: a.id, DX: int16(dx), DY: int16(dy), DZ: int16(dz),
			Yaw: a.at.Yaw, Pitch: a.at.Pitch, Moved: moved, Turned: turned, OnGround: a.onGround,
		}
		s.send(a.viewers, &s.moveOut)
	}
	if deflected {
		s.send(a.viewers, &mc.Velocity{Entity: a.id, Velocity: a.velocity})
	}
	if faced && a.living != nil {
		s.headOut = mc.HeadYaw{Entity: a.id, Yaw: a.at.Yaw}
		s.send(a.viewers, &s.headOut)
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
	a.viewers = without(a.viewers, p)
	p.send(&mc.RemoveEntities{Entities: []int32{a.id}})
}

// vanish takes the actor from everyone's view.
func (a *actor) vanish() {
	a.sim.send(a.viewers, &mc.RemoveEntities{Entities: []int32{a.id}})
	for _, p := range a.viewers {
		delete(p.view.actors, a)
	}
	a.viewers = nil
}
