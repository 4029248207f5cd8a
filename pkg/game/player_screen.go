package game

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Tell shows the player a line of chat.
func (p *Player) Tell(line text.Text) { p.body.View.Tell(line) }

// ActionBar shows a line above the player's hotbar for a few seconds.
func (p *Player) ActionBar(line text.Text) { p.body.View.ActionBar(line) }

// Title shows large text in the middle of the player's screen.
func (p *Player) Title(title, subtitle text.Text, stay time.Duration) {
	p.body.View.Title(title, subtitle, engine.Ticks(stay))
}

// SetSidebar gives the player a sidebar of their own, in place of everyone's. An empty title hides it.
func (p *Player) SetSidebar(title text.Text, lines ...text.Text) {
	p.body.View.SetSidebar(title, lines...)
}

// Sound plays a sound that only this player hears.
func (p *Player) Sound(s sound.Sound, volume, pitch float64) { p.body.View.Sound(s, volume, pitch) }

// Particles shows a cloud of particles that only this player sees.
func (p *Player) Particles(at geom.Vec, kind particle.Particle, count int, spread float64) {
	p.body.View.Particles(at, kind, count, spread)
}

// Locate puts these players, and no others, on the player's locator bar, where
// the client has one. Call it again as they move.
func (p *Player) Locate(others ...*Player) {
	p.body.View.Locate(each(others, func(other *Player) *view.Viewer { return other.body.View })...)
}

// Glow outlines the player in one of the 16 named colours, for everyone and through walls.
func (p *Player) Glow(color text.Color) { p.body.View.Glow(color) }

// StopGlowing removes the outline.
func (p *Player) StopGlowing() { p.body.View.StopGlowing() }

// GlowFor outlines the player for one viewer alone, or stops doing so.
func (p *Player) GlowFor(viewer *Player, on bool) { p.body.View.GlowFor(viewer.body.View, on) }

// HideNameTag hides the name above the player's head.
func (p *Player) HideNameTag() { p.body.View.HideNameTag() }
