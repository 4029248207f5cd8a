package duels

import (
	"cmp"
	"math"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func (classic) arena() *world.Map { return colosseum() }

func (classic) needs() []game.Marker { return []game.Marker{{Name: "spawn", Least: 2}} }

func (c classic) kits() game.Kits { return c.Kits }

func (classic) start(_ *game.Match, t *game.Team) geom.Location { return t.Spawn() }

// prepare puts a border around the whole map, centred between the two sides.
func (classic) prepare(m *game.Match, say messages) {
	m.Lines.Help = cmp.Or(m.Lines.Help, say.ClassicHelp)
	low, high := m.World().Map().Bounds()
	middle := between(m)
	near, far := middle.Sub(low.Vec()), high.Vec().Sub(middle)
	m.World().SetBorder(middle, float64(2*(max(near.X, near.Z, far.X, far.Z)+1)))
}

// between returns the middle of both sides' spawns.
func between(m *game.Match) (middle geom.Vec) {
	for _, t := range m.Teams() {
		spawns := t.Spawns()
		for _, at := range spawns {
			middle = middle.Add(at.Mul(0.5 / float64(len(spawns))))
		}
	}
	return middle
}

type classicRound struct {
	*game.Match
	say     messages
	middle  geom.Vec
	closing *game.Timer
	minds   minds
}

func (c classic) play(m *game.Match, say messages) {
	r := &classicRound{Match: m, say: say, middle: between(m), minds: newMinds(m)}
	m.Allow(game.Combat, game.UseItems, game.Hazards, game.Regeneration)
	m.Sidebar(r.sidebar)
	m.Bots(r.think)
	r.closing = m.After(c.BorderFrom, func() {
		m.BeginEndgame()
		m.Announce(say.BorderCloses)
		m.World().MoveBorder(min(c.BorderFinalSize, m.World().BorderSize()), c.BorderUntil-c.BorderFrom)
	})
}

func (r *classicRound) sidebar() (lines []text.Text) {
	for _, t := range r.Teams() {
		for _, p := range t.Players() {
			lines = append(lines, r.say.SidebarHealth.With("player", r.Label(p), "health", math.Ceil(p.Health())/2))
		}
	}
	if left := r.closing.Left(); left > 0 {
		lines = append(lines, r.say.SidebarBorder.With("time", game.Clock(left)))
	}
	return lines
}
