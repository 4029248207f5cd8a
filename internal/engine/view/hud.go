package view

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// hud is what is on a player's screen, kept for a client that connects later.
type hud struct {
	team                 team
	teamColor            text.Color // of their name, unless they are outlined in another
	outlined, glowEffect bool       // either makes them glow
	unlisted             bool
	listName             text.Text
	ping                 time.Duration
	listMode             mc.GameMode
	sidebar              *sidebar // their own, in place of everyone's
	level                int
	progress             float64
	located              []waypoint
}

type waypoint struct {
	of  *Viewer
	pos geom.Pos
}

// showHUD brings a new client up to date.
func (v *Viewer) showHUD() {
	s := v.scene
	v.hud.located = nil
	v.showTeams()
	for _, b := range s.bars {
		v.send(b.addition())
	}
	board := v.sidebar()
	new(sidebar).update(s, []*Viewer{v}, board.title, board.lines)
	if s.tabList != nil {
		v.send(s.tabList)
	}
}

// Tell shows the player a line of chat, unless it is empty.
func (v *Viewer) Tell(line text.Text) {
	if len(line) > 0 {
		v.send(&mc.Chat{Text: line})
	}
}

// Tell shows everyone a line of chat, unless it is empty.
func (s *Scene) Tell(line text.Text) {
	if len(line) > 0 {
		s.broadcast(&mc.Chat{Text: line})
	}
}

// ActionBar shows a line above the player's hotbar for a few seconds.
func (v *Viewer) ActionBar(line text.Text) { v.send(&mc.ActionBar{Text: line}) }

// Title shows large text in the middle of the player's screen, for some ticks.
func (v *Viewer) Title(title, subtitle text.Text, ticks int) {
	v.send(titlePacket(title, subtitle, ticks))
}

// Title shows large text in the middle of everyone's screen, for some ticks.
func (s *Scene) Title(title, subtitle text.Text, ticks int) {
	s.broadcast(titlePacket(title, subtitle, ticks))
}

func titlePacket(title, subtitle text.Text, ticks int) mc.Packet {
	return &mc.Title{Title: title, Subtitle: subtitle, FadeIn: 2, Stay: ticks, FadeOut: 8}
}

// Sound plays a sound that only this player hears.
func (v *Viewer) Sound(s sound.Sound, volume, pitch float64) {
	v.send(&mc.Sound{Sound: s, At: v.viewpoint(), Volume: volume, Pitch: pitch})
}

// Particles shows a cloud of particles that only this player sees.
func (v *Viewer) Particles(at geom.Vec, kind particle.Particle, count int, spread float64) {
	v.send(particles(at, kind, count, spread))
}

// Locate puts these players, and no others, on the player's locator bar, where the client has one.
func (v *Viewer) Locate(others ...*Viewer) {
	if v.client == nil {
		return
	}
	was := v.hud.located
	v.hud.located = make([]waypoint, len(others))
	for _, old := range was {
		if !slices.Contains(others, old.of) {
			v.send(&mc.Waypoint{ID: old.of.UUID, Op: mc.WaypointUntrack})
		}
	}
	for n, other := range others {
		now := waypoint{other, other.body.Pos().Block()}
		v.hud.located[n] = now
		if i := slices.IndexFunc(was, func(w waypoint) bool { return w.of == other }); i < 0 {
			v.send(&mc.Waypoint{ID: other.UUID, Op: mc.WaypointTrack, Pos: now.pos})
		} else if was[i] != now {
			v.send(&mc.Waypoint{ID: other.UUID, Op: mc.WaypointUpdate, Pos: now.pos})
		}
	}
}

// SetLevel fills the player's experience bar.
func (v *Viewer) SetLevel(level int, progress float64) {
	v.hud.level, v.hud.progress = level, progress
	v.send(&mc.Experience{Level: level, Progress: progress})
}

// SetListName sets how the player appears in the tab list.
func (v *Viewer) SetListName(name text.Text) {
	v.hud.listName = name
	v.list()
}

// SetTabList sets the text above and below everyone's tab list.
func (s *Scene) SetTabList(header, footer text.Text) {
	if s.tabList == nil || !s.tabList.Header.Equal(header) || !s.tabList.Footer.Equal(footer) {
		s.tabList = &mc.TabList{Header: header, Footer: footer}
		s.broadcast(s.tabList)
	}
}
