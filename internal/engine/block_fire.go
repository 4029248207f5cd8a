package engine

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// fireTicks is how long a fire that a player lit lasts.
const fireTicks = 200

// fireBlock does not spread.
type fireBlock struct{}

// breakRules lets whoever may light fires put them out.
func (fireBlock) breakRules(placer *Player) Rule {
	if placer == nil {
		return BreakBlocks
	}
	return BreakBlocks | FireDamage
}

// fire is a fire that a player lit.
type fire struct {
	pos   geom.Pos
	by    *Player
	outAt int
}

func (w *World) light(pos geom.Pos, by *Player) {
	w.setBlock(pos, block.Fire, by)
	w.fires = slices.DeleteFunc(w.fires, func(f fire) bool { return f.pos == pos })
	w.fires = append(w.fires, fire{pos, by, w.sim.now + fireTicks})
}

func (w *World) burnOut() {
	for len(w.fires) > 0 && w.fires[0].outAt <= w.sim.now {
		if w.Block(w.fires[0].pos).Is(block.Fire) {
			w.SetBlock(w.fires[0].pos, block.Air)
		}
		w.fires = w.fires[1:]
	}
}

// lighter returns who lit the fire that a body is in, if anyone did.
func (w *World) lighter(body geom.Box) *Player {
	i := slices.IndexFunc(w.fires, func(f fire) bool { return body.Overlaps(geom.Body(f.pos.Bottom(), 1, 1)) })
	if i < 0 {
		return nil
	}
	return w.fires[i].by
}
