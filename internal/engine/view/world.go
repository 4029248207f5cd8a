package view

import (
	"fmt"

	"github.com/roundhouse-mc/roundhouse/internal/engine/edits"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

const (
	// earshot is how far sounds at volume 1 carry, and half of how far particles show.
	earshot           = 16
	explosionSeenFrom = 64
)

// World is one dimension, as clients are shown it.
type World struct {
	scene     *Scene
	terrain   *Terrain
	blocks    *edits.Layer
	dimension mc.Dimension

	entities []*Entity // in the order that they came
	arrivals []*Entity // those that came or jumped since the last Show
	viewers  []*Viewer
	changed  []packedPos    // blocks that clients have yet to hear of
	watch    func(geom.Pos) // or nil
}

// AddWorld adds a world whose blocks are those of a terrain, with edits.
func (s *Scene) AddWorld(t *Terrain, blocks *edits.Layer) *World {
	w := &World{scene: s, terrain: t, blocks: blocks, dimension: mc.Dimension{Sky: t.Sky()}}
	w.SetName(fmt.Sprint("world_", len(s.worlds)))
	s.worlds = append(s.worlds, w)
	return w
}

// Remove drops a world that nobody is in.
func (w *World) Remove() { w.scene.worlds = without(w.scene.worlds, w) }

// SetName sets the name by which clients know the world, before anyone is in it.
func (w *World) SetName(name string) { w.dimension.Name = "roundhouse:" + name }

// Watch has a function told of each block that differs from the map, and from then on
// of each that changes. It returns the blocks, to be read only.
func (w *World) Watch(changed func(geom.Pos)) *edits.Layer {
	w.watch = changed
	for pos := range w.blocks.All() {
		changed(pos)
	}
	return w.blocks
}

// Sound plays a sound at a place. A volume above 1 makes it carry further.
func (w *World) Sound(at geom.Vec, s sound.Sound, volume, pitch float64) {
	w.sendNear(at, earshot*max(volume, 1), &mc.Sound{Sound: s, At: at, Volume: volume, Pitch: pitch})
}

// Particles shows a cloud of particles, spread around a place.
func (w *World) Particles(at geom.Vec, p particle.Particle, count int, spread float64) {
	w.sendNear(at, 2*earshot, particles(at, p, count, spread))
}

func particles(at geom.Vec, p particle.Particle, count int, spread float64) mc.Packet {
	return &mc.Particles{Particle: p, At: at, Spread: geom.V(spread, spread, spread), Speed: 0.02, Count: count}
}

func (w *World) sendNear(at geom.Vec, radius float64, packet mc.Packet) {
	w.scene.out.Reset(packet)
	for _, v := range w.viewers {
		if v.client == nil {
			continue
		}
		if way := v.viewpoint().Sub(at); way.Dot(way) <= radius*radius {
			v.client.Send(&w.scene.out)
		}
	}
}

// Blast is an explosion or a burst of wind.
type Blast struct {
	At     geom.Vec
	Radius float64
	Wind   bool
}

func (b Blast) packet(knockback geom.Vec) *mc.Explosion {
	p := &mc.Explosion{At: b.At, Radius: b.Radius / 2, Knockback: knockback, Particle: particle.ExplosionEmitter, Sound: sound.EntityGenericExplode}
	if b.Wind {
		p.Particle, p.Sound = particle.GustEmitterSmall, sound.EntityWindChargeWindBurst
		if b.Radius > 3 {
			p.Particle = particle.GustEmitterLarge
		}
	}
	return p
}

// BlownBy shows a blast to a player whom it pushes. The client adds the push to its
// own velocity, which is what makes a jump with a wind charge work.
func (v *Viewer) BlownBy(b Blast, push geom.Vec) { v.send(b.packet(push)) }

// Explode shows a blast to those who are near, but for those who were [Viewer.BlownBy] it.
func (w *World) Explode(b Blast, blown map[*Viewer]bool) {
	w.scene.out.Reset(b.packet(geom.Vec{}))
	for _, v := range w.viewers {
		if v.client != nil && !blown[v] && v.viewpoint().Dist(b.At) < explosionSeenFrom {
			v.client.Send(&w.scene.out)
		}
	}
}

// Border is a square whose side goes from one length to another in some ticks.
type Border struct {
	Center   geom.Vec
	From, To float64
	Ticks    int
}

// ShowBorder shows a border to everyone in the world.
func (w *World) ShowBorder(b Border) { w.scene.send(w.viewers, (*mc.Border)(&b)) }

// ShowBorder shows a border to a player who has just entered its world.
func (v *Viewer) ShowBorder(b Border) { v.send((*mc.Border)(&b)) }
