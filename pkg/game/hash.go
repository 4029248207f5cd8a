package game

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// HashState adds the game's own state to the match's hash, by which a re-run is
// checked against the match. Players, worlds, scores and timers are in it already;
// add what the game keeps beside them, such as who holds the objective. add is
// called about once a second, and must change nothing.
func (m *Match) HashState(add func(*StateHash)) { m.hashers = append(m.hashers, add) }

// StateHash sums up values, in the order that they are added.
type StateHash struct {
	match *Match
	sum   digest.Sum
}

// Ints adds whole numbers. Convert a time.Duration to ticks or milliseconds.
func (h *StateHash) Ints(values ...int) { h.sum.Ints(values...) }

// Floats adds real numbers.
func (h *StateHash) Floats(values ...float64) { h.sum.Floats(values...) }

// Bools adds truth values.
func (h *StateHash) Bools(values ...bool) { h.sum.Bools(values...) }

// Strings adds strings. Add an item or a block by its name, since its number changes between builds.
func (h *StateHash) Strings(values ...string) {
	for _, s := range values {
		h.sum.Text(s)
	}
}

// Vecs adds points or directions.
func (h *StateHash) Vecs(values ...geom.Vec) { h.sum.Vecs(values...) }

// Positions adds a list of blocks' positions.
func (h *StateHash) Positions(values ...geom.Pos) {
	h.sum.Positions(values...)
	h.sum.Ints(len(values))
}

// Players adds who some players are. Any may be nil.
func (h *StateHash) Players(players ...*Player) {
	for _, p := range players {
		h.sum.Ints(slices.IndexFunc(h.match.seats, func(s *seat) bool { return p != nil && s.player == p }))
	}
	h.sum.Ints(len(players))
}

func (r runner) Hash() uint64 {
	m := r.m
	h := &StateHash{m, m.sim.Hash()}
	h.Ints(int(m.state), m.tick, m.stateAt, m.startedAt, m.spawned, m.ousted, m.aloneFor)
	h.Ints(m.pause.ticks, m.pause.backFor, m.pause.countdown)
	h.Ints(int(m.timeCut/Tick), int(m.rejoinWindow/Tick))
	h.Bools(m.done, m.pause.on)
	h.Players(m.pause.thawed...)
	for _, s := range m.seats {
		s.hash(h)
	}
	for _, t := range m.teams {
		h.Strings(t.name)
		h.Ints(t.points)
	}
	for _, t := range m.timers {
		h.Ints(t.due, t.period)
		h.Bools(t.repeats, t.running)
	}
	for _, add := range m.hashers {
		add(h)
	}
	return uint64(h.sum)
}

func (s *seat) hash(h *StateHash) {
	h.Strings(s.Name, s.Party, s.role)
	h.Ints(s.score, s.objectives, s.outAs, s.lasted, s.arrivedAt, s.droppedAt, int(s.respawn.Left()/Tick))
	h.Ints(s.Team, slices.Index(h.match.teams, s.team))
	h.Ints(s.stats...)
	h.Bools(s.Bot, s.kept, s.walkedOut, s.released, s.warned)
	s.hashRemembered(h)
	s.hashPermit(h)
	if b := s.bot; b != nil { // Its keys are let go after each tick.
		h.Vecs(b.stroll)
		h.Ints(b.strollT, b.digging.since, b.digging.latest)
		h.Positions(b.digging.pos)
		h.Ints(int(b.skill))
		b.works.Hash(&h.sum)
	}
}

// Format1Hash must stay exactly as it is, for journals of format 1 to be run again.
func (r runner) Format1Hash() uint64 {
	m := r.m
	d := m.sim.Format1Hash()
	d.Ints(int(m.state), m.tick, m.aloneFor)
	for _, s := range m.seats {
		d.Ints(s.score, s.objectives, s.outAs)
	}
	for _, t := range m.timers {
		d.Ints(t.due)
	}
	return uint64(d)
}
