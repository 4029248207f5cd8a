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
}

// Window is how many tickets at the head of a queue are considered for one match.
// It keeps the cost of a match from growing with the queue.
func (r Rule) Window() int { return 2*r.MaxPlayers + 16 }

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
}

// Proposal seats some tickets together.
type Proposal struct {
	// Match is the open match that they join, or "" for a new one.
	Match   string
	Tickets []Ticket
	// Bots is how many seats of a new match go to bots.
	Bots int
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

// Votes returns how many of them want each arena.
func (p Proposal) Votes() (votes map[string]int) {
	for _, t := range p.Tickets {
		if t.Arena != "" {
			if votes == nil {
				votes = map[string]int{}
			}
			votes[t.Arena] += t.Players
		}
	}
	return votes
}

// Plan is what should happen to a queue. No ticket is in it twice.
type Plan struct {
	// TooLarge and TooSmall are the tickets that no match could ever be made of.
	TooLarge, TooSmall []Ticket
	Proposals          []Proposal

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
	var left []Ticket
	for _, t := range q.Tickets {
		switch {
		case t.Players > r.MaxPlayers:
			plan.TooLarge = append(plan.TooLarge, t)
		case t.Private && t.Players < r.MinPlayers && r.BotFillAfter == 0:
			plan.TooSmall = append(plan.TooSmall, t)
		default:
			left = append(left, t)
		}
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
		if p := pick(head(), m.Free); len(p.Tickets) > 0 {
			p.Match = m.ID
			propose(p)
		}
	}
	for made := 0; ; made++ {
		if plan.Unfinished = blind() || made == MostMatches; plan.Unfinished {
			return plan
		}
		p, due := r.nextMatch(head(), now)
		if q.Quiet && r.FillWhenQuiet && r.BotFillAfter > 0 && due.After(now) {
			due = now
		}
		if due.IsZero() || due.After(now) {
			plan.Enough, plan.Due = p.Players() >= r.MinPlayers, due
			return plan
		}
		if r.needsBots(p, now) {
			p.Bots = r.MaxPlayers - p.Players()
		}
		propose(p)
	}
}

// needsBots reports whether bots take the seats that a new match leaves empty.
func (r Rule) needsBots(p Proposal, now time.Time) bool {
	if p.Tickets[0].Private || r.BotFillAfter == 0 {
		return p.Players() < r.MinPlayers
	}
	// Or whoever walked out of their last countdown could spoil this one too.
	overdue := func(t Ticket) bool { return !t.FirstSince.IsZero() && !t.FirstSince.Add(r.BotFillAfter).After(now) }
	return p.Players() < max(r.MinPlayers, r.BotsBelow) || slices.ContainsFunc(p.Tickets, overdue)
}

// pick returns the public tickets that fit in so many seats, oldest first.
func pick(tickets []Ticket, seats int) (p Proposal) {
	for _, t := range tickets {
		if seats <= 0 {
			break
		}
		if !t.Private && t.Players <= seats {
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
		p := pick(tickets[first:], r.MaxPlayers)
		switch players := p.Players(); {
		case players == r.MaxPlayers:
			return p, now
		case players >= r.MinPlayers:
			if i := slices.IndexFunc(tickets, func(t Ticket) bool { return t.Private }); i >= 0 { // It need not wait for them.
				return Proposal{Tickets: []Ticket{tickets[i]}}, now
			}
			return p, r.enoughSince(p.Tickets).Add(r.FillWait)
		case first == 0 && r.BotFillAfter > 0 && !t.waitingSince().Add(r.BotFillAfter).After(now):
			return p, now // A party that nobody fits with gets its bots, however many others come and go.
		}
	}
	p := pick(tickets, r.MaxPlayers)
	if r.BotFillAfter == 0 || len(p.Tickets) == 0 {
		return p, time.Time{}
	}
	return p, p.WaitingSince().Add(r.BotFillAfter)
}

// enoughSince returns when the ticket came that made the minimum.
func (r Rule) enoughSince(tickets []Ticket) (since time.Time) {
	byAge, lacking := slices.SortedFunc(slices.Values(tickets), func(a, b Ticket) int { return a.Since.Compare(b.Since) }), r.MinPlayers
	for i := 0; lacking > 0; i++ {
		since, lacking = byAge[i].Since, lacking-byAge[i].Players
	}
	return since
}
