// Package editor is the world in which an admin sets up a map: they walk or fly in it,
// see its markers, and change them. It knows nothing of where a map is stored. An
// [Editor] belongs to one goroutine, which steps it twenty times a second.
package editor

import (
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Map is what is edited.
type Map struct {
	Game string
	mapfile.Arena
	// Needs are the markers that the game reads, and Modes say what each mode needs besides.
	Needs []match.Marker
	Modes []match.Mode
}

// Host is what an editor's tools ask for and it cannot do itself.
type Host struct {
	Try, Save func()
}

// Editor is one admin's session on one map.
type Editor struct {
	Map
	host Host
	say  Messages

	markers, saved Markers
	history        []Markers // to undo, the latest last
	revision       int

	sim    *engine.Sim
	worlds []*engine.World
	admin  *engine.Player
	shown  []map[markerID]shownMarker // for each world
	tools  tools
}

// New unpacks a map, which takes seconds for a large one.
func New(m Map, say Messages, host Host) (*Editor, error) {
	e := &Editor{Map: m, host: host, say: say, sim: engine.New(0)}
	for _, file := range m.Worlds {
		built, err := file.Build()
		if err != nil {
			return nil, err
		}
		w := e.sim.AddWorld(view.NewTerrain(built))
		w.SetVoidLevel(math.Inf(-1))
		e.worlds, e.shown, e.markers = append(e.worlds, w), append(e.shown, map[markerID]shownMarker{}), append(e.markers, file.Markers)
	}
	e.saved = e.markers
	return e, nil
}

// Admit connects the admin, at first or again. They are sent everything from JoinGame on.
func (e *Editor) Admit(profile mc.Profile, settings mc.Settings, client match.Client) {
	if e.admin == nil {
		e.admin = e.sim.AddPlayer(profile, e.worlds[0], e.entrance(0))
		e.admin.Roam()
		e.giveTools()
	}
	e.sim.Connect(e.admin, flier{client, e}, settings)
	e.show()
}

// Dismiss takes the admin's client away.
func (e *Editor) Dismiss() {
	if e.admin != nil {
		e.sim.Disconnect(e.admin)
	}
}

// flier is a client whose player may fly, as in creative mode.
type flier struct {
	match.Client
	e *Editor
}

// Language passes on the client's, so that the view can follow it.
func (f flier) Language() *text.Language {
	if reader, ok := f.Client.(interface{ Language() *text.Language }); ok {
		return reader.Language()
	}
	return nil
}

// Send implements match.Client.
func (f flier) Send(o *mc.Outgoing) {
	if _, ok := o.Packet().(*mc.Abilities); ok {
		o = new(mc.Outgoing)
		o.Reset(&mc.Abilities{Invulnerable: true, MayFly: true, Flying: !f.e.hasFloor(f.e.admin.Pos())})
	}
	f.Client.Send(o)
}

// entrance returns where the admin starts in a world: at a spawn, or else above the middle.
func (e *Editor) entrance(world int) geom.Location {
	for _, name := range e.markers.names(world) {
		if isSpawn(name) {
			return e.markers[world][name][0]
		}
	}
	low, high := e.worlds[world].Map().Bounds()
	if ground, ok := e.worlds[world].Surface((low.X+high.X)/2, (low.Z+high.Z)/2); ok {
		return geom.Location{Vec: ground}
	}
	return e.worlds[world].Lookout()
}

// Act applies what the admin's client did.
func (e *Editor) Act(action mc.Action) {
	e.sim.Act(e.admin, action)
	switch action.(type) {
	case mc.UseItem, mc.UseBlock, mc.Interact:
		e.useTool()
	}
}

// Step passes one tick.
func (e *Editor) Step() {
	const caughtBelow = 32 // the bounds of the markers, in which the admin may be on purpose
	if e.admin.Pos().Y < e.bounds().Min.Y-caughtBelow {
		e.admin.Teleport(e.entrance(e.world()))
	}
	e.showFacings()
	e.sim.Step()
}

// Markers returns the markers as they are now.
func (e *Editor) Markers() Markers { return e.markers }

// Revision rises with each change to the markers, and with each save.
func (e *Editor) Revision() int { return e.revision }

// Unsaved reports whether the markers differ from those last saved.
func (e *Editor) Unsaved() bool { return !e.markers.equal(e.saved) }

// Saved notes that some markers, as Markers once returned them, have been stored.
func (e *Editor) Saved(markers Markers) {
	e.saved = markers
	e.set(e.markers)
}

// Restore takes up the changes of an earlier session.
func (e *Editor) Restore(markers Markers) { e.change(markers) }

// Lacks describes what keeps the map from being played, as it is now.
func (e *Editor) Lacks() []string { return e.lacksOf(e.markers) }

// WouldBreak reports whether the map can be played as it was saved, but not as it is now.
func (e *Editor) WouldBreak() bool { return e.lacksOf(e.saved) == nil && e.Lacks() != nil }

// lacksOf counts a map as playable if any mode could use it.
func (e *Editor) lacksOf(markers Markers) []string {
	lacking := markers.lack(e.Needs)
	if lacking != nil || len(e.Modes) == 0 || slices.ContainsFunc(e.Modes, func(m match.Mode) bool { return markers.lack(m.Needs) == nil }) {
		return lacking
	}
	return markers.lack(e.Modes[0].Needs)
}

// YAML returns the file that goes beside each world's blocks, as it is now.
func (e *Editor) YAML() (files [][]byte) {
	for i, file := range e.Worlds {
		setting := file.Setting
		setting.Markers = e.markers[i]
		files = append(files, setting.YAML(setting.Lacks(e.Needs, i)))
	}
	return files
}

// change makes markers the present ones, in a way that can be undone.
func (e *Editor) change(markers Markers) {
	const mostUndone = 200
	e.history = append(e.history[max(len(e.history)-mostUndone+1, 0):], e.markers)
	e.set(markers)
}

func (e *Editor) set(markers Markers) {
	e.markers, e.tools.carried = markers, nil
	e.revision++
	e.show()
}

// world returns the index of the world that the admin is in.
func (e *Editor) world() int { return slices.Index(e.worlds, e.admin.World()) }

func (e *Editor) bounds() geom.Box {
	file := e.Worlds[e.world()]
	return mapfile.MarkerBounds(file.Low, file.High)
}

func (e *Editor) tell(line text.Template, pairs ...any) { e.admin.View.Tell(line.With(pairs...)) }

// Tell sends the admin lines of chat, in order with the editor's own.
func (e *Editor) Tell(lines ...text.Text) {
	for _, line := range lines {
		e.admin.View.Tell(line)
	}
}
