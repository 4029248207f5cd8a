package view

import (
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAChunkSetAgreesWithAMap(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	near := func(c chunkPos, rings int) chunkPos {
		return chunkPos{c.x + random.IntN(2*rings+1) - rings, c.z + random.IntN(2*rings+1) - rings}
	}
	var set chunkSet
	want := map[chunkPos]bool{}
	for range 500 {
		center, rings := near(set.center, []int{1, 5, 2 * chunkSetSide}[random.IntN(3)]), 1+random.IntN(keptRings)
		set.recenter(center, rings, func(c chunkPos) {
			require.True(t, want[c] && c.rings(center) > rings, "dropped %v", c)
			delete(want, c)
		})
		for range 50 {
			c := near(center, rings)
			set.add(c)
			want[c] = true
		}
		for c := range want {
			if c.rings(center) > rings || !set.has(c) || set.has(chunkPos{c.x + chunkSetSide, c.z}) {
				t.Fatalf("wrong about %v, with %d rings around %v", c, rings, center)
			}
		}
		c := near(center, chunkSetSide)
		require.Equal(t, want[c], set.has(c))
	}
}
