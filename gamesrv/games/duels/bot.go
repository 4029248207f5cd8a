package duels

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// How long a bot is busy with each thing that it uses.
var usingTime = map[item.Type]time.Duration{
	item.Bow: 1100 * time.Millisecond, item.GoldenApple: 1700 * time.Millisecond, item.FishingRod: 300 * time.Millisecond,
}

const (
	// closeQuarters is where a bot drops whatever else it does, and takes its sword.
	closeQuarters = 4
	// detourTime is the longest that a bot spends on a way of its own.
	detourTime = 20 * time.Second
)

// mind is what a bot remembers from tick to tick, for one life.
type mind struct {
	using      item.Type
	usingUntil time.Duration
	// detour is a place off the walkway that it builds its way to, on the way to the goal.
	detour      geom.Vec
	detourUntil time.Duration
	planned     bool
}

type minds map[*game.Player]*mind

func newMinds(m *game.Match) minds {
	all := minds{}
	m.HashState(func(h *game.StateHash) {
		for _, p := range m.Players() {
			if own := all[p]; own != nil {
				h.Strings(own.using.String())
				h.Ints(int(own.usingUntil/game.Tick), int(own.detourUntil/game.Tick))
				h.Vecs(own.detour)
				h.Bools(own.planned)
			}
		}
	})
	return all
}

func (all minds) of(b *game.Bot) *mind {
	if all[b.Player] == nil {
		all[b.Player] = &mind{}
	}
	return all[b.Player]
}

func (all minds) forget(players ...*game.Player) {
	for _, p := range players {
		delete(all, p)
	}
}

// use starts on a bow, an apple or a rod, and reports whether the bot has one.
func (own *mind) use(m *game.Match, b *game.Bot, t item.Type, rival *game.Player) bool {
	if t == item.Bow && !b.Has(item.Arrow) || t != item.GoldenApple && !b.World().Clear(b.Eyes(), rival.Eyes()) || !b.Wield(t) {
		return false
	}
	b.LookAt(rival.Eyes())
	b.UseItem()
	own.using, own.usingUntil = t, m.Elapsed()+usingTime[t]
	return true
}

// busy goes on with what the bot is using, until it is done or a rival is close. It reports whether there was anything.
func (own *mind) busy(m *game.Match, b *game.Bot, rival *game.Player) bool {
	gap := b.Pos().Dist(rival.Pos())
	switch own.using {
	case item.Air:
		return false
	case item.Bow:
		b.LookAt(rival.Pos().Up(1.2 + float64(gap*gap/320))) // an arrow drops with the square of the distance
	case item.FishingRod:
		b.GoTo(rival.Pos(), 1.5)
	}
	if m.Elapsed() >= own.usingUntil || gap < closeQuarters-1 {
		b.Release()
		own.using = item.Air
	}
	return true
}

// thinksOf says whether a bot has an idea in this tick: the better it is, the sooner.
func thinksOf(m *game.Match, b *game.Bot) bool { return m.Rand.IntN(40) <= 2*int(b.Skill()-game.Easy) }

func (r *classicRound) think(b *game.Bot) {
	rival, ok := game.Nearest(b.Pos(), b.Rivals())
	own := r.minds.of(b)
	if !ok || own.busy(r.Match, b, rival) {
		return
	}
	switch gap := b.Pos().Dist(rival.Pos()); {
	case !b.World().InsideBorder(b.Pos().Add(b.Pos().Sub(r.middle).Flat().Unit())) || !b.World().InsideBorder(rival.Pos()):
		b.GoTo(r.middle, 1)
		b.Strike(rival)
	case gap > 12 && thinksOf(r.Match, b) && own.use(r.Match, b, item.Bow, rival):
	case gap > closeQuarters && gap < 7 && thinksOf(r.Match, b) && own.use(r.Match, b, item.FishingRod, rival):
	default:
		b.Arm()
		b.Fight(rival)
	}
}

// think has a bot keep to the side of its rival that faces the middle, so that its blows push outwards.
func (r *sumoRound) think(b *game.Bot) {
	rival, ok := game.Nearest(b.Pos(), b.Rivals())
	if !ok || b.Frozen() {
		return
	}
	if b.Skill() == game.Easy {
		b.Fight(rival)
		return
	}
	b.GoTo(rival.Pos().Add(r.ring.Sub(rival.Pos()).Flat().Unit().Mul(1.5)), 0.5)
	b.Strike(rival)
}

func (r *bridgeRound) think(b *game.Bot) {
	if r.betweenPoints() {
		return
	}
	own := r.minds.of(b)
	if !own.planned {
		r.plan(b, own)
	}
	rival, ok := game.Nearest(b.Pos(), b.Rivals())
	if ok && (own.busy(r.Match, b, rival) || r.pause(b, own, rival)) {
		return
	}
	if r.Elapsed() >= own.detourUntil {
		b.BuildTo(r.goalFor(b), 0.5, r.building(b))
	} else if b.BuildTo(own.detour, 1, r.building(b)) {
		own.detourUntil = 0
	}
	if ok && b.Pos().Dist(rival.Pos()) < closeQuarters {
		b.Arm()
		b.Strike(rival)
	}
}

// goalFor returns the goal that a bot scores in.
func (r *bridgeRound) goalFor(b *game.Bot) geom.Vec {
	return rivalOf(r.Match, r.TeamOf(b.Player)).Marker("goal").Vec
}

func (r *bridgeRound) building(b *game.Bot) game.Building {
	how := game.Building{MayPlace: r.buildable, MayBreak: r.breakable}
	for _, stack := range b.Items() {
		if state, places := stack.Type.Block(); places && state.Full() {
			how.Block = stack.Type
		}
	}
	return how
}

// plan has a bot, every other life, build a way beside or above the walkway, to get past whoever holds it.
func (r *bridgeRound) plan(b *game.Bot, own *mind) {
	own.planned = true
	from := r.TeamOf(b.Player).Marker("goal").Vec
	along := r.goalFor(b).Sub(from).Flat()
	aside := geom.V(along.Z, 0, -along.X).Unit().Mul(float64(3 * (r.Rand.IntN(3) - 1)))
	own.detour = from.Add(along.Mul(0.3 + float64(0.3*r.Rand.Float64()))).Add(aside).Up(float64(3 + r.Rand.IntN(3))).Block().Bottom()
	if r.Rand.IntN(2) == 0 && r.buildable(own.detour.Block()) {
		own.detourUntil = r.Elapsed() + detourTime
	}
}

// pause has a bot stop for an apple or a shot while its rival is far off, and reports whether it does.
func (r *bridgeRound) pause(b *game.Bot, own *mind, rival *game.Player) bool {
	gap := b.Pos().Dist(rival.Pos())
	switch {
	case !b.OnGround() || gap < 12 || b.Pos().Dist(r.goalFor(b)) < 12:
		return false
	case b.Health() < b.MaxHealth()-6:
		return own.use(r.Match, b, item.GoldenApple, rival)
	}
	return gap < 20 && thinksOf(r.Match, b) && own.use(r.Match, b, item.Bow, rival)
}
