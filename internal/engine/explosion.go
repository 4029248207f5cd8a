package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
)

// Explosion is a blast that pushes, and may hurt, those whom it reaches. Both
// fall off to nothing at its radius, and blocks give cover. It breaks no block.
type Explosion struct {
	At     geom.Vec
	Radius float64
	Push   float64 // at the centre, in blocks a tick
	Damage float64 // at the centre
	Wind   bool    // a burst of wind: those it lifts are hurt only by falling below where they were
	By     *Player // who is credited, if anyone
	Spares *Player // who is left untouched, if anyone
}

// Explode sets off an explosion.
func (w *World) Explode(e Explosion) {
	shown, blown := view.Blast{At: e.At, Radius: e.Radius, Wind: e.Wind}, map[*view.Viewer]bool{}
	for _, l := range w.livings(geom.Box{Min: e.At, Max: e.At}.Grow(e.Radius)) {
		push := l.blow(e)
		if p := l.asPlayer; p != nil && push != (geom.Vec{}) {
			p.guard.Push(push)
			p.body.Vel = p.body.Vel.Add(push)
			p.View.BlownBy(shown, push)
			blown[p.View] = true
		}
	}
	w.View.Explode(shown, blown)
	w.sim.On.Blast.Fire(Blast{World: w, At: e.At, Radius: e.Radius, Wind: e.Wind})
}

// blow applies an explosion to a body, and returns the velocity that it added.
func (l *living) blow(e Explosion) geom.Vec {
	if e.By != nil && e.By != l.asPlayer {
		if push, _ := e.By.may(l); !push {
			return geom.Vec{}
		}
	}
	if l.at.Dist(e.At) >= e.Radius {
		return geom.Vec{}
	}
	share := float64((1 - l.at.Dist(e.At)/e.Radius) * physics.Exposure(l.world, e.At, l.box()))
	if share == 0 || l.dead || e.Spares != nil && e.Spares == l.asPlayer {
		return geom.Vec{}
	}
	l.blame(e.By)
	lasts := l.life()
	if e.Damage > 0 {
		l.Hurt(Harm{Type: damage.Explosion, Amount: float64(e.Damage * share), By: e.By})
	}
	// The dead are still thrown, but not one who has already respawned.
	if !lasts() && !l.dead || l.asPlayer != nil && l.asPlayer.frozen {
		return geom.Vec{}
	}
	if e.Wind {
		l.safeAbove, l.blownAt = l.at.Y, l.sim.now
	}
	push := l.at.Up(float64(l.height * 0.9)).Sub(e.At).Unit().Mul(share * e.Push)
	l.velocity = l.velocity.Add(push)
	return push
}
