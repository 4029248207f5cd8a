package cluster

import (
	"context"
	"slices"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

// ratingTimeout bounds the reading of one ticket's ratings, which holds up a lobby's other work.
const ratingTimeout = 250 * time.Millisecond

// ticketRatings remembers the rating of each ticket that was last read of each queue, so
// that a ticket's profiles are read once. The inner maps are replaced, never changed.
type ticketRatings struct{ byQueue sync.Map }

// of returns a queue's ratings, by a ticket's id and roster.
func (r *ticketRatings) of(queue string) map[string]int {
	last, _ := r.byQueue.Load(queue)
	known, _ := last.(map[string]int)
	return known
}

// addRatings fills in the rating of each public ticket.
func (s *client) addRatings(ctx context.Context, queue string, q snapshot) {
	known, ratings := s.ratings.of(queue), make(map[string]int, len(q.Tickets))
	for i, t := range q.Tickets {
		if t.Private {
			continue
		}
		key := t.ID + q.rosters[t.ID]
		rating, found := known[key]
		if !found {
			rating = s.meanRating(ctx, queue, q.rosters[t.ID])
		}
		q.Tickets[i].Rating, ratings[key] = rating, rating
	}
	s.ratings.byQueue.Store(queue, ratings)
}

// Rating returns the rating by which a ticket of a rated queue is matched, if this
// lobby has read it. It does not wait for Redis.
func (n *Node) Rating(t Ticket) (rating int, read bool) {
	rating, read = n.store.ratings.of(t.Game)[t.ID+t.Players.text()]
	return rating, read
}

// meanRating takes a player whose profile cannot be read for a newcomer. That only
// decides whom they meet: the archive rates the round from what it holds.
func (s *client) meanRating(ctx context.Context, queue, roster string) int {
	ctx, cancel := context.WithTimeout(ctx, ratingTimeout)
	defer cancel()
	var players Roster
	_ = players.UnmarshalText([]byte(roster)) // The scripts write nothing else.
	sum := 0
	for _, player := range players {
		p, _ := ProfileStore{s}.Profile(ctx, player)
		sum += p.Rating(queue).Points()
	}
	return sum / max(len(players), 1)
}

// Raises the fields of shown:ratings:<player>. ARGV: the player, the key's life, then pairs of
// a queue and when their rating in it last changed. Returns the queues whose time rose.
var showRatingsScript = newScript(`
local shown, risen = key('shown:ratings', ARGV[1]), {}
for i = 3, #ARGV, 2 do
	if tonumber(call('HGET', shown, ARGV[i]) or 0) < tonumber(ARGV[i + 1]) then
		call('HSET', shown, ARGV[i], ARGV[i + 1])
		risen[#risen + 1] = ARGV[i]
	end
end
call('PEXPIRE', shown, ARGV[2])
return risen
`)

// NewRatings returns the queues in which a profile's rating has changed lately, and no
// earlier call has said so. So of all callers, on any server, one sees each change.
func (s ProfileStore) NewRatings(ctx context.Context, p stats.Profile) ([]string, error) {
	var changes []any
	for queue, r := range p.Ratings {
		if time.Since(r.At) < shownLife {
			changes = append(changes, queue, r.At.UnixMilli())
		}
	}
	if len(changes) == 0 {
		return nil, nil
	}
	queues, err := s.run(ctx, showRatingsScript, append([]any{p.ID.String(), shownLife.Milliseconds()}, changes...)...).StringSlice()
	slices.Sort(queues)
	return queues, err
}
