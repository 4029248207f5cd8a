package engine

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// flintAndSteel lights a fire on top of a solid block.
type flintAndSteel struct{}

func (flintAndSteel) placement(w *World, pos geom.Pos, _ item.Type) (block.State, Rule, bool) {
	return block.Fire, FireDamage, w.Block(pos.Up(-1)).Solid() && !w.Block(pos).Water()
}

func (flintAndSteel) place(p *Player, pos geom.Pos, _ block.State, held *item.Stack) {
	p.world.light(pos, p)
	p.wearOut(held, 1)
}
