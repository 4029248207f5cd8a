package cluster

import (
	"context"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

// Roster is the players on one ticket.
type Roster []uuid.UUID

// MarshalText joins the ids with spaces, as Redis holds them.
func (p Roster) MarshalText() ([]byte, error) { return []byte(p.text()), nil }

func (p Roster) text() string {
	ids := make([]string, len(p))
	for i, id := range p {
		ids[i] = id.String()
	}
	return strings.Join(ids, " ")
}

// UnmarshalText reads what MarshalText wrote.
func (p *Roster) UnmarshalText(text []byte) error {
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
	Game string `json:"game"`
	// Arena is the party's vote, if it has one.
	Arena string `json:"arena"`
	// ExtraVotes is how many of its players' votes count twice.
	ExtraVotes int `json:"extra,string,omitempty"`
	// HeadStart has it served as if it had come so many milliseconds earlier. It is not stored.
	HeadStart int64 `json:"ahead,omitempty"`
	// MaxPlayers, if set, has Enqueue refuse a larger party. It is not stored.
	MaxPlayers int `json:"most,omitempty"`
	// Out are players whose round is under way without them, so that Enqueue may
	// take their seats. It is not stored.
	Out Roster `json:"out,omitempty"`

	// Enqueue sets the rest. The lowest Order is served first.
	ID      string  `json:"id"`
	Order   float64 `json:"order,string"`
	Players Roster  `json:"players"`
	// Since is when it last entered its queue, in Unix milliseconds.
	Since int64 `json:"since,string,omitempty"`
	// Private asks for a match of the party's own, however few they are.
	Private bool `json:"private,string"`
	// Parked says that it keeps its place, but waits for a player to reach a lobby.
	Parked bool `json:"parked"`
}

// Queues a player and their party, in place of the ticket and seats that they hold.
// ARGV: the player, their connection, the ticket, the wait for each walk-out in ms.
// Writes ticket:<id>, queue:<game>, queued, seats:* and player:*. Returns "" or a refusal.
var enqueueScript = newRequest(luaRules + luaWalkouts + luaNotes + luaCaller + `
local t, party = cjson.decode(ARGV[4]), members(me.id)
if me.ticket == t.id then return '' end
if party[1] ~= me.id then return 'not-leader ' .. nameOf(party[1]) end
if me.match and me.lobby then return 'in-match' end
if t.most and #party > t.most then return 'too-many' end
local old = me.ticket and record('ticket', me.ticket) or {}
if old.game == t.game and (t.arena ~= '' or not isDuel(old.id)) then
	if t.arena == '' or t.arena == old.arena then return 'already-queued' end
	call('HSET', key('ticket', old.id), 'arena', t.arena, 'extra', t.extra or '0')
	wake(me.id)
	return ''
end
for i = 2, #party do
	local match = call('HGET', key('player', party[i]), 'match')
	local state = match and plays(match, party[i]) and call('HGET', key('match', match), 'state')
	local out = string.find(t.out or '', party[i], 1, true)
	if not out and (state == 'ACTIVE' or state == 'ENDGAME') then return 'still-playing ' .. nameOf(party[i]) end
end
local refusal = heldBack(party, ARGV[5])
if refusal then return refusal end
for _, member in ipairs(party) do dequeue(member) end
giveUp(me.id)
for i = 2, #party do unseat(party[i]) end
refusal = heldBack({me.id}, ARGV[5])
if refusal then return refusal end
t.order = micros() - 1000 * (t.ahead or 0)
gather(t, me.id)
for i = 2, #party do note(party[i], 'queued', me.name, t.game) end
return ''
`)

// Enqueue queues the player and their party, in place of any ticket. A new vote
// for the same game keeps their place.
//
// On a shard it gives up the player's seat. The party's other members give up
// theirs too, unless one is still in a round under way: then it returns
// [ErrStillPlaying]. It may also return [ErrAlreadyQueued], [ErrInMatch],
// [ErrNotLeader], [ErrTooMany] or [ErrKeepsLeaving].
func (v *Visit) Enqueue(ctx context.Context, t Ticket) error {
	t.ID = randomID(8)
	return v.ask(ctx, enqueueScript, asJSON(t), v.node.leaverWait())
}

// Puts back a ticket that Redis lost, in its old place, unless its player or
// their party has moved on. ARGV: the player, the ticket. Returns 1.
var restoreTicketScript = newScript(luaRules + `
local player, t = ARGV[2], cjson.decode(ARGV[3])
if idle(player) and not isDuel(t.id) and not ticketOf(player) and call('EXISTS', key('ticket', t.id)) == 0 then gather(t, player) end
follow(player)
return 1
`)

func (s *client) restoreTicket(ctx context.Context, player uuid.UUID, t Ticket) error {
	return s.transition(ctx, restoreTicketScript, player.String(), asJSON(t)).Err()
}

// Drops the ticket of a player in a lobby, or frees their seat. ARGV: the
// player, their connection. Returns the game, or "" if they held neither.
var withdrawScript = newRequest(luaRules + luaWalkouts + luaNotes + `
local p = record('player', ARGV[2])
if p.conn ~= ARGV[3] or not p.lobby then return '' end
local game = p.ticket and call('HGET', key('ticket', p.ticket), 'game')
	or p.match and call('HGET', key('match', p.match), 'game')
for _, member in ipairs(p.ticket and members(p.id) or {}) do
	dequeue(member)
	if member ~= p.id then note(member, 'withdrawn', p.name, game) end
end
giveUp(p.id)
return game or ''
`)

// Withdraw gives up the ticket or the seat of a player in a lobby, and returns
// its game, or "" if they held neither. Any member takes a whole party out of the queue.
func (v *Visit) Withdraw(ctx context.Context) (game string, err error) {
	return v.request(ctx, withdrawScript)
}

// Gives a player in a lobby a spectator's seat, in place of any ticket.
// ARGV: the player, their connection, the match, an id for the seat.
// Returns "" or a refusal.
var spectateScript = newRequest(luaRules + luaCaller + `
local m = record('match', ARGV[4])
if not me.lobby then return 'in-match' end
if me.match then return me.match == m.id and '' or 'in-match' end
if not m.shard or m.state == 'FINISHED' or m.yielding then return 'not-playing' end
if m.foreign then return 'no-spectators' end
local welcome = m.private ~= 'true'
for _, member in ipairs((members(me.id))) do
	if plays(m.id, member) then welcome = true end
end
if not welcome then return 'private' end
if me.party and me.ticket then return 'party-queued' end
dequeue(me.id)
seat(m.id, 'moving', {{player = me.id, ticket = ARGV[5], spectator = true}})
call('PUBLISH', key('to', m.shard), 'match ' .. m.id)
return ''
`)

// Spectate sends a player in a lobby to watch a match. It may return
// [ErrNotPlaying], [ErrInMatch], [ErrPrivate], [ErrNoSpectators] or [ErrPartyQueued].
func (v *Visit) Spectate(ctx context.Context, match string) error {
	return v.ask(ctx, spectateScript, match, randomID(8))
}

// Queued returns how many players wait for each game that has any.
func (s QueueStore) Queued(ctx context.Context) (map[string]int, error) {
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
