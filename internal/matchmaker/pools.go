package matchmaker

import (
	"slices"
	"time"
)

// poolDepth is how far into a queue a pool looks for tickets that it speaks to.
const poolDepth = 512

// Pool is the servers of a game that speak the same protocols.
type Pool struct {
	Name      string
	Protocols []int
	// Free counts the matches that they have room for.
	Free int
}

// Depth is how many tickets at the head of a queue must be read for one match.
func (r Rule) Depth() int {
	if r.Foreign {
		return max(r.Window(), poolDepth)
	}
	return r.Window()
}

func (p Pool) speaksTo(t Ticket) bool {
	return !slices.ContainsFunc(t.Protocols, func(protocol int) bool { return !slices.Contains(p.Protocols, protocol) })
}

// chooseByPool matches tickets only with others that one server speaks to, on the pools
// with most room first. A match that is due and has no room comes last in the plan.
func (r Rule) chooseByPool(q Queue, now time.Time) (plan Plan) {
	var left []Ticket
	for _, t := range q.Tickets {
		fault := r.faultOf(t)
		if fault == 0 && !slices.ContainsFunc(q.Pools, func(p Pool) bool { return p.speaksTo(t) }) {
			fault = OtherProtocol
		}
		if fault != 0 {
			plan.Refusals = append(plan.Refusals, Refusal{t, fault})
		} else {
			left = append(left, t)
		}
	}
	spokenTo := func(pool Pool) Plan {
		own := slices.DeleteFunc(slices.Clone(left), func(t Ticket) bool { return !pool.speaksTo(t) })
		part := Choose(r, Queue{Tickets: own, Quiet: q.Quiet}, now)
		for i := range part.Proposals {
			part.Proposals[i].Pool = pool.Name
		}
		return part
	}
	pools := slices.SortedStableFunc(slices.Values(q.Pools), func(a, b Pool) int { return b.Free - a.Free })
	var full []Pool
	for _, pool := range pools {
		part := spokenTo(pool)
		room := min(pool.Free, MostMatches-len(plan.Proposals))
		if len(part.Proposals) > room {
			part.Proposals, full = part.Proposals[:room], append(full, pool)
		}
		for _, p := range part.Proposals {
			plan.Proposals = append(plan.Proposals, p)
			left = slices.DeleteFunc(left, func(t Ticket) bool {
				return slices.ContainsFunc(p.Tickets, func(seated Ticket) bool { return seated.ID == t.ID })
			})
		}
		if plan.Enough = plan.Enough || part.Enough; !part.Due.IsZero() && (plan.Due.IsZero() || part.Due.Before(plan.Due)) {
			plan.Due = part.Due
		}
	}
	plan.Unfinished = len(plan.Proposals) == MostMatches || q.Longer && len(plan.Proposals)+len(plan.Refusals) > 0
	for _, pool := range full {
		if waiting := spokenTo(pool).Proposals; len(waiting) > 0 && !plan.Unfinished {
			plan.Proposals = append(plan.Proposals, waiting[0])
			break
		}
	}
	return plan
}
