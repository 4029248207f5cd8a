package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// facesAway is a block that faces the way that its placer looks.
type facesAway struct{}

func (facesAway) facing(look, _ geom.Face) geom.Face { return look }

// onWall is a block that hangs on the side of the one that was clicked.
type onWall struct{}

func (onWall) facing(look, clicked geom.Face) geom.Face {
	if clicked > geom.Up {
		return clicked
	}
	return look.Opposite()
}

// orient turns a block the way that vanilla would for a click.
func orient(state block.State, a mc.UseBlock, yaw float64) block.State {
	look := geom.FaceOf(yaw)
	facing := look.Opposite()
	if b, ok := blockBehaviour[orientable](state); ok {
		facing = b.facing(look, a.Face)
	}
	state = with(with(state, "facing", facing.String()), "axis", [...]string{"y", "z", "x"}[a.Face/2])
	if a.Face == geom.Down || a.Face != geom.Up && a.Cursor.Y > 0.5 {
		state = with(with(state, "half", "top"), "type", "top")
	}
	return state
}

// with sets a property if the block has it, with that value.
func with(state block.State, property, value string) block.State {
	if state.Get(property) == "" {
		return state
	}
	return state.With(property, value)
}
