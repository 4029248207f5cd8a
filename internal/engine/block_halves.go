package engine

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// otherHalf returns the rest of a bed, a door or a tall plant, if it is there.
func (w *World) otherHalf(pos geom.Pos) (geom.Pos, bool) {
	state := w.Block(pos)
	other, ok := partner(pos, state)
	return other, ok && w.Block(other).Is(state)
}

// partner returns where the other half of a two-block thing belongs.
func partner(pos geom.Pos, state block.State) (geom.Pos, bool) {
	switch {
	case state.Get("part") == "foot":
		return pos.Side(facing(state)), true
	case state.Get("part") == "head":
		return pos.Side(facing(state).Opposite()), true
	case state.Get("half") == "lower":
		return pos.Up(1), true
	case state.Get("half") == "upper":
		return pos.Up(-1), true
	}
	return pos, false
}

func facing(state block.State) geom.Face {
	name := state.Get("facing")
	for f := geom.North; f <= geom.East; f++ {
		if f.String() == name {
			return f
		}
	}
	return geom.Up
}
