package engine

import (
	"strconv"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

const anchorCharges = 4

// home is a bed or a respawn anchor that a player has chosen. Both work in every world.
type home struct {
	world *World
	pos   geom.Pos
}

func charges(anchor block.State) int {
	n, _ := strconv.Atoi(anchor.Get("charges"))
	return n
}

// settle handles a click on a bed or an anchor, and reports whether it was one.
func (p *Player) settle(pos geom.Pos, held *item.Stack) bool {
	w := p.world
	state := w.Block(pos)
	anchor := state.Is(block.RespawnAnchor)
	switch {
	case !p.sim.allows(SetSpawn) || !anchor && !state.Tagged("beds") || p.bypassesBlocks():
		return false
	case anchor && held.Type == item.Glowstone && charges(state) < anchorCharges:
		w.recharge(pos, 1)
		w.Sound(pos.Center(), sound.BlockRespawnAnchorCharge, 1, 1)
		p.consume(held)
		return true
	case anchor && charges(state) == 0:
		return false
	case anchor:
		w.Sound(pos.Center(), sound.BlockRespawnAnchorSetSpawn, 1, 1)
	case state.Get("part") == "foot":
		pos, _ = partner(pos, state)
	}
	p.home = home{w, pos}
	p.sim.On.SpawnSet.Fire(p)
	return true
}

func (w *World) recharge(pos geom.Pos, by int) {
	anchor := w.Block(pos)
	w.setBlock(pos, anchor.With("charges", strconv.Itoa(charges(anchor)+by)), w.edits[pos].placer)
}

// Home returns the bed's head or the anchor that the player last chose, whether
// or not it is still there. The world is nil if they have none.
func (p *Player) Home() (*World, geom.Pos) { return p.home.world, p.home.pos }

// RespawnAtHome brings the player back as Minecraft does: beside their bed, or
// their anchor, which loses a charge. If that is gone, empty or walled in, it
// is forgotten, and they come back at the given place. It reports whether they are home.
func (p *Player) RespawnAtHome(w *World, otherwise geom.Location) bool {
	if h := p.home; h.world != nil {
		state := h.world.Block(h.pos)
		charged := state.Is(block.RespawnAnchor) && charges(state) > 0
		if spot, ok := h.world.roomBeside(h.pos); ok && (charged || state.Tagged("beds")) {
			if charged {
				h.world.recharge(h.pos, -1)
			}
			p.Respawn(h.world, spot.Facing(h.pos.Bottom()))
			return true
		}
	}
	p.home = home{}
	p.Respawn(w, otherwise)
	return false
}

// roomBeside finds a safe place to stand next to a block, or failing that on it.
func (w *World) roomBeside(pos geom.Pos) (geom.Vec, bool) {
	for _, dy := range [...]int{0, -1, 1} {
		for _, side := range [...]geom.Pos{{X: 1}, {X: -1}, {Z: 1}, {Z: -1}, {X: 1, Z: 1}, {X: 1, Z: -1}, {X: -1, Z: 1}, {X: -1, Z: -1}, {}} {
			spot := pos.Add(side).Up(dy)
			body := geom.Body(spot.Bottom(), 0.6, standingHeight)
			if touch := physics.Touching(w, body); w.Block(spot.Up(-1)).Solid() && !physics.Collides(w, body) && !touch.Lava && !touch.Fire {
				return spot.Bottom(), true
			}
		}
	}
	return geom.Vec{}, false
}
