package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
)

const (
	fallDelay = 2 // ticks
	// mostFalling is how many blocks of a world may be in the air at once. More wait.
	mostFalling = 128
)

func falls(state block.State) bool {
	return tagged("sand", "concrete_powders", "anvil")(state) || anyStateOf(block.Gravel, block.SuspiciousGravel, block.DragonEgg)(state)
}

// loose is sand or the like, which falls when there is nothing under it.
type loose struct{}

func (loose) rule() Rule { return FallingBlocks }

func (loose) delay(w *World, pos geom.Pos, _ block.State, _ geom.Pos) int {
	if yields(w.Block(pos.Up(-1))) {
		return fallDelay
	}
	return 0
}

func (loose) update(w *World, pos geom.Pos, state block.State) {
	switch {
	case !yields(w.Block(pos.Up(-1))):
	case w.updates.falling >= mostFalling:
		w.schedule(pos, fallDelay)
	default:
		f := &fallingBlock{state: state, placer: w.placers[pos]}
		w.SetBlock(pos, block.Air)
		w.updates.falling++
		f.ballistic = true
		f.init(f, w, entity.FallingBlock, geom.Location{Vec: pos.Bottom()})
		f.shown.SetBlock(state)
	}
}

// fallingBlock becomes a block again where it lands, or an item if a torch, a slab or the like is there.
type fallingBlock struct {
	actor
	state  block.State
	placer *Player
}

func (f *fallingBlock) advance() {
	w := f.world
	if f.tumble(); !f.onGround && f.at.Y >= w.voidLevel {
		return
	}
	w.updates.falling--
	f.destroy()
	switch pos := f.at.Up(0.2).Block(); { // A path or soul sand is a little short of a block.
	case !f.onGround:
	case yields(w.Block(pos)):
		w.setBlock(pos, f.state, f.placer)
	default:
		w.dropBlock(f.at.Up(0.5), f.state, f.placer)
	}
}

func (f *fallingBlock) hash(d *digest.Sum) {
	f.actor.hash(d)
	d.Text(f.state.String())
	hashPlayers(d, f.placer)
}
