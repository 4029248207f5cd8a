package engine

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

const (
	consumeTicks     = 32
	shieldDelay      = 5 // ticks from raising a shield until it blocks
	shieldDisabledBy = 5 * time.Second
)

// using is an item that takes time: food, a drink, a bow or a shield.
type using struct {
	item    item.Type
	offHand bool
	since   int
}

type cooldown struct {
	item  item.Type
	until int
}

// Cool keeps the player from using a type of item for a while.
func (p *Player) Cool(t item.Type, d time.Duration) {
	p.cooldowns = slices.DeleteFunc(p.cooldowns, func(c cooldown) bool { return c.item == t || c.until <= p.sim.now })
	p.cooldowns = append(p.cooldowns, cooldown{t, p.sim.now + Ticks(d)})
	p.send(&mc.Cooldown{Item: t, Ticks: Ticks(d)})
}

func (p *Player) cooling(t item.Type) bool {
	return slices.ContainsFunc(p.cooldowns, func(c cooldown) bool { return c.item == t && p.sim.now < c.until })
}

func (p *Player) useItem(offHand bool) {
	held := p.inv.Hand(offHand)
	if held.Empty() || p.using.item != item.Air {
		return
	}
	p.window.stale = true // the client has guessed the outcome
	use := Use{verdict{!p.sim.allows(UseItems)}, p, *held}
	if !p.acts() || p.cooling(held.Type) {
		use.denied = true
	} else {
		p.sim.On.Use.Fire(&use)
	}
	if use.denied || *held != use.Item || !p.apply(held, offHand) {
		p.set(mc.MetaHandState, mc.HandState(0))
	}
}

// apply starts to use an item, and reports whether there was a way to.
func (p *Player) apply(held *item.Stack, offHand bool) bool {
	nutrition, _ := held.Type.Food()
	slot, wearable := inventory.ArmorSlot(held.Type)
	switch {
	case p.throw(*held):
		p.consume(held)
	case held.Type == item.Bow && p.inv.Count(item.Arrow) > 0, held.Type == item.Shield,
		held.Type == item.Potion, held.Type == item.MilkBucket, nutrition > 0 && p.hungry(held.Type):
		p.using = using{held.Type, offHand, p.sim.now}
		state := mc.HandActive
		if offHand {
			state |= mc.HandOff
		}
		p.set(mc.MetaHandState, state)
	case wearable && held.Count == 1 && !held.Bound && !p.inv.Slots[slot].Bound:
		*held, p.inv.Slots[slot] = p.inv.Slots[slot], *held
		p.world.Sound(p.at.Vec, sound.ItemArmorEquipGeneric, 1, 1)
	default:
		return false
	}
	return true
}

// consume takes one item from a stack of the player's.
func (p *Player) consume(stack *item.Stack) {
	if stack.Count--; stack.Count <= 0 {
		*stack = item.Stack{}
	}
	p.window.stale = true
}

func (p *Player) stopUsing() {
	if p.using.item != item.Air {
		p.using = using{}
		p.set(mc.MetaHandState, mc.HandState(0))
	}
}

func (p *Player) advanceUse() {
	if p.using.item == item.Air {
		return
	}
	held := p.inv.Hand(p.using.offHand)
	if held.Type != p.using.item {
		p.stopUsing()
		return
	}
	if held.Type == item.Bow || held.Type == item.Shield || p.sim.now-p.using.since < consumeTicks {
		return
	}
	swallowed := *held
	p.send(&mc.EntityEvent{Entity: p.id, Event: mc.EventUseDone})
	p.stopUsing()
	p.consume(held)
	p.swallow(swallowed)
}

func (p *Player) swallow(stack item.Stack) {
	switch stack.Type {
	case item.Potion:
		p.Give(item.GlassBottle.Stack(1))
		for _, e := range stack.Potion.Effects() {
			p.affect(e, 1, nil)
		}
	case item.MilkBucket:
		p.Give(item.Bucket.Stack(1))
		for i := len(p.effects) - 1; i >= 0; i-- {
			p.peel(i, endless/2) // what a game gave for good stays
		}
	default:
		p.eat(stack.Type)
		p.world.Sound(p.at.Vec, sound.EntityPlayerBurp, 0.5, 1)
	}
}

func (p *Player) releaseItem() {
	was := p.using
	p.stopUsing()
	if bow := p.inv.Hand(was.offHand); was.item == item.Bow && bow.Type == item.Bow {
		p.shoot(bow, p.sim.now-was.since)
	}
}

// blocks reports whether the player's shield stops some harm, and takes the toll on the shield if so.
func (p *Player) blocks(h Harm) bool {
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
	p.world.Sound(p.at.Vec, noise, 1, 1)
	return true
}
