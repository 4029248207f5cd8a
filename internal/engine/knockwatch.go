package engine

import (
	"math/bits"

	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
)

const (
	// A player is suspected who ignores so many of the last blows that could be judged.
	ignoredBlows, judgedBlows = 8, 10
	// A client has echoTicks to say that it has heard of a blow, and then showTicks to move.
	echoTicks, showTicks = 80, 5
	// Only a push that lifts by this much, and is no stronger than the wire can say, is judged.
	leastLift, strongestPush = 0.3, 3.0
)

// Suspicion is a player whose client keeps ignoring knockback. It comes at most once for each.
type Suspicion struct {
	Player      *Player
	Ignored, Of int // among the last blows
}

// knockWatch checks that a client takes the knockback of blows. It changes nothing of the match.
type knockWatch struct {
	push      geom.Vec // that awaits a verdict, or zero
	at, due   int
	heard     bool
	ignored   uint // a bit for each verdict, the latest lowest
	suspected bool
}

func (k *knockWatch) hash(d *digest.Sum) {
	d.Vecs(k.push)
	d.Ints(k.at, k.due, int(k.ignored))
	d.Bools(k.heard, k.suspected)
}

func (k *knockWatch) waiting() bool { return k.push != geom.Vec{} }

// excuse drops the blow that awaits a verdict.
func (k *knockWatch) excuse() { k.push = geom.Vec{} }

// watchKnock notes the push of a blow that was struck between two ticks.
func (p *Player) watchKnock(push geom.Vec) {
	k, now := &p.knocks, p.sim.now
	if k.waiting() && k.at != now {
		return
	}
	if k.excuse(); push.Y >= leastLift && push.Len() <= strongestPush {
		k.push, k.at, k.due, k.heard = push, now, now+echoTicks, false
	}
}

// heardKnock follows an echo. The player then stands where their client was when it was pushed.
func (p *Player) heardKnock() {
	k, c := &p.knocks, p.contact
	if !k.waiting() || k.heard || p.sawTick <= k.at {
		return
	}
	k.heard, k.due = true, p.sim.now+showTicks
	if c.Water || c.Lava || c.Web || c.Climbing || p.teleporting || p.EffectLevel(effect.Levitation) > 0 ||
		physics.Collides(p.world, p.box().Stretch(k.push)) {
		k.excuse()
	}
}

// watchStep looks for the push in a move. An honest client keeps 60% of it if it
// lands a sprinting blow of its own, and may jump into it at a sprint.
func (p *Player) watchStep(step geom.Vec) {
	const kept, leap, sprint = 0.6, 0.22, 1.3
	k := &p.knocks
	if !k.waiting() || !k.heard {
		return
	}
	level := k.push.Flat()
	least := float64(kept*level.Len()) - leap - float64(sprint*p.gait().Speed)
	if float64(2*step.Y) >= k.push.Y && step.Dot(level.Unit()) >= least {
		p.judgeKnock(0)
	}
}

// advanceKnockWatch gives the verdict on a push that has not shown in time. It
// reports whether a new one goes out with this tick, so that an echo is needed.
func (p *Player) advanceKnockWatch() bool {
	k := &p.knocks
	switch {
	case !k.waiting():
	case p.frozen:
		k.excuse()
	case p.sim.now > k.due:
		p.judgeKnock(1)
	}
	return k.waiting() && p.sim.now == k.at+1
}

func (p *Player) judgeKnock(ignored uint) {
	k := &p.knocks
	k.excuse()
	k.ignored = (k.ignored<<1 | ignored) % (1 << judgedBlows)
	if n := bits.OnesCount(k.ignored); n >= ignoredBlows && !k.suspected {
		k.suspected = true
		p.sim.On.Suspicion.Fire(Suspicion{p, n, judgedBlows})
	}
}
