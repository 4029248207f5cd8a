package engine

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/internal/engine/path"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

const (
	// replanEvery is the least number of ticks between two searches for one walker.
	replanEvery = 15
	// beeline is how far a walker goes straight for its goal, where the ground allows.
	beeline = 8
)

// route is the way that a mob or a bot is following.
type route struct {
	path.Follower
	goal     geom.Vec
	world    *World
	replanAt int
	askedAt  int // when it last asked for a search
}

// Steer does for one tick what a client would, with some keys held and a view:
// it works out the move, and submits it to the same checks. It is how bots walk.
func (s *Sim) Steer(p *Player, keys physics.Controls, pitch float64) {
	if !p.online || p.hidden {
		return
	}
	p.teleporting = false // It confirms a teleport at once.
	p.knocks.excuse()     // The body that it steers has taken the push.
	if p.frozen {
		keys = physics.Controls{Yaw: keys.Yaw}
	}
	p.sneak(keys.Sneak)
	p.sprint(keys.Sprint && keys.Forward > 0 && !p.contact.Water) // A bot does not lie down to swim.

	body := p.physics()
	body.Walk(p.world.space, keys, p.gait())
	p.move(mc.Move{Pos: body.Pos, Yaw: keys.Yaw, Pitch: pitch, Moved: true, Turned: true, OnGround: body.OnGround})
}

// Toward returns the keys that take a steered player on towards a goal, or none once they are near it.
func (s *Sim) Toward(p *Player, goal geom.Vec, near float64) physics.Controls {
	return p.toward(goal, near)
}

// Gait returns how fast a player walks and how high they jump.
func (s *Sim) Gait(p *Player) physics.Gait { return p.gait() }

func (l *living) toward(goal geom.Vec, near float64) physics.Controls {
	s, r, off := l.sim, &l.route, goal.Sub(l.at.Vec)
	switch {
	case off.Len() <= near:
		return physics.Controls{Yaw: l.at.Yaw, Jump: l.contact.Water}
	case off.Flat().Len() < beeline && math.Abs(off.Y) < 1.3 && l.onGround && l.LevelWay(off.Flat()):
		r.world = nil // the way that it had is of no more use
		return physics.Controls{Yaw: geom.Atan2(-off.X, off.Z), Forward: 1, Sprint: true}
	}
	if r.world != l.world {
		r.Follow(nil)
		r.world, r.replanAt = l.world, s.now
	}
	outdated := r.Done() || r.Stuck() || r.goal.Dist(goal) > 1+float64(off.Len()/4)
	if outdated && s.now >= r.replanAt && s.planner.admits(l) {
		r.Follow(s.planner.search(l, goal))
		r.Sprint, r.goal, r.replanAt = true, goal, s.now+replanEvery
	}
	return r.Steer(l.world.space, l.physics())
}

// LevelWay reports whether it could walk straight ahead by an offset, on firm
// and level ground that does not burn.
func (l *living) LevelWay(offset geom.Vec) bool {
	steps := int(offset.Len()/0.6) + 1
	for i := 1; i <= steps; i++ {
		at := l.at.Add(offset.Mul(float64(i) / float64(steps)))
		touch := physics.Feel(l.world.space, at, l.width, l.height)
		if touch.Lava || touch.Fire || !physics.Fits(l.world.space, at, l.width, l.height) || !l.world.Block(at.Up(-0.1).Block()).Solid() {
			return false
		}
	}
	return true
}
