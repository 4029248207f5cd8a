package bedwars

import (
	"math"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// mapMargin is how far beyond a map's outermost blocks players may build.
const mapMargin = 8

// buildZone is where players may build.
type buildZone struct {
	low, high geom.Pos
	spawns    []geom.Location
	stations  map[geom.Pos]bool // the blocks around shops and generators
}

func (r *round) ruleBuilding() {
	w, z := r.World(), &r.zone
	low, high := w.Map().Bounds()
	z.low, z.high = low.Add(geom.P(-mapMargin, -mapMargin, -mapMargin)), high.Add(geom.P(mapMargin, 0, mapMargin))
	z.spawns, z.stations, z.high.Y = w.TeamMarkers("spawn"), map[geom.Pos]bool{}, z.low.Y
	for _, at := range z.spawns {
		z.high.Y = max(z.high.Y, at.Block().Y+r.BuildHeight)
	}
	if limit := w.Markers("build-limit"); len(limit) > 0 {
		z.high.Y = limit[0].Block().Y
	}
	stations := slices.Concat(w.Markers("diamond"), w.Markers("emerald"))
	for _, kind := range [...]string{"shop", "upgrades", "iron", "gold", "emerald"} {
		stations = append(stations, w.TeamMarkers(kind)...)
	}
	for _, at := range stations {
		n := r.StationClearance
		for pos := range geom.Span(at.Block().Add(geom.P(-n, -n, -n)), at.Block().Add(geom.P(n, n+1, n))) {
			z.stations[pos] = true
		}
	}

	r.OnPlace(func(placed *game.BlockAction) {
		if why := r.refusalAt(placed.Pos); why != nil {
			placed.Deny()
			placed.Player.ActionBar(why.With())
		}
	})
	r.OnFlow(func(f *game.Flow) {
		if r.refusalAt(f.Pos) != nil {
			f.Deny()
		}
	})
	r.OnBreak(r.dig)
	r.OnUseBlock(r.guardChest)
	r.SetTNT(game.TNT{Power: r.TNT.Size, Fuse: r.TNT.Fuse, LitWhenPlaced: true})
	r.SetFireball(game.Fireball{Power: r.Fireball.Size, Cooldown: r.Fireball.Cooldown})
	r.OnBlastBlock(blastBlock)
	r.OnBlastHit(r.blastPlayer)
}

// refusalAt returns why nobody may build at a position, or nil if they may.
func (r *round) refusalAt(pos geom.Pos) *text.Template {
	z := &r.zone
	switch {
	case pos.Y > z.high.Y:
		return &r.say.TooHigh
	case pos.X < z.low.X || pos.X > z.high.X || pos.Z < z.low.Z || pos.Z > z.high.Z || pos.Y < z.low.Y:
		return &r.say.Outside
	case z.stations[pos], slices.ContainsFunc(z.spawns, func(at geom.Location) bool { return at.Dist(pos.Bottom()) <= r.SpawnClearance }):
		return &r.say.Protected
	}
	return nil
}

func (r *round) dig(dug *game.BlockAction) {
	switch bed := slices.IndexFunc(r.bases, func(b *base) bool { return b.hasBed && slices.Contains(b.bed[:], dug.Pos) }); {
	case bed >= 0:
		r.breakBed(r.bases[bed], dug)
	case dug.Placer != nil:
		dug.Allow()
	default:
		dug.Deny()
		dug.Player.ActionBar(r.say.NotPlaced.With())
	}
}

func blastBlock(b *game.BlastBlock) {
	switch {
	case b.Placer == nil:
	case strings.HasSuffix(b.Block.Name(), "glass"), b.Block == block.EndStone && b.Explosion.Source == item.FireCharge:
		b.Resistance = math.Inf(1)
	default:
		b.Allow()
	}
}

// blastPlayer gives a blast its fixed harm, and the lift with which players jump gaps.
func (r *round) blastPlayer(h *game.BlastHit) {
	harm, push := r.TNT.Harm, r.TNT.Push
	if h.Explosion.Source == item.FireCharge {
		harm, push = r.Fireball.Harm, r.Fireball.Push
	}
	switch {
	case h.Explosion.Wind:
		return
	case h.Victim == h.Explosion.By:
		h.Damage = harm.Owner
	case r.Allied(h.Victim, h.Explosion.By):
		h.Damage = harm.TeamMate
	default:
		h.Damage = harm.Enemy
	}
	h.Allow()
	h.Push = h.Victim.Pos().Sub(h.Explosion.At).Flat().Unit().Up(1).Mul(push * min(1, float64(2*h.Share)))
}
