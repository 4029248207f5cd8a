package editor

import (
	"cmp"
	"slices"
	"strings"
	"sync"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const sidebarLines = 15

// shownMarker is how a marker looks in the world.
type shownMarker struct {
	at          geom.Location
	label, icon *engine.Prop
}

// icon returns the item that stands for a marker: wool in its team's colour, or what its name suggests.
func icon(name string) item.Stack {
	suggested := []string{name, name + "_ingot", "red_" + name, name[strings.LastIndexByte(name, '-')+1:]}
	if team, ok := teamOf(name); ok {
		suggested = []string{team.Name + "_wool"}
	}
	for _, candidate := range suggested {
		if t, err := item.Parse(candidate); err == nil && t != item.Air {
			return t.Stack(1)
		}
	}
	if isSpawn(name) {
		return item.ArmorStand.Stack(1)
	}
	return item.NameTag.Stack(1)
}

// show brings the markers of the admin's world, and their sidebar, up to date.
func (e *Editor) show() {
	if e.admin == nil {
		return
	}
	w, markers, shown := e.admin.World(), e.markers[e.world()], e.shown[e.world()]
	for id, old := range shown {
		if places := markers[id.name]; id.index >= len(places) || places[id.index] != old.at {
			old.label.Remove()
			old.icon.Remove()
			delete(shown, id)
		}
	}
	stacked := map[geom.Vec]float64{} // Several kinds may share a place, as a forge's iron and gold do.
	for _, name := range e.markers.names(e.world()) {
		stack := sync.OnceValue(func() item.Stack { return icon(name) })
		for i, at := range markers[name] {
			if id := (markerID{name, i}); shown[id].label == nil {
				label := w.AddLabel(at.Up(1.6+stacked[at.Vec]), e.say.Label.With("marker", name, "number", i+1))
				shown[id] = shownMarker{at, label, w.AddExhibit(geom.Location{Vec: at.Up(1.2), Yaw: at.Yaw}, stack(), 0.5)}
			}
			stacked[at.Vec] += 0.3
		}
	}
	e.admin.View.SetSidebar(e.say.SidebarTitle.With("map", e.Name), e.sidebar()...)
}

// sidebar lists what is lacking first.
func (e *Editor) sidebar() (lines []text.Text) {
	if e.Unsaved() {
		lines = append(lines, e.say.Unsaved.With())
	}
	if e.Lacks() == nil {
		lines = append(lines, e.say.SidebarReady.With())
	}
	rows := e.rows(e.world())
	lacking := func(r row) int { return min(max(r.least-r.have, 0), 1) }
	slices.SortStableFunc(rows, func(a, b row) int { return cmp.Compare(lacking(b), lacking(a)) })
	for i, r := range rows {
		if len(lines) == sidebarLines-1 && i < len(rows)-1 {
			return append(lines, e.say.SidebarMore.With("count", len(rows)-i))
		}
		line := e.say.SidebarHas
		if lacking(r) > 0 {
			line = e.say.SidebarLacks
		}
		lines = append(lines, line.With("marker", r.name, "count", r.have, "least", r.least))
	}
	return lines
}

// showFacings draws a short line in the direction of each marker that is near.
func (e *Editor) showFacings() {
	const every, within, most = 20, 16, 32
	if e.sim.Now()%every != 0 {
		return
	}
	drawn := 0
	for _, name := range e.markers.names(e.world()) {
		for _, at := range e.markers[e.world()][name] {
			if at.Dist(e.admin.Pos()) > within || drawn == most {
				continue
			}
			drawn++
			for step := range 4 {
				e.admin.View.Particles(at.Up(0.2).Add(geom.Heading(at.Yaw).Mul(float64(step)/3)), particle.Dust(0xffff55), 1, 0)
			}
		}
	}
}
