package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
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
	p.spend(held)
	if b, ok := blockBehaviour[settling](state); ok {
		b.placed(p, pos)
	}
}

// spend is consume for a stack in a hand, of which the client needs to hear no more than that.
func (p *Player) spend(held *item.Stack) {
	if held.Count == 1 {
		p.consume(held)
		return
	}
	held.Count--
	if held == p.inv.Hand(true) {
		p.View.ItemSpent(inventory.OffHand)
	} else {
		p.View.ItemSpent(inventory.Hotbar + p.inv.Held)
	}
}
