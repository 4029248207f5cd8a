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
	way     []geom.Vec
	debt    int       // spots that ticks have not yet paid for
	waiting []*living // in the order that they first asked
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
	p.way, _ = p.finder.Find(l.world, l.at.Vec, goal, p.way)
	p.debt += p.finder.Spent()
	p.waiting = without(p.waiting, l)
	return p.way
}
