package hungergames

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

const (
	drawTime = 1100 * time.Millisecond // of a bow, to full power
	mealTime = 1800 * time.Millisecond
	// patience is how long a bot goes on towards something without getting nearer.
	patience = 6 * time.Second
	// hurt is the health under which a bot runs from a healthier rival.
	hurt = 10
	// After the scramble for the cornucopia, a bot that wants no fight keeps some elbow room.
	scramble  = 20 * time.Second
	elbowRoom = 6
)

// mind is what a bot remembers from tick to tick.
type mind struct {
	bold  bool     // it makes for the cornucopia, and picks fights sooner
	haunt geom.Vec // the part of the map that it loots, so that bots do not move as a pack

	using      item.Type // the food or the bow that it is busy with
	usingUntil time.Duration
	armAt      time.Duration

	sought   geom.Pos // the chest or the item that it is after
	closest  float64
	gainedAt time.Duration
	givenUp  []geom.Pos
}

func (r *round) think(b *game.Bot) {
	m := r.minds[b.Player]
	if m == nil {
		m = &mind{bold: r.Rand.IntN(2) == 0, haunt: r.center.Add(b.Pos().Sub(r.center).Flat().Unit().Mul(float64(50 + r.Rand.IntN(90))))}
		r.minds[b.Player] = m
	}
	rival, ok := game.Nearest(b.Pos(), b.Rivals())
	if b.Frozen() || !ok {
		return
	}
	gap, peace := b.Pos().Dist(rival.Pos()), r.grace.Left() > 0
	if r.finishUsing(b, m, rival, gap) {
		return
	}
	if r.Elapsed() >= m.armAt {
		b.MakeRoom()
		m.armAt = r.Elapsed() + time.Second
	}
	switch {
	case !r.sheltered(b.Pos(), 2):
		b.GoTo(r.middle, 2)
		b.Strike(rival)
	case gap > 7 && b.Health() < 14 && r.eat(b, m):
	case b.Health() < hurt && gap < 12 && b.Health() < rival.Health() && r.State() != game.Endgame:
		b.Flee(rival.Pos())
	case !peace && gap < r.appetite(b, m) && r.sheltered(rival.Pos(), 2):
		if gap < 10 || gap > 28 || !r.drawBow(b, m, rival) {
			b.Fight(rival)
		}
	case gap < elbowRoom && r.Elapsed() > scramble:
		b.Flee(rival.Pos())
	case r.gather(b, m), r.loot(b, m):
	case peace || !r.sheltered(rival.Pos(), 2):
		b.Wander(r.middle, float64(r.heading/3))
	case !r.scheduleRun && (!m.bold || r.heading == r.WorldBorder.InitialSize):
		b.Wander(b.Pos(), 12)
	default:
		b.Fight(rival)
	}
}

// sheltered reports whether a place is some way inside where the border is heading.
func (r *round) sheltered(at geom.Vec, margin float64) bool {
	off := at.Sub(r.middle)
	return r.State() == game.Endgame || max(off.X, -off.X, off.Z, -off.Z) < max(float64(r.heading/2)-margin, 2)
}

// appetite is how near a rival must be for a bot to leave its looting and fight. It grows as the round goes on.
func (r *round) appetite(b *game.Bot, m *mind) float64 {
	armed := r.Elapsed() - max(r.GracePeriod, scramble)
	switch {
	case r.State() == game.Endgame:
		return 1000
	case b.SinceFight() < 4*time.Second && b.Health() > 6:
		return 10
	case armed < 0:
		return 0
	case m.bold:
		return 2 + float64(armed/(12*time.Second))
	}
	return 1 + float64(armed/(30*time.Second))
}

func (r *round) eat(b *game.Bot, m *mind) bool {
	if !b.Eat() {
		return false
	}
	m.using, m.usingUntil = b.Held().Type, r.Elapsed()+mealTime
	return true
}

func (r *round) drawBow(b *game.Bot, m *mind, rival *game.Player) bool {
	if r.Rand.IntN(15) > 0 || !b.Has(item.Bow, item.Arrow) || !b.World().Clear(b.Eyes(), rival.Eyes()) || !b.Wield(item.Bow) {
		return false
	}
	b.UseItem()
	m.using, m.usingUntil = item.Bow, r.Elapsed()+drawTime
	return true
}

// finishUsing stands the bot still for a meal or a shot, until a rival comes close. It reports whether it is still busy.
func (r *round) finishUsing(b *game.Bot, m *mind, rival *game.Player, gap float64) bool {
	switch m.using {
	case item.Air:
		return false
	case item.Bow:
		b.LookAt(rival.Pos().Up(1.2 + float64(gap*gap/320))) // an arrow drops with the square of the distance
	default:
		b.GoTo(b.Pos(), 1) // which treads water
	}
	if r.Elapsed() >= m.usingUntil || gap < 3.5 {
		b.Release()
		m.using, m.armAt = item.Air, 0
	}
	return true
}

// gather goes for a useful item that lies close by, such as what the dead have dropped.
func (r *round) gather(b *game.Bot, m *mind) bool {
	for _, d := range r.World().Drops() {
		if at := d.Pos(); d.OnGround() && at.Dist(b.Pos()) < 8 && b.Wants(d.Stack().Type) && r.sheltered(at, 4) && !slices.Contains(m.givenUp, at.Block()) {
			r.approach(b, m, at.Block(), 0.5)
			return true
		}
	}
	return false
}

// loot goes for an unopened chest on the way to the bot's haunt. Only a bold bot takes the rich ones, and first.
func (r *round) loot(b *game.Bot, m *mind) bool {
	var goal geom.Pos
	const tooFar = 160.0
	here, least := b.Pos(), tooFar
	for _, pos := range r.unopened {
		cost := pos.Bottom().Dist(here)
		if cost >= least {
			continue
		}
		if !slices.Contains(r.rich, pos) {
			cost += float64(pos.Bottom().Dist(m.haunt) * 0.7)
		} else if !m.bold {
			continue
		}
		if cost < least && r.sheltered(pos.Bottom(), 4) && !slices.Contains(m.givenUp, pos) {
			goal, least = pos, cost
		}
	}
	if least == tooFar {
		return false
	}
	r.approach(b, m, goal, 1.5)
	if goal.Bottom().Dist(b.Pos()) < 3 && r.Rand.IntN(30) == 0 && b.Loot(goal) { // about as quick as a person's hands
		m.armAt = 0
	}
	return true
}

// approach heads for a place, and gives it up for good if the bot stops getting nearer.
func (r *round) approach(b *game.Bot, m *mind, goal geom.Pos, near float64) {
	switch far := goal.Bottom().Dist(b.Pos()); {
	case goal != m.sought || far < m.closest-0.5:
		m.sought, m.closest, m.gainedAt = goal, far, r.Elapsed()
	case r.Elapsed()-m.gainedAt > patience:
		m.givenUp = append(m.givenUp, goal)
	}
	b.GoTo(goal.Bottom(), near)
}
