package view

import (
	"cmp"
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

const (
	viewDistance = 8 // in chunks, at most
	// A client that arrives gets the chunks under it at once, and the rest in
	// instalments, so that its queue stays short.
	firstChunks, chunksPerTick = 25, 8
	// nearRings of chunks are sent even where there is no map: a client stops
	// moving in a chunk that it lacks.
	nearRings = 2
	// LookAroundEvery is how often, in ticks, it is decided again who sees whom: for a different part of the players each tick.
	LookAroundEvery = 10
	sightRange      = 96.0
	// sightSlack keeps someone at the edge of sight from flickering in and out.
	sightSlack = 4.0
)

// spiral lists the offsets of the chunks in view, nearest first.
var spiral = func() (offsets []chunkPos) {
	for z := -viewDistance - 1; z <= viewDistance+1; z++ {
		for x := -viewDistance - 1; x <= viewDistance+1; x++ {
			offsets = append(offsets, chunkPos{x, z})
		}
	}
	slices.SortStableFunc(offsets, func(a, b chunkPos) int { return cmp.Compare(a.x*a.x+a.z*a.z, b.x*b.x+b.z*b.z) })
	return offsets
}()

// sight is what a client has been sent of its world.
type sight struct {
	entities   map[*Entity]bool
	rings      int     // 0 until the first chunk is sent
	next       int     // how much of the spiral has been sent
	crowdRange float64 // how far other players are seen
	stale      bool
	camera     *Entity // whose eyes a spectator sees through, if not their own
	chunks     chunkSet
}

// forgetSight follows a client dropping all that it knew of its world.
func (v *Viewer) forgetSight() {
	for e := range v.sight.entities {
		e.dropViewer(v)
	}
	v.sight = sight{}
	if v.client != nil {
		v.sight = sight{entities: map[*Entity]bool{}, stale: true}
	}
}

func (v *Viewer) showSurroundings(now int) {
	if v.client == nil {
		return
	}
	v.showChunks()
	if v.sight.stale || (now+int(v.ID))%LookAroundEvery == 0 {
		v.sight.stale = false
		v.sight.crowdRange = v.crowdRange()
		for _, e := range v.world.entities {
			v.consider(e)
		}
	}
}

func (v *Viewer) showChunks() {
	sent, budget := &v.sight, chunksPerTick
	center, rings := chunkOf(v.At.Block()), min(max(v.settings.ViewDistance, nearRings), viewDistance)+1
	if center != sent.chunks.center || rings != sent.rings {
		if !sent.chunks.has(center) {
			budget = firstChunks
		}
		sent.rings, sent.next = rings, 0
		v.scene.centerOut = mc.CenterChunk{X: center.x, Z: center.z}
		v.send(&v.scene.centerOut)
		sent.chunks.recenter(center, rings+1, func(c chunkPos) {
			v.scene.forgetOut = mc.ForgetChunk{X: c.x, Z: c.z}
			v.send(&v.scene.forgetOut)
		})
	}
	for ; sent.next < len(spiral) && budget > 0; sent.next++ {
		c := chunkPos{center.x + spiral[sent.next].x, center.z + spiral[sent.next].z}
		if away := c.rings(center); away > rings || away > nearRings && !v.world.terrain.covers(c) || sent.chunks.has(c) {
			continue
		}
		sent.chunks.add(c)
		budget--
		v.showChunk(c)
	}
}

// crowdRange returns the distance that takes in the nearest MaxSeen players.
func (v *Viewer) crowdRange() float64 {
	s := v.scene
	if s.MaxSeen == 0 || len(v.world.viewers) <= s.MaxSeen+1 {
		return math.Inf(1)
	}
	s.crowdBuf = s.crowdBuf[:0]
	for _, other := range v.world.viewers {
		if other != v && !other.Hidden {
			s.crowdBuf = append(s.crowdBuf, v.distanceInCrowd(other.Entity))
		}
	}
	if len(s.crowdBuf) < s.MaxSeen {
		return math.Inf(1)
	}
	slices.Sort(s.crowdBuf)
	return s.crowdBuf[s.MaxSeen-1]
}

// distanceInCrowd favours those already seen, and breaks the ties among players
// who all stand on the spawn.
func (v *Viewer) distanceInCrowd(e *Entity) float64 {
	d := v.At.Dist(e.At.Vec) + float64(float64(e.ID)*1e-9)
	if v.sight.entities[e] {
		d -= sightSlack
	}
	return d
}

// consider shows or hides an entity, as its distance demands.
func (v *Viewer) consider(e *Entity) {
	if e == v.Entity {
		return
	}
	d := v.distanceInCrowd(e)
	visible := !e.Hidden && d <= min(sightRange, float64(16*(v.sight.rings-1))) && (e.player == nil || d <= v.sight.crowdRange)
	switch seen := v.sight.entities[e]; {
	case visible && !seen:
		e.showTo(v)
	case seen && !visible:
		e.hideFrom(v)
	}
}

func (w *World) showArrivals() {
	for _, e := range w.arrivals {
		for _, v := range w.viewers {
			if v.client != nil && !v.sight.stale {
				v.consider(e)
			}
		}
	}
	clear(w.arrivals)
	w.arrivals = w.arrivals[:0]
}
