package engine

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// enderChest shows each player their own items, under [EnderChests].
type enderChest struct{}

// EnderChest returns what the player keeps in ender chests, through any death. Its position is that of the last one that they opened.
func (p *Player) EnderChest() *Chest {
	if p.ender == nil {
		p.ender = &Chest{world: p.world, pos: p.at.Block(), slots: make([]item.Stack, chestSlots), personal: true}
	}
	return p.ender
}

func (enderChest) open(p *Player, pos geom.Pos, placer *Player) {
	if !p.sim.allows(EnderChests) {
		chestBlock{}.open(p, pos, placer)
		return
	}
	p.closeWindow()
	c := p.EnderChest()
	c.world, c.pos = p.world, pos
	c.open(p)
}

func (enderChest) replaced(w *World, pos geom.Pos) {
	if !w.Block(pos).Is(block.EnderChest) {
		for _, p := range w.lookingInto(pos) {
			p.CloseWindow()
		}
	}
	chestBlock{}.replaced(w, pos)
}

// lookingInto returns the players who have the chest at a position open, whoever's items it shows them.
func (w *World) lookingInto(pos geom.Pos) []*Player {
	return slices.DeleteFunc(slices.Clone(w.players), func(p *Player) bool { return p.window.chest == nil || p.window.chest.pos != pos })
}
