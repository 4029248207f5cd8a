package game

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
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
	// Power breaks blocks, as far as [BlastBlocks] and [Match.OnBlastBlock] allow.
	// TNT has 4, and more than 16 counts as 16.
	Power float64
	// Source is item.Tnt or item.FireCharge for those, and whatever a game likes for its own.
	Source item.Type
}

func explosionOf(e *engine.Explosion) Explosion {
	return Explosion{e.At, e.Radius, e.Push, e.Damage, e.Wind, playerOf(e.By), playerOf(e.Spares), e.Power, e.Source}
}

// Explode sets off an explosion.
func (w *World) Explode(e Explosion) {
	w.world.Explode(engine.Explosion{
		At: e.At, Radius: e.Radius, Push: e.Push, Damage: e.Damage, Wind: e.Wind, By: e.By.unwrap(), Spares: e.Spares.unwrap(),
		Power: e.Power, Source: e.Source,
	})
}

// TNT says how TNT behaves under [Explosives].
type TNT struct {
	Power         float64       // 0 means 4. It reaches players within twice as many blocks.
	Fuse          time.Duration // 0 means 4 s
	LitWhenPlaced bool
}

// SetTNT says how TNT behaves from now on.
func (m *Match) SetTNT(t TNT) { m.sim.TNT = engine.TNT(t) }

// LightTNT puts burning TNT at a place. What it does is credited to by, who may be nil.
func (w *World) LightTNT(at geom.Vec, fuse time.Duration, by *Player) {
	w.world.LightTNT(at, fuse, by.unwrap())
}

// Fireball says how a thrown fire charge behaves under [Explosives]. Whoever hits one sends it back as their own.
type Fireball struct {
	Power    float64       // 0 means 1. It reaches players within twice as many blocks.
	Cooldown time.Duration // 0 means half a second
}

// SetFireball says how fireballs behave from now on.
func (m *Match) SetFireball(f Fireball) { m.sim.Fireball = engine.Fireball(f) }

// BlastBlock is a block that an explosion has reached. It breaks unless it is denied or resists.
//
//	m.OnBlastBlock(func(b *game.BlastBlock) {
//		if b.Block == block.Glass {
//			b.Resistance = math.Inf(1) // stays, and shields what is behind it
//		} else if b.Placer != nil {
//			b.Allow()
//		}
//	})
type BlastBlock struct {
	verdict
	Explosion Explosion
	World     *World
	Pos       geom.Pos
	Block     block.State
	Placer    *Player // who placed it, if anyone did
	// Resistance weakens the blast, whether or not the block may break.
	Resistance float64
	// Drops is what it leaves behind if it breaks. It starts empty.
	Drops []item.Stack
}

// OnBlastBlock listens for each block that an explosion with a Power reaches, before any breaks.
func (m *Match) OnBlastBlock(f func(*BlastBlock)) {
	m.sim.On.BlastBlock.Add(func(e *engine.BlastBlock) {
		b := BlastBlock{verdict{e.Denied}, explosionOf(e.Explosion), worldOf(e.World), e.Pos, e.Block, playerOf(e.Placer), e.Resistance, e.Drops}
		f(&b)
		e.Denied, e.Resistance, e.Drops = b.denied, b.Resistance, b.Drops
	})
}

// BlastHit is an explosion or a burst of wind reaching a player. It starts denied
// if whoever set it off may not hit them, as with a team mate.
type BlastHit struct {
	verdict
	Explosion Explosion
	Victim    *Player
	// Share is how much of the blast reaches them, from 0 to 1, by distance and cover.
	Share  float64
	Damage float64  // before armour
	Push   geom.Vec // added to their velocity, in blocks a tick
}

// OnBlastHit listens for an explosion reaching a player. It may change the damage and the push.
func (m *Match) OnBlastHit(f func(*BlastHit)) {
	m.sim.On.BlastHit.Add(func(e *engine.BlastHit) {
		h := BlastHit{verdict{e.Denied}, explosionOf(e.Explosion), playerOf(e.Victim), e.Share, e.Damage, e.Push}
		f(&h)
		e.Denied, e.Damage, e.Push = h.denied, h.Damage, h.Push
	})
}

// Projectile is something thrown or shot, as it is in this tick.
type Projectile struct {
	Owner        *Player
	Item         item.Stack // what was thrown, or the bow that shot it
	At, Velocity geom.Vec
	Age          time.Duration
}

// Projectiles returns what is in flight in the world, oldest first.
func (w *World) Projectiles() []Projectile {
	return each(w.world.Projectiles(), func(r engine.Projectile) Projectile {
		return Projectile{playerOf(r.Owner), r.Item, r.At, r.Velocity, r.Age}
	})
}
