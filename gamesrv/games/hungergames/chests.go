package hungergames

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// chests is the state of a round's chests. Loot is drawn when a chest is first
// opened, so that it has the bonus of that moment.
type chests struct {
	rich     []geom.Pos // those of the center tier
	unopened []geom.Pos // those that bots know of
	opened   []geom.Pos
	supplies []geom.Pos // drops that are yet to be opened
}

func (r *round) stockTheChests() {
	for _, at := range r.World().Markers("center-chest") {
		r.rich = append(r.rich, at.Block())
	}
	r.unopened = slices.Clone(r.rich)
	for _, at := range r.World().Markers("chest") {
		r.unopened = append(r.unopened, at.Block())
	}
	r.OnUseBlock(r.open)
	r.OnChestClosed(r.closed)
	r.Every(time.Second, r.markTheChests)
	if r.SupplyDropEvery > 0 {
		r.Every(r.SupplyDropEvery, r.dropSupplies)
	}
}

func (r *round) open(a *game.BlockAction) {
	chest := r.World().Chest(a.Pos)
	switch {
	case chest == nil, a.Player.Sneaking() && !a.Item.Empty(): // that click is for the item
	case !slices.Contains(r.opened, a.Pos):
		r.fill(chest)
		if other := chest.OtherHalf(); other != nil && !slices.Contains(r.opened, other.Pos()) {
			r.fill(other)
		}
	case !r.Chests.Reopenable:
		a.Deny()
		a.Player.ActionBar(r.say.ChestLooted.With())
	}
}

func (r *round) fill(chest *game.Chest) {
	pos, tier, title := chest.Pos(), r.Chests.Normal, r.say.ChestTitle
	// On a map that marks no chest for the center tier, it is those among the spawns.
	among := len(r.World().Markers("center-chest")) == 0 && pos.Bottom().Dist(r.center) <= r.spawnRadius
	if among || slices.Contains(r.rich, pos) {
		tier, title = r.Chests.Center, r.say.CenterChestTitle
	}
	chest.Title = title.With()
	for _, stack := range r.Chests.draw(r.Match, tier, float64(r.Chests.bonusFor(len(r.Alive()))*r.shrinkBonus)) {
		if !chest.Put(stack) {
			break
		}
	}
	r.opened, r.unopened, r.supplies = append(r.opened, pos), without(r.unopened, pos), without(r.supplies, pos)
}

func without(list []geom.Pos, pos geom.Pos) []geom.Pos {
	return slices.DeleteFunc(list, func(p geom.Pos) bool { return p == pos })
}

func (r *round) closed(c game.ChestClosed) {
	if !r.Chests.Reopenable {
		c.Chest.Spill()
	}
	if r.Chests.OpenedMarker == "block" {
		r.World().SetBlock(c.Chest.Pos(), r.Chests.OpenedBlock)
	}
}

func (r *round) markTheChests() {
	if r.Chests.OpenedMarker == "particles" {
		for _, pos := range r.opened {
			r.World().Particles(pos.Bottom().Up(1.1), particle.Particle{Type: particle.Smoke}, 8, 0.15)
		}
	}
	for _, pos := range r.supplies {
		r.World().Particles(pos.Bottom().Up(2), particle.Particle{Type: particle.EndRod}, 12, 0.6)
	}
}

// dropSupplies puts a chest on open ground that the border will not soon take.
func (r *round) dropSupplies() {
	w := r.World()
	for range 20 {
		off := geom.Heading(float64(r.Rand.IntN(360))).Mul(float64(r.Rand.Float64() * min(r.heading, 200) * 0.4))
		pos, ok := groundAt(w, r.middle.Add(off).Block())
		if !ok || slices.ContainsFunc(r.Alive(), func(p *game.Player) bool { return p.Pos().Dist(pos.Bottom()) < 2 }) {
			continue
		}
		w.SetBlock(pos, block.Chest)
		r.rich, r.unopened, r.supplies = append(r.rich, pos), append(r.unopened, pos), append(r.supplies, pos)
		r.opened = without(r.opened, pos)
		w.Firework(pos.Bottom().Up(1), "large_ball", 0x55ffff)
		r.Announce(r.say.SupplyDrop, "x", pos.X, "y", pos.Y, "z", pos.Z)
		r.Sound(sound.BlockNoteBlockPling, 1, 1)
		return
	}
}
