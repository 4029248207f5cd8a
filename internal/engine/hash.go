package engine

import (
	"encoding/binary"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Hash sums up the state, leaving out watchers and all that is only shown. A test
// changes each field of the state in turn, and fails for one that makes no difference.
func (s *Sim) Hash() digest.Sum {
	var d digest.Sum
	d.Ints(s.now, int(s.Rules), int(s.lastID), len(s.Recipes), s.planner.debt, s.CreditTicks)
	d.Bools(s.Truce, s.Classic)
	s.hashBuf, _ = s.source.AppendBinary(s.hashBuf[:0])
	for word := range slices.Chunk(s.hashBuf[len(s.hashBuf)-16:], 8) {
		d.Word(binary.BigEndian.Uint64(word))
	}
	for _, r := range s.Recipes {
		d.Stacks(r.Result)
		d.Stacks(r.Ingredients...)
		for _, row := range r.Shape {
			d.Stacks(row...)
		}
	}
	s.hashBlocks(&d)
	for _, l := range s.planner.waiting {
		d.Ints(int(l.id))
	}
	for _, w := range s.worlds {
		w.hash(&d)
	}
	return d
}

// hashPlayers adds who some players are. Any may be nil.
func hashPlayers(d *digest.Sum, players ...*Player) {
	for _, p := range players {
		if p == nil {
			d.Ints(0)
		} else {
			d.Ints(int(p.id))
		}
	}
}

// hashWorld adds which world one is. It may be nil.
func (s *Sim) hashWorld(d *digest.Sum, w *World) { d.Ints(slices.Index(s.worlds, w)) }

// hashPlacer returns an edit's part in the sum of who placed what.
func hashPlacer(pos geom.Pos, placer *Player) uint64 {
	if placer == nil {
		return 0
	}
	d := digest.Sum(placer.id)
	d.Positions(pos)
	return uint64(d)
}

func (w *World) hash(d *digest.Sum) {
	b := &w.border
	d.Word(w.editHash)
	d.Word(w.placerHash)
	d.Bools(b.set, b.locked)
	d.Vecs(b.center)
	d.Floats(w.voidLevel, b.from, b.to)
	d.Ints(b.start, b.end)
	for _, c := range w.chests {
		d.Positions(c.pos)
		d.Stacks(c.slots...)
		hashPlayers(d, c.lookers...)
	}
	for _, f := range w.fires {
		d.Positions(f.pos)
		d.Ints(f.outAt)
		hashPlayers(d, f.by)
	}
	for _, b := range w.recent {
		d.Positions(b.pos)
		d.Ints(b.at)
	}
	for _, a := range w.actors {
		if a.id < firstWatcherID {
			a.whole.hash(d)
		}
	}
}

func (a *actor) hash(d *digest.Sum) {
	d.Ints(int(a.id))
	d.Text(a.kind.String())
	d.Vecs(a.at.Vec, a.velocity)
	d.Floats(a.at.Yaw, a.at.Pitch, a.width, a.height)
	d.Bools(a.onGround, a.gone, a.hidden, a.ballistic, a.clicked != nil)
}

func (l *living) hash(d *digest.Sum) {
	l.actor.hash(d)
	d.Floats(l.health, l.maxHealth, l.absorption, l.hurtBy, l.fallen, l.safeAbove)
	d.Ints(l.deaths, l.hurtAt, l.harmedAt, l.blownAt, l.burning, l.air)
	c := l.contact
	d.Bools(l.dead, c.Water, c.Lava, c.Fire, c.Climbing, c.Web)
	hashPlayers(d, l.harmer, l.burner)
	for i := range l.effects {
		for e := &l.effects[i]; e != nil; e = e.under {
			d.Text(e.Type.String())
			d.Ints(e.level, e.ticks)
			hashPlayers(d, e.by)
		}
	}
	l.body.Hash(d)
	l.trail.hash(d)
	r := &l.route
	r.Hash(d)
	d.Vecs(r.goal)
	d.Ints(r.replanAt, r.askedAt)
	l.sim.hashWorld(d, r.world)
}

func (p *Player) hash(d *digest.Sum) {
	p.living.hash(d)
	d.Text(p.profile.Name)
	d.Text(p.team)
	d.Bools(p.frozen, p.online, p.loaded, p.teleporting, p.sneaking, p.sprinting, p.using.offHand, p.digging.on, p.hasty.on, p.swimming)
	d.Ints(p.tally.Kills, p.tally.Deaths, int(p.teleportID), p.movedAt, p.coastsUntil, p.flyingUntil, p.activeAt)
	d.Ints(p.food.level, p.food.timer, p.swungAt, p.foughtAt, p.using.since, p.sawTick, p.spent.until)
	d.Floats(p.tally.DamageDealt, p.tally.DamageTaken, p.food.saturation, p.food.exhaustion, p.food.healing, p.digging.done, p.hasty.done)
	p.knocks.hash(d)
	d.Vecs(p.stride)
	d.Positions(p.home.pos, p.digging.pos, p.hasty.pos, p.spent.pos)
	p.sim.hashWorld(d, p.home.world)
	d.Text(p.heldType.String())
	d.Text(p.using.item.String())
	for _, c := range p.cooldowns {
		d.Text(c.item.String())
		d.Ints(c.until)
	}
	d.Word(p.guard.Hash())
	d.Ints(int(p.window.id), int(p.window.lastID))
	d.Bools(p.window.chest != nil, p.window.picked != nil)
	p.window.Hash(d)
}

func (m *Mob) hash(d *digest.Sum) {
	m.living.hash(d)
	d.Floats(m.breed.Damage, m.breed.Speed, m.breed.Sight, m.breed.Leash)
	d.Vecs(m.post)
	d.Ints(m.sawAt, m.struckAt, m.diedAt)
	hashPlayers(d, m.prey, m.breed.Owner)
}

func (drop *Drop) hash(d *digest.Sum) {
	drop.actor.hash(d)
	d.Stacks(drop.stack)
	d.Ints(drop.age, drop.freeAt)
	d.Bools(drop.pinned, drop.tossed)
}

func (r *projectile) hash(d *digest.Sum) {
	r.actor.hash(d)
	d.Floats(r.flight.gravity, r.flight.drag)
	d.Ints(r.age)
	d.Bools(r.critical)
	d.Stacks(r.from)
	hashPlayers(d, r.owner)
}

func (p *Prop) hash(d *digest.Sum) {
	p.actor.hash(d)
	d.Ints(p.fuse)
}
