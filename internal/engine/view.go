package engine

import (
	"cmp"
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/mc"
)

const (
	viewDistance = 8 // in chunks, at most
	// A client that arrives gets the chunks under it at once, and the rest in
	// instalments, so that its queue stays short.
	firstChunks, chunksPerTick = 25, 8
	// nearRings of chunks are sent even where there is no map: a client stops
	// moving in a chunk that it lacks.
	nearRings = 2
	// Who sees whom is decided again this often, for a different part of the players each tick.
	lookAroundEvery = 10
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

// view is what a client has been sent of its world. No state depends on it.
type view struct {
	chunks     map[chunkPos]bool
	actors     map[*actor]bool
	center     chunkPos
	rings      int     // 0 until the first chunk is sent
	next       int     // how much of the spiral has been sent
	crowdRange float64 // how far other players are seen
	stale      bool
}

// forgetView follows a client dropping all that it knew of its world.
func (p *Player) forgetView() {
	for a := range p.view.actors {
		a.dropViewer(p)
	}
	p.view = view{}
	if p.client != nil {
		p.view = view{chunks: map[chunkPos]bool{}, actors: map[*actor]bool{}, stale: true}
	}
}

func (p *Player) showSurroundings() {
	if p.client == nil {
		return
	}
	p.showChunks()
	if p.view.stale || (p.sim.now+int(p.id))%lookAroundEvery == 0 {
		p.view.stale = false
		p.view.crowdRange = p.crowdRange()
		for _, a := range p.world.actors {
			p.consider(a)
		}
	}
}

func (p *Player) showChunks() {
	v, budget := &p.view, chunksPerTick
	center, rings := chunkOf(p.at.Block()), min(max(p.settings.ViewDistance, nearRings), viewDistance)+1
	if center != v.center || rings != v.rings {
		if !v.chunks[center] {
			budget = firstChunks
		}
		v.center, v.rings, v.next = center, rings, 0
		p.sim.centerOut = mc.CenterChunk{X: center.x, Z: center.z}
		p.send(&p.sim.centerOut)
		for c := range v.chunks {
			if c.rings(center) > rings+1 {
				delete(v.chunks, c)
				p.sim.forgetOut = mc.ForgetChunk{X: c.x, Z: c.z}
				p.send(&p.sim.forgetOut)
			}
		}
	}
	for w := p.world; v.next < len(spiral) && budget > 0; v.next++ {
		c := chunkPos{center.x + spiral[v.next].x, center.z + spiral[v.next].z}
		if away := c.rings(center); away > rings || away > nearRings && !w.terrain.covers(c) || v.chunks[c] {
			continue
		}
		v.chunks[c] = true
		budget--
		p.send(w.terrain.packet(c))
		for _, pos := range w.edited[c] {
			p.send(&mc.BlockUpdate{Pos: pos, State: w.edits[pos].state})
		}
	}
}

// crowdRange returns the distance that takes in the nearest MaxSeen players.
func (p *Player) crowdRange() float64 {
	s := p.sim
	if s.MaxSeen == 0 || len(p.world.players) <= s.MaxSeen+1 {
		return math.Inf(1)
	}
	s.crowdBuf = s.crowdBuf[:0]
	for _, other := range p.world.players {
		if other != p && !other.hidden {
			s.crowdBuf = append(s.crowdBuf, p.distanceInCrowd(&other.actor))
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
func (p *Player) distanceInCrowd(a *actor) float64 {
	d := p.at.Dist(a.at.Vec) + float64(float64(a.id)*1e-9)
	if p.view.actors[a] {
		d -= sightSlack
	}
	return d
}

// consider shows or hides an actor, as its distance demands.
func (p *Player) consider(a *actor) {
	if a == &p.actor {
		return
	}
	d := p.distanceInCrowd(a)
	visible := !a.hidden && d <= min(sightRange, float64(16*(p.view.rings-1))) && (a.player() == nil || d <= p.view.crowdRange)
	switch seen := p.view.actors[a]; {
	case visible && !seen:
		a.showTo(p)
	case seen && !visible:
		a.hideFrom(p)
	}
}

func (w *World) showArrivals() {
	for _, a := range w.arrivals {
		for _, p := range w.players {
			if p.client != nil && !p.view.stale {
				p.consider(a)
			}
		}
	}
	clear(w.arrivals)
	w.arrivals = w.arrivals[:0]
}
