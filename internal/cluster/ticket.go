package cluster

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

// Why a player cannot queue or spectate.
var (
	ErrAlreadyQueued = errors.New("already in that queue")
	ErrInMatch       = errors.New("a player has a seat in a match")
	ErrNotInLobby    = errors.New("a player is not in a lobby")
	ErrNotPlaying    = errors.New("the player is not in a match")
)

// Party is the players on one ticket.
type Party []uuid.UUID

// MarshalText joins the ids with spaces, as Redis holds them.
func (p Party) MarshalText() ([]byte, error) {
	ids := make([]string, len(p))
	for i, id := range p {
		ids[i] = id.String()
	}
	return []byte(strings.Join(ids, " ")), nil
}

// UnmarshalText reads what MarshalText wrote.
func (p *Party) UnmarshalText(text []byte) error {
	*p = nil
	for word := range strings.FieldsSeq(string(text)) {
		id, err := uuid.Parse(word)
		if err != nil {
			return err
		}
		*p = append(*p, id)
	}
	return nil
}

// Ticket is a player or a party waiting for a match. They all land in the same one.
type Ticket struct {
	Game    string `json:"game"`
	Players Party  `json:"players"`
	// Arena is the party's vote, if it has one.
	Arena string `json:"arena"`
	// Private asks for a match of the party's own, however few they are.
	Private bool `json:"private,string"`

	// ID and Order are set by Enqueue. The lowest Order is served first.
	ID    string  `json:"id"`
	Order float64 `json:"order,string"`
}

// Puts a ticket in its queue, in place of any that its players hold. ARGV: the
// ticket, the player who asks, their connection.
// Writes ticket:<id>, queue:<game>, queued and player:*. Returns "" or a refusal.
var enqueueScript = newScript(luaRules + `
local t = cjson.decode(ARGV[2])
local players, own = words(t.players), record('player', ARGV[3])
if own.conn ~= ARGV[4] then return 'not-in-lobby' end
if own.ticket == t.id then return '' end
local old = own.ticket and record('ticket', own.ticket) or {}
local same = old.game == t.game and old.private == t.private and #words(old.players) == #players
for _, player in ipairs(players) do
	local p = record('player', player)
	if p.match then return 'in-match' end
	if not p.lobby then return 'not-in-lobby' end
	same = same and p.ticket == own.ticket
end
if same then
	if t.arena == '' or t.arena == old.arena then return 'already-queued' end
	call('HSET', key('ticket', old.id), 'arena', t.arena)
	wake(own.id)
	return ''
end
for _, player in ipairs(players) do dequeue(player) end
t.order = micros()
enqueue(t, players)
return ''
`)

// Enqueue queues the player, with any others in t.Players, in place of the
// tickets that they hold. A new vote for the same game keeps their place. It
// returns [ErrAlreadyQueued], [ErrInMatch] or [ErrNotInLobby] and changes nothing
// if they cannot queue.
func (v *Visit) Enqueue(ctx context.Context, t Ticket) error {
	party := Party{v.guest.ID}
	for _, id := range t.Players {
		if !slices.Contains(party, id) {
			party = append(party, id)
		}
	}
	t.ID, t.Players = randomID(8), party
	defer v.node.touch(v.guest.ID)
	return refusal(v.node.store.transition(ctx, enqueueScript, asJSON(t), v.guest.ID.String(), v.conn).Text())
}

func refusal(reply string, err error) error {
	switch {
	case err != nil:
		return fmt.Errorf("asking Redis: %w", err)
	case reply == "already-queued":
		return ErrAlreadyQueued
	case reply == "in-match":
		return ErrInMatch
	case reply == "not-in-lobby":
		return ErrNotInLobby
	case reply == "not-playing":
		return ErrNotPlaying
	}
	return nil
}

// Puts back a ticket that Redis lost, in its old place, with those of its players
// who hold nothing else. ARGV: the ticket. Returns 1.
var restoreTicketScript = newScript(luaRules + `
local t, free = cjson.decode(ARGV[2]), {}
for _, player in ipairs(words(t.players)) do
	local p = record('player', player)
	if not (p.ticket or p.match) then free[#free + 1] = player end
end
enqueue(t, free)
return 1
`)

func (s *Store) restoreTicket(ctx context.Context, t Ticket) error {
	return s.transition(ctx, restoreTicketScript, asJSON(t)).Err()
}

// Takes a player in a lobby off their ticket, or frees their seat. ARGV: the
// player, their connection. Returns the game, or "" if they held neither.
var withdrawScript = newScript(luaRules + `
local p = record('player', ARGV[2])
if p.conn ~= ARGV[3] or not p.lobby then return '' end
local game = p.ticket and call('HGET', key('ticket', p.ticket), 'game')
	or p.match and call('HGET', key('match', p.match), 'game')
dequeue(p.id)
unseat(p.id)
return game or ''
`)

// Withdraw gives up the ticket or the seat of a player in a lobby, and returns
// its game, or "" if they held neither. The rest of a party keeps its place.
func (v *Visit) Withdraw(ctx context.Context) (game string, err error) {
	defer v.node.touch(v.guest.ID)
	return v.node.store.transition(ctx, withdrawScript, v.guest.ID.String(), v.conn).Text()
}

// Gives a player in a lobby a spectator's seat in another's match, in place of
// any ticket. ARGV: the player, their connection, the other, an id for the seat.
// Returns "" or a refusal.
var spectateScript = newScript(luaRules + `
local p, id = record('player', ARGV[2]), call('HGET', key('player', ARGV[4]), 'match')
if p.conn ~= ARGV[3] or not p.lobby then return 'not-in-lobby' end
if p.match then return p.match == id and '' or 'in-match' end
local m = id and record('match', id) or {}
if not m.shard or m.state == 'FINISHED' then return 'not-playing' end
dequeue(p.id)
seat(id, p.id, 'moving', {player = p.id, name = p.name, ticket = ARGV[5], spectator = true})
offer(id)
call('PUBLISH', key('to', m.shard), 'match ' .. id)
return ''
`)

// Spectate sends a player in a lobby to watch the match that another is in. It
// returns [ErrNotPlaying], [ErrInMatch] or [ErrNotInLobby] if it cannot.
func (v *Visit) Spectate(ctx context.Context, other uuid.UUID) error {
	defer v.node.touch(v.guest.ID)
	return refusal(v.node.store.transition(ctx, spectateScript, v.guest.ID.String(), v.conn, other.String(), randomID(8)).Text())
}

// Queued returns how many players wait for each game that has any.
func (s *Store) Queued(ctx context.Context) (map[string]int, error) {
	fields, err := s.rdb.HGetAll(ctx, s.key("queued")).Result()
	counts := make(map[string]int, len(fields))
	for game, n := range fields {
		counts[game] = atoi(n)
	}
	return counts, err
}

// atoi reads a number that a script wrote.
func atoi(s string) int {
	n, _ := strconv.Atoi(s)
	return n
}
