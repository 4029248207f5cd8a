package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

const (
	castSpeed, classicCastSpeed = 1.1, 1.5
	bobberGravity, bobberDrag   = 0.03, 0.92 // as clients fly it
	lineLength                  = 32.0
	// reelPull is the speed that reeling in gives, for each block of line.
	reelPull = 0.1
)

// fishingRod casts a bobber, and reels it in at the next click. It catches no fish.
type fishingRod struct{}

func (fishingRod) use(p *Player, h hand) bool {
	if p.bobber != nil {
		p.wearOut(h.Stack, p.bobber.reelIn())
		p.world.View.Sound(p.at.Vec, sound.EntityFishingBobberRetrieve, 1, 0.4)
		return true
	}
	s, speed := p.sim, castSpeed
	if s.Classic {
		speed = classicCastSpeed
	}
	b := &bobber{owner: p}
	b.ballistic = true
	b.velocity = p.at.Look().Add(geom.V(s.spread(inaccuracy), s.spread(inaccuracy), s.spread(inaccuracy))).Mul(speed)
	b.init(b, p.world, entity.FishingBobber, geom.Location{Vec: p.Eyes()})
	b.shown.SetShooter(p.shown)
	p.bobber = b
	p.world.View.Sound(p.at.Vec, sound.EntityFishingBobberThrow, 0.5, 0.4)
	return true
}

// bobber is the end of a line. In classic combat it pushes whomever it hooks; otherwise reeling in pulls them.
type bobber struct {
	actor
	owner  *Player
	landed bool
	hooked *living
	lives  func() bool // whether the hooked one still does
}

func (b *bobber) hash(d *digest.Sum) {
	b.actor.hash(d)
	hashPlayers(d, b.owner)
	d.Bools(b.landed, b.owner != nil && b.owner.bobber == b)
	if b.hooked != nil {
		d.Ints(int(b.hooked.id))
	}
}

func (b *bobber) advance() {
	p := b.owner
	holdsRod := p.inv.Hand(false).Type == item.FishingRod || p.inv.Hand(true).Type == item.FishingRod
	switch {
	case !p.acts() || !holdsRod || p.at.Dist(b.at.Vec) > lineLength, b.hooked != nil && !b.holds():
		p.cutLine()
	case b.hooked != nil:
		b.at.Vec = b.hooked.at.Up(float64(b.hooked.height * 0.8))
	case !b.landed:
		b.fly()
	}
}

func (b *bobber) holds() bool { return b.lives() && b.hooked.world == b.world }

func (b *bobber) fly() {
	b.velocity = b.velocity.Up(-bobberGravity)
	from, to := b.at.Vec, b.at.Add(b.velocity)
	hit, stopped := physics.Trace(b.world, from, to)
	if stopped {
		to = hit.At
	}
	target, to := b.world.firstOnCourse(from, to, func(l *living) bool {
		push, _ := b.owner.may(l)
		return push && l != &b.owner.living
	})
	b.at.Vec = to
	if target != nil {
		b.hook(target)
	}
	b.landed = target != nil || stopped || b.world.Block(to.Block()).Water()
	b.velocity = b.velocity.Mul(bobberDrag)
	if b.landed {
		b.velocity = geom.Vec{}
	}
}

func (b *bobber) hook(target *living) {
	b.hooked, b.lives = target, target.life()
	b.shown.SetHooked(target.shown)
	if b.sim.Classic {
		target.Hurt(Harm{Type: damage.Thrown, By: b.owner, Blow: Blow{source: &b.actor}})
	}
}

// reelIn takes the bobber back, and returns the wear on the rod.
func (b *bobber) reelIn() int {
	const forBody, forBlock = 5, 2
	p := b.owner
	p.cutLine()
	switch {
	case b.hooked != nil:
		if push, _ := p.may(b.hooked); push && b.holds() && !b.sim.Classic && !b.sim.Truce {
			b.hooked.blame(p)
			b.hooked.Push(b.hooked.velocity.Add(p.at.Sub(b.at.Vec).Mul(reelPull)))
		}
		return forBody
	case b.landed:
		return forBlock
	}
	return 0
}

// cutLine takes the player's bobber, if they have one out, from the world.
func (p *Player) cutLine() {
	if p.bobber != nil {
		p.bobber.destroy()
		p.bobber = nil
	}
}
