package engine

import (
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// closeEnough is the distance within which even the invisible are noticed.
const closeEnough = 2

// Owner returns the player whose side the mob is on, or nil.
func (m *Mob) Owner() *Player { return m.breed.Owner }

// SetName shows a name above the mob, from any distance. An empty one takes it away.
func (m *Mob) SetName(name text.Text) { m.shown.SetName(name, len(name) > 0) }

// serves reports whether a player is the mob's owner, or on the owner's team.
func (m *Mob) serves(p *Player) bool {
	owner := m.breed.Owner
	return owner != nil && (p == owner || p.team != "" && p.team == owner.team)
}

// NoticedWithin returns how near someone who sees so far must be to notice the
// player. As in vanilla, the invisible are given away by each piece of armour.
func (p *Player) NoticedWithin(sight float64) float64 {
	if p.EffectLevel(effect.Invisibility) == 0 {
		return sight
	}
	worn := 0.0
	for _, slot := range armorSlots {
		if !p.inv.Slots[slot].Empty() {
			worn += 0.25
		}
	}
	return min(sight, max(closeEnough, float64(sight*0.7*max(worn, 0.1))))
}
