package physics_test

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// world is an endless floor, whose top is at height 0, with blocks set on it.
type world struct {
	ground block.State
	set    map[geom.Pos]block.State
	reads  int
}

func flat(ground block.State) *world {
	return &world{ground: ground, set: map[geom.Pos]block.State{}}
}

func (w *world) Block(p geom.Pos) block.State {
	w.reads++
	if s, ok := w.set[p]; ok {
		return s
	}
	if p.Y < 0 {
		return w.ground
	}
	return block.Air
}

func (w *world) fill(from, to geom.Pos, s block.State) *world {
	for x := from.X; x <= to.X; x++ {
		for y := from.Y; y <= to.Y; y++ {
			for z := from.Z; z <= to.Z; z++ {
				w.set[geom.P(x, y, z)] = s
			}
		}
	}
	return w
}

// across fills the heights from low to high across the way south, at z.
func (w *world) across(z, low, high int, s block.State) *world {
	return w.fill(geom.P(-3, low, z), geom.P(3, high, z), s)
}

var (
	start  = geom.V(0.5, 0, 0.5)
	normal = physics.Gait{Speed: 0.1}
	walk   = physics.Controls{Forward: 1}
	sprint = physics.Controls{Forward: 1, Sprint: true}
	bound  = physics.Controls{Forward: 1, Sprint: true, Jump: true}
)

func player(at geom.Vec) *physics.Body {
	return &physics.Body{Pos: at, Width: 0.6, Height: 1.8}
}

// run holds the same keys for some ticks, and returns the greatest height.
func run(w physics.Blocks, b *physics.Body, c physics.Controls, g physics.Gait, ticks int) (top float64) {
	top = b.Pos.Y
	for range ticks {
		b.Walk(w, c, g)
		top = max(top, b.Pos.Y)
	}
	return top
}
