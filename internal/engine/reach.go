package engine

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// A hit is judged by where the target was on the attacker's screen. A player who
// may be about to fight is sent the number of the tick, after that tick's moves, and
// their client echoes it. The echo and the clicks come back in order, so the last
// echo says which moves the client had when it clicked, whatever the lag has done.
// It is an input like any other, so a re-run judges alike.
const (
	// strikeReach is a client's 3 blocks, and a margin for how it draws a curve or a change of pose.
	strikeReach = 3 + 0.3
	// clickReach is for what does not live, and so keeps no trail. It is vanilla's limit.
	clickReach = 6.0

	stampEvery = 2    // ticks
	stampRange = 16.0 // on the level, from the nearest other body
	// mostLag is how many ticks behind a screen may claim to be.
	mostLag = 12
	// glideTicks is how far behind its last move a client may still draw a body.
	glideTicks = 4
)

// trail is where a body was shown to be in each of the last ticks.
type trail struct {
	boxes [mostLag + glideTicks + 1]geom.Box // by tick, in a ring
	since int                                // the first tick that counts
}

func (t *trail) at(tick int) *geom.Box { return &t.boxes[tick%len(t.boxes)] }

func (t *trail) hash(d *digest.Sum) {
	d.Ints(t.since)
	for _, box := range t.boxes {
		d.Vecs(box.Min, box.Max)
	}
}

// startTrail keeps it from being hit where it was before now.
func (l *living) startTrail() { l.trail.since = l.sim.now + 1 }

// advanceStamps has the client asked which tick it shows, while that may matter.
func (p *Player) advanceStamps() {
	if p.online && (p.advanceKnockWatch() || p.sim.now%stampEvery == 0 && p.nearFight()) {
		p.View.Stamp()
	}
}

func (p *Player) nearFight() bool {
	near := func(l *living) bool {
		way := l.at.Sub(p.at.Vec).Flat()
		return l != &p.living && !l.dead && way.Dot(way) < stampRange*stampRange
	}
	duels := p.sim.allows(Knockback|Combat) || len(p.sim.On.Hit) > 0
	return duels && slices.ContainsFunc(p.world.players, func(other *Player) bool { return near(&other.living) }) ||
		slices.ContainsFunc(p.world.mobs, func(m *Mob) bool { return near(&m.living) })
}

// echoed takes a client's word that it has been shown all up to a tick.
func (p *Player) echoed(tick int) {
	if tick > p.sawTick && tick <= p.sim.now {
		p.sawTick = tick
		p.heardKnock()
	}
}

// screenTick returns the last tick that the player's client is known to have been shown.
func (p *Player) screenTick() int {
	if p.sawTick == 0 { // a bot, who has no lag
		return p.sim.now
	}
	return max(p.sawTick, p.sim.now-mostLag)
}

// reach returns the actor with an id, if the player can touch it.
func (p *Player) reach(id int32) *actor {
	a := p.sim.actors[id]
	if a == nil || a == &p.actor || a.world != p.world || !p.acts() || a.living != nil && a.living.dead {
		return nil
	}
	eyes, seen := p.Eyes(), p.screenTick()
	within := func(limit float64, box geom.Box) bool {
		return eyes.Dist(box.Nearest(eyes)) <= limit && inSight(blocksAsOf{p.world, seen}, eyes, box)
	}
	if a.living == nil {
		if within(clickReach, a.target()) {
			return a
		}
		return nil
	}
	if within(strikeReach, a.target()) {
		return a
	}
	t := &a.living.trail
	for tick := min(seen+stampEvery, p.sim.now); tick >= max(seen-glideTicks, t.since); tick-- {
		if within(strikeReach, *t.at(tick)) {
			return a
		}
	}
	return nil
}

// recentBlock is a block that a player placed so lately that some screens may lack it.
type recentBlock struct {
	pos geom.Pos
	at  int
}

func (w *World) notePlaced(pos geom.Pos) {
	now := w.sim.now
	w.recent = slices.DeleteFunc(w.recent, func(b recentBlock) bool { return b.at < now-mostLag })
	w.recent = append(w.recent, recentBlock{pos, now})
}

// blocksAsOf is a world without the blocks that were placed after a tick was shown.
type blocksAsOf struct {
	*World
	tick int
}

func (w blocksAsOf) Block(pos geom.Pos) block.State {
	if slices.ContainsFunc(w.recent, func(b recentBlock) bool { return b.pos == pos && b.at >= w.tick }) {
		return block.Air
	}
	return w.World.Block(pos)
}

func (w *World) inSight(from geom.Vec, box geom.Box) bool { return inSight(w, from, box) }

// inSight reports whether a straight line leads from a point to some part of a box.
func inSight(blocks physics.Blocks, from geom.Vec, box geom.Box) bool {
	open := func(to geom.Vec) bool {
		_, blocked := physics.Trace(blocks, from, to)
		return !blocked
	}
	inner := box.Grow(-0.01)
	if open(inner.Nearest(from)) || open(box.Center()) {
		return true
	}
	for corner := range 8 {
		to := inner.Min
		if corner&1 != 0 {
			to.X = inner.Max.X
		}
		if corner&2 != 0 {
			to.Y = inner.Max.Y
		}
		if corner&4 != 0 {
			to.Z = inner.Max.Z
		}
		if open(to) {
			return true
		}
	}
	return false
}

// Clear reports whether no block stands between two points.
func (w *World) Clear(from, to geom.Vec) bool {
	_, blocked := physics.Trace(w, from, to)
	return !blocked
}
