package slender

import (
	"math/rand/v2"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const (
	groundY      = 63
	forestRadius = 48
	cliffWidth   = 4
	clearing     = 7 // the radius of the level ground at a landmark
)

// site is where a landmark stands. Its methods take coordinates from the middle of its floor.
type site struct {
	*world.Builder
	origin geom.Pos
}

func (s site) fill(x1, y1, z1, x2, y2, z2 int, state block.State) {
	s.Fill(s.origin.Add(geom.P(x1, y1, z1)), s.origin.Add(geom.P(x2, y2, z2)), state)
}

func (s site) set(x, y, z int, state block.State) { s.fill(x, y, z, x, y, z, state) }

func (s site) mark(name string, x, z int) {
	s.Mark(name, s.origin.Add(geom.P(x, 0, z)).Bottom().Facing(s.origin.Bottom()))
}

func buildArena() *world.Map {
	b := world.NewBuilder("forest", world.Night)
	b.Biome("dark_forest")

	sites := []site{{b, geom.P(0, groundY+1, 0)}}
	for i := range landmarks {
		at := geom.Heading(float64(i * 360 / len(landmarks))).Mul(float64(23 + 13*(i%2)))
		sites = append(sites, site{b, at.Up(groundY + 1).Block()})
	}
	layGround(b, sites)
	plantForest(b, sites)
	pitchCamp(sites[0])
	for i, build := range landmarks {
		build(sites[i+1])
	}
	b.Mark("spectator", geom.V(0.5, groundY+22, 0.5).Facing(geom.V(0.5, groundY, 20)))
	return b.Build()
}

// clearance returns how far a column is from the nearest landmark, and from the nearest trail to one.
func clearance(at geom.Vec, sites []site) (landmark, trail float64) {
	landmark, trail = forestRadius, forestRadius
	bent := at.Add(geom.V(noise(1, at, 9), 0, noise(2, at, 9)).Mul(2.5))
	for _, s := range sites {
		end := s.origin.Vec().Flat()
		along := min(max(bent.Dot(end.Unit()), 0), end.Len())
		landmark, trail = min(landmark, at.Dist(end)), min(trail, bent.Dist(end.Unit().Mul(along)))
	}
	return landmark, trail
}

func noise(seed uint64, at geom.Vec, scale float64) float64 {
	return world.Noise(seed, float64(at.X/scale), float64(at.Z/scale))
}

func layGround(b *world.Builder, sites []site) {
	const edge = forestRadius + cliffWidth
	for p := range geom.Span(geom.P(-edge, groundY, -edge), geom.P(edge, groundY, edge)) {
		at := p.Vec().Flat()
		if at.Len() > edge {
			continue
		}
		landmark, trail := clearance(at, sites)
		top := p.Up(int(float64(noise(3, at, 16)*4) * min(max(landmark-clearing, 0)/8, 1)))
		b.Fill(p.Up(-6), top, block.Dirt)
		switch {
		case at.Len() > forestRadius:
			b.Fill(p.Up(-6), p.Up(9+int(noise(4, at, 5)*3)), block.Tuff)
		case trail < 1.1:
			b.Set(top, block.CoarseDirt)
		case noise(5, at, 6) > 0.15:
			b.Set(top, block.Podzol)
		default:
			b.Set(top, block.GrassBlock)
		}
	}
}

func plantForest(b *world.Builder, sites []site) {
	chance := rand.New(rand.NewPCG(8, 8))
	undergrowth := []block.State{block.Fern, block.Fern, block.ShortGrass, block.DeadBush, block.BrownMushroom}
	var trunks []geom.Pos
	for range 3000 {
		x, z := chance.IntN(2*forestRadius)-forestRadius, chance.IntN(2*forestRadius)-forestRadius
		at := geom.P(x, 0, z).Vec()
		landmark, trail := clearance(at, sites)
		if at.Len() > forestRadius-2 || landmark < clearing || trail < 1.8 {
			continue
		}
		foot := geom.P(x, b.Top(x, z)+1, z)
		crowded := slices.ContainsFunc(trunks, func(t geom.Pos) bool { return t.Vec().Flat().Dist(at) < 4.5 })
		if !crowded && landmark > clearing+1 && at.Len() < forestRadius-4 {
			trunks = append(trunks, foot)
		} else if b.Get(foot.Up(-1)).Full() {
			b.Set(foot, undergrowth[chance.IntN(len(undergrowth))])
		}
	}
	for _, foot := range trunks {
		growSpruce(b, foot, 9+chance.IntN(6))
	}
}

func growSpruce(b *world.Builder, foot geom.Pos, height int) {
	leaves := block.SpruceLeaves.With("persistent", "true")
	for dy := 5; dy <= height; dy++ {
		below := height - dy
		reach := min(below/3+below%2, 3) // in tiers
		for p := range geom.Span(geom.P(-reach, dy, -reach), geom.P(reach, dy, reach)) {
			if p.X*p.X+p.Z*p.Z <= reach*reach+1 {
				b.Set(foot.Add(p), leaves)
			}
		}
	}
	b.Fill(foot, foot.Up(height-2), block.SpruceLog)
}

func pitchCamp(s site) {
	s.set(0, 0, 0, block.Campfire.With("lit", "false"))
	s.set(2, 0, -5, block.SpruceFence)
	s.set(2, 1, -5, block.Lantern)
	for _, hour := range []int{0, 4, 2, 6, 1, 5, 3, 7} {
		at := geom.Heading(float64(45 * hour)).Mul(3.2).Add(geom.V(0.5, 0, 0.5)).Block()
		s.mark("spawn", at.X, at.Z)
	}
}
