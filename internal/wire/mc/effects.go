package mc

import (
	"cmp"
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// Sound plays a sound at a place.
type Sound struct {
	Sound         sound.Sound
	At            geom.Vec
	Volume, Pitch float64
}

func (p *Sound) encode(e *encoder) {
	const eighths = 8
	if p.Sound == 0 {
		return
	}
	e.begin("sound")
	e.sound(p.Sound)
	e.VarInt(e.soundCategory(p.Sound))
	e.Int32(int32(p.At.X * eighths))
	e.Int32(int32(p.At.Y * eighths))
	e.Int32(int32(p.At.Z * eighths))
	e.Float32(p.Volume)
	e.Float32(p.Pitch)
	// The seed picks one of the sound's recordings, so let it vary by place.
	e.Int64(int64(math.Float64bits(p.At.X + p.At.Y + p.At.Z)))
}

func (e *encoder) sound(s sound.Sound) {
	if s == 0 {
		s = sound.IntentionallyEmpty
	}
	e.VarInt(e.table.Sound(s) + 1) // zero would announce a sound by name
}

// Particles shows Count particles, scattered about At.
type Particles struct {
	Particle   particle.Particle
	At, Spread geom.Vec
	Speed      float64
	Count      int
}

func (p *Particles) encode(e *encoder) {
	const gaussian = 0
	if p.Particle.Type == 0 {
		return
	}
	e.begin("level_particles")
	if e.since(v26_3) {
		e.particle(p.Particle, p.At)
	}
	e.Bool(true)  // seen from beyond 32 blocks
	e.Bool(false) // shown even with particles at their minimum
	e.vec(p.At)
	e.vec32(p.Spread)
	if e.since(v26_3) {
		e.vec32(geom.V(p.Speed, p.Speed, p.Speed))
		e.Count(p.Count)
		e.VarInt(gaussian)
		return
	}
	e.Float32(p.Speed)
	e.Int32(int32(p.Count))
	e.particle(p.Particle, p.At)
}

// particle writes a type and the data that it has in this version. The type may
// stand in for p's own, so the data follows its name.
func (e *encoder) particle(p particle.Particle, at geom.Vec) {
	const opaque, lifetime, towardBlock = 0xff << 24, 20, 0
	if p.Type == 0 || p.Type == particle.Item && p.Item == item.Air {
		p = particle.Particle{Type: particle.Block} // of air, which shows nothing
	}
	id, color, scale := e.table.Particle(p.Type), int32(p.Color|opaque), float64(cmp.Or(p.Scale, 1))
	e.VarInt(id)
	switch e.table.Entries("particle_type")[id] {
	case "block", "block_marker", "block_crumble", "falling_dust", "dust_pillar":
		e.VarInt(e.table.Block(p.Block))
	case "dust":
		e.Int32(color)
		e.Float32(scale)
	case "dust_color_transition":
		e.Int32(color)
		e.Int32(color)
		e.Float32(scale)
	case "entity_effect", "tinted_leaves":
		e.Int32(color)
	case "flash":
		if e.since(v1_21_9) {
			e.Int32(int32(cmp.Or(p.Color, 0xffffff) | opaque))
		}
	case "effect", "instant_effect":
		if e.since(v1_21_9) {
			e.Int32(int32(cmp.Or(p.Color, 0xffffff) | opaque))
			e.Float32(scale)
		}
	case "dragon_breath":
		if e.since(v1_21_9) {
			e.Float32(scale)
		}
	case "item":
		e.itemTemplate(p.Item)
	case "sculk_charge":
		e.Float32(0) // roll
	case "shriek":
		e.Count(0) // delay
	case "vibration":
		e.VarInt(towardBlock)
		e.pos(at.Block())
		e.Count(lifetime)
	case "trail":
		e.vec(at)
		e.Int32(color)
		e.Count(lifetime)
	case "geyser", "geyser_plume":
		e.Int32(1) // blocks of water
	case "geyser_base", "geyser_poof":
		e.Int32(1)
		e.Float32(scale)
	}
}

func (e *encoder) itemTemplate(t item.Type) {
	if !e.since(v26_1) {
		e.beginStack(t, 1)
		return
	}
	e.VarInt(e.table.Item(t))
	e.Count(1)
	e.Count(0) // components added
	e.Count(0) // and removed
}

// Explosion shows a blast, and adds Knockback to the player's own velocity.
type Explosion struct {
	At        geom.Vec
	Radius    float64
	Knockback geom.Vec
	Particle  particle.Type
	Sound     sound.Sound
}

func (p *Explosion) encode(e *encoder) {
	e.begin("explode")
	e.vec(p.At)
	if e.since(v1_21_9) {
		e.Float32(p.Radius)
		e.Int32(0) // blocks destroyed
	}
	pushes := p.Knockback != geom.Vec{}
	e.Bool(pushes)
	if pushes {
		e.vec(p.Knockback)
	}
	e.particle(particle.Particle{Type: p.Particle}, p.At)
	e.sound(p.Sound)
	if e.since(v1_21_9) {
		e.Count(0) // kinds of debris
	}
	if e.since(v26_3) {
		e.Bool(true) // play the sound
	}
}
