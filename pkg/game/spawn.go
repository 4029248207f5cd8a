package game

import (
	"cmp"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Entrant is someone who is about to be placed in a match, and is no [Player] yet.
type Entrant struct {
	Name string
	Bot  bool
	Team *Team // nil in a match without teams
	// Party names those who queued together with them, whether or not they have come yet.
	Party []string
}

func (m *Match) entrant(s *seat) Entrant {
	e := Entrant{Name: s.Name, Bot: s.Bot, Team: s.team}
	for _, other := range m.seats {
		if other != s && other.cameWith(s) {
			e.Party = append(e.Party, other.Name)
		}
	}
	return e
}

func (m *Match) nextSpawn(s *seat) geom.Location {
	switch {
	case m.rules.spawn != nil:
		return m.rules.spawn(m, m.entrant(s))
	case s.team != nil:
		return s.team.Spawn()
	}
	return m.freeOf(m.World().Markers("spawn"))
}

// freeOf takes spawns in turn, and passes over those on which someone stands while others are free.
func (m *Match) freeOf(spawns []geom.Location) geom.Location {
	for _, at := range spawns {
		if !m.Occupied(at.Vec) {
			return at
		}
	}
	if len(spawns) == 0 {
		at, _ := m.World().Surface(0, 0)
		return geom.Location{Vec: at}
	}
	m.spawned++
	return spawns[m.spawned%len(spawns)]
}

// Spawn returns one of [Team.Spawns]: one on which nobody stands, if there is any.
func (t *Team) Spawn() geom.Location { return t.match.freeOf(t.Spawns()) }

// Spawns returns the team's own "spawn" markers, such as "spawn-red". On a map without
// those, each team has a run of neighbours among the plain "spawn" markers.
func (t *Team) Spawns() []geom.Location {
	if own := t.Markers("spawn"); len(own) > 0 {
		return own
	}
	spawns := t.match.World().Markers("spawn")
	if t.number == 0 || len(spawns) == 0 {
		return spawns
	}
	spawns, teams := inARing(spawns), len(t.match.dealtTeams())
	turn := farApart(teams)[t.number-1]
	from := turn * len(spawns) / teams
	return spawns[from:max(from+1, (turn+1)*len(spawns)/teams)]
}

// inARing returns places in the order of a walk around their middle. It starts after the widest gap, so as to cut no cluster in two.
func inARing(places []geom.Location) []geom.Location {
	var sum geom.Vec
	for _, at := range places {
		sum = sum.Add(at.Vec)
	}
	middle := sum.Mul(1 / float64(len(places)))
	ring := slices.SortedStableFunc(slices.Values(places), func(a, b geom.Location) int {
		return cmp.Compare(middle.Facing(a.Vec).Yaw, middle.Facing(b.Vec).Yaw)
	})
	first, widest := 0, 0.0
	for i, at := range ring {
		if gap := at.Dist(ring[(i+len(ring)-1)%len(ring)].Vec); gap > widest {
			first, widest = i, gap
		}
	}
	return slices.Concat(ring[first:], ring[:first])
}

// farApart orders n places in a ring so that each is in the widest gap that those before it leave.
func farApart(n int) []int {
	order := []int{0}
	for parts := 2; len(order) < n; parts *= 2 {
		for i := 1; i < parts; i += 2 {
			if place := i * n / parts; !slices.Contains(order, place) {
				order = append(order, place)
			}
		}
	}
	return order
}
