package world

import (
	"slices"
	"strings"
	"sync"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// trait is what building needs to know of a state, in a form that is quick to
// read millions of times.
type trait struct {
	light, opacity uint8
	sealed         uint8 // a bit for each geom.Face that light cannot cross
	joint          joint
}

var traits = sync.OnceValue(func() *[block.States]trait {
	all := new([block.States]trait)
	for i := range all {
		s := block.State(i)
		all[i] = trait{light: uint8(s.Light()), opacity: uint8(s.Opacity()), joint: jointOf(s)}
		if name := s.Name(); strings.HasSuffix(name, "_slab") || strings.HasSuffix(name, "_stairs") ||
			s.Is(block.DirtPath) || s.Is(block.Farmland) {
			all[i].sealed = wholeFaces(s)
		}
	}
	return all
})

// wholeFaces returns a bit for each face that the block's shape covers. It
// looks at the middle of each quarter, which is exact for slabs and stairs.
func wholeFaces(s block.State) (faces uint8) {
	faces = 1<<6 - 1
	for octant := range 8 {
		x, y, z := octant&1, octant>>1&1, octant>>2
		quarter := [2]float64{0.25, 0.75}
		middle := geom.V(quarter[x], quarter[y], quarter[z])
		if !slices.ContainsFunc(s.Boxes(), func(b geom.Box) bool { return b.Contains(middle) }) {
			faces &^= 1<<(int(geom.Down)+y) | 1<<(int(geom.North)+z) | 1<<(int(geom.West)+x)
		}
	}
	return faces
}
