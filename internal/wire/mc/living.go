package mc

import (
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// EquipSlot is a place where others see an item.
type EquipSlot uint8

// The equipment slots.
const (
	MainHand EquipSlot = iota
	OffHand
	Feet
	Legs
	Chest
	Head
)

// Equipped is a stack in an equipment slot.
type Equipped struct {
	Slot  EquipSlot
	Stack item.Stack
}

// Equipment changes what an entity holds and wears.
type Equipment struct {
	Entity      int32
	Items       []Equipped
	SwordsBlock bool // as in WindowItems
}

func (p *Equipment) encode(e *encoder) {
	const more = 0x80
	if len(p.Items) == 0 {
		return // the wire has no empty list
	}
	e.begin("set_equipment")
	e.VarInt(p.Entity)
	for i, equipped := range p.Items {
		e.Byte(byte(equipped.Slot) | bit(i < len(p.Items)-1, more))
		e.weaponStack(equipped.Stack, p.SwordsBlock)
	}
}

// AttributeName is vanilla's name for an attribute.
type AttributeName string

// The attributes.
const (
	MaxHealth        AttributeName = "max_health"
	MovementSpeed    AttributeName = "movement_speed"
	JumpStrength     AttributeName = "jump_strength"
	AttackSpeed      AttributeName = "attack_speed"
	Armor            AttributeName = "armor"
	MiningEfficiency AttributeName = "mining_efficiency"
	Scale            AttributeName = "scale"
)

// Attribute is a base value, with modifiers that replace all that the client has.
type Attribute struct {
	Name AttributeName
	Base float64
	// Sprinting is vanilla's sprint modifier, which a client adds only when a sprint starts.
	Sprinting bool
	// Held is what the item in hand adds. It is kept apart because a tooltip adds its own item's to Base.
	Held float64
}

// Attributes sets attributes of a living entity.
type Attributes struct {
	Entity int32
	Values []Attribute
}

func (p *Attributes) encode(e *encoder) {
	const sprintBoost, add, multiplyTotal = float32(0.3), 0, 2
	e.begin("update_attributes")
	e.VarInt(p.Entity)
	e.Count(len(p.Values))
	for _, a := range p.Values {
		e.entry("attribute", string(a.Name))
		e.Float64(a.Base)
		e.Count(int(bit(a.Sprinting, 1) + bit(a.Held != 0, 1)))
		if a.Held != 0 {
			e.String("minecraft:base_" + string(a.Name))
			e.Float64(a.Held)
			e.Byte(add)
		}
		if a.Sprinting {
			e.String("minecraft:sprinting")
			e.Float64(float64(sprintBoost))
			e.Byte(multiplyTotal)
		}
	}
}

// AddEffect gives an entity an effect. Level counts from 1; Ticks -1 is endless.
type AddEffect struct {
	Entity       int32
	Type         effect.Type
	Level, Ticks int
	Particles    bool
}

func (p *AddEffect) encode(e *encoder) {
	const particles, icon, fadeIn = 2, 4, 8
	e.begin("update_mob_effect")
	e.VarInt(p.Entity)
	e.VarInt(e.table.Effect(p.Type))
	e.Count(max(p.Level-1, 0))
	e.VarInt(int32(p.Ticks))
	e.Byte(bit(p.Particles, particles) | icon | fadeIn)
}

// RemoveEffect ends an effect.
type RemoveEffect struct {
	Entity int32
	Type   effect.Type
}

func (p *RemoveEffect) encode(e *encoder) {
	e.begin("remove_mob_effect")
	e.VarInt(p.Entity)
	e.VarInt(e.table.Effect(p.Type))
}

// Health sets the player's own hearts and hunger. Zero health kills.
type Health struct {
	Health     float64
	Food       int
	Saturation float64
}

func (p *Health) encode(e *encoder) {
	e.begin("set_health")
	e.Float32(p.Health)
	e.Count(p.Food)
	e.Float32(p.Saturation)
}

// Experience sets the experience bar. Progress is from 0 to 1.
type Experience struct {
	Level    int
	Progress float64
}

func (p *Experience) encode(e *encoder) {
	e.begin("set_experience")
	e.Float32(p.Progress)
	e.Count(p.Level)
	e.Count(0) // total, shown only on the death screen
}
