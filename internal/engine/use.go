package engine

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

const consumeTicks = 32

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
	p.View.Cooldown(t, Ticks(d))
}

func (p *Player) cooling(t item.Type) bool {
	return slices.ContainsFunc(p.cooldowns, func(c cooldown) bool { return c.item == t && p.sim.now < c.until })
}

func (p *Player) useItem(offHand bool) {
	held := p.inv.Hand(offHand)
	if held.Empty() || p.using.item != item.Air {
		return
	}
	p.View.ItemsChanged() // the client has guessed the outcome
	use := Use{!p.sim.allows(UseItems), p, *held}
	if !p.acts() || p.cooling(held.Type) {
		use.Denied = true
	} else {
		p.sim.On.Use.Fire(&use)
	}
	b, ok := behaviourOf[usable](itemBehaviours, held.Type)
	if use.Denied || *held != use.Item || !ok || !b.use(p, hand{held, offHand}) {
		p.View.StopUsing()
	}
}

// heldUp is the use of an item that takes time, or lasts until it is let go.
type heldUp struct{}

func (heldUp) use(p *Player, h hand) bool {
	p.using = using{h.Type, h.off, p.sim.now}
	p.View.StartUsing(h.off)
	return true
}

// consume takes one item from a stack of the player's.
func (p *Player) consume(stack *item.Stack) {
	if stack.Count--; stack.Count <= 0 {
		*stack = item.Stack{}
	}
	p.View.ItemsChanged()
}

func (p *Player) stopUsing() {
	if p.using.item != item.Air {
		p.using = using{}
		p.View.StopUsing()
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
	if b, ok := behaviourOf[loadable](itemBehaviours, held.Type); ok {
		b.heldFor(p, held, p.sim.now-p.using.since)
	}
	if p.sim.now-p.using.since < consumeTicks {
		return
	}
	if b, ok := behaviourOf[consumable](itemBehaviours, held.Type); ok {
		stack := *held
		p.View.Swallowed()
		p.stopUsing()
		p.consume(held)
		b.swallowed(p, stack)
		p.sim.On.Consumed.Fire(Consumed{p, stack.Times(1)})
	}
}

func (p *Player) releaseItem() {
	was := p.using
	p.stopUsing()
	held := p.inv.Hand(was.offHand)
	if b, ok := behaviourOf[releasable](itemBehaviours, was.item); ok && held.Type == was.item {
		b.released(p, held, p.sim.now-was.since)
	}
}
