package hungergames

import (
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// unstick is /hg stuck.
func (r *round) unstick(p *game.Player, _ string) {
	switch last, used := r.stuckAt[p]; {
	case !p.Alive() || p.Frozen():
		p.Tell(r.say.StuckFrozen.With())
	case used && r.Elapsed()-last < r.StuckCooldown:
		p.Tell(r.say.StuckCooldown.With("seconds", game.Seconds(last+r.StuckCooldown-r.Elapsed())))
	case p.SinceFight() < r.StuckAfterFight:
		p.Tell(r.say.StuckInFight.With("seconds", game.Seconds(r.StuckAfterFight-p.SinceFight())))
	case p.Pos().Y < r.StuckMinHeight:
		p.Tell(r.say.StuckTooLow.With("height", r.StuckMinHeight))
	default:
		r.rescue(p)
	}
}

func (r *round) rescue(p *game.Player) {
	to := p.Location()
	var found bool
	if to.Vec, found = r.nearestGrass(p.Pos()); !found {
		p.Tell(r.say.StuckNowhere.With())
		return
	}
	r.stuckAt[p] = r.Elapsed()
	p.Teleport(to)
	p.Tell(r.say.StuckMoved.With())
	for range r.StuckFireworkCount {
		r.World().Firework(to.Vec, r.StuckFireworkType, 0x55ff55, 0xffff55)
	}
}

// nearestGrass looks close by first, since the widest search reads a hundred thousand blocks.
func (r *round) nearestGrass(from geom.Vec) (best geom.Vec, found bool) {
	w, here := r.World(), from.Block()
	for _, reach := range [...]int{4, 12, 24} {
		nearest := float64(reach)
		for feet := range geom.Span(here.Add(geom.P(-reach, -reach, -reach)), here.Add(geom.P(reach, reach, reach))) {
			if feet == here || !w.Block(feet.Up(-1)).Is(block.GrassBlock) {
				continue
			}
			if at := feet.Bottom(); at.Dist(from) < nearest && at.Y >= r.StuckMinHeight && w.InsideBorder(at) && safe(w, feet) {
				best, nearest, found = at, at.Dist(from), true
			}
		}
		if found {
			break
		}
	}
	return best, found
}
