package duels

import (
	"cmp"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func (sumo) arena() *world.Map { return garden() }

func (sumo) needs() []game.Marker {
	return []game.Marker{{Name: "spawn", Least: 2}, {Name: "ring", Least: 1}}
}

func (s sumo) kits() game.Kits { return s.Kits }

func (sumo) start(_ *game.Match, t *game.Team) geom.Location { return t.Spawn() }

func (sumo) prepare(m *game.Match, say messages) {
	m.Lines.Help, m.Lines.Void = cmp.Or(m.Lines.Help, say.SumoHelp), say.Fell
}

type sumoRound struct {
	series
	ring geom.Vec
}

func (s sumo) play(m *game.Match, say messages) {
	r := &sumoRound{series{Match: m, style: s, say: say, toWin: s.PointsToWin, interval: s.Interval}, m.World().Marker("ring").Vec}
	r.hold = func(held bool) {
		for _, p := range m.Contenders() {
			p.Freeze(held)
		}
	}
	m.Allow(game.Knockback, game.UseItems)
	m.World().SetVoidLevel(r.ring.Y - s.FallDepth)
	m.OnDeath(r.fell)
	m.Every(game.Tick, r.judge)
	m.Bots(r.think)
	r.begin()
}

func (r *sumoRound) fell(d game.Death) {
	r.KeepIn(d.Victim)
	if onTheRing(r.TeamOf(d.Victim)) {
		d.Victim.Title(nil, r.say.Waiting.With(), 2*time.Second)
	}
}

func onTheRing(t *game.Team) bool { return slices.ContainsFunc(t.Players(), (*game.Player).Alive) }

// judge waits for the end of a tick, so that two who fall in the same one are treated alike.
func (r *sumoRound) judge() {
	left := slices.DeleteFunc(r.Teams(), func(t *game.Team) bool { return !onTheRing(t) })
	switch len(left) {
	case 0:
		r.Announce(r.say.NoPoint)
	case 1:
		left[0].AddScore(1)
		r.Announce(r.say.Point, "side", r.side(left[0]), "score", r.score())
	default:
		return
	}
	r.restart()
}
