package cluster

import (
	"context"

	"github.com/redis/go-redis/v9"
)

// luaRules holds the transitions that keep a player in at most one of a queue
// and a match. Scripts change tickets, seats and presence only through these.
// A script that uses them passes the time allowed for a move as ARGV[1], in
// milliseconds.
//
// A ticket is in its queue only while all its players are in a lobby. Until
// then it is parked: it keeps its place, and each absent player has a deadline.
const luaRules = `
local function words(s)
	local list = {}
	for w in string.gmatch(s or '', '[^ ]+') do list[#list + 1] = w end
	return list
end

local function wake(player)
	local server = call('HGET', key('player', player), 'server')
	if server then call('PUBLISH', key('to', server), 'player ' .. player) end
end

local function expect(player)
	call('ZADD', key('deadlines'), now() + ARGV[1], player)
end

local function forget(player)
	local p = call('HMGET', key('player', player), 'conn', 'ticket', 'match')
	if not (p[1] or p[2] or p[3]) then call('DEL', key('player', player)) end
end

local function countQueued(game, n)
	if call('HINCRBY', key('queued'), game, n) <= 0 then call('HDEL', key('queued'), game) end
end

local function unlist(t)
	if t.game and call('ZREM', key('queue', t.game), t.id) == 1 then
		countQueued(t.game, -#words(t.players))
	end
end

-- Lists or parks a ticket, by where its players are.
local function review(id)
	local t = record('ticket', id)
	local players, present = words(t.players), true
	for _, player in ipairs(players) do
		if call('HEXISTS', key('player', player), 'lobby') == 1 then
			call('ZREM', key('deadlines'), player)
		else
			present = false
			call('ZADD', key('deadlines'), 'NX', now() + ARGV[1], player)
		end
		wake(player)
	end
	if #players == 0 then
		call('DEL', key('ticket', id))
	elseif not present then
		unlist(t)
	elseif call('ZADD', key('queue', t.game), t.order, id) == 1 then
		countQueued(t.game, #players)
		call('HSET', key('ticket', id), 'since', now())
	end
end

-- Takes a player off their ticket. The rest of the party keeps its place.
local function dequeue(player)
	local id = call('HGET', key('player', player), 'ticket')
	if not id then return end
	local t, rest = record('ticket', id), {}
	unlist(t)
	for _, other in ipairs(words(t.players)) do
		if other ~= player then rest[#rest + 1] = other end
	end
	call('HSET', key('ticket', id), 'players', table.concat(rest, ' '))
	call('HDEL', key('player', player), 'ticket')
	call('ZREM', key('deadlines'), player)
	review(id)
	wake(player)
end

-- Adds players who hold no ticket and no seat to ticket t, making it if need be.
local function enqueue(t, players)
	local old = record('ticket', t.id)
	unlist(old)
	local all = words(old.players)
	for _, player in ipairs(players) do
		all[#all + 1] = player
		call('HSET', key('player', player), 'ticket', t.id)
	end
	call('HSET', key('ticket', t.id), 'game', t.game, 'order', old.order or t.order,
		'arena', t.arena or '', 'private', t.private or 'false', 'players', table.concat(all, ' '))
	review(t.id)
end

-- Lists a match for late joiners, or stops doing so.
local function offer(id)
	local m = record('match', id)
	if not m.game then return end
	local early = (m.state == 'LOBBY' or m.state == 'COUNTDOWN') and m.closed ~= 'true'
	if early and m.shard and m.private ~= 'true' and call('HLEN', key('seats', id)) + m.bots < tonumber(m.size) then
		if call('ZADD', key('open', m.game), m.round, id) == 1 then call('PUBLISH', key('room'), '') end
	else
		call('ZREM', key('open', m.game), id)
	end
end

-- Lists a shard by its free slots, or stops doing so.
local function measure(shard)
	local n = call('HMGET', key('node', shard), 'state', 'capacity')
	local free = n[1] == 'ready' and n[2] - call('SCARD', key('hosted', shard)) or 0
	if free <= 0 then
		call('ZREM', key('room'), shard)
	elseif call('ZADD', key('room'), free, shard) == 1 then
		call('PUBLISH', key('room'), '')
	end
end

local function seat(match, player, state, s)
	call('HSET', key('seats', match), player, cjson.encode(s))
	call('HSET', key('player', player), 'match', match, 'seat', state)
	if state == 'moving' then expect(player) end
	wake(player)
end

-- Frees a player's seat. With requeue they go to the front of the game's queue,
-- on one ticket with those whom they came with.
local function unseat(player, requeue)
	local id = call('HGET', key('player', player), 'match')
	if not id then return end
	local m, s = record('match', id), cjson.decode(call('HGET', key('seats', id), player) or '{}')
	call('HDEL', key('seats', id), player)
	call('HDEL', key('player', player), 'match', 'seat', 'holder')
	call('ZREM', key('deadlines'), player)
	offer(id)
	if m.shard then call('PUBLISH', key('to', m.shard), 'match ' .. id) end
	if requeue and m.game and s.ticket and not s.spectator then
		local again = string.sub(redis.sha1hex(id .. s.ticket), 1, 16)
		enqueue({id = again, game = m.game, order = micros() - 1e15, private = m.private}, {player})
	end
	wake(player)
end

-- Sends a player in a lobby back to a seat that their shard is keeping.
local function recall(player)
	local p = call('HMGET', key('player', player), 'lobby', 'seat')
	if p[1] and p[2] == 'away' then
		call('HSET', key('player', player), 'seat', 'moving')
		expect(player)
		wake(player)
	end
end

-- Ends a player's presence. Leaving a lobby gives up the ticket, unless keep is set.
local function vacate(player, keep)
	local p = record('player', player)
	if not p.server then return end
	call('SREM', key('visitors', p.server), player)
	call('HDEL', key('player', player), 'conn', 'server', 'lobby')
	if call('HGET', key('names'), string.lower(p.name)) == player then
		call('HDEL', key('names'), string.lower(p.name))
	end
	if p.ticket and p.lobby and not keep then
		dequeue(player)
	elseif p.ticket then
		review(p.ticket)
	end
end
`

// transition runs a script that starts with luaRules. args begin at ARGV[2].
func (s *Store) transition(ctx context.Context, script *redis.Script, args ...any) *redis.Cmd {
	return s.run(ctx, script, append([]any{s.timing.move.Milliseconds()}, args...)...)
}
