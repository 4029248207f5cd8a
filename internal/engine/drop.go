package engine

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

const (
	dropLife     = 6000 // ticks
	pickupDelay  = 10
	thrownDelay  = 40
	restingCheck = 10 // a drop at rest looks at its floor this often
	stillSpeed   = 1e-3
)

// Drop is an item that lies in a world.
type Drop struct {
	actor
	stack       item.Stack
	age, freeAt int
	pinned      bool
	tossed      bool // by a player, so that no game knows it by its address
}

// DropItem lets a stack fall at a place. It is gone after five minutes, or in lava or the void.
func (w *World) DropItem(at geom.Vec, stack item.Stack) *Drop {
	return w.drop(at, geom.V(w.sim.spread(0.1), 0.2, w.sim.spread(0.1)), stack, pickupDelay)
}

// PinItem hangs a stack at a place, where it stays until it is picked up or removed.
func (w *World) PinItem(at geom.Vec, stack item.Stack) *Drop {
	d := w.drop(at, geom.Vec{}, stack, 0)
	d.pinned = true
	d.shown.SetWeightless()
	return d
}

func (w *World) drop(at, velocity geom.Vec, stack item.Stack, delay int) *Drop {
	d := &Drop{stack: stack, freeAt: delay}
	d.velocity, d.ballistic = velocity, true
	d.init(d, w, entity.Item, geom.Location{Vec: at})
	d.shown.SetItem(stack)
	w.drops = append(w.drops, d)
	return d
}

// Drops returns the items that lie in the world, oldest first. The slice is the world's own.
func (w *World) Drops() []*Drop { return w.drops }

// Stack returns what lies there.
func (d *Drop) Stack() item.Stack { return d.stack }

// Gone reports whether the drop has been picked up, destroyed or removed.
func (d *Drop) Gone() bool { return d.gone }

// Remove takes the drop out of the world.
func (d *Drop) Remove() {
	d.destroy()
	d.world.drops = without(d.world.drops, d)
}

// Glow outlines the drop, so that it shows through walls.
func (d *Drop) Glow() { d.shown.SetGlowing(true) }

func (d *Drop) advance() {
	d.age++
	if !d.pinned && (!d.onGround || d.velocity.Flat().Len() > stillSpeed || d.age%restingCheck == 0) {
		d.fall()
	}
	if d.gone || d.age < d.freeAt {
		return
	}
	for i := 0; i < len(d.world.players); i++ { // a listener may take players out of the list
		p := d.world.players[i]
		// A player collects what is within a block of their sides, and half a block of their head or feet.
		if off := d.at.Sub(p.at.Vec); math.Abs(off.X) < 1.425 && math.Abs(off.Z) < 1.425 && off.Y > -0.75 && off.Y < p.height+0.5 && p.acts() && p.online {
			if d.offer(p); d.gone {
				return
			}
		}
	}
}

func (d *Drop) fall() {
	body := physics.Body{Pos: d.at.Vec, Vel: d.velocity, Width: d.width, Height: d.height, OnGround: d.onGround}
	body.Fall(d.world.space, 0.04, 0.98)
	// Clients let it fall by themselves, and are corrected when it lands and once a second on the way.
	if body.OnGround != d.onGround || body.Pos != d.at.Vec && d.age%20 == 0 {
		d.shown.Deflected()
	}
	stopped := body.OnGround && body.Vel.Flat().Len() <= stillSpeed && d.velocity.Flat().Len() > stillSpeed
	d.at.Vec, d.velocity, d.onGround = body.Pos, body.Vel, body.OnGround
	if stopped && d.tossed {
		d.merge()
	}
	if d.age >= dropLife || d.at.Y < d.world.voidLevel || d.world.Block(d.at.Block()).Lava() {
		d.Remove()
	}
}

// merge adds the drop to a like one beside it, so that a stack dropped piece by piece is one thing to show.
func (d *Drop) merge() {
	for _, other := range d.world.drops {
		total := d.stack.Count + other.stack.Count
		if other != d && other.tossed && other.at.Dist(d.at.Vec) < 0.75 && other.stack.Like(d.stack) && total <= d.stack.Type.MaxStack() {
			other.stack.Count, other.age = total, min(other.age, d.age)
			other.shown.SetItem(other.stack)
			d.Remove()
			return
		}
	}
}

func (d *Drop) offer(p *Player) {
	pickup := Pickup{!d.sim.allows(PickUpItems), p, d}
	if d.sim.On.Pickup.Fire(&pickup); pickup.Denied || d.gone {
		return
	}
	left := p.inv.Add(d.stack)
	if left.Count == d.stack.Count {
		return
	}
	p.View.ItemsChanged()
	d.shown.CollectedBy(p.View, d.stack.Count-left.Count)
	if d.stack = left; left.Empty() {
		d.Remove()
	} else {
		d.shown.SetItem(left)
	}
}

// toss throws stacks where the player looks.
func (p *Player) toss(stacks ...item.Stack) {
	for _, stack := range stacks {
		p.world.drop(p.Eyes().Up(-0.3), p.at.Look().Mul(0.3).Up(0.1), stack, thrownDelay).tossed = true
	}
}

// dropEverything scatters what a player carries. What is bound to them stays theirs.
func (p *Player) dropEverything() {
	for _, stack := range p.inv.Clear() {
		if stack.Bound {
			p.inv.Add(stack)
		} else {
			p.world.drop(p.at.Up(1), geom.V(p.sim.spread(0.3), 0.2, p.sim.spread(0.3)), stack, thrownDelay)
		}
	}
	p.View.ItemsChanged()
}

func (p *Player) dropHeld(all bool) {
	p.View.ItemsChanged()
	held := p.inv.Hand(false)
	switch {
	case held.Empty() || held.Bound || !p.acts() || !p.sim.allows(DropItems):
	case all:
		p.toss(*held)
		*held = item.Stack{}
	default:
		p.toss(held.Times(1))
		p.consume(held)
	}
}
