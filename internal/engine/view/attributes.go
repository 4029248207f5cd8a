package view

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// handSpeed is the attack speed with nothing in hand.
const handSpeed = 4

// Attributes are the figures that a client moves, strikes, digs and draws its hearts by.
type Attributes struct{ MaxHealth, Speed, JumpStrength, AttackSpeed, Armor, MiningEfficiency float64 }

func (a Attributes) list(sprinting bool) [6]mc.Attribute {
	return [...]mc.Attribute{
		{Name: mc.MaxHealth, Base: a.MaxHealth},
		{Name: mc.MovementSpeed, Base: a.Speed, Sprinting: sprinting},
		{Name: mc.JumpStrength, Base: a.JumpStrength},
		{Name: mc.AttackSpeed, Base: handSpeed, Held: a.AttackSpeed - handSpeed},
		{Name: mc.Armor, Base: a.Armor},
		{Name: mc.MiningEfficiency, Base: a.MiningEfficiency},
	}
}

// showAttributes sends those that have changed, or all.
//
// A client keeps the sprint flag and the sprint modifier apart, and the server's
// word replaces either. Neither is sent without the other, so the two agree even
// where the server is wrong about the sprint, and a held key starts it again.
func (v *Viewer) showAttributes(was, now Attributes, all bool) {
	flagsDue := slices.ContainsFunc(v.changedMeta, func(m mc.Meta) bool { return m.Field == mc.MetaFlags })
	if was == now && !all && !flagsDue {
		return
	}
	sprinting := v.flags&mc.FlagSprinting != 0
	var changed []mc.Attribute
	old := was.list(sprinting)
	for i, a := range now.list(sprinting) {
		if all || a != old[i] || a.Name == mc.MovementSpeed && flagsDue {
			changed = append(changed, a)
		}
	}
	v.send(&mc.Attributes{Entity: v.ID, Values: changed})
	if now.Speed != was.Speed && !all && !flagsDue {
		v.send(&mc.EntityData{Entity: v.ID, Values: []mc.Meta{{Field: mc.MetaFlags, Value: v.flags}}})
	}
}
