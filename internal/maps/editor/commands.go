package editor

import (
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// options are the words that may follow a marker's name, in any order.
type options struct {
	number     string
	there, all bool
}

// read takes the words that a command allows, in which "#" stands for any number.
func (e *Editor) read(words string, allowed ...string) (o options, ok bool) {
	for word := range strings.FieldsSeq(strings.ToLower(words)) {
		kind := word
		if _, err := strconv.Atoi(word); err == nil && o.number == "" {
			kind, o.number = "#", word
		}
		if word == "#" || !slices.Contains(allowed, kind) {
			e.tell(e.say.Usage, "word", word)
			return o, false
		}
		o.there, o.all = o.there || word == "there", o.all || word == "all"
	}
	return o, true
}

// find returns a marker by its name and its number, or without one the nearest to a place.
func (e *Editor) find(typed, number string, near geom.Vec) (markerID, bool) {
	name, ok := e.nameFor(typed, near, false)
	if !ok {
		return markerID{}, false
	}
	places := e.markers[e.world()][name]
	id := markerID{name, nearestOf(places, near)}
	if n, err := strconv.Atoi(number); err == nil {
		id.index = n - 1
	}
	if id.index < 0 || id.index >= len(places) {
		e.tell(e.say.NoSuchMarker, "marker", name, "number", id.index+1, "count", len(places))
		return id, false
	}
	return id, true
}

// Add is /map add MARKER [here|there].
func (e *Editor) Add(marker, words string) {
	o, ok := e.read(words, "here", "there")
	if !ok {
		return
	}
	at, ok := e.spot(o.there)
	if !ok {
		return
	}
	if e.markers.count(e.world()) >= maxMarkers {
		e.tell(e.say.TooMany, "count", maxMarkers)
	} else if name, ok := e.nameFor(marker, at.Vec, true); ok {
		e.tools.chosen = marker
		places := e.markers[e.world()][name]
		id := markerID{name, len(places)}
		if same := nearestOf(places, at.Vec); len(places) > 0 && places[same].Vec == at.Vec { // Two in one place would be one to the eye.
			id.index = same
		}
		e.put(id, at, e.say.Added)
	}
}

// Move is /map move MARKER [NUMBER] [here|there].
func (e *Editor) Move(marker, words string) {
	o, ok := e.read(words, "#", "here", "there")
	if !ok {
		return
	}
	at, ok := e.spot(o.there)
	if !ok {
		return
	}
	if id, ok := e.find(marker, o.number, at.Vec); ok {
		e.put(id, at, e.say.Moved)
	}
}

// put sets a marker, which may be the next of its name.
func (e *Editor) put(id markerID, at geom.Location, done text.Template) {
	lacked := e.Lacks() != nil
	places := slices.Clone(e.markers[e.world()][id.name])
	e.change(e.markers.with(e.world(), id.name, slices.Replace(places, id.index, min(id.index+1, len(places)), at)))
	e.tell(done, "marker", id.name, "number", id.index+1, "place", fmt.Sprintf("%.10g, %.10g, %.10g", at.X, at.Y, at.Z))
	if isSpawn(id.name) && e.admin.World().Clear(at.Up(0.5), at.Up(-4)) {
		e.tell(e.say.NoGround)
	}
	if lacked && e.Lacks() == nil {
		e.tell(e.say.Complete)
	}
}

// Remove is /map remove [MARKER [NUMBER|all]].
func (e *Editor) Remove(marker, words string) {
	o, ok := e.read(words, "#", "all")
	var id markerID
	switch {
	case !ok:
	case marker == "":
		id, ok = e.target()
	default:
		id, ok = e.find(marker, o.number, e.admin.Pos())
	}
	switch places := e.markers[e.world()][id.name]; {
	case ok && o.all:
		e.change(e.markers.with(e.world(), id.name, nil))
		e.tell(e.say.RemovedAll, "marker", id.name)
	case ok:
		e.change(e.markers.with(e.world(), id.name, slices.Delete(slices.Clone(places), id.index, id.index+1)))
		e.tell(e.say.Removed, "marker", id.name, "number", id.index+1)
	}
}

// Visit is /map tp MARKER [NUMBER].
func (e *Editor) Visit(marker, words string) {
	if o, ok := e.read(words, "#"); !ok {
		return
	} else if id, ok := e.find(marker, o.number, e.admin.Pos()); ok {
		e.admin.Teleport(e.markers[e.world()][id.name][id.index])
	}
}

// Undo is /map undo.
func (e *Editor) Undo() {
	last := len(e.history) - 1
	if last < 0 {
		e.tell(e.say.NothingToUndo)
		return
	}
	e.set(e.history[last])
	e.history = e.history[:last]
	e.tell(e.say.Undone)
}

// Discard is /map discard.
func (e *Editor) Discard() {
	e.change(e.saved)
	e.tell(e.say.Discarded)
}

// GoToWorld is /map world NUMBER.
func (e *Editor) GoToWorld(number string) {
	n, err := strconv.Atoi(number)
	if err != nil || n < 1 || n > len(e.worlds) {
		e.tell(e.say.NoWorld, "count", len(e.worlds))
		return
	}
	e.tools.carried = nil
	e.admin.TeleportTo(e.worlds[n-1], e.entrance(n-1))
	e.show()
	e.List()
}

// List is /map.
func (e *Editor) List() {
	for _, r := range e.rows(e.world()) {
		e.admin.View.Tell(e.say.Has.With("marker", r.name, "count", r.have).Clickable("/map add " + r.name))
	}
	e.SayWhatLacks()
}

// SayWhatLacks tells the admin what the game still needs, and what only some of its modes do.
func (e *Editor) SayWhatLacks() {
	lacking := e.Lacks()
	for _, what := range lacking {
		e.tell(e.say.Lacks, "what", what)
	}
	if lacking == nil {
		e.tell(e.say.Complete)
	}
	for _, mode := range e.Modes {
		if more := e.markers.lack(mode.Needs); mode.Enabled && more != nil && !slices.Equal(more, lacking) {
			e.tell(e.say.ModeLacks, "mode", mode.Name, "what", strings.Join(more, ", and "))
		}
	}
}
