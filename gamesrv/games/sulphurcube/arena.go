package sulphurcube

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// The laboratory is square rings around an open hall, the same on each of its
// four sides. The figures are distances from the centre.
const (
	groundY, storey, storeys = 63, 6, 3

	hall      = 9  // open to the sky, inside the balconies
	innerWall = 13 // with doors and windows into the rooms
	roomWall  = 20 // between the rooms and the corridor
	outerWall = 23
)

// wing builds one side of the laboratory, in coordinates in which that side is to the south.
type wing struct {
	*world.Builder
	turns int
}

func (w wing) pos(x, y, z int) geom.Pos {
	for range w.turns {
		x, z = -z, x
	}
	return geom.P(x, y, z)
}

func (w wing) fill(x1, y1, z1, x2, y2, z2 int, s block.State) {
	for p := range geom.Span(geom.P(x1, y1, z1), geom.P(x2, y2, z2)) {
		w.Set(w.pos(p.X, p.Y, p.Z), s)
	}
}

func (w wing) set(x, y, z int, s block.State) { w.Set(w.pos(x, y, z), s) }

// facing turns a block to a yaw of the wing's own.
func (w wing) facing(s block.State, yaw int) block.State {
	return s.With("facing", geom.FaceOf(float64(yaw+90*w.turns)).String())
}

func buildArena() *world.Map {
	b := world.NewBuilder("laboratory", world.Dusk)
	b.Biome("swamp")
	for level := range storeys {
		raiseStorey(b, level)
	}
	for turns := range 4 {
		w := wing{b, turns}
		for level := range storeys {
			w.openUp(level)
			w.furnish(level)
		}
		w.connectStoreys()
		w.sinkShaft()
	}
	hangFoundations(b)

	center := geom.P(0, groundY+1, 0).Bottom()
	b.Fill(geom.P(-1, groundY, -1), geom.P(1, groundY, 1), block.OchreFroglight)
	b.Mark("center", geom.Location{Vec: center})
	b.Mark("spectator", center.Add(geom.V(0, 16, 6)).Facing(center))
	for _, spot := range [][3]int{{0, 0, 17}, {-11, 0, 11}, {11, 0, 17}, {0, 1, 17}, {0, 2, 11}} { // the first twelve are on the ground
		for _, turns := range []int{0, 2, 1, 3} {
			at := wing{b, turns}.pos(spot[0], groundY+1+storey*spot[1], spot[2]).Bottom()
			b.Mark("spawn", at.Facing(geom.V(center.X, at.Y, center.Z)))
		}
	}
	return b.Build()
}

// decay says how rotten the building is at a block, from -1 to 1, in patches.
func decay(p geom.Pos) float64 {
	return world.Noise(uint64(p.Y/3), float64(float64(p.X)/4), float64(float64(p.Z)/4))
}

// raiseStorey lays one floor and its walls. The top one has lost its roof, and much of its walls.
func raiseStorey(b *world.Builder, level int) {
	y, top := groundY+storey*level, level == storeys-1
	for p := range geom.Span(geom.P(-outerWall, y, -outerWall), geom.P(outerWall, y, outerWall)) {
		ring, along := max(p.X, -p.X, p.Z, -p.Z), min(max(p.X, -p.X), max(p.Z, -p.Z))
		if ring > hall || level == 0 {
			b.Set(p, floorBlock(p, ring, along))
		}
		if partition := ring > innerWall && ring < roomWall && along == 7; ring != innerWall && ring != roomWall && ring != outerWall && !partition {
			continue
		}
		height := storey - 1
		if top {
			height = 3 + int(float64(decay(p)*4))
		}
		for dy := 1; dy <= height; dy++ {
			b.Set(p.Up(dy), wallBlock(p.Up(dy), dy, ring, along))
		}
	}
}

func floorBlock(p geom.Pos, ring, along int) block.State {
	switch {
	case ring == hall+1 || ring == 3 && p.Y == groundY:
		return [...]block.State{block.YellowConcrete, block.BlackConcrete}[(p.X+p.Z)&1]
	case along%4 == 2 && (ring == 6 || ring == 11 || ring == 17 || ring == 21):
		return block.SeaLantern
	case decay(p) > 0.5:
		return block.MossBlock
	case decay(p) > 0.35:
		return block.LimeTerracotta
	case ring > roomWall:
		return block.DeepslateTiles
	case (p.X+p.Z)&1 == 0:
		return block.PolishedAndesite
	}
	return block.SmoothStone
}

func wallBlock(p geom.Pos, dy, ring, along int) block.State {
	switch window := dy == 2 || dy == 3; {
	case along == ring || along%7 == 0:
		return block.PolishedDeepslate
	case window && ring == innerWall && along%7 > 2:
		return block.LimeStainedGlass
	case window && ring == outerWall && along%7 > 2 && along%7 < 5:
		return block.IronBars
	case decay(p) > 0.3:
		return block.MossyStoneBricks
	case dy == 1:
		return block.CyanTerracotta
	case decay(p) < -0.4:
		return block.CrackedStoneBricks
	}
	return block.WhiteConcrete
}

// openUp cuts the doorways of one storey: a wide one from the hall, and narrow ones everywhere else.
func (w wing) openUp(level int) {
	y := groundY + storey*level + 1
	w.fill(-1, y, innerWall, 1, y+2, innerWall, block.Air)
	w.fill(11, y, innerWall, 11, y+2, innerWall, block.Air)
	for _, side := range []int{-1, 1} {
		w.fill(7*side, y, 16, 7*side, y+2, 16, block.Air)
		w.fill(11*side, y, roomWall, 11*side, y+2, roomWall, block.Air)
	}
	if level == 1 { // a breach, for a Carrier who would rather jump
		w.fill(15, y, outerWall, 17, y+2, outerWall, block.Air)
	}
}

func (w wing) furnish(level int) {
	y := groundY + storey*level + 1
	w.fill(-4, y, 19, 4, y, 19, block.SmoothQuartz)
	for i, thing := range []block.State{block.BrewingStand, block.LimeStainedGlass, block.Cauldron, block.BrewingStand} {
		w.set(-3+2*i, y+1, 19, thing)
	}
	// A vat of something that glows.
	w.fill(16, y, 16, 18, y, 18, block.IronBlock)
	w.fill(16, y+1, 16, 18, y+2, 18, block.LimeStainedGlass)
	w.fill(17, y+1, 17, 17, y+2, 17, block.VerdantFroglight)
	// Drums, and a duct.
	w.fill(-9, y, 19, -8, y, 19, block.YellowTerracotta)
	w.set(-8, y+1, 19, block.YellowTerracotta)
	w.set(8, y, 14, block.Cauldron)
	if level < storeys-1 {
		w.fill(-12, y+4, 14, 12, y+4, 14, block.OxidizedCopper)
	}
}

// connectStoreys adds a stair in the corridor and a jump pad to each storey above the ground, and a ladder up the hall.
func (w wing) connectStoreys() {
	for level := range storeys - 1 {
		y, start := groundY+storey*level, -8+10*level
		for step := range storey {
			w.fill(start+step, y+1, 21, start+step, y+step, 22, block.PolishedDeepslate)
			w.fill(start+step, y+step+1, 21, start+step, y+step+1, 22, w.facing(block.PolishedDeepslateStairs, 270))
			w.fill(start+step, y+step+2, 21, start+step, y+step+4, 22, block.Air)
		}
	}
	w.fill(-6, groundY, 7, -5, groundY, 8, block.SlimeBlock)
	w.fill(3, groundY+storey, 7, 6, groundY+storey, hall, block.IronBlock)
	w.fill(4, groundY+storey, 7, 5, groundY+storey, 8, block.SlimeBlock)

	top := groundY + storey*(storeys-1)
	w.fill(hall+1, groundY+1, hall+1, hall+1, top+2, hall+1, block.OxidizedCopper)
	w.fill(-3, groundY+storey, hall+1, -3, top, hall+1, block.OxidizedCopper)
	w.fill(-3, groundY+storey+1, hall+2, -3, top, hall+2, w.facing(block.Ladder, 0))
}

// sinkShaft opens a hole in the ground floor, with nothing under it.
func (w wing) sinkShaft() {
	w.fill(3, groundY, 14, 6, groundY, 17, block.YellowConcrete)
	w.fill(4, groundY, 15, 5, groundY, 16, block.Air)
}

func hangFoundations(b *world.Builder) {
	for p := range geom.Span(geom.P(-outerWall, groundY, -outerWall), geom.P(outerWall, groundY, outerWall)) {
		if b.Get(p).IsAir() {
			continue
		}
		depth := 3 + (outerWall-max(p.X, -p.X, p.Z, -p.Z))/3 + int(float64(decay(p)*3))
		b.Fill(p.Up(-max(depth, 1)), p.Up(-1), block.Tuff)
	}
}
