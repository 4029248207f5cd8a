package engine

import (
	"math"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
)

const (
	walkSpeed    = 0.1
	jumpStrength = 0.42
	// restingFall is the vertical velocity of a body that stands: one tick of gravity.
	restingFall = -0.0784

	// coastTicks is how long a client gets to hear that it is frozen, and to finish a jump.
	coastTicks = 30
	// silenceTicks is how long a client may leave its player in mid-air without a word.
	silenceTicks = 100

	// worldEdge bounds where even a spectator may claim to be.
	worldEdge = 1 << 20
)

// Teleport moves the player within their world.
func (p *Player) Teleport(to geom.Location) { p.TeleportTo(p.world, to) }

// TeleportTo moves the player to any world of the match.
func (p *Player) TeleportTo(w *World, to geom.Location) {
	if p.gone {
		return
	}
	p.fallen, p.safeAbove = 0, math.Inf(1)
	p.startTrail()
	if w == p.world {
		p.place(to, false)
		p.View.Relocated()
		return
	}
	p.CloseWindow()
	p.letGo()
	p.world.actors, p.world.players = without(p.world.actors, &p.actor), without(p.world.players, p)
	w.actors, w.players = append(w.actors, &p.actor), append(w.players, p)
	p.world, p.at = w, to
	p.View.ChangeWorld(w.View)
	p.enterWorld()
}

// place puts the player somewhere, at rest, and has their client follow.
func (p *Player) place(to geom.Location, keepView bool) {
	p.at, p.velocity, p.body.Vel = to, geom.Vec{}, geom.Vec{}
	_, p.onGround = physics.Floor(p.world.space, p.box())
	p.feel()
	p.takePose()
	p.stride, p.movedAt, p.coastsUntil = geom.Vec{}, p.sim.now, 0
	p.guard.Reset(to.Vec)
	p.knocks.excuse()
	p.teleportID++
	p.teleporting = p.online
	p.View.Teleport(p.teleportID, to, keepView)
}

// Hurl throws the player. If they die within the given time, everyone still sees them fly.
func (p *Player) Hurl(velocity geom.Vec, flight time.Duration) {
	p.Push(velocity)
	p.flyingUntil = p.sim.now + Ticks(flight)
}

func (p *Player) gait() physics.Gait { return p.gaitAt(walkSpeed) }

func (l *living) gaitAt(speed float64) physics.Gait {
	if len(l.effects) == 0 {
		return physics.Gait{Speed: speed}
	}
	faster := 1 + float64(0.2*float64(l.EffectLevel(effect.Speed)))
	slower := max(0, 1-float64(0.15*float64(l.EffectLevel(effect.Slowness))))
	return physics.Gait{
		Speed: float64(speed * faster * slower), JumpBoost: l.EffectLevel(effect.JumpBoost),
		Levitation: l.EffectLevel(effect.Levitation), SlowFalling: l.EffectLevel(effect.SlowFalling) > 0,
	}
}

// move checks a client's claim of where it is.
func (p *Player) move(m mc.Move) {
	if p.teleporting {
		return
	}
	if m.Turned && (m.Yaw != p.at.Yaw || m.Pitch != p.at.Pitch) {
		p.at.Yaw, p.at.Pitch, p.activeAt = m.Yaw, m.Pitch, p.sim.now
	}
	if !m.Moved {
		return
	}
	step, pinned := m.Pos.Sub(p.at.Vec), p.frozen && p.sim.now >= p.coastsUntil
	p.movedAt = p.sim.now
	switch {
	case !m.Pos.Finite() || m.Pos.Len() > worldEdge:
		p.place(p.at, true)
	case p.dead, p.roams:
		p.at.Vec = m.Pos
	case p.mayFly:
		p.at.Vec = m.Pos
		p.takePose()
	case pinned && (step.Flat().Len() > physics.Drift(p.world, p.at.Vec) || step.Y > 0.01), p.world.locksIn(p.at.Vec, m.Pos):
		p.place(p.at, true)
	default:
		if pinned { // or it could creep away in small steps
			m.Pos.X, m.Pos.Z = p.at.X, p.at.Z
		}
		switch p.guard.Check(p.world.space, p.at.Vec, m.Pos) {
		case physics.Fine:
			p.exert(step)
			p.watchStep(step)
			p.stride, p.velocity.Y = step, float64(step.Y*0.98)+restingFall
			if p.travel(m.Pos); p.onGround {
				p.velocity.Y = restingFall
			}
			p.takePose()
		case physics.Flying:
			p.ground()
		default:
			p.place(p.at, true)
		}
	}
}

// ground lets a player fall for a second who would not do so by themselves.
// Merely putting them back would hold them in the air.
func (p *Player) ground() {
	p.velocity = geom.Vec{}
	for i := 0; i < 20 && !p.dead; i++ {
		p.walk(physics.Controls{}, p.gait())
	}
	p.place(p.at, true)
}

func (p *Player) advanceMovement() {
	p.guard.Tick(p.gait())
	if p.sim.now%5 == 0 && p.movedAt < p.sim.now-1 { // blocks can change around a body that keeps still
		p.takePose()
	}
	silence := p.sim.now - p.movedAt
	if silence > 1 {
		p.stride = geom.Vec{}
	}
	switch {
	case p.roams, p.mayFly:
	case !p.online:
		if !p.frozen {
			p.walk(physics.Controls{}, p.gait())
		}
	case p.guard.Stalled(), silence > silenceTicks && !p.onGround && !p.contact.Water && !p.contact.Climbing:
		p.ground()
	case p.onGround: // as in vanilla, the server's idea of the velocity is what is left of the last push
		p.velocity.X, p.velocity.Z = float64(p.velocity.X*0.546), float64(p.velocity.Z*0.546)
	default:
		p.velocity.X, p.velocity.Z = float64(p.velocity.X*0.91), float64(p.velocity.Z*0.91)
	}
}
