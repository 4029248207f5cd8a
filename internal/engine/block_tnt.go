package engine

import (
	"cmp"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// mostDetonations is how much TNT goes off in one tick of a world. More waits for the next.
const mostDetonations = 24

// TNT says how TNT behaves. A zero field takes vanilla's value.
type TNT struct {
	Power         float64
	Fuse          time.Duration
	LitWhenPlaced bool
}

func (t TNT) fuse() time.Duration { return cmp.Or(t.Fuse, 4*time.Second) }

// tntBlock is lit by flint and steel, a fire charge or another explosion.
type tntBlock struct{}

func (tntBlock) activate(p *Player, pos geom.Pos, held *item.Stack) bool {
	if !p.sim.allows(Explosives) || held.Type != item.FlintAndSteel && held.Type != item.FireCharge {
		return false
	}
	p.world.SetBlock(pos, block.Air)
	p.world.LightTNT(pos.Bottom(), p.sim.TNT.fuse(), p)
	if held.Type == item.FireCharge {
		p.consume(held)
	} else {
		p.wearOut(held, 1)
	}
	return true
}

func (tntBlock) placed(p *Player, pos geom.Pos) {
	if p.sim.allows(Explosives) && p.sim.TNT.LitWhenPlaced {
		p.world.SetBlock(pos, block.Air)
		p.world.LightTNT(pos.Bottom(), p.sim.TNT.fuse(), p)
	}
}

func (tntBlock) blasted(w *World, pos geom.Pos, by *Player) {
	if w.sim.allows(Explosives) {
		w.LightTNT(pos.Bottom(), time.Duration(10+w.sim.Rand.IntN(20))*Tick, by)
	}
}

// litTNT falls, is thrown by other blasts, and goes off when its fuse ends.
type litTNT struct {
	actor
	fuse int
	by   *Player
}

// LightTNT puts burning TNT at a place. What it does is credited to by, who may be nil.
func (w *World) LightTNT(at geom.Vec, fuse time.Duration, by *Player) {
	t := &litTNT{fuse: max(Ticks(fuse), 1), by: by}
	t.ballistic, t.velocity = true, geom.Heading(float64(w.sim.Rand.IntN(360))).Mul(0.02).Up(0.2)
	t.init(t, w, entity.Tnt, geom.Location{Vec: at})
	t.shown.SetFuse(t.fuse)
	w.View.Sound(at, sound.EntityTntPrimed, 1, 1)
}

func (t *litTNT) advance() {
	w := t.world
	t.tumble()
	switch t.fuse = max(t.fuse-1, 0); {
	case t.at.Y < w.voidLevel:
		t.destroy()
	case t.fuse == 0 && w.detonations < mostDetonations:
		w.detonations++
		t.destroy()
		w.detonate(t.at.Up(0.0625), cmp.Or(t.sim.TNT.Power, 4), item.Tnt, t.by)
	}
}

func (t *litTNT) hash(d *digest.Sum) {
	t.actor.hash(d)
	d.Ints(t.fuse)
	hashPlayers(d, t.by)
}

// tumble moves lit TNT or a falling block by a tick, as clients do by themselves.
func (a *actor) tumble() {
	const gravity, drag, friction = 0.04, 0.98, 0.7
	wish := a.velocity.Up(-gravity)
	moved := physics.Slide(a.world, a.box(), wish, 0)
	landed := wish.Y < 0 && moved.Y > wish.Y
	if landed != a.onGround {
		a.shown.Deflected()
	}
	a.at.Vec, a.onGround, a.velocity = a.at.Add(moved), landed, moved.Mul(drag)
	if landed {
		a.velocity = a.velocity.Flat().Mul(friction)
	}
}

// throwTNT pushes the lit TNT that an explosion reaches.
func (w *World) throwTNT(e *Explosion) {
	for _, a := range w.actors {
		t, ok := a.whole.(*litTNT)
		if !ok || t.fuse <= 1 { // it goes off where it is
			continue
		}
		if way := t.at.Sub(e.At); way.Len() < e.Radius && w.Clear(e.At, t.at.Up(0.5)) {
			t.velocity = t.velocity.Add(way.Unit().Mul((1 - way.Len()/e.Radius) * e.Push))
			t.shown.Deflected()
		}
	}
}
