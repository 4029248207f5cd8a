package matchmaker

import (
	"cmp"
	"math"
	"slices"
	"time"
)

const (
	// ratedWindow is how many more tickets a rated queue considers, since most are too far apart to meet.
	ratedWindow = 256
	// widestGap is that beyond which any rating will do.
	widestGap = 1600
)

// AnyRating is the gap of a ticket that has waited so long that it takes any opponent.
const AnyRating = math.MaxInt

// Gap returns how far from a ticket's rating its match may reach after a wait, or [AnyRating].
// The strongest and the weakest team differ by no more.
func (r Rule) Gap(waited time.Duration) int {
	if r.GapDoubles <= 0 {
		return AnyRating
	}
	gap := float64(max(r.FirstGap, 1)) * math.Exp2(float64(max(waited, 0))/float64(r.GapDoubles))
	if gap >= widestGap {
		return AnyRating
	}
	return int(gap)
}

// chooseRated builds a match around each ticket in turn, oldest first, from those
// nearest to it in rating. It is that ticket's gap that counts, or one far from
// everyone would only ever meet tickets that are too new to accept it.
func (r Rule) chooseRated(plan *Plan, tickets []Ticket, hurried bool, now time.Time) {
	waiting := newRatingList(tickets)
	for i, t := range tickets {
		if len(plan.Proposals) == MostMatches {
			return
		}
		if t.Private {
			plan.Proposals = append(plan.Proposals, r.complete(Proposal{Tickets: []Ticket{t}}, now))
			continue
		}
		if waiting.seated[i] {
			continue
		}
		gap := r.Gap(now.Sub(t.Since))
		p, chosen := r.nearest(waiting, i, gap)
		full := p.Players() == r.MaxPlayers
		// Seats stay empty only when a wider gap would not fill them.
		if !full && (!r.enough(p.Tickets) || gap != AnyRating && len(chosen) < waiting.count) {
			continue
		}
		if p = r.complete(p, now); r.balance(p) > gap {
			continue
		}
		if due := r.enoughSince(p.Tickets).Add(r.FillWait); !full && !hurried && due.After(now) {
			if !plan.Enough || due.Before(plan.Due) {
				plan.Enough, plan.Due = true, due
			}
			continue
		}
		plan.Proposals = append(plan.Proposals, p)
		for _, seated := range chosen {
			waiting.remove(seated)
		}
	}
}

// nearest fills a match around a ticket from those within a gap of it, and returns their indexes too.
func (r Rule) nearest(l *ratingList, centre, gap int) (p Proposal, chosen []int) {
	distance := func(i int) int {
		if i == none {
			return math.MaxInt
		}
		return abs(l.tickets[i].Rating - l.tickets[centre].Rating)
	}
	p.Tickets, chosen = []Ticket{l.tickets[centre]}, []int{centre}
	seats, below, above := r.MaxPlayers-l.tickets[centre].Players, l.lower[centre], l.higher[centre]
	for range r.Window() {
		next := above
		if distance(below) < distance(above) {
			next = below
		}
		if seats == 0 || next == none || distance(next) > gap {
			break
		}
		if next == above {
			above = l.higher[next]
		} else {
			below = l.lower[next]
		}
		if t := l.tickets[next]; t.Players <= seats && r.fits(nil, p.Tickets, t) {
			p.Tickets, chosen, seats = append(p.Tickets, t), append(chosen, next), seats-t.Players
		}
	}
	return p, chosen
}

// balance swaps parties of one size between a proposal's teams while that brings the sums
// of their ratings closer. It returns how far apart the strongest and the weakest then are,
// which is [AnyRating] if they differ in size.
func (r Rule) balance(p Proposal) int {
	if r.TeamSize <= 1 {
		return 0
	}
	sums, players := make([]int, r.Teams()+1), make([]int, r.Teams()+1)
	for i, t := range p.Tickets {
		for _, team := range p.Teams[i] {
			sums[team] += t.Rating
			players[team]++
		}
	}
	for improved := true; improved; {
		improved = false
		for i, a := range p.Tickets {
			for j, b := range p.Tickets[:i] {
				ours, theirs, moved := p.Teams[i][0], p.Teams[j][0], (a.Rating-b.Rating)*a.Players
				if lead := sums[ours] - sums[theirs]; a.Players == b.Players && a.Players <= r.TeamSize && abs(lead-2*moved) < abs(lead) {
					p.Teams[i], p.Teams[j] = p.Teams[j], p.Teams[i]
					sums[ours], sums[theirs], improved = sums[ours]-moved, sums[theirs]+moved, true
				}
			}
		}
	}
	first := p.Teams[0][0]
	strongest, weakest := sums[first], sums[first]
	for team, n := range players {
		if n > 0 && n != players[first] {
			return AnyRating
		} else if n > 0 {
			strongest, weakest = max(strongest, sums[team]), min(weakest, sums[team])
		}
	}
	return strongest - weakest
}

func abs(n int) int { return max(n, -n) }

// none ends a ratingList.
const none = -1

// ratingList links the public tickets that are not yet seated, by their indexes, in order of rating.
type ratingList struct {
	tickets       []Ticket
	lower, higher []int
	seated        []bool
	count         int
}

func newRatingList(tickets []Ticket) *ratingList {
	type entry struct{ rating, index int }
	sorted := make([]entry, 0, len(tickets))
	for i, t := range tickets {
		if !t.Private {
			sorted = append(sorted, entry{t.Rating, i})
		}
	}
	slices.SortFunc(sorted, func(a, b entry) int { return cmp.Or(a.rating-b.rating, a.index-b.index) })
	l := &ratingList{
		tickets: tickets, count: len(sorted),
		lower: make([]int, len(tickets)), higher: make([]int, len(tickets)), seated: make([]bool, len(tickets)),
	}
	last := none
	for _, e := range sorted {
		l.lower[e.index], l.higher[e.index] = last, none
		if last != none {
			l.higher[last] = e.index
		}
		last = e.index
	}
	return l
}

func (l *ratingList) remove(i int) {
	if below := l.lower[i]; below != none {
		l.higher[below] = l.higher[i]
	}
	if above := l.higher[i]; above != none {
		l.lower[above] = l.lower[i]
	}
	l.seated[i] = true
	l.count--
}
