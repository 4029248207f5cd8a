package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Explosion is a blast that pushes, and may hurt, those whom it reaches. Both
// fall off to nothing at its radius, and blocks give cover.
type Explosion struct {
	At     geom.Vec
	Radius float64
	Push   float64 // at the centre, in blocks a tick
	Damage float64 // at the centre
	Wind   bool    // a burst of wind: those it lifts are hurt only by falling below where they were
	By     *Player // who is credited, if anyone
	Spares *Player // who is left untouched, if anyone
	Power  float64 // against blocks; TNT has 4
	Source item.Type

	// steep has the harm fall off as that of vanilla's explosions does.
	steep bool
}

// BlastHit is an explosion reaching a player.
type BlastHit struct {
	Denied    bool
	Explosion *Explosion
	Victim    *Player
	Share     float64 // of the blast that reaches them
	Damage    float64
	Push      geom.Vec
}

// detonate sets off an explosion that follows from its power alone, as vanilla's do.
func (w *World) detonate(at geom.Vec, power float64, source item.Type, by *Player) {
	power = min(power, MostPower)
	e := Explosion{At: at, Radius: 2 * power, Push: 1, By: by, Power: power, Source: source, steep: true}
	if w.sim.allows(Combat) {
		e.Damage = float64(14*power) + 1
	}
	w.Explode(e)
}

// Explode sets off an explosion.
func (w *World) Explode(e Explosion) {
	shown, blown := view.Blast{At: e.At, Radius: e.Radius, Wind: e.Wind}, map[*view.Viewer]bool{}
	for _, l := range w.livings(geom.Box{Min: e.At, Max: e.At}.Grow(e.Radius)) {
		push := l.blow(&e)
		if p := l.asPlayer; p != nil && push != (geom.Vec{}) {
			p.guard.Push(push)
			p.body.Vel = p.body.Vel.Add(push)
			p.View.BlownBy(shown, push)
			blown[p.View] = true
		}
	}
	w.View.Explode(shown, blown)
	w.throwTNT(&e)
	if e.Power > 0 && e.At.Len() < worldEdge && (w.sim.allows(BlastBlocks) || len(w.sim.On.BlastBlock) > 0) {
		scratch := w.scratch
		w.scratch = blastScratch{} // a listener may set off another
		w.castRays(&e, &scratch)
		w.breakByBlast(&e, scratch.weak)
		w.scratch = scratch
	}
	w.sim.On.Blast.Fire(Blast{World: w, At: e.At, Radius: e.Radius, Wind: e.Wind})
}

// blow applies an explosion to a body, and returns the velocity that it added.
func (l *living) blow(e *Explosion) geom.Vec {
	hit := BlastHit{Explosion: e, Victim: l.asPlayer}
	if e.By != nil && e.By != l.asPlayer {
		push, _ := e.By.may(l)
		hit.Denied = !push
	}
	if l.at.Dist(e.At) >= e.Radius || l.dead || e.Spares != nil && e.Spares == l.asPlayer {
		return geom.Vec{}
	}
	hit.Share = float64((1 - l.at.Dist(e.At)/e.Radius) * physics.Exposure(l.world, e.At, l.box()))
	if hit.Share == 0 {
		return geom.Vec{}
	}
	hit.Push = l.at.Up(float64(l.height * 0.9)).Sub(e.At).Unit().Mul(hit.Share * e.Push)
	if hit.Damage = float64(e.Damage * hit.Share); e.steep {
		hit.Damage = float64(hit.Damage * (hit.Share + 1) / 2)
	}
	lasts := l.life()
	if hit.Victim != nil {
		l.sim.On.BlastHit.Fire(&hit)
	}
	if hit.Denied || !lasts() {
		return geom.Vec{}
	}
	l.blame(e.By)
	if hit.Damage > 0 {
		l.Hurt(Harm{Type: damage.Explosion, Amount: hit.Damage, By: e.By})
	}
	// The dead are still thrown, but not one who has already respawned.
	if !lasts() && !l.dead || l.asPlayer != nil && l.asPlayer.frozen || !hit.Push.Finite() {
		return geom.Vec{}
	}
	if e.Wind {
		l.safeAbove, l.blownAt = l.at.Y, l.sim.now
	}
	l.velocity = l.velocity.Add(hit.Push)
	return hit.Push
}
