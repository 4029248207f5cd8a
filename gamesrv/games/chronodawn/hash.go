package chronodawn

import "github.com/roundhouse-mc/roundhouse/pkg/game"

func (r *round) hash(h *game.StateHash) {
	h.Bools(r.stable)
	for _, home := range r.homes {
		h.Players(home.owner)
		h.Positions(home.pos)
		h.Bools(home.world == r.dawn)
	}
	for _, p := range r.Players() {
		h.Bools(r.glowing[p])
		for _, s := range r.sites {
			h.Ints(int(s.waited[p] / game.Tick))
			h.Bools(s.served[p])
		}
		if plan := r.plans[p]; plan != nil {
			h.Ints(int(plan.questAt/game.Tick), int(plan.until/game.Tick), plan.load)
			if plan.shard != nil {
				h.Vecs(plan.shard.Pos())
			}
		}
	}
}
