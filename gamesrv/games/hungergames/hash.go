package hungergames

import "github.com/roundhouse-mc/roundhouse/pkg/game"

func (r *round) hash(h *game.StateHash) {
	h.Floats(r.shrinkBonus, r.heading)
	h.Vecs(r.middle)
	h.Bools(r.shrinking != nil, r.smallRound, r.scheduleRun)
	h.Positions(r.unopened...)
	h.Positions(r.opened...)
	h.Positions(r.supplies...)
	for _, p := range r.Players() {
		h.Ints(int(r.stuckAt[p] / game.Tick))
		if m := r.minds[p]; m != nil {
			h.Bools(m.bold)
			h.Vecs(m.haunt)
			h.Strings(m.using.String())
			h.Ints(int(m.usingUntil/game.Tick), int(m.armAt/game.Tick), int(m.gainedAt/game.Tick))
			h.Floats(m.closest)
			h.Positions(m.sought)
			h.Positions(m.givenUp...)
		}
	}
}
