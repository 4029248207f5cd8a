package view

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// terrainMargin is how many rings of empty chunks surround a map. A client
// draws a chunk only once it has all eight neighbours.
const terrainMargin = 1

type chunkPos struct{ x, z int }

func chunkOf(p geom.Pos) chunkPos { return chunkPos{p.X >> 4, p.Z >> 4} }

// rings returns the number of steps, diagonal ones included, from c to o.
func (c chunkPos) rings(o chunkPos) int { return max(c.x-o.x, o.x-c.x, c.z-o.z, o.z-c.z) }

// Terrain is a map with its chunk packets, each encoded at most once for each
// format. Any number of worlds, on any goroutines, may share one.
type Terrain struct {
	*world.Map
	// Outline is the simulation's, and is here to be shared likewise.
	Outline *physics.Outline

	low, high chunkPos
	chunks    []mc.Packet
}

// NewTerrain prepares a map for use.
func NewTerrain(m *world.Map) *Terrain {
	low, high := m.Bounds()
	margin := geom.P(16*terrainMargin, 0, 16*terrainMargin)
	t := &Terrain{Map: m, Outline: physics.NewOutline(m), low: chunkOf(low.Add(geom.P(-margin.X, 0, -margin.Z))), high: chunkOf(high.Add(margin))}
	for z := t.low.z; z <= t.high.z; z++ {
		for x := t.low.x; x <= t.high.x; x++ {
			t.chunks = append(t.chunks, mc.Shared(&mc.Chunk{X: x, Z: z, Map: m}))
		}
	}
	return t
}

func (t *Terrain) covers(c chunkPos) bool {
	return c.x >= t.low.x && c.x <= t.high.x && c.z >= t.low.z && c.z <= t.high.z
}

func (t *Terrain) packet(c chunkPos) mc.Packet {
	if !t.covers(c) {
		return &mc.Chunk{X: c.x, Z: c.z, Map: t.Map}
	}
	return t.chunks[(c.z-t.low.z)*(t.high.x-t.low.x+1)+c.x-t.low.x]
}
