package engine

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/internal/engine/digest"
	"github.com/roundhouse-mc/roundhouse/internal/engine/path"
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// deadEndWait is how many ticks a builder waits for another search, after one that did not reach its goal.
const deadEndWait = 50

// Works is the way that a bot is building.
type Works struct {
	path.Builder
	goal              geom.Vec
	replanAt, steered int
	teleportID        int32
	placing           bool
}

// Hash adds the way to a sum.
func (k *Works) Hash(d *digest.Sum) {
	k.Builder.Hash(d)
	d.Vecs(k.goal)
	d.Ints(k.replanAt, k.steered, int(k.teleportID))
	d.Bools(k.placing)
}

// BuildToward is Toward for a player who may place and break blocks. It also returns the work to do in this tick.
func (s *Sim) BuildToward(p *Player, k *Works, goal geom.Vec, near float64, may path.Permit) (physics.Controls, path.Work) {
	off := goal.Sub(p.at.Vec)
	switch {
	case off.Len() <= near:
		return physics.Controls{Yaw: p.at.Yaw, Jump: p.contact.Water}, path.Work{}
	case off.Flat().Len() < beeline && math.Abs(off.Y) < 1.3 && p.onGround && p.LevelWay(off.Flat()):
		k.Follow(nil)
		return physics.Controls{Yaw: p.at.Facing(goal).Yaw, Forward: 1, Sprint: off.Len() > 2}, path.Work{}
	}
	// A way is of no use to one who has been elsewhere since, or who has got or run out of blocks.
	if placing := may.Place != nil; s.now-k.steered > replanEvery || k.teleportID != p.teleportID || placing != k.placing {
		k.Follow(nil)
		k.replanAt, k.teleportID, k.placing = s.now, p.teleportID, placing
	}
	k.steered = s.now
	if k.goal.Dist(goal) > 1+float64(off.Len()/4) {
		k.Follow(nil)
	}
	grounded := p.onGround || p.contact.Water || p.contact.Climbing
	if (k.Done() || k.Stuck()) && grounded && s.now >= k.replanAt && s.planner.admits(&p.living) {
		way, whole := s.planner.searchBuilding(p, goal, near, may)
		k.Follow(way)
		k.Sprint, k.goal, k.replanAt = true, goal, s.now+replanEvery
		if !whole {
			k.replanAt = s.now + deadEndWait
		}
	}
	if k.Stuck() { // Knocked off its way, it must not run straight back over a gap.
		return physics.Controls{Yaw: p.at.Yaw, Sneak: p.onGround, Jump: p.contact.Water}, path.Work{}
	}
	keys, work := k.Work(p.world, p.physics())
	if work.Task == path.PlaceBlock && (may.Place == nil || !may.Place(work.Pos)) || work.Task == path.BreakBlock && (may.Break == nil || !may.Break(work.Pos)) {
		k.Follow(nil)
		return physics.Controls{Yaw: p.at.Yaw, Sneak: true}, path.Work{}
	}
	return keys, work
}

func (p *planner) searchBuilding(who *Player, goal geom.Vec, near float64, may path.Permit) (way []geom.Vec, whole bool) {
	const slack = 0.25 // by which a walker may stop short of a point
	return p.decide(&who.living, func(buf []geom.Vec) ([]geom.Vec, bool) {
		return p.finder.FindBuilding(who.world, who.at.Vec, goal, max(near-slack, 0.01), may, buf)
	})
}
