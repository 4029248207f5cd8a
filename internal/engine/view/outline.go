package view

import (
	"fmt"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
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

func (v *Viewer) joinTeam(t team) {
	s := v.scene
	if !slices.Contains(s.teams, t) {
		s.teams = append(s.teams, t)
		s.broadcast(t.addition())
	}
	v.hud.team = t
	v.announce(&mc.TeamJoin{Name: t.name(), Members: []string{v.profile.Name}})
}

func (v *Viewer) showTeams() {
	for _, t := range v.scene.teams {
		v.send(t.addition())
		join := &mc.TeamJoin{Name: t.name()}
		for _, other := range v.scene.viewers {
			if other.hud.team == t && v.knowsOf(other) {
				join.Members = append(join.Members, other.profile.Name)
			}
		}
		if join.Members != nil {
			v.send(join)
		}
	}
}

// Glow outlines the player in one of the 16 named colours, for everyone and through walls.
func (v *Viewer) Glow(color text.Color) { v.outline(true, color) }

// StopGlowing removes the outline.
func (v *Viewer) StopGlowing() { v.outline(false, v.hud.teamColor) }

// SetTeamColor colours the player's name, above their head and in the tab list. An outline's colour comes first.
func (v *Viewer) SetTeamColor(color text.Color) {
	changed := v.hud.teamColor != color
	if v.hud.teamColor = color; changed && !v.hud.outlined && !v.hud.unlisted {
		v.joinTeam(team{color, v.hud.team.hideNames})
	}
}

func (v *Viewer) outline(on bool, color text.Color) {
	if !v.hud.unlisted {
		v.hud.outlined = on
		v.SetGlowing(v.hud.glowEffect)
		v.joinTeam(team{color, v.hud.team.hideNames})
	}
}

// GlowFor outlines the player for one viewer alone, or stops doing so.
func (v *Viewer) GlowFor(viewer *Viewer, on bool) {
	if v.markers = without(v.markers, viewer); on {
		v.markers = append(v.markers, viewer)
	}
	v.set(mc.MetaFlags, v.flags)
}

// HideNameTag hides the name above the player's head.
func (v *Viewer) HideNameTag() {
	if !v.hud.unlisted {
		v.joinTeam(team{v.hud.team.color, true})
	}
}

func (e *Entity) showMark(to *Viewer) {
	if to.sight.entities[e] {
		to.send(&mc.EntityData{Entity: e.ID, Values: []mc.Meta{{Field: mc.MetaFlags, Value: e.flags | mc.FlagGlowing}}})
	}
}
