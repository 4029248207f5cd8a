package engine

import "github.com/roundhouse-mc/roundhouse/pkg/mc/item"

// milk ends the effects that are not for good.
type milk struct{ heldUp }

func (milk) swallowed(p *Player, _ item.Stack) {
	p.Give(item.Bucket.Stack(1))
	for i := len(p.effects) - 1; i >= 0; i-- {
		p.peel(i, endless/2)
	}
}
