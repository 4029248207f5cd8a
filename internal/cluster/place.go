package cluster

import (
	"context"
	"fmt"
	"slices"
	"time"
)

// Rule says how a game's tickets become matches.
type Rule struct {
	MinPlayers, MaxPlayers int
	// FillWait is how long to wait for more players once the minimum is there.
	FillWait time.Duration
	// BotFillAfter is how long too few players wait before bots take the empty
	// seats. Zero means for ever.
	BotFillAfter time.Duration
}

// Wait is what a queue is waiting for.
type Wait string

// What a queue may wait for.
const (
	ForPlayers Wait = "players" // too few for a match
	ForFill    Wait = "fill"    // enough, and more may come
	ForRoom    Wait = "room"    // no shard that has the game has a free slot
	ForRounds  Wait = "rounds"  // the archive has reserved no round numbers
)

// Queue is how a game's queue stands.
type Queue struct {
	Players int
	Wait    Wait
	// Starts is when a match starts even if nobody else comes; zero if none will.
	Starts time.Time
}

// luaOpening holds what it takes to start a match.
const luaOpening = `
-- The arenas that a shard has for the game, if it may be given work.
local function usable(shard, game)
	local n = call('HMGET', key('node', shard), 'state', 'game:' .. game)
	return n[1] == 'ready' and tonumber(call('ZSCORE', key('leases'), shard) or 0) > now() and n[2]
end

-- Takes a round number, unless that would leave fewer than spare.
local function takeRound(spare)
	local r = call('HMGET', key('rounds'), 'next', 'last')
	if r[1] and r[2] and r[1] + spare <= tonumber(r[2]) then return call('HINCRBY', key('rounds'), 'next', 1) - 1 end
end

-- Records a match, with any further fields and values, and returns its id.
local function open(game, round, shard, secret, ...)
	local hash = redis.sha1hex(secret .. round)
	local id = string.sub(hash, 1, 20)
	call('HSET', key('match', id), 'game', game, 'round', round, 'seed', string.sub(hash, 25), 'placed', now(),
		'state', 'LOBBY', 'shard', shard, 'fence', 1, ...)
	call('SADD', key('matches'), id)
	call('SADD', key('hosted', shard), id)
	return id
end
`

// Seats the oldest tickets of a game: first in matches that have not begun, then
// in new ones on the shard with most room. It looks only at the head of the
// queue, so its cost does not depend on the length. Orphans get room first.
// ARGV: game, min and max players, fill wait and bot wait in ms, a random string.
// Reads queue:<game>, open:<game>, room and leases; takes numbers from rounds;
// writes match:*, seats:*, hosted:*, matches, player:* and deadlines.
// Returns {a Wait or "more", ms until a match is due or -1, players left waiting,
// then for each seated ticket the ms that it waited and its players}.
var placeScript = newScript(luaRules + luaOpening + luaInherit + `
local game, least, most = ARGV[2], tonumber(ARGV[3]), tonumber(ARGV[4])
local fillWait, botWait, secret = tonumber(ARGV[5]), tonumber(ARGV[6]), ARGV[7]
local reply, known, arenasOf = {'', '', ''}, {}, {}

local function finish(wait, due)
	reply[1], reply[2], reply[3] = wait, tostring(due and due - now() or -1), call('HGET', key('queued'), game) or '0'
	return reply
end

local function head() return call('ZRANGE', key('queue', game), 0, 2 * most + 15) end

local function ticket(id)
	if not known[id] then
		local name = key('ticket', id)
		local f = call('HMGET', name, 'players', 'since', 'private', 'arena')
		known[id] = {id = id, key = name, players = f[1], party = words(f[1]), since = tonumber(f[2] or ''), private = f[3], arena = f[4]}
	end
	return known[id]
end

-- The tickets from ids[first] on that fit in so many seats, oldest first.
local function pick(ids, first, seats)
	local picked, count = {}, 0
	for i = first, #ids do
		if count >= seats then break end
		local t = ticket(ids[i])
		if t.private ~= 'true' and count + #t.party <= seats then
			picked[#picked + 1], count = t, count + #t.party
		end
	end
	return picked, count
end

-- Seats tickets in a match that has so many seats free.
local function admit(match, shard, tickets, free)
	local ids, keys, seats = {}, {}, {}
	for i, t in ipairs(tickets) do
		ids[i], keys[i] = t.id, t.key
		for _, player in ipairs(t.party) do
			call('HDEL', key('player', player), 'ticket')
			seats[#seats + 1] = {player = player, ticket = t.id}
		end
		reply[#reply + 1] = string.format('%d', now() - t.since)
		reply[#reply + 1] = t.players
	end
	call('ZREM', key('queue', game), unpack(ids))
	call('DEL', unpack(keys))
	countQueued(game, -#seats)
	seat(match, 'moving', seats)
	if #seats < free then offer(match) else call('ZREM', key('open', game), match) end
	call('PUBLISH', key('to', shard), 'match ' .. match)
end

local function findShard()
	local from = 0
	repeat
		local page = call('ZREVRANGE', key('room'), from, from + 7)
		for _, shard in ipairs(page) do
			if not arenasOf[shard] then
				local arenas = usable(shard, game)
				if arenas then arenasOf[shard] = cjson.decode(arenas) end
			end
			if arenasOf[shard] then return shard, arenasOf[shard] end
		end
		from = from + 8
	until #page < 8
end

local function vote(tickets, arenas)
	local votes, best = {}, ''
	for _, t in ipairs(tickets) do votes[t.arena] = (votes[t.arena] or 0) + #t.party end
	votes[''] = 0
	for _, arena in ipairs(arenas) do
		if (votes[arena] or 0) > votes[best] then best = arena end
	end
	return best
end

-- The tickets of the next match, their players, and when it is due, if ever.
local function nextMatch(ids)
	for first = 1, #ids do
		local t = ticket(ids[first])
		if t.private == 'true' then return {t}, #t.party, now() end
		local picked, count = pick(ids, first, most)
		if count == most then return picked, count, now() end
		-- A party that nobody fits with gets its bots, however many others come and go.
		if first == 1 and count < least and botWait > 0 and t.since + botWait <= now() then return picked, count, now() end
		if count >= least then
			for _, id in ipairs(ids) do
				local other = ticket(id)
				if other.private == 'true' then return {other}, #other.party, now() end
			end
			table.sort(picked, function(a, b) return a.since < b.since end)
			local sum = 0
			for _, p in ipairs(picked) do
				sum = sum + #p.party
				if sum >= least then return picked, count, p.since + fillWait end
			end
		end
	end
	local picked, count = pick(ids, 1, most)
	return picked, count, botWait > 0 and count > 0 and picked[1].since + botWait or nil
end

for _, id in ipairs(call('ZRANGE', key('open', game), 0, 15)) do
	local m = record('match', id)
	local free = m.size - people(id)
	local picked, count = pick(head(), 1, free)
	if #picked > 0 and usable(m.shard, game) then
		call('HSET', key('match', id), 'bots', math.min(tonumber(m.bots), free - count))
		admit(id, m.shard, picked, free)
	end
end

-- Drops the tickets that no match could be made of, and reports whether there were any.
local function weed(ids)
	local found = false
	for _, id in ipairs(ids) do
		local t = ticket(id)
		local notice = #t.party > most and 'party-too-large'
			or t.private == 'true' and #t.party < least and botWait == 0 and 'party-too-small'
		for _, player in ipairs(notice and t.party or {}) do
			call('HSET', key('player', player), 'notice', notice)
			dequeue(player)
			found = true
		end
	end
	return found
end

adoptAll()
for _ = 1, 16 do
	local ids = head()
	if #ids == 0 then return finish('players') end
	if not weed(ids) then
		local tickets, count, due = nextMatch(ids)
		if not due or due > now() then return finish(count >= least and 'fill' or 'players', due) end
		local shard, arenas = findShard()
		if not shard then return finish('room') end
		local round = takeRound(0)
		if not round then return finish('rounds') end
		local id = open(game, round, shard, secret, 'arena', vote(tickets, arenas), 'private', tickets[1].private,
			'size', most, 'bots', count < least and most - count or 0)
		measure(shard)
		admit(id, shard, tickets, most)
	end
end
return finish('more')
`)

// place makes every match of a game that is due, and returns those whom it seated.
func (s *Store) place(ctx context.Context, game string, r Rule) (q Queue, seated Roster, err error) {
	for {
		began := time.Now()
		reply, err := s.transition(ctx, placeScript, game, r.MinPlayers, r.MaxPlayers,
			r.FillWait.Milliseconds(), r.BotFillAfter.Milliseconds(), randomID(16)).StringSlice()
		if err != nil {
			return Queue{}, seated, fmt.Errorf("placing the queue of %s: %w", game, err)
		}
		if len(reply) > 3 {
			s.metrics.placement.Observe(time.Since(began).Seconds())
		}
		waits := s.metrics.queueWait.WithLabelValues(game) // at zero before the first match
		for ticket := range slices.Chunk(reply[3:], 2) {
			waits.Observe(float64(atoi(ticket[0])) / 1000)
			var party Roster
			_ = party.UnmarshalText([]byte(ticket[1])) // They are woken through Redis too.
			seated = append(seated, party...)
		}
		if reply[0] == "more" {
			continue
		}
		q = Queue{Wait: Wait(reply[0]), Players: atoi(reply[2])}
		if due := atoi(reply[1]); due >= 0 {
			q.Starts = time.Now().Add(time.Duration(due) * time.Millisecond)
		}
		return q, seated, nil
	}
}

// matchmake places the queues that the node's own visitors wait in, so the work
// follows the players and needs no leader. It returns how soon to do so again.
func (n *Node) matchmake(ctx context.Context, waiting map[string][]*Visit) (time.Duration, error) {
	next, queues := n.store.timing.beat, map[string]Queue{}
	for game, visits := range waiting {
		rule, ok := n.o.Rules(game)
		if !ok {
			continue
		}
		q, seated, err := n.store.place(ctx, game, rule)
		if err != nil {
			return next, err
		}
		queues[game] = q
		if !q.Starts.IsZero() {
			next = min(next, time.Until(q.Starts))
		}
		if len(seated) > 0 { // Learn who still waits before telling anyone why.
			n.touch(seated...)
			continue
		}
		for _, v := range visits {
			switch q.Wait {
			case ForRoom:
				v.explain(NoRoom)
			case ForRounds:
				v.explain(NoRounds)
			}
		}
	}
	n.mu.Lock()
	n.queues = queues
	n.mu.Unlock()
	return next, nil
}

// Queue returns how the queue of a game stood at most a second ago, if a visitor
// of this lobby waits in it. It does not wait for Redis.
func (n *Node) Queue(game string) (Queue, bool) {
	n.mu.Lock()
	defer n.mu.Unlock()
	q, ok := n.queues[game]
	return q, ok
}

// wakeMatchmakers has every lobby try its queues again at once.
func (s *Store) wakeMatchmakers(ctx context.Context) error {
	return s.rdb.Publish(ctx, s.key("room"), "").Err()
}
