package engine

import (
	"strconv"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// door is a wooden door, trapdoor or gate.
type door struct{}

func (door) open(p *Player, pos geom.Pos, placer *Player) {
	w := p.world
	state := w.Block(pos)
	other, paired := w.otherHalf(pos)
	open := strconv.FormatBool(state.Get("open") != "true")
	w.setBlock(pos, state.With("open", open), placer)
	if paired {
		w.setBlock(other, w.Block(other).With("open", open), placer)
	}
	p.shown.Noise(pos.Center(), sound.BlockWoodenDoorOpen, 1)
}
