package engine

import (
	"sync"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// blockRows returns, for each state, a bit for each row of blockBehaviours that fits it.
// Changing one block asks about seven, and testing tags each time would be most of that work.
var blockRows = sync.OnceValue(func() *[block.States]uint64 {
	var rows [block.States]uint64
	for s := range block.State(block.States) {
		if s > 0 && s.Is(s-1) { // A row fits all the states of a block, or none.
			rows[s] = rows[s-1]
			continue
		}
		for i, row := range blockBehaviours {
			if row.fits(s) {
				rows[s] |= 1 << i
			}
		}
	}
	return &rows
})

// blockBehaviour is [behaviourOf] for blocks, from an index.
func blockBehaviour[B any](state block.State) (behaviour B, ok bool) {
	for i, rows := 0, blockRows()[state]; rows != 0; i, rows = i+1, rows>>1 {
		if rows&1 != 0 {
			if behaviour, ok = blockBehaviours[i].behaviour.(B); ok {
				break
			}
		}
	}
	return behaviour, ok
}
