package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/google/uuid"
)

const (
	// eventsWaiting is how many events Redis holds for an api that is away. The oldest give way.
	eventsWaiting = 20_000
	// LeaveAfter is how long a player is on no server before they have left the network.
	LeaveAfter = 5 * time.Second
)

// EventKind says what an [Event] tells of.
type EventKind string

// The kinds of event. An api skips kinds that it does not know.
const (
	PlayerJoined EventKind = "joined"
	PlayerLeft   EventKind = "left"
	PlayerSaid   EventKind = "said"
	RoundStarted EventKind = "started"
)

// Event is something that happened on a lobby or a shard, on its way to the api.
type Event struct {
	Kind EventKind `json:"kind"`
	// Key is the same in each copy of an event. If it is empty, there is only one.
	Key string `json:"key,omitempty"`
	// At is in Unix milliseconds.
	At      int64   `json:"at,string"`
	Player  Account `json:"player,omitzero"`
	Message string  `json:"message,omitempty"`
	// Match is the one that started, or the game and round that a line was said in.
	Match *EventMatch `json:"match,omitempty"`
	// Entry is its id in the stream.
	Entry string `json:"-"`
}

// EventMatch is as much of a [Match] as an event may tell.
type EventMatch struct {
	ID      string `json:"id"`
	Round   int64  `json:"round,string"`
	Game    string `json:"game"`
	Arena   string `json:"arena,omitempty"`
	Private bool   `json:"private,string,omitempty"`
	Bots    int    `json:"bots,string,omitempty"`
	Seats   []Seat `json:"seats,omitempty"`
}

// luaEvents adds events to the stream. A player whose presence ends waits in leaving
// until they reach another server, which is no event, or have been gone for LeaveAfter.
var luaEvents = fmt.Sprintf(`
local function emit(event)
	if call('XLEN', key('events')) >= %[1]d then call('INCR', key('events', 'dropped')) end
	call('XADD', key('events'), 'MAXLEN', %[1]d, '*', 'event', event)
end

local function emitAbout(kind, player, name, at)
	emit(cjson.encode({kind = kind, at = string.format('%%.0f', at), player = {id = player, name = name}}))
end

local function settleLeaves()
	local due = call('ZRANGEBYSCORE', key('leaving'), '-inf', now() - %[2]d, 'WITHSCORES', 'LIMIT', 0, 512)
	for i = 1, #due, 2 do
		local player, name = string.match(due[i], '^([^ ]+) (.*)$')
		call('ZREM', key('leaving'), due[i])
		if call('HEXISTS', key('player', player), 'server') == 0 then emitAbout('left', player, name, tonumber(due[i + 1])) end
	end
end

-- Follows the vacate of a login that Redis first heard of at since, or hears of now.
-- One from before this Redis's first is being written back after a loss, and is no news.
local function noteArrival(player, name, since, fresh)
	local member = player .. ' ' .. name
	local gone = call('ZSCORE', key('leaving'), member)
	if gone then
		call('ZREM', key('leaving'), member)
		if now() - tonumber(gone) < %[2]d then return end
		emitAbout('left', player, name, tonumber(gone))
	end
	if fresh then call('HSET', key('player', player), 'joined', now()) end -- until their friends have been told
	call('SETNX', key('events', 'since'), now())
	if fresh or tonumber(since) >= tonumber(call('GET', key('events', 'since'))) then emitAbout('joined', player, name, now()) end
end

-- Follows a save of match m, whose state was before.
local function noteState(m, before)
	local playing = {ACTIVE = true, ENDGAME = true}
	if not playing[m.state] or playing[before or ''] or m.replay == 'true' then return end
	local told = {id = m.id, round = m.round, game = m.game, arena = m.arena, private = m.private, bots = m.bots}
	for i, s in ipairs(call('HVALS', key('seats', m.id))) do
		told.seats = told.seats or {}
		told.seats[i] = cjson.decode(s)
	end
	emit(cjson.encode({kind = 'started', key = 'started ' .. m.id, at = string.format('%%.0f', now()), match = told}))
end
`, eventsWaiting, LeaveAfter.Milliseconds())

// EventStore carries events to the api.
type EventStore struct{ *client }

// Events returns the store of events.
func (s *Stores) Events() EventStore { return EventStore{s.client} }

// Settles leaving, and reads events. ARGV: the most to return.
// Returns {how many were dropped since the last call, then each entry's id and event}.
var waitingEventsScript = newScript(luaEvents + luaEvenIfFull + `
settleLeaves()
local reply = {call('GET', key('events', 'dropped')) or '0'}
if reply[1] ~= '0' then call('DEL', key('events', 'dropped')) end
for _, entry in ipairs(call('XRANGE', key('events'), '-', '+', 'COUNT', ARGV[1])) do
	reply[#reply + 1] = entry[1]
	reply[#reply + 1] = entry[2][2]
end
return reply
`)

// Waiting returns up to limit events, oldest first, which stay until they are confirmed,
// and how many have given way to newer ones. One that cannot be read has no Kind.
func (s EventStore) Waiting(ctx context.Context, limit int) (events []Event, dropped int, err error) {
	reply, err := s.run(ctx, waitingEventsScript, limit).StringSlice()
	if err != nil {
		return nil, 0, fmt.Errorf("reading events from Redis: %w", err)
	}
	for i := 1; i+1 < len(reply); i += 2 {
		var e Event
		if json.Unmarshal([]byte(reply[i+1]), &e) != nil {
			e = Event{}
		}
		e.Entry = reply[i]
		events = append(events, e)
	}
	return events, atoi(reply[0]), nil
}

// Deletes entries of events. ARGV: their ids. Returns how many there were.
var confirmEventsScript = newScript(`return call('XDEL', key('events'), unpack(ARGV))`)

// Confirm takes events that the archive has off the stream.
func (s EventStore) Confirm(ctx context.Context, events []Event) error {
	if len(events) == 0 {
		return nil
	}
	entries := make([]any, len(events))
	for i, e := range events {
		entries[i] = e.Entry
	}
	return s.run(ctx, confirmEventsScript, entries...).Err()
}

// Takes a player out of leaving. ARGV: the player. Returns 1.
var forgetLeaveScript = newScript(`
for _, member in ipairs(call('ZRANGE', key('leaving'), 0, -1)) do
	if string.sub(member, 1, #ARGV[1]) == ARGV[1] then call('ZREM', key('leaving'), member) end
end
return 1
`)

// ForgetLeave keeps a player who has only just gone from being named by one more event.
func (s EventStore) ForgetLeave(ctx context.Context, player uuid.UUID) error {
	return s.run(ctx, forgetLeaveScript, player.String()).Err()
}
