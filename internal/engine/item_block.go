package engine

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// blockItem is a block in the hand.
type blockItem struct{}

func (blockItem) placement(_ *World, _ geom.Pos, t item.Type) (block.State, Rule, bool) {
	state, ok := t.Block()
	return state, PlaceBlocks, ok
}

func (blockItem) place(p *Player, pos geom.Pos, state block.State, held *item.Stack) {
	p.world.setBlock(pos, state, p)
	if other, paired := partner(pos, state); paired {
		p.world.setBlock(other, with(with(state, "part", "head"), "half", "upper"), p)
	}
	p.shown.Noise(pos.Center(), sound.BlockStonePlace, 0.8)
	p.consume(held)
	if b, ok := blockBehaviour[settling](state); ok {
		b.placed(p, pos)
	}
}
