package game

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// World is one dimension of a match: a shared map, and the match's changes to it.
//
//	w := m.World()
//	middle := w.Marker("center").Block()
//	w.SetBlock(middle, block.Chest)
//	w.Chest(middle).Put(item.GoldenApple.Stack(1))
type World struct{ world *engine.World }

func worldOf(w *engine.World) *World {
	if w == nil {
		return nil
	}
	return handleOf(&w.Handle, func() *World { return &World{w} })
}

// Map returns the world as it was at the start.
func (w *World) Map() *world.Map { return w.world.Map() }

// Markers returns the map's markers of one name.
func (w *World) Markers(name string) []geom.Location { return w.world.Markers(name) }

// TeamMarkers returns the markers of one kind of every team that the map has, whether
// or not it plays: for "bed", those named "bed-red", "bed-blue" and so on.
func (w *World) TeamMarkers(kind string) (all []geom.Location) {
	for _, c := range match.TeamColors {
		all = append(all, w.Markers(kind+"-"+c.Name)...)
	}
	return all
}

// Marker returns the map's first marker of one name, or the origin if it has none.
func (w *World) Marker(name string) geom.Location { return w.world.Marker(name) }

// Lookout returns where spectators start: the "spectator" marker, or else above the middle of the map.
func (w *World) Lookout() geom.Location { return w.world.Lookout() }

// SetVoidLevel sets the height below which everything dies.
func (w *World) SetVoidLevel(y float64) { w.world.SetVoidLevel(y) }

// Block returns the block at a position.
func (w *World) Block(pos geom.Pos) block.State { return w.world.Block(pos) }

// SetBlock changes a block, in this world only. Outside the world's height it does nothing.
func (w *World) SetBlock(pos geom.Pos, state block.State) { w.world.SetBlock(pos, state) }

// Shatter removes a block, with the sound and splinters of breaking it.
func (w *World) Shatter(pos geom.Pos) { w.world.Shatter(pos) }

// Surface returns where someone would stand on the highest solid block of a
// column. It reports false if there is none, or water or lava lies on it.
func (w *World) Surface(x, z int) (geom.Vec, bool) { return w.world.Surface(x, z) }

// Clear reports whether no block stands between two points.
func (w *World) Clear(from, to geom.Vec) bool { return w.world.Clear(from, to) }

// Sound plays a sound at a place. A volume above 1 makes it carry further.
func (w *World) Sound(at geom.Vec, s sound.Sound, volume, pitch float64) {
	w.world.View.Sound(at, s, volume, pitch)
}

// Particles shows a cloud of particles, spread around a place.
func (w *World) Particles(at geom.Vec, p particle.Particle, count int, spread float64) {
	w.world.View.Particles(at, p, count, spread)
}

// Firework sends up a harmless rocket. The shapes are small_ball, large_ball,
// star, creeper and burst; the colours are 0xRRGGBB.
func (w *World) Firework(at geom.Vec, shape string, colors ...uint32) {
	w.world.Firework(at, shape, colors...)
}

// SetBorder puts a square border of some side length around a point. It hurts the players outside it.
func (w *World) SetBorder(center geom.Vec, size float64) { w.world.SetBorder(center, size) }

// MoveBorder has the border shrink, or grow, to a side length.
func (w *World) MoveBorder(size float64, over time.Duration) { w.world.MoveBorder(size, over) }

// LockBorder keeps everyone who is inside the border from walking or teleporting out, until the next SetBorder.
func (w *World) LockBorder() { w.world.LockBorder() }

// BorderSize returns the border's side length now, or infinity if there is no border.
func (w *World) BorderSize() float64 { return w.world.BorderSize() }

// InsideBorder reports whether a point is within the border.
func (w *World) InsideBorder(at geom.Vec) bool { return w.world.InsideBorder(at) }
