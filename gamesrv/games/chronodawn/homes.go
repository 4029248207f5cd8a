package chronodawn

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// clearance is the room kept around each bed, anchor and landmark, so that no two can form a wall.
const clearance = 4

// home is a bed or an anchor that a player has placed.
type home struct {
	owner *game.Player
	world *game.World
	pos   geom.Pos
	block block.State
}

func (h home) stands() bool { return h.world.Block(h.pos).Is(h.block) }

func isHome(s block.State) bool { return s.Tagged("beds") || s.Is(block.RespawnAnchor) }

// allowHomes lets players place beds and anchors, and use and break their own. No other block ever changes.
func (r *round) allowHomes() {
	r.Allow(game.SetSpawn, game.PlaceBlocks, game.BreakBlocks)
	r.AddRecipe(game.Recipe{Ingredients: slices.Repeat([]item.Stack{r.shard}, 4), Result: item.RespawnAnchor.Stack(1)})
	r.AddRecipe(game.Recipe{Ingredients: slices.Repeat([]item.Stack{r.shard}, 2), Result: item.Glowstone.Stack(1)})
	r.OnPlace(r.placeHome)
	// Whoever respawned at another's bed could not break it, and so might be trapped.
	r.OnUseBlock(r.refuseStrangers)
	r.OnBreak(func(a *game.BlockAction) {
		if r.refuseStrangers(a); !isHome(a.Block) {
			a.Deny()
		}
	})
	// A client would need over four minutes to break an anchor by hand.
	r.OnPunch(func(p *game.Punch) { p.Breaks = p.Block.Is(block.RespawnAnchor) })
}

func (r *round) refuseStrangers(a *game.BlockAction) {
	if a.Placer != nil && a.Placer != a.Player {
		a.Deny()
		a.Player.Tell(r.say.NotYours.With("player", a.Placer))
	}
}

func (r *round) placeHome(a *game.BlockAction) {
	if !isHome(a.Block) {
		a.Deny()
		return
	}
	r.homes = slices.DeleteFunc(r.homes, func(h home) bool { return !h.stands() })
	h := home{a.Player, a.Player.World(), a.Pos, a.Block}
	if why, refused := r.objection(h); refused {
		a.Deny()
		a.Player.Tell(why.With())
		return
	}
	r.homes = append(r.homes, h)
}

func (r *round) objection(h home) (why text.Template, refused bool) {
	crowds := func(at geom.Location) bool { return at.Dist(h.pos.Bottom()) < clearance }
	switch {
	case h.world == r.camp && h.block.Is(block.RespawnAnchor):
		return r.say.AnchorAtCamp, true
	case !h.world.Block(h.pos.Up(-1)).Solid():
		return r.say.NeedsGround, true
	}
	for _, other := range r.homes {
		switch {
		case other.world != h.world:
		case other.owner == h.owner && other.block.Is(h.block):
			return r.say.OneEach, true
		case crowds(geom.Location{Vec: other.pos.Bottom()}):
			return r.say.TooClose, true
		}
	}
	for _, landmark := range []string{"portal", "arrival", "spawn", "bank", "site"} {
		if slices.ContainsFunc(h.world.Markers(landmark), crowds) {
			return r.say.TooClose, true
		}
	}
	return "", false
}

// respawn is Minecraft's own rule. Whether the portal is stable has no part in it.
func (r *round) respawn(d game.Death) {
	p := d.Victim
	r.RespawnIn(p, r.RespawnDelay, func() {
		if had, _ := p.Home(); !r.bringHome(p) && had != nil {
			p.Tell(r.say.HomeLost.With())
		}
		// The old kit goes as the new one comes, or each death would add to a heap.
		for _, drop := range slices.Clone(d.World.Drops()) {
			if drop.Stack().Tag == p.Name() {
				drop.Remove()
			}
		}
		outfit(p)
	})
}

// bringHome respawns a player, and reports whether at their bed or anchor.
// Another's that now stands where theirs did does not count: they could not break it.
func (r *round) bringHome(p *game.Player) bool {
	w, pos := p.Home()
	if slices.ContainsFunc(r.homes, func(h home) bool {
		return h.owner != p && h.world == w && h.stands() && h.pos.Vec().Dist(pos.Vec()) <= 1
	}) {
		p.Respawn(r.camp, r.camp.Marker("spawn"))
		return false
	}
	return p.RespawnAtHome(r.camp, r.camp.Marker("spawn"))
}

// outfit gives a player a kit and a bed, marked as theirs.
func outfit(p *game.Player) {
	issue := func(t item.Type, n int) item.Stack {
		return item.Stack{Type: t, Count: n, Unbreakable: t.MaxStack() == 1 && t != item.RedBed, Tag: p.Name()}
	}
	p.Give(issue(item.IronSword, 1), issue(item.RedBed, 1), issue(item.Bread, 16))
	p.Equip(issue(item.ChainmailChestplate, 1))
	p.Equip(issue(item.LeatherBoots, 1))
}
