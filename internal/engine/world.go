package engine

import (
	"fmt"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// voidDepth is how far under a map's lowest block the void begins by default.
const voidDepth = 16

// World is one dimension: a shared map, and the changes made to it.
type World struct {
	sim       *Sim
	terrain   *Terrain
	dimension mc.Dimension
	voidLevel float64
	border    border

	edits  map[geom.Pos]edit
	edited map[chunkPos][]geom.Pos // the keys of edits, for whoever loads a chunk later
	// These sum up the edits' blocks, and who placed them.
	editHash, placerHash uint64
	// touched has the bit of each edit's column set, with x and z taken modulo 64.
	// Most look-ups of a block find it clear, and are spared the map.
	touched [64]uint64
	chests  []*Chest
	fires   []fire

	actors   []*actor // in the order that they came
	turn     []*actor // a copy of actors, which may change while they take turns
	arrivals []*actor // those that came or jumped since the last Show
	players  []*Player
	mobs     []*Mob
	drops    []*Drop
}

type edit struct {
	state  block.State
	placer *Player
}

// AddWorld adds a world that starts as the terrain. It costs the same for a map of any size.
func (s *Sim) AddWorld(t *Terrain) *World {
	low, _ := t.Bounds()
	w := &World{
		sim: s, terrain: t,
		dimension: mc.Dimension{Name: fmt.Sprintf("roundhouse:world_%d", len(s.worlds)), Sky: t.Sky()},
		voidLevel: float64(low.Y - voidDepth),
		edits:     map[geom.Pos]edit{}, edited: map[chunkPos][]geom.Pos{},
	}
	s.worlds = append(s.worlds, w)
	return w
}

// RemoveWorld drops a world that no player is in, and all that is in it.
func (s *Sim) RemoveWorld(w *World) {
	for _, a := range slices.Clone(w.actors) {
		a.destroy()
	}
	s.worlds = without(s.worlds, w)
}

// Map returns the world as it was at the start.
func (w *World) Map() *world.Map { return w.terrain.Map }

// Markers returns the map's markers of one name.
func (w *World) Markers(name string) []geom.Location { return w.terrain.Markers(name) }

// Marker returns the map's first marker of one name, or the origin if it has none.
func (w *World) Marker(name string) geom.Location {
	if all := w.Markers(name); len(all) > 0 {
		return all[0]
	}
	return geom.Location{}
}

// SetVoidLevel sets the height below which everything dies.
func (w *World) SetVoidLevel(y float64) { w.voidLevel = y }

// Block returns the block at a position.
func (w *World) Block(pos geom.Pos) block.State {
	if w.touched[pos.X&63]>>(pos.Z&63)&1 != 0 {
		if e, ok := w.edits[pos]; ok {
			return e.state
		}
	}
	return w.terrain.Block(pos)
}

// SetBlock changes a block, in this world only. Outside the world's height it does nothing.
func (w *World) SetBlock(pos geom.Pos, state block.State) { w.setBlock(pos, state, nil) }

func (w *World) setBlock(pos geom.Pos, state block.State, placer *Player) {
	if !w.holds(pos) || w.Block(pos) == state {
		return
	}
	chunk := chunkOf(pos)
	if old, ok := w.edits[pos]; ok {
		w.editHash ^= hashEdit(pos, old.state)
		w.placerHash ^= hashPlacer(pos, old.placer)
	} else {
		w.edited[chunk] = append(w.edited[chunk], pos)
	}
	w.edits[pos] = edit{state, placer}
	w.touched[pos.X&63] |= 1 << (pos.Z & 63)
	w.editHash ^= hashEdit(pos, state)
	w.placerHash ^= hashPlacer(pos, placer)

	w.sim.out.Reset(&mc.BlockUpdate{Pos: pos, State: state})
	for _, p := range w.players {
		p.guard.BlockChanged(pos)
		if p.view.chunks[chunk] {
			p.client.Send(&w.sim.out)
		}
	}
	if !IsChest(state) {
		w.removeChest(pos)
	}
}

// holds reports whether a position is within the world's height.
func (w *World) holds(pos geom.Pos) bool {
	minY, height := w.terrain.Sky().Range()
	return pos.Y >= minY && pos.Y < minY+height
}

// Shatter removes a block, with the sound and splinters of breaking it.
func (w *World) Shatter(pos geom.Pos) {
	if state := w.Block(pos); !state.IsAir() {
		w.sendNear(pos.Center(), earshot, &mc.BlockBroken{Pos: pos, State: state})
		w.SetBlock(pos, block.Air)
	}
}

// Surface returns where someone would stand on the highest solid block of a
// column. It reports false if there is none, or water or lava lies on it.
func (w *World) Surface(x, z int) (geom.Vec, bool) {
	low, high := w.terrain.Bounds()
	for pos := geom.P(x, high.Y, z); pos.Y >= low.Y; pos.Y-- {
		state := w.Block(pos)
		if state.Water() || state.Lava() {
			break
		}
		if state.Solid() {
			top := 0.0
			for _, box := range state.Boxes() {
				top = max(top, box.Max.Y)
			}
			return pos.Bottom().Up(top), true
		}
	}
	return geom.Vec{}, false
}

// earshot is how far sounds at volume 1 carry, and half of how far particles show.
const earshot = 16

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
	w.sim.out.Reset(packet)
	for _, p := range w.players {
		if p.client != nil && p.at.Dist(at) <= radius {
			p.client.Send(&w.sim.out)
		}
	}
}

// livings returns the living players and mobs whose bodies overlap a box.
func (w *World) livings(area geom.Box) []*living {
	var found []*living
	for _, p := range w.players {
		if !p.dead && p.box().Overlaps(area) {
			found = append(found, &p.living)
		}
	}
	for _, m := range w.mobs {
		if !m.dead && m.box().Overlaps(area) {
			found = append(found, &m.living)
		}
	}
	return found
}

func (w *World) advance() {
	w.burnOut()
	w.turn = append(w.turn[:0], w.actors...)
	for _, a := range w.turn {
		if a.world == w && !a.gone && a.think != nil {
			a.think()
		}
	}
}

func (w *World) add(a *actor) {
	a.world = w
	w.actors = append(w.actors, a)
	a.arrive()
}

func (w *World) remove(a *actor) {
	a.vanish()
	w.actors = without(w.actors, a)
	w.arrivals = without(w.arrivals, a)
}

// arrive has the next Show decide afresh who sees the actor.
func (a *actor) arrive() {
	if !slices.Contains(a.world.arrivals, a) {
		a.world.arrivals = append(a.world.arrivals, a)
	}
}
