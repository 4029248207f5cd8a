package engine

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// hud is what is on a player's screen, kept for a client that connects later. No state depends on it.
type hud struct {
	team     team
	glowing  bool
	listName text.Text
	listMode mc.GameMode
	sidebar  *sidebar // their own, in place of everyone's
	level    int
	progress float64
	located  []waypoint
}

type waypoint struct {
	of  *Player
	pos geom.Pos
}

// showHUD brings a new client up to date.
func (p *Player) showHUD() {
	s := p.sim
	p.hud.located = nil
	p.showTeams()
	for _, b := range s.bars {
		p.send(b.addition())
	}
	board := &s.sidebar
	if p.hud.sidebar != nil {
		board = p.hud.sidebar
	}
	new(sidebar).update(s, []*Player{p}, board.title, board.lines)
	if s.tabList != nil {
		p.send(s.tabList)
	}
}

// Tell shows the player a line of chat.
func (p *Player) Tell(line text.Text) {
	if len(line) > 0 {
		p.send(&mc.Chat{Text: line})
	}
}

// ActionBar shows a line above the player's hotbar for a few seconds.
func (p *Player) ActionBar(line text.Text) { p.send(&mc.ActionBar{Text: line}) }

// Title shows large text in the middle of the player's screen.
func (p *Player) Title(title, subtitle text.Text, stay time.Duration) {
	p.send(TitlePacket(title, subtitle, stay))
}

// TitlePacket returns the packet for a title that stays for some time.
func TitlePacket(title, subtitle text.Text, stay time.Duration) mc.Packet {
	return &mc.Title{Title: title, Subtitle: subtitle, FadeIn: 2, Stay: Ticks(stay), FadeOut: 8}
}

// Sound plays a sound that only this player hears.
func (p *Player) Sound(s sound.Sound, volume, pitch float64) {
	p.send(&mc.Sound{Sound: s, At: p.at.Vec, Volume: volume, Pitch: pitch})
}

// Particles shows a cloud of particles that only this player sees.
func (p *Player) Particles(at geom.Vec, kind particle.Particle, count int, spread float64) {
	p.send(particles(at, kind, count, spread))
}

// Locate puts these players, and no others, on the player's locator bar, where
// the client has one. Call it again as they move.
func (p *Player) Locate(others ...*Player) {
	if p.client == nil {
		return
	}
	was := p.hud.located
	p.hud.located = make([]waypoint, len(others))
	for _, old := range was {
		if !slices.Contains(others, old.of) {
			p.send(&mc.Waypoint{ID: old.of.uuid, Op: mc.WaypointUntrack})
		}
	}
	for n, other := range others {
		now := waypoint{other, other.at.Block()}
		p.hud.located[n] = now
		if i := slices.IndexFunc(was, func(w waypoint) bool { return w.of == other }); i < 0 {
			p.send(&mc.Waypoint{ID: other.uuid, Op: mc.WaypointTrack, Pos: now.pos})
		} else if was[i] != now {
			p.send(&mc.Waypoint{ID: other.uuid, Op: mc.WaypointUpdate, Pos: now.pos})
		}
	}
}

// SetLevel fills a player's experience bar.
func (s *Sim) SetLevel(p *Player, level int, progress float64) {
	p.hud.level, p.hud.progress = level, progress
	p.send(&mc.Experience{Level: level, Progress: progress})
}

// SetListName sets how a player appears in the tab list.
func (s *Sim) SetListName(p *Player, name text.Text) {
	p.hud.listName = name
	p.list()
}

// SetTabList sets the text above and below everyone's tab list.
func (s *Sim) SetTabList(header, footer text.Text) {
	if s.tabList == nil || !s.tabList.Header.Equal(header) || !s.tabList.Footer.Equal(footer) {
		s.tabList = &mc.TabList{Header: header, Footer: footer}
		s.Broadcast(s.tabList)
	}
}
