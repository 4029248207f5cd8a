package engine

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine/path"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// spotsPerTick is how many spots the searches of one Sim may visit in a tick,
// on average. A search that overdraws this makes the next ones wait.
const spotsPerTick = 125

// planner rations the path searches of a Sim's mobs and bots. It counts spots,
// not time, so that a match plays the same on any machine.
type planner struct {
	finder  path.Finder
	found   path.Found
	debt    int       // spots that ticks have not yet paid for
	waiting []*living // in the order that they first asked

	// made has what the searches of this step found, and given what those of an earlier run of it did.
	made, given []byte
}

func (p *planner) advance(now int) {
	p.debt = max(p.debt-spotsPerTick, 0)
	p.waiting = slices.DeleteFunc(p.waiting, func(l *living) bool { return l.route.askedAt < now-1 })
}

// admits reports whether it is a walker's turn to search. One that does not ask
// again in the next tick loses its place.
func (p *planner) admits(l *living) bool {
	if l.route.askedAt = l.sim.now; !slices.Contains(p.waiting, l) {
		p.waiting = append(p.waiting, l)
	}
	return p.debt < spotsPerTick && p.waiting[0] == l
}

// search returns a way, which is valid until the next search.
func (p *planner) search(l *living, goal geom.Vec) []geom.Vec {
	p.finder.Walker = path.Walker{Width: l.width, Height: l.height}
	way, _ := p.decide(l, func(buf []geom.Vec) ([]geom.Vec, bool) { return p.finder.Find(l.world.space, l.at.Vec, goal, buf) })
	return way
}

// decide has a walker's search made, unless it has been given what that finds.
func (p *planner) decide(l *living, find func(buf []geom.Vec) (way []geom.Vec, whole bool)) (way []geom.Vec, whole bool) {
	f := &p.found
	rest, known := f.Read(p.given)
	if p.given = rest; !known {
		f.Way, f.Whole = find(f.Way)
		f.Spent = p.finder.Spent()
		p.made = f.Append(p.made)
	}
	p.debt += f.Spent
	p.waiting = without(p.waiting, l)
	return f.Way, f.Whole
}

// Decided returns the ways that mobs and bots have found since it was last called.
// They are valid until the next search.
func (s *Sim) Decided() []byte {
	made := s.planner.made
	s.planner.made = made[:0]
	return made
}

// Redo gives the next searches the ways that Decided returned at the same point of an
// earlier run, which spares them the work and changes nothing else. Any further ones are made.
func (s *Sim) Redo(decided []byte) { s.planner.given = decided }
