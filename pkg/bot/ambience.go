package bot

import (
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/release"
	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

func (c *client) onLevelEvent(r *wire.Reader) {
	const blockBroken = 2001
	event := r.Int()
	r.Pos()
	if data := r.Int(); event == blockBroken {
		c.release.Block(data)
	}
	r.Bool()
}

// hear and show record as "none" a name that the value packages lack.
func (c *client) hear(r *wire.Reader) {
	s, _ := sound.Parse(c.registries.Sound(r))
	record(&c.Sounds, s)
}

func (c *client) show(r *wire.Reader) {
	p, _ := particle.Parse(c.registries.Particle(r))
	record(&c.Particles, p)
}

func (c *client) onSound(r *wire.Reader) {
	c.hearFrom(r, func() { r.Bytes(3 * 4) })
}

func (c *client) onEntitySound(r *wire.Reader) {
	c.hearFrom(r, func() { r.VarInt() })
}

func (c *client) hearFrom(r *wire.Reader, source func()) {
	c.hear(r)
	categories := 10
	if c.version >= release.V1_21_6 {
		categories++
	}
	c.soundCategory = r.Index("sound category", categories)
	source()
	r.Float() // volume
	r.Float() // pitch
	r.Long()  // seed
}

func (c *client) onParticles(r *wire.Reader) {
	if c.version >= release.V26_3 {
		c.show(r)
	}
	r.Bool() // far
	r.Bool() // always
	r.Vec()
	r.FloatVec() // spread
	if c.version >= release.V26_3 {
		r.FloatVec() // speed
		r.VarInt()   // count
		r.VarInt()   // randomisation
		return
	}
	r.Float() // speed
	r.Int()   // count
	c.show(r)
}

func (c *client) onExplosion(r *wire.Reader) {
	record(&c.Explosions, r.Vec())
	if c.version >= release.V1_21_9 {
		r.Float() // radius
		r.Int()   // blocks
	}
	if r.Bool() {
		c.body.Vel = c.body.Vel.Add(r.Vec())
	}
	c.show(r)
	c.hear(r)
	if c.version >= release.V1_21_9 {
		for range r.Count() {
			c.registries.Particle(r)
			r.Float()  // scaling
			r.Float()  // speed
			r.VarInt() // weight
		}
	}
	if c.version >= release.V26_3 {
		r.Bool() // audible
	}
}

func (c *client) onBorder(r *wire.Reader) {
	c.onBorderCenter(r)
	c.onBorderLerp(r)
	r.VarInt() // greatest size
	r.VarInt() // warning distance
	r.VarInt() // warning time
}

func (c *client) onBorderCenter(r *wire.Reader) { c.Border.Center = geom.V(r.Double(), 0, r.Double()) }

func (c *client) onBorderLerp(r *wire.Reader) {
	r.Double()
	c.Border.Size = r.Double()
	r.VarLong()
}
