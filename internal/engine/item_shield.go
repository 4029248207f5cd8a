package engine

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

const (
	shieldDelay      = 5 // ticks from raising a shield until it blocks
	shieldDisabledBy = 5 * time.Second
)

// shield stops harm from in front while it is held up. Classic combat has none.
type shield struct{}

func (shield) use(p *Player, h hand) bool { return !p.sim.Classic && heldUp{}.use(p, h) }

// blocks reports whether a player's shield stops some harm, and takes the toll on the shield if so.
func (shield) blocks(p *Player, h Harm) bool {
	if p.using.item != item.Shield || p.sim.now-p.using.since < shieldDelay ||
		h.source == nil || h.Piercing || h.certain || h.Type.Tagged("bypasses_shield") {
		return false
	}
	toward := h.source.at.Sub(p.at.Vec)
	if h.source.ballistic {
		toward = h.source.velocity.Mul(-1)
	}
	if geom.Heading(p.at.Yaw).Dot(toward) <= 0 {
		return false
	}
	if h.Amount >= 3 {
		p.wearOut(p.inv.Hand(p.using.offHand), 1+int(h.Amount))
	}
	noise := sound.ItemShieldBlock
	if attacker := h.source.player(); attacker != nil && weaponOf(attacker.Held().Type).tool == "axe" {
		noise = sound.ItemShieldBreak
		p.Cool(item.Shield, shieldDisabledBy)
		p.stopUsing()
	}
	p.world.View.Sound(p.at.Vec, noise, 1, 1)
	return true
}
