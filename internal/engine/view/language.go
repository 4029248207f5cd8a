package view

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// reader is a client whose language may change. The view only compares what it is given.
type reader interface{ Language() *text.Language }

// followLanguage sends all the text that stays on a player's screen again, if their language has changed.
func (v *Viewer) followLanguage() {
	if v.reader == nil {
		return
	}
	now := v.reader.Language()
	if now == v.language {
		return
	}
	v.language, v.items.stale = now, true
	s := v.scene
	for _, b := range s.bars {
		v.send(&mc.BossBarTitle{ID: b.id, Title: b.title})
	}
	if board := v.sidebar(); len(board.title) > 0 {
		v.send(&mc.SidebarTitle{Title: board.title})
		for i, line := range board.lines {
			v.send(&mc.SidebarLine{Index: i, Text: line})
		}
	}
	if s.tabList != nil {
		v.send(s.tabList)
	}
	for _, other := range s.viewers {
		if other.hud.listName.Translatable() {
			v.send(&mc.PlayersAdd{Players: []mc.ListEntry{other.listEntry()}})
		}
	}
	for _, e := range v.world.entities {
		if v.sight.entities[e] {
			e.showTextTo(v)
		}
	}
}

// showTextTo sends an entity's name, its floating text, and the item that it is.
func (e *Entity) showTextTo(v *Viewer) {
	values := slices.DeleteFunc(slices.Clone(e.meta), func(m mc.Meta) bool {
		return m.Field != mc.MetaName && m.Field != mc.MetaDisplayText && m.Field != mc.MetaItem && m.Field != mc.MetaDisplayItem
	})
	if len(values) > 0 {
		v.send(&mc.EntityData{Entity: e.ID, Values: values})
	}
}

// sidebar returns the one that the player sees.
func (v *Viewer) sidebar() *sidebar {
	if v.hud.sidebar != nil {
		return v.hud.sidebar
	}
	return &v.scene.sidebar
}
