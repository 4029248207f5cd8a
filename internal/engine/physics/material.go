package physics

import (
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// Contact says what a box is in.
type Contact struct{ Water, Lava, Fire, Climbing, Web bool }

// Touching returns what box is in. As in vanilla, only the block at the middle
// of its feet can be climbed, and a liquid ends at its surface.
func Touching(w Blocks, box geom.Box) Contact {
	return immerse(w, box.Min, box.Max).Contact
}

// Feel is [Touching] for a body.
func Feel(w Blocks, feet geom.Vec, width, height float64) Contact {
	low, high := corners(feet, width, height)
	return immerse(w, low, high).Contact
}

// immersion is a Contact with the details that movement needs.
type immersion struct {
	Contact
	depth float64  // of the liquid, above the feet
	snag  geom.Vec // the share of a move that a web or a bush leaves; zero if free
}

func immerse(w Blocks, low, high geom.Vec) (in immersion) {
	if scan(w, low.Block(), high.Block())&(medium*everyLayer) == 0 {
		return in
	}
	innerLow, innerHigh := shrink(low, high, 0.001)
	lo, hi := innerLow.Block(), innerHigh.Block()
	for y := lo.Y; y <= hi.Y; y++ {
		for z := lo.Z; z <= hi.Z; z++ {
			for x := lo.X; x <= hi.X; x++ {
				p := geom.P(x, y, z)
				if s := w.Block(p); s != block.Air {
					in.add(w, p, s, low.Y)
				}
			}
		}
	}
	middle := low.Add(high).Mul(0.5)
	in.Climbing = climbing(w, geom.V(middle.X, low.Y, middle.Z).Block())
	return in
}

func (in *immersion) add(w Blocks, p geom.Pos, s block.State, feet float64) {
	if s.Water() || s.Lava() {
		if depth := surface(w, p, s) - feet; depth > 0 {
			in.Water, in.Lava = in.Water || s.Water(), in.Lava || s.Lava()
			in.depth = max(in.depth, depth)
		}
	}
	switch s.Base() {
	case block.Fire, block.SoulFire:
		in.Fire = true
	case block.Cobweb:
		in.Web, in.snag = true, geom.V(0.25, 0.05, 0.25)
	case block.SweetBerryBush:
		in.snag = geom.V(0.8, 0.75, 0.8)
	}
}

// surface returns the height at which the liquid s in the block p ends.
func surface(w Blocks, p geom.Pos, s block.State) float64 {
	if above := w.Block(p.Up(1)); s.Water() && above.Water() || s.Lava() && above.Lava() {
		return float64(p.Y + 1)
	}
	ninths := 8
	// A liquid's states follow its source in the order of their level. Those
	// from 8 up are falling, and as high as a source.
	if base := s.Base(); (base == block.Water || base == block.Lava) && s-base < 8 {
		ninths -= int(s - base)
	}
	return float64(p.Y) + float64(float64(ninths)/9)
}

// Climbable reports whether s is a ladder, a vine or the like.
func Climbable(s block.State) bool {
	switch s.Base() {
	case block.Ladder, block.Vine, block.Scaffolding, block.CaveVines, block.CaveVinesPlant,
		block.WeepingVines, block.WeepingVinesPlant, block.TwistingVines, block.TwistingVinesPlant:
		return true
	}
	return false
}

// climbing reports whether feet in p can climb. An open trapdoor carries on
// the ladder below it.
func climbing(w Blocks, p geom.Pos) bool {
	s := w.Block(p)
	if Climbable(s) {
		return true
	}
	if !isTrapdoor(s) {
		return false
	}
	below := w.Block(p.Up(-1))
	return below.Is(block.Ladder) && s.Get("open") == "true" && s.Get("facing") == below.Get("facing")
}

func isTrapdoor(s block.State) bool { return s.Solid() && strings.HasSuffix(s.Name(), "_trapdoor") }

// sticky reports whether s slows those who walk on it.
func sticky(s block.State) bool { return s == block.SoulSand || s == block.HoneyBlock }

// plainSlip is the slipperiness of all but ice and slime.
const plainSlip = 0.6

func slipperiness(s block.State) float64 {
	switch s.Base() {
	case block.Ice, block.PackedIce, block.FrostedIce:
		return 0.98
	case block.BlueIce:
		return 0.989
	case block.SlimeBlock:
		return 0.8
	}
	return plainSlip
}

// bounciness returns the share of a fall's speed that s gives back.
func bounciness(s block.State) float64 {
	switch {
	case s == block.SlimeBlock:
		return 1
	case s.Solid() && !s.Full() && strings.HasSuffix(s.Name(), "_bed"):
		return 0.66
	}
	return 0
}
