// Package matchmaker decides who plays whom. It is one pure function, [Choose], with
// no Redis and no clock, so any goroutine may call it. Package cluster reads a
// queue for it, and commits each proposal unless a ticket has changed meanwhile.
package matchmaker

import (
	"slices"
	"time"
)

// MostMatches is the most new matches in one plan, so that committing it holds Redis briefly.
const MostMatches = 16

// Rule says how a game's tickets become matches.
type Rule struct {
	MinPlayers, MaxPlayers int
	// FillWait is how long to wait for more players once the minimum is there.
	FillWait time.Duration
	// BotFillAfter is how long too few players wait before bots take the empty
	// seats. Zero means for ever.
	BotFillAfter time.Duration
	// BotsBelow gives bots to a public match of fewer people than this, though they
	// are enough to play. Like FillWhenQuiet, it does nothing while bots are off.
	BotsBelow int
	// FillWhenQuiet ends both waits when nobody else could come.
	FillWhenQuiet bool
	// TeamSize is the most players on a team. With 0 everyone plays alone.
	TeamSize int
	// Rated matches are made of like ratings, and take no bots and no late joiners.
	Rated bool
	// FirstGap is how far from a new ticket's rating its match may reach. The gap
	// doubles every GapDoubles; if that is zero, any rating will do.
	FirstGap   int
	GapDoubles time.Duration
	// Foreign games are hosted by other software, which speaks only some protocols.
	Foreign bool
}

// Window is how many tickets at the head of a queue are considered for one match.
// It keeps the cost of a match from growing with the queue.
func (r Rule) Window() int {
	if r.Rated {
		return 4*r.MaxPlayers + ratedWindow
	}
	return 2*r.MaxPlayers + 16
}

// hasBots reports whether bots may take seats.
func (r Rule) hasBots() bool { return r.BotFillAfter > 0 && !r.Rated }

// hurried reports whether waiting for more players is of no use.
func (r Rule) hurried(q Queue) bool { return q.Quiet && r.FillWhenQuiet && r.BotFillAfter > 0 }

// Ticket is a player or a party. They all land in one match.
type Ticket struct {
	ID      string
	Players int
	Since   time.Time
	// FirstSince, if set, is when they began to wait for a match that then could
	// not start. Their wait for bots goes on from there.
	FirstSince time.Time
	// Private asks for a match of the party's own, however few they are.
	Private bool
	// Arena is the party's vote, if it has one.
	Arena string
	// ExtraVotes is how many of its players' votes count twice.
	ExtraVotes int
	// Rating is the mean of its players' ratings, in a rated queue.
	Rating int
	// Picks has the team that each player of a private party chose, or 0. It may be nil.
	Picks []int
	// Protocols are those of its players' clients, in a queue that has pools.
	Protocols []int
}

// waitingSince returns when the ticket's wait for bots began.
func (t Ticket) waitingSince() time.Time {
	if t.FirstSince.IsZero() {
		return t.Since
	}
	return t.FirstSince
}

// OpenMatch is a match that takes late joiners.
type OpenMatch struct {
	ID   string
	Free int // seats that no person has
	Bots int
	// People counts the people on each team, if the match has teams.
	People []int
}

// Queue is how a game's queue stands.
type Queue struct {
	// Tickets is its head, in the order that they are served.
	Tickets []Ticket
	// Longer says that more tickets follow those.
	Longer bool
	// Open is in the order that they are filled.
	Open []OpenMatch
	// Quiet says that nobody who is online and outside the queue is free to join it.
	Quiet bool
	// Pools are the servers of a foreign game. With none, protocols do not matter.
	Pools []Pool
}

// Proposal seats some tickets together.
type Proposal struct {
	// Match is the open match that they join, or "" for a new one.
	Match   string
	Tickets []Ticket
	// Bots is how many seats of a new match go to bots.
	Bots int
	// Teams has the team of each player of each ticket, counted from 1. It is nil
	// without teams. Each bot belongs on the team that is then the emptiest.
	Teams [][]int
	// Pool names the one that a new match must be on, in a queue that has pools.
	Pool string
}

// Players counts the people on the proposal's tickets.
func (p Proposal) Players() (n int) {
	for _, t := range p.Tickets {
		n += t.Players
	}
	return n
}

// WaitingSince returns when the longest wait among its tickets began.
func (p Proposal) WaitingSince() time.Time {
	return slices.MinFunc(p.Tickets, func(a, b Ticket) int { return a.waitingSince().Compare(b.waitingSince()) }).waitingSince()
}

// Votes returns the votes for each arena.
func (p Proposal) Votes() (votes map[string]int) {
	for _, t := range p.Tickets {
		if t.Arena != "" {
			if votes == nil {
				votes = map[string]int{}
			}
			votes[t.Arena] += t.Players + min(t.ExtraVotes, t.Players)
		}
	}
	return votes
}

// Fault is why no match could ever be made of a ticket.
type Fault int

// The faults. All but the first and the last are those of a private party.
const (
	TooLarge      Fault = iota + 1
	TooSmall            // and there are no bots
	NoSuchTeam          // someone picked a team that the game lacks
	TeamOverfull        // more picked a team than it holds
	OneSided            // all picked the same team, and there are no bots
	OtherProtocol       // no server speaks to all of it
)

// Refusal takes a ticket out of the queue.
type Refusal struct {
	Ticket Ticket
	Fault  Fault
}

// Plan is what should happen to a queue. No ticket is in it twice.
type Plan struct {
	Refusals  []Refusal
	Proposals []Proposal

	// Unfinished says that the queue should be read again once the plan is carried
	// out. Otherwise the next two describe the tickets that are left.
	Unfinished bool
	// Enough says that they could start a match, and are waiting for more.
	Enough bool
	// Due is when a match of them starts even if nobody else comes; zero if none will.
	Due time.Time
}

// Choose seats the oldest tickets: first in the open matches, then in new ones.
func Choose(r Rule, q Queue, now time.Time) (plan Plan) {
	if len(q.Pools) > 0 {
		return r.chooseByPool(q, now)
	}
	left := make([]Ticket, 0, len(q.Tickets))
	for _, t := range q.Tickets {
		if fault := r.faultOf(t); fault != 0 {
			plan.Refusals = append(plan.Refusals, Refusal{t, fault})
		} else {
			left = append(left, t)
		}
	}
	if r.Rated {
		r.chooseRated(&plan, left, r.hurried(q), now)
		plan.Unfinished = len(plan.Proposals) == MostMatches || q.Longer && len(plan.Proposals)+len(plan.Refusals) > 0
		return plan
	}
	head := func() []Ticket { return left[:min(len(left), r.Window())] }
	propose := func(p Proposal) {
		plan.Proposals = append(plan.Proposals, p)
		// What is kept of the head moves up against the rest, which then need not move.
		end := len(head())
		kept := slices.DeleteFunc(slices.Clone(left[:end]), func(t Ticket) bool {
			return slices.ContainsFunc(p.Tickets, func(seated Ticket) bool { return seated.ID == t.ID })
		})
		left = left[end-len(kept):]
		copy(left, kept)
	}
	// blind says that tickets which belong in the window have not been read.
	blind := func() bool { return q.Longer && len(left) < r.Window() }

	for _, m := range q.Open {
		if plan.Unfinished = blind(); plan.Unfinished {
			return plan
		}
		if p := r.pick(head(), m.Free, m.People); len(p.Tickets) > 0 {
			p.Match, p.Teams = m.ID, r.arrange(m.People, sizes(p.Tickets), min(m.Bots, m.Free-p.Players()))
			propose(p)
		}
	}
	for made := 0; ; made++ {
		if plan.Unfinished = blind() || made == MostMatches; plan.Unfinished {
			return plan
		}
		p, due := r.nextMatch(head(), now)
		if r.hurried(q) && due.After(now) {
			due = now
		}
		if due.IsZero() || due.After(now) {
			plan.Enough, plan.Due = r.enough(p.Tickets), due
			return plan
		}
		propose(r.complete(p, now))
	}
}

// faultOf returns why a ticket can never be seated, or 0.
func (r Rule) faultOf(t Ticket) Fault {
	switch {
	case t.Players > r.MaxPlayers:
		return TooLarge
	case !t.Private:
		return 0
	case t.Players < r.MinPlayers && !r.hasBots():
		return TooSmall
	}
	return r.faultOfPicks(t)
}

// complete gives a new match its bots and its teams.
func (r Rule) complete(p Proposal, now time.Time) Proposal {
	if r.needsBots(p, now) {
		p.Bots = r.MaxPlayers - p.Players()
	}
	if p.Tickets[0].Private {
		p.Teams = r.arrangePrivate(p.Tickets[0], p.Bots)
	} else {
		p.Teams = r.arrange(nil, sizes(p.Tickets), p.Bots)
	}
	return p
}

// enough reports whether some public tickets can play without bots. A party that fits
// on one team cannot: it has nobody to play against.
func (r Rule) enough(tickets []Ticket) bool {
	players := Proposal{Tickets: tickets}.Players()
	return players >= r.MinPlayers && (r.Teams() < 2 || len(tickets) > 1 || players > r.TeamSize)
}

// needsBots reports whether bots take the seats that a new match leaves empty.
func (r Rule) needsBots(p Proposal, now time.Time) bool {
	if !r.hasBots() {
		return false
	}
	if t := p.Tickets[0]; t.Private {
		return t.Players < r.MinPlayers || r.oneSided(t)
	}
	// Or whoever walked out of their last countdown could spoil this one too.
	overdue := func(t Ticket) bool { return !t.FirstSince.IsZero() && !t.FirstSince.Add(r.BotFillAfter).After(now) }
	return !r.enough(p.Tickets) || p.Players() < r.BotsBelow || slices.ContainsFunc(p.Tickets, overdue)
}

// pick returns the public tickets that fit in so many seats, oldest first.
// people counts those who are on each team already, and may be nil.
func (r Rule) pick(tickets []Ticket, seats int, people []int) (p Proposal) {
	for _, t := range tickets {
		if seats <= 0 {
			break
		}
		if !t.Private && t.Players <= seats && r.fits(people, p.Tickets, t) {
			p.Tickets, seats = append(p.Tickets, t), seats-t.Players
		}
	}
	return p
}

// nextMatch returns the next match of some tickets and when it is due, which is zero for never.
// Where the oldest fit with nobody, it looks for a match among those behind them.
func (r Rule) nextMatch(tickets []Ticket, now time.Time) (Proposal, time.Time) {
	for first, t := range tickets {
		if t.Private {
			return Proposal{Tickets: []Ticket{t}}, now
		}
		p := r.pick(tickets[first:], r.MaxPlayers, nil)
		switch {
		case p.Players() == r.MaxPlayers:
			return p, now
		case r.enough(p.Tickets):
			if i := slices.IndexFunc(tickets, func(t Ticket) bool { return t.Private }); i >= 0 { // It need not wait for them.
				return Proposal{Tickets: []Ticket{tickets[i]}}, now
			}
			return p, r.enoughSince(p.Tickets).Add(r.FillWait)
		case first == 0 && r.BotFillAfter > 0 && !t.waitingSince().Add(r.BotFillAfter).After(now):
			return p, now // A party that nobody fits with gets its bots, however many others come and go.
		}
	}
	p := r.pick(tickets, r.MaxPlayers, nil)
	if r.BotFillAfter == 0 || len(p.Tickets) == 0 {
		return p, time.Time{}
	}
	return p, p.WaitingSince().Add(r.BotFillAfter)
}

// enoughSince returns when the ticket came that made some tickets enough, as they must be.
func (r Rule) enoughSince(tickets []Ticket) time.Time {
	byAge := slices.SortedFunc(slices.Values(tickets), func(a, b Ticket) int { return a.Since.Compare(b.Since) })
	n := 1
	for !r.enough(byAge[:n]) {
		n++
	}
	return byAge[n-1].Since
}
