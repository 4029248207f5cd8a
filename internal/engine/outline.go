package engine

import (
	"fmt"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// team is a team as the client knows it, which is how it learns the colour of
// an outline and whether to show a name tag. Every player is on one, because
// only a team can stop clients from shoving each other, which the server could not check.
type team struct {
	color     text.Color
	hideNames bool
}

func (t team) name() string { return fmt.Sprintf("%x-%t", uint32(t.color), t.hideNames) }

func (t team) addition() mc.Packet {
	return &mc.TeamAdd{Name: t.name(), Color: t.color, HideNames: t.hideNames}
}

func (p *Player) joinTeam(t team) {
	s := p.sim
	if !slices.Contains(s.teams, t) {
		s.teams = append(s.teams, t)
		s.Broadcast(t.addition())
	}
	p.hud.team = t
	s.Broadcast(&mc.TeamJoin{Name: t.name(), Members: []string{p.profile.Name}})
}

func (p *Player) showTeams() {
	for _, t := range p.sim.teams {
		p.send(t.addition())
		join := &mc.TeamJoin{Name: t.name()}
		for _, other := range p.sim.players {
			if other.hud.team == t {
				join.Members = append(join.Members, other.profile.Name)
			}
		}
		if join.Members != nil {
			p.send(join)
		}
	}
}

// Glow outlines the player in one of the 16 named colours, for everyone and through walls.
func (p *Player) Glow(color text.Color) { p.outline(true, color) }

// StopGlowing removes the outline.
func (p *Player) StopGlowing() { p.outline(false, 0) }

func (p *Player) outline(on bool, color text.Color) {
	if !p.gone {
		p.hud.glowing = on
		p.showEffectFlags()
		p.joinTeam(team{color, p.hud.team.hideNames})
	}
}

// GlowFor outlines the player for one viewer alone, or stops doing so.
func (p *Player) GlowFor(viewer *Player, on bool) {
	if p.markers = without(p.markers, viewer); on {
		p.markers = append(p.markers, viewer)
	}
	p.set(mc.MetaFlags, p.flags)
}

// HideNameTag hides the name above the player's head.
func (p *Player) HideNameTag() {
	if !p.gone {
		p.joinTeam(team{p.hud.team.color, true})
	}
}
