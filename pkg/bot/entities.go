package bot

import (
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func (c *client) newEntityID(id int) int32 {
	if id == 0 && c.version >= release.V26_2 {
		wire.Failf("entity id is 0")
	}
	return int32(id)
}

// target reads an entity's id. The client ignores packets about an entity that
// it does not have, so for those it returns a blank one to be thrown away.
func (c *client) target(r *wire.Reader) (e *Entity, known bool) {
	id := int32(r.VarInt())
	if id == c.Self.ID {
		return &c.Self, true
	}
	if e, ok := c.Entities[id]; ok {
		return e, true
	}
	return new(Entity), false
}

func (c *client) livingTarget(r *wire.Reader) *Entity {
	e, known := c.target(r)
	if known && !e.Type.Living() {
		wire.Failf("entity %d (%v) is not a living entity", e.ID, e.Type)
	}
	return e
}

// other is target for the packets that cannot move the client's own player.
func (c *client) other(r *wire.Reader) *Entity {
	if e, _ := c.target(r); e != &c.Self {
		return e
	}
	return new(Entity)
}

func (c *client) velocity(r *wire.Reader) geom.Vec {
	if c.version >= release.V1_21_9 {
		return r.PackedVec()
	}
	return r.ShortVec(8000)
}

func (c *client) onSpawn(r *wire.Reader) {
	e := &Entity{ID: c.newEntityID(r.VarInt()), UUID: r.UUID()}
	e.Type = release.Known(entity.Parse(c.registries.Entry(r, "entity_type")))
	e.At.Vec = r.Vec()
	if c.version >= release.V1_21_9 {
		c.velocity(r)
	}
	e.At.Pitch, e.At.Yaw = r.Angle(), r.Angle()
	r.Angle() // head
	data := int32(r.VarInt())
	if c.version < release.V1_21_9 {
		c.velocity(r)
	}
	if e.ID == c.Self.ID || e.UUID == c.Self.UUID {
		wire.Failf("entity %d has the id or UUID of the client's own player", e.ID)
	}
	if owner := c.Entities[data]; e.Type == entity.FishingBobber && data != c.Self.ID && (owner == nil || owner.Type != entity.Player) {
		return // Vanilla drops a bobber that no player holds.
	}
	if e.Type == entity.Player {
		info := c.Players[e.UUID]
		if info == nil {
			wire.Failf("player %v spawns before its player info", e.UUID)
		}
		e.Name = info.Name
	} else if info := c.Players[e.UUID]; info != nil { // A player in disguise.
		e.Name = info.Name
	}
	c.Entities[e.ID] = e
}

func (c *client) onDespawn(r *wire.Reader) {
	for range r.Count() {
		id := int32(r.VarInt())
		if id == c.Self.ID {
			wire.Failf("it removes the client's own player")
		}
		delete(c.Entities, id)
	}
}

func (c *client) onEntityMove(r *wire.Reader, moved, turned bool) {
	const perBlock = 4096
	e, steps := c.other(r), 0
	if c.version >= release.V26_3 {
		properties := r.VarInt()
		e.OnGround, steps = properties&1 != 0, properties>>1
	}
	ticks := 3
	if c.version >= release.V26_3 && e.Type == entity.Player {
		ticks = 2
	}
	for i := 0; moved && i < max(steps, 1); i++ {
		if steps > 0 {
			ticks = r.VarInt()
		}
		e.glidesUntil = c.ticks + ticks
		e.At.Vec = e.At.Add(r.ShortVec(perBlock))
	}
	if turned {
		e.At.Yaw, e.At.Pitch = r.Angle(), r.Angle()
	}
	if c.version < release.V26_3 {
		e.OnGround = r.Bool()
	}
}

func (c *client) onEntitySync(r *wire.Reader) {
	e := c.other(r)
	switch {
	case c.version < release.V26_3:
		e.At.Vec = r.Vec()
		r.Vec() // velocity
	case r.Index("path type", 2) == 0:
		e.At.Vec = r.Vec()
	default:
		for range r.Count() {
			e.At.Vec = r.Vec()
			r.VarInt() // ticks
		}
	}
	e.At.Yaw, e.At.Pitch, e.OnGround = r.Float(), r.Float(), r.Bool()
}

func (c *client) onVelocity(r *wire.Reader) {
	e, _ := c.target(r)
	if v := c.velocity(r); e == &c.Self {
		c.body.Vel = v
	}
}

func (c *client) onAnimation(r *wire.Reader) {
	const mainHand, offHand = 0, 3
	start := *r
	r.VarInt()
	if c.version >= release.V26_3 {
		r.Index("animation", 3)
	} else if action := r.Index("animation", 6); action == mainHand || action == offHand {
		c.livingTarget(&start).Swings++
	}
}

func (c *client) onSwing(r *wire.Reader) {
	c.livingTarget(r).Swings++
	r.Index("hand", 2)
	r.Index("swing type", 3)
	r.VarInt() // ticks
}

func (c *client) onDamage(r *wire.Reader) {
	e, _ := c.target(r)
	e.Hurts++
	c.registries.Entry(r, "damage_type")
	r.VarInt() // cause
	r.VarInt() // direct cause
	if r.Bool() {
		r.Vec()
	}
}

func (c *client) onEntityEvent(r *wire.Reader) {
	const totem = 35
	id, event := int32(r.Int()), r.Byte()
	e := c.Entities[id]
	if id == c.Self.ID {
		e = &c.Self
	}
	if e != nil && event == totem {
		e.totems++
	}
}

func (c *client) onPickup(r *wire.Reader) {
	taken, _ := c.target(r)
	c.livingTarget(r)
	if taken.Item.Count -= r.VarInt(); taken.Item.Count <= 0 {
		delete(c.Entities, taken.ID)
	}
}

func (c *client) onEquipment(r *wire.Reader) {
	e := c.other(r)
	var body, saddle item.Stack
	slots := []*item.Stack{&e.Held, &e.OffHand, &e.Armor[0], &e.Armor[1], &e.Armor[2], &e.Armor[3], &body, &saddle}
	if c.version < release.V1_21_5 {
		slots = slots[:len(slots)-1]
	}
	for more := true; more; {
		slot := r.Byte()
		*slots[wire.InRange("equipment slot", slot&0x7f, len(slots))] = c.registries.Stack(r)
		more = slot&0x80 != 0
	}
}

func (c *client) onMetadata(r *wire.Reader) {
	e, known := c.target(r)
	var fields []release.Field
	if known {
		fields = c.release.Fields(e.Type.String(), e.Type.Living())
	}
	c.registries.Metadata(r, fields, func(name string, value any) {
		switch name {
		case "flags":
			f := value.(int)
			e.Burning, e.Sneaking, e.Sprinting = f&0x01 != 0, f&0x02 != 0, f&0x08 != 0
			e.swimming, e.Invisible, e.Glowing = f&0x10 != 0, f&0x20 != 0, f&0x40 != 0
		case "hands":
			e.handRaised = value.(int)&0x01 != 0
		case "hooked":
			e.hooked = int32(max(value.(int)-1, 0))
		case "pose":
			e.pose = value.(int)
		case "health":
			e.Health = value.(float64)
		case "item":
			e.Item = value.(item.Stack)
		case "name":
			if shown, _ := value.(text.Text); c.Players[e.UUID] == nil {
				e.Name = shown.String()
			}
		}
	})
}

func (c *client) effect(r *wire.Reader) effect.Type {
	return release.Known(effect.Parse(c.registries.Entry(r, "mob_effect")))
}

// onEffect keeps an effect until the server removes it, as vanilla does.
func (c *client) onEffect(r *wire.Reader) {
	e, _ := c.target(r)
	if e.Effects == nil {
		e.Effects = map[effect.Type]int{}
	}
	kind := c.effect(r)
	e.Effects[kind] = r.VarInt() + 1
	r.VarInt() // ticks
	r.Byte()   // flags
}

func (c *client) onEffectRemoved(r *wire.Reader) {
	e, _ := c.target(r)
	delete(e.Effects, c.effect(r))
}
