package engine

import (
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

func hangsOnWall(state block.State) bool {
	name := state.Name()
	return state.Is(block.Ladder) || state.Tagged("wall_signs") || strings.HasSuffix(name, "wall_torch") || strings.HasSuffix(name, "wall_banner")
}

func standsOnFloor(state block.State) bool {
	return tagged("doors", "standing_signs", "banners", "pressure_plates", "rails", "wool_carpets", "small_flowers", "saplings", "crops")(state) ||
		anyStateOf(block.Torch, block.SoulTorch, block.CopperTorch, block.RedstoneTorch, block.RedstoneWire, block.Snow, block.Fire,
			block.ShortGrass, block.Fern, block.DeadBush, block.SugarCane, block.Cactus, block.SweetBerryBush,
			block.TallGrass, block.LargeFern, block.Sunflower, block.Lilac, block.RoseBush, block.Peony, block.PitcherPlant)(state)
}

// attached is a block that goes with what holds it, and with its other half.
// Only a change to one of those counts, so a torch that a map has in mid-air stays there.
type attached struct {
	// holder returns the side on which it is held. It is nil for a bed, which needs only its other half.
	holder func(block.State) geom.Face
}

func below(block.State) geom.Face { return geom.Down }

func behind(state block.State) geom.Face { return facing(state).Opposite() }

// mounted is the holder of a button or a lever.
func mounted(state block.State) geom.Face {
	switch state.Get("face") {
	case "floor":
		return geom.Down
	case "ceiling":
		return geom.Up
	}
	return behind(state)
}

func (attached) rule() Rule { return BlockSupport }

func (a attached) delay(w *World, pos geom.Pos, state block.State, changed geom.Pos) int {
	other, paired := partner(pos, state)
	if (paired && changed == other || a.holder != nil && changed == pos.Side(a.holder(state))) && !a.holds(w, pos, state) {
		return 1
	}
	return 0
}

func (a attached) held(w *World, pos geom.Pos, state block.State) bool {
	return a.holder == nil || state.Get("half") == "upper" || !yields(w.Block(pos.Side(a.holder(state))))
}

func (a attached) holds(w *World, pos geom.Pos, state block.State) bool {
	other, paired := partner(pos, state)
	return a.held(w, pos, state) && (!paired || w.Block(other).Is(state))
}

func (a attached) update(w *World, pos geom.Pos, state block.State) {
	if a.holds(w, pos, state) {
		return
	}
	placer := w.placers[pos]
	if other, whole := w.otherHalf(pos); whole {
		w.SetBlock(other, block.Air)
	} else if other != pos {
		placer = nil // whatever took its other half has dealt with the item
	}
	w.Shatter(pos)
	w.dropBlock(pos.Center(), state, placer)
}

// attach turns a ladder or a torch that is being placed to a wall that is there, as a client does.
func (a attached) attach(w *World, pos geom.Pos, state block.State, clicked geom.Face) (block.State, bool) {
	if strings.HasSuffix(state.Name(), "torch") && (clicked > geom.Up || !a.held(w, pos, state)) {
		if onWall, err := block.Parse(strings.TrimSuffix(state.Name(), "torch") + "wall_torch"); err == nil {
			state = onWall.With("facing", clicked.String())
		}
	}
	if state.Get("face") != "" {
		state = state.With("facing", clicked.String()).With("face", [...]string{"ceiling", "floor", "wall"}[min(clicked, geom.North)])
	}
	if !hangsOnWall(state) {
		return state, a.held(w, pos, state)
	}
	faces := append([]geom.Face{facing(state)}, compass[:]...)
	i := slices.IndexFunc(faces, func(f geom.Face) bool { return w.Block(pos.Side(f.Opposite())).Solid() })
	return state.With("facing", faces[max(i, 0)].String()), i >= 0
}
