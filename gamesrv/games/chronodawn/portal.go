package chronodawn

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	portalSpan   = 8 // how far from its marker a portal's blocks may be
	warningRange = 8
	shelterRange = 8
)

// portal is one end of the way between the worlds.
type portal struct {
	world *game.World
	at    geom.Vec
	pane  []geom.Pos
	label *game.Prop
}

func findPortal(w *game.World, label text.Template) *portal {
	p := &portal{world: w, at: w.Marker("portal").Vec}
	for pos := range geom.Span(p.at.Block().Add(geom.P(-portalSpan, -portalSpan, -portalSpan)), p.at.Block().Add(geom.P(portalSpan, portalSpan, portalSpan))) {
		if w.Block(pos).Is(block.NetherPortal) {
			p.pane = append(p.pane, pos)
		}
	}
	front := w.Marker("arrival").Sub(p.at).Flat().Unit()
	p.label = w.AddLabel(p.at.Add(front.Mul(1.5)).Up(2.2), label.With())
	return p
}

func (p *portal) near(player *game.Player, within float64) bool {
	return player.World() == p.world && player.Pos().Dist(p.at) <= within
}

func (p *portal) holds(player *game.Player) bool {
	body := geom.Body(player.Pos(), 0.6, 1.8)
	return p.near(player, 2*portalSpan) && slices.ContainsFunc(p.pane, func(pos geom.Pos) bool { return body.Overlaps(geom.Body(pos.Bottom(), 1, 1)) })
}

// framedBy reports whether a block touches the pane, if only at a corner.
func (p *portal) framedBy(w *game.World, pos geom.Pos) bool {
	return w == p.world && slices.ContainsFunc(p.pane, func(in geom.Pos) bool { return in.Vec().Dist(pos.Vec()) < 1.8 })
}

// openThePortal leaves the far end an empty frame, which is how it looks until it is stabilized.
func (r *round) openThePortal() {
	r.entrance, r.exit = findPortal(r.camp, r.say.EntranceLabel), findPortal(r.dawn, r.say.ExitLabel)
	for _, pos := range r.exit.pane {
		r.dawn.SetBlock(pos, block.Air)
	}
	r.OnUseBlock(r.stabilize)
}

func (r *round) cross(p *game.Player) {
	switch {
	case r.entrance.holds(p):
		p.TeleportTo(r.dawn, r.dawn.Marker("arrival"))
		if !r.stable {
			p.Title(r.say.Arrived.With(), r.say.ArrivedAdvice.With(), 2*time.Second)
		}
	case r.stable && r.exit.holds(p):
		p.TeleportTo(r.camp, r.camp.Marker("arrival"))
	default:
		return
	}
	p.Sound(sound.BlockPortalTravel, 0.2, 1.4)
}

func (r *round) stabilize(use *game.BlockAction) {
	p := use.Player
	if use.Item.Type != stabilizerType || !r.exit.framedBy(p.World(), use.Pos) && !r.entrance.framedBy(p.World(), use.Pos) {
		return
	}
	use.Deny()
	if r.stable {
		p.Tell(r.say.AlreadyStable.With())
		return
	}
	r.stable = true
	p.Take(stabilizerType, 1)
	r.AddScore(p, r.StabilizerBonus)
	r.Achieve(p)
	for _, pos := range r.exit.pane {
		r.dawn.SetBlock(pos, r.dawn.Map().Block(pos))
	}
	r.entrance.label.SetLabel(r.say.StableLabel.With())
	r.exit.label.SetLabel(r.say.StableLabel.With())
	r.Announce(r.say.Stabilized, "player", p, "bonus", r.StabilizerBonus)
	r.unravel()
	r.Title(nil, r.say.StableTitle.With(), 2*time.Second)
	r.Sound(sound.BlockEndPortalSpawn, 0.6, 1.2)
}

func (r *round) sheltered(p *game.Player) bool {
	return p.World() == r.camp || r.exit.near(p, shelterRange)
}
