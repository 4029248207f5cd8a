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
// A party has at most one ticket, which nobody else is on. A member who is in a
// lobby and has no seat is always on it.
const luaRules = `
local function words(s)
	if s and s ~= '' and not string.find(s, ' ', 1, true) then return {s} end -- as most tickets are
	local list = {}
	for w in string.gmatch(s or '', '[^ ]+') do list[#list + 1] = w end
	return list
end

-- Whether an id was made from a name, in offline mode. Each spelling then has its own.
local function offline(player) return string.sub(player, 15, 15) == '3' end

-- Whether a ticket is a duel's. It is made only once, and is for both players or neither.
local function isDuel(ticket) return string.sub(ticket, 1, #'` + duelPrefix + `') == '` + duelPrefix + `' end

local function wake(player)
	local server = call('HGET', key('player', player), 'server')
	if server then call('PUBLISH', key('to', server), 'player ' .. player) end
end

local function expect(player)
	call('ZADD', key('deadlines'), now() + ARGV[1], player)
end

local function forget(player)
	local p = call('HMGET', key('player', player), 'conn', 'ticket', 'match', 'party')
	if not (p[1] or p[2] or p[3] or p[4]) then call('DEL', key('player', player)) end
end

-- A player's party, leader first, and whether it plays in private. Without one, the player alone.
local function members(player)
	local id = call('HGET', key('player', player), 'party')
	if not id then return {player}, 'false' end
	local party = call('HMGET', key('party', id), 'members', 'private')
	return words(party[1]), party[2]
end

-- The ticket that a player or their party holds.
local function ticketOf(player)
	for _, member in ipairs((members(player))) do
		local id = call('HGET', key('player', member), 'ticket')
		if id then return id end
	end
end

local function idle(player)
	local p = call('HMGET', key('player', player), 'ticket', 'match')
	return not (p[1] or p[2])
end

-- How long a member of a party may be offline.
local function absence() return 8 * ARGV[1] end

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
			call('ZADD', key('deadlines'), 'NX', (call('ZSCORE', key('absent'), player) or now()) + ARGV[1], player)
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
	for _, other in ipairs(isDuel(id) and rest or {}) do
		call('HSET', key('player', other), 'notice', 'duel-off')
		dequeue(other)
	end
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
	if t.first then call('HSET', key('ticket', t.id), 'first', t.first) end
	if t.extra then call('HSET', key('ticket', t.id), 'extra', t.extra) end
	review(t.id)
end

-- Makes ticket t for a player whose party has none, with each member who has no seat.
local function gather(t, player)
	local party, private = members(player)
	local free = {}
	for _, member in ipairs(party) do
		if idle(member) then free[#free + 1] = member end
		if call('HGET', key('player', member), 'notice') == 'move-failed' then call('HDEL', key('player', member), 'notice') end
	end
	t.private = private
	enqueue(t, free)
end

-- Puts a player who holds nothing on their party's ticket, if it has one.
local function follow(player)
	local id = idle(player) and ticketOf(player)
	if id then enqueue(record('ticket', id), {player}) end
end

-- Whether a player has a seat in a match to play in it, not to watch.
local function plays(match, player)
	local s = call('HGET', key('seats', match), player)
	return s and not cjson.decode(s).spectator
end

local function people(match)
	local n = 0
	for _, s in ipairs(call('HVALS', key('seats', match))) do
		if not cjson.decode(s).spectator then n = n + 1 end
	end
	return n
end

-- Lists a match for late joiners, or stops doing so. A bot gives its seat up to one.
-- A caller that has just read the match's record passes it.
local function offer(id, read)
	local m = read or record('match', id)
	if not m.game then return end
	local early = (m.state == 'LOBBY' or m.state == 'COUNTDOWN') and m.closed ~= 'true'
	if early and m.shard and m.private ~= 'true' and m.exhibition ~= 'true' and people(id) < tonumber(m.size) then
		if call('ZADD', key('open', m.game), m.round, id) == 1 then call('PUBLISH', key('room'), '') end
	else
		call('ZREM', key('open', m.game), id)
	end
end

-- Lists a shard by its free slots, or stops doing so. An exhibition's slot counts
-- as free: when people take it, or the shard drains, the exhibition is told to end.
-- A shard that some proxy does not reach scores under 1, so it is the last choice.
local function measure(shard)
	local n = call('HMGET', key('node', shard), 'state', 'capacity', 'missed')
	local free = n[1] == 'ready' and n[2] - call('SCARD', key('hosted', shard)) or 0
	local exhibitions, staying = call('SMEMBERS', key('exhibitions', shard)), {}
	if n[1] == 'ready' then free = free + #exhibitions end
	for _, id in ipairs(exhibitions) do
		if call('HEXISTS', key('match', id), 'yielding') == 0 then staying[#staying + 1] = id end
	end
	for i = math.max(free, 0) + 1, n[1] and #staying or 0 do
		call('HSET', key('match', staying[i]), 'yielding', 'true')
		call('PUBLISH', key('to', shard), 'match ' .. staying[i])
	end
	if free <= 0 then
		call('ZREM', key('room'), shard)
	elseif call('ZADD', key('room'), n[3] == 'true' and free / (free + 1) or free, shard) == 1 then
		call('PUBLISH', key('room'), '')
	end
end

-- Gives each of some players the seat that names them. It makes few calls, since placement is mostly this.
-- A caller that has read each player's name and server passes those as read.
local function seat(match, state, seats, read)
	local fields, deadlines, woken, servers = {}, {}, {}, {}
	local deadline, prefix = tostring(now() + ARGV[1]), key('player', '')
	for i, s in ipairs(seats) do
		local player = prefix .. s.player
		local p = read and read[i] or call('HMGET', player, 'name', 'server')
		call('HSET', player, 'match', match, 'seat', state)
		if s.unseen then
			call('HSET', player, 'unseen', 'true')
			if state == 'seated' then call('SADD', key('unseen', p[2]), s.player) end
		end
		s.name = s.name or p[1]
		fields[2 * i - 1], fields[2 * i] = s.player, cjson.encode(s)
		deadlines[2 * i - 1], deadlines[2 * i] = deadline, s.player
		if p[2] then
			if not woken[p[2]] then servers[#servers + 1] = p[2] end
			woken[p[2]] = (woken[p[2]] or 'player') .. ' ' .. s.player
		end
	end
	call('HSET', key('seats', match), unpack(fields))
	if state == 'moving' then call('ZADD', key('deadlines'), unpack(deadlines)) end
	for _, server in ipairs(servers) do call('PUBLISH', key('to', server), woken[server]) end
end

-- Withdraws a notice that is no longer true, if it has not been shown.
local function retract(player, notice)
	if call('HGET', key('player', player), 'notice') == notice then call('HDEL', key('player', player), 'notice') end
end

-- Frees a player's seat. With requeue they go to the front of the game's queue.
-- A party does so together, when the last of it leaves the match. If that match
-- never began, their wait for bots carries over.
local function unseat(player, requeue, unplayed)
	local id = call('HGET', key('player', player), 'match')
	if not id then return end
	local m, s = record('match', id), cjson.decode(call('HGET', key('seats', id), player) or '{}')
	local missed = requeue and call('HGET', key('player', player), 'seat') == 'moving'
	retract(player, 'match-moving')
	call('HDEL', key('seats', id), player)
	call('HDEL', key('player', player), 'match', 'seat', 'holder', 'unseen')
	call('ZREM', key('deadlines'), player)
	offer(id, m)
	if m.shard then call('PUBLISH', key('to', m.shard), 'match ' .. id) end
	if not (m.game and s.ticket) or s.spectator or isDuel(s.ticket) or ticketOf(player) then requeue = false end
	for _, member in ipairs(requeue and members(player) or {}) do
		if plays(id, member) then requeue = false end
	end
	if requeue then
		local t = {id = string.sub(redis.sha1hex(id .. s.ticket .. player), 1, 16), game = m.game, order = micros() - 1e15}
		if unplayed then t.first = m.since end
		gather(t, player)
	else
		follow(player)
		if missed and idle(player) then call('HSETNX', key('player', player), 'notice', 'move-failed') end
	end
	wake(player)
end

-- Sends a player in a lobby back to a seat that their shard is keeping,
-- unless the match is between two shards.
local function recall(player)
	local p = call('HMGET', key('player', player), 'lobby', 'seat', 'match')
	if p[1] and p[2] == 'away' and call('HEXISTS', key('match', p[3]), 'lost') == 0 then
		call('HSET', key('player', player), 'seat', 'moving')
		expect(player)
		wake(player)
	end
end

-- Ends a player's presence. Leaving a lobby gives up the ticket, unless keep is
-- set or it is a party's, which waits a while for them.
local function vacate(player, keep)
	local p = record('player', player)
	if not p.server then return end
	call('SREM', key('visitors', p.server), player)
	if not p.lobby then call('SREM', key('unseen', p.server), player) end
	call('ZADD', key('leaving'), now(), player .. ' ' .. p.name)
	call('HDEL', key('player', player), 'conn', 'server', 'lobby', 'visiting')
	if call('HGET', key('names'), string.lower(p.name)) == player then
		call('HDEL', key('names'), string.lower(p.name))
	end
	if p.party then call('ZADD', key('absent'), now(), player) end
	if p.ticket and p.lobby and not (keep or p.party) then
		dequeue(player)
	elseif p.ticket then
		review(p.ticket)
	end
end
`

// transition runs a script that starts with luaRules. args begin at ARGV[2].
func (s *client) transition(ctx context.Context, script *redis.Script, args ...any) *redis.Cmd {
	return s.run(ctx, script, append([]any{s.timing.move.Milliseconds()}, args...)...)
}
