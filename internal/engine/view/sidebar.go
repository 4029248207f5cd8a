package view

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const sidebarLines = 15 // all that a client shows

// sidebar is what some clients show at the side of the screen. It is hidden while it has no title.
type sidebar struct {
	title text.Text
	lines []text.Text
}

// SetSidebar sets the sidebar of everyone who has none of their own. An empty title hides it.
func (s *Scene) SetSidebar(title text.Text, lines ...text.Text) {
	to := slices.DeleteFunc(slices.Clone(s.viewers), func(v *Viewer) bool { return v.hud.sidebar != nil })
	s.sidebar.update(s, to, title, lines)
}

// SetSidebar gives the player a sidebar of their own, in place of everyone's. An empty title hides it.
func (v *Viewer) SetSidebar(title text.Text, lines ...text.Text) {
	if v.hud.sidebar == nil {
		own := v.scene.sidebar
		v.hud.sidebar = &own
	}
	v.hud.sidebar.update(v.scene, []*Viewer{v}, title, lines)
}

// update sends only what differs.
func (b *sidebar) update(s *Scene, to []*Viewer, title text.Text, lines []text.Text) {
	was := *b
	*b = sidebar{title, slices.Clone(lines[:min(len(lines), sidebarLines)])}
	switch {
	case len(title) == 0:
		if *b = (sidebar{}); len(was.title) > 0 {
			s.send(to, &mc.SidebarHide{})
		}
		return
	case len(was.title) == 0:
		s.send(to, &mc.SidebarShow{Title: title})
	case !was.title.Equal(title):
		s.send(to, &mc.SidebarTitle{Title: title})
	}
	for i, line := range b.lines {
		if i >= len(was.lines) || !line.Equal(was.lines[i]) {
			s.send(to, &mc.SidebarLine{Index: i, Text: line})
		}
	}
	for i := len(b.lines); i < len(was.lines); i++ {
		s.send(to, &mc.SidebarClear{Index: i})
	}
}
