package engine

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine/edits"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// voidDepth is how far under a map's lowest block the void begins by default.
const voidDepth = 16

// World is one dimension: a shared map, and the changes made to it.
type World struct {
	// View shows things to those in the world.
	View *view.World
	// Handle is for whoever wraps the world. The engine never reads it.
	Handle any

	sim       *Sim
	terrain   *world.Map
	voidLevel float64
	border    border

	blocks  *edits.Layer
	space   *physics.Space       // the same blocks, for physics
	placers map[geom.Pos]*Player // of the blocks that players placed
	// These sum up the blocks that have been set, and who placed them.
	editHash, placerHash uint64
	chests               []*Chest
	fires                []fire
	recent               []recentBlock
	updates              updates
	detonations          int // of TNT, in this tick
	scratch              blastScratch

	actors  []*actor // in the order that they came
	turn    []*actor // a copy of actors, which may change while they take turns
	players []*Player
	mobs    []*Mob
	drops   []*Drop
}

// AddWorld adds a world that starts as the terrain. It costs the same for a map of any size.
func (s *Sim) AddWorld(t *view.Terrain) *World {
	low, _ := t.Bounds()
	w := &World{sim: s, terrain: t.Map, voidLevel: float64(low.Y - voidDepth), blocks: edits.Over(t.Map), placers: map[geom.Pos]*Player{}}
	w.space = t.Outline.Space(w.blocks)
	w.View = s.View.AddWorld(t, w.blocks)
	s.worlds = append(s.worlds, w)
	return w
}

// RemoveWorld drops a world that no player is in, and all that is in it.
func (s *Sim) RemoveWorld(w *World) {
	for _, a := range slices.Clone(w.actors) {
		a.destroy()
	}
	s.worlds = without(s.worlds, w)
	w.View.Remove()
}

// Map returns the world as it was at the start.
func (w *World) Map() *world.Map { return w.terrain }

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
func (w *World) Block(pos geom.Pos) block.State { return w.blocks.Block(pos) }

// SetBlock changes a block, in this world only. Outside the world's height it does nothing.
func (w *World) SetBlock(pos geom.Pos, state block.State) { w.setBlock(pos, state, nil) }

// SetBlockBy is SetBlock for a block that is to count as placed by a player.
func (w *World) SetBlockBy(pos geom.Pos, state block.State, placer *Player) {
	w.setBlock(pos, state, placer)
}

// Placer returns the player who placed the block at a position, if one did.
func (w *World) Placer(pos geom.Pos) *Player { return w.placers[pos] }

func (w *World) setBlock(pos geom.Pos, state block.State, placer *Player) {
	if w.writeBlock(pos, state, placer) {
		for _, p := range w.players {
			p.guard.BlockChanged(pos)
		}
	}
}

// writeBlock is setBlock for a caller who tells the movement guards of many blocks at once.
// It reports whether the block changed.
func (w *World) writeBlock(pos geom.Pos, state block.State, placer *Player) bool {
	was := w.Block(pos)
	if !w.holds(pos) || was == state {
		return false
	}
	if w.blocks.Set(pos, state) {
		w.editHash ^= hashEdit(pos, was)
	}
	w.editHash ^= hashEdit(pos, state)
	w.placerHash ^= hashPlacer(pos, w.placers[pos]) ^ hashPlacer(pos, placer)
	if placer == nil {
		delete(w.placers, pos)
	} else {
		w.placers[pos] = placer
	}
	if placer != nil && state.Solid() && !was.Solid() {
		w.notePlaced(pos)
	}

	w.View.BlockChanged(pos)
	w.notify(pos)
	if b, ok := blockBehaviour[replaceable](was); ok {
		b.replaced(w, pos)
	}
	return true
}

// holds reports whether a position is within the world's height.
func (w *World) holds(pos geom.Pos) bool {
	minY, height := w.terrain.Sky().Range()
	return pos.Y >= minY && pos.Y < minY+height
}

// Shatter removes a block, with the sound and splinters of breaking it.
func (w *World) Shatter(pos geom.Pos) {
	if state := w.Block(pos); !state.IsAir() {
		w.View.Shattered(pos, state)
		w.SetBlock(pos, block.Air)
	}
}

// Surface returns where someone would stand on the highest solid block of a
// column. It reports false if there is none, or water or lava lies on it.
func (w *World) Surface(x, z int) (geom.Vec, bool) {
	low, high := w.blocks.Heights()
	for pos := geom.P(x, high, z); pos.Y >= low; pos.Y-- {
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
	w.updateBlocks()
	w.detonations = 0
	w.turn = append(w.turn[:0], w.actors...)
	for _, a := range w.turn {
		if a.world == w && !a.gone {
			a.whole.advance()
		}
	}
}
