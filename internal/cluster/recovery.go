package cluster

import (
	"context"
	"fmt"
	"time"
)

// luaDisown takes a match from its shard, under a higher fence, which shuts the
// shard out of it. Its players keep their seats, with no deadline, and no lobby
// sends them anywhere until a new owner saves the match.
const luaDisown = `
local function disown(id)
	call('HINCRBY', key('match', id), 'fence', 1)
	call('HDEL', key('match', id), 'shard', 'activity')
	call('HSET', key('match', id), 'lost', now())
	for _, player in ipairs(call('HKEYS', key('seats', id))) do
		call('HSET', key('player', player), 'seat', 'away')
		call('HDEL', key('player', player), 'holder')
		call('ZREM', key('deadlines'), player)
	end
	offer(id)
end
`

// luaReassign finds a match its next shard. It needs luaRules and luaOpening.
const luaReassign = `
local function begun(m) return m.state ~= 'LOBBY' and m.state ~= 'COUNTDOWN' end

-- Whether some shard could go on with a match.
local function resumable(m)
	return not (m.reported or m.blamed or m.state == 'FINISHED' or m.exhibition == 'true' or begun(m) and m.rules == '')
end

-- The format of a match's journal, which is the byte after its magic, and its server unless that is this one.
local function journalFormat(m)
	local at = call('GET', key('journal-at', m.id))
	if at then
		local format, server = string.match(at, '^(%d+) (.*)$')
		return tonumber(format), server
	end
	local header = call('LINDEX', key('journal', m.id), 0)
	if not header or string.sub(header, 1, 3) ~= 'RHJ' then return 1 end
	return string.byte(header, 4) or 1
end

local function canResume(shard, m)
	-- Once play has begun, the journal has the config of the match's mode.
	local game = string.match(m.game, '^[^/]*')
	local arenas, rules = usable(shard, begun(m) and game or m.game), call('HGET', key('node', shard), 'rules:' .. game)
	if not (arenas and rules) or shard == m.shard then return false end
	if not begun(m) then return true end
	local format, server = journalFormat(m)
	if server and call('HEXISTS', key('node', shard), 'journals:' .. server) == 0 then return false end
	if format > tonumber(call('HGET', key('node', shard), 'journal-format') or 1) then return false end
	if rules ~= m.rules then return false end
	-- A shard can build a game's own arena even when an owner's maps have replaced it.
	if m.arena == 'built-in' then return true end
	for _, arena in ipairs(cjson.decode(arenas)) do
		if arena == m.arena then return true end
	end
	return false
end

-- Whether a shard is a poor home for a match. One that has stopped listening is likely
-- dead, though its lease runs. Matches that keep losing shards are better apart, so
-- that only the one at fault loses the next.
local function risky(shard, m)
	if call('PUBLISH', key('to', shard), 'ping') == 0 then return true end
	for _, other in ipairs(tonumber(m.crashes or 0) > 1 and call('SMEMBERS', key('hosted', shard)) or {}) do
		if tonumber(call('HGET', key('match', other), 'crashes') or 0) > 1 then return true end
	end
	return false
end

-- The other shard with most room that can take a match over, if there is one.
local function nextShard(m)
	if not resumable(m) then return end
	local fallback
	for _, shard in ipairs(call('ZREVRANGE', key('room'), 0, -1)) do
		if canResume(shard, m) then
			if not risky(shard, m) then return shard end
			if not fallback then fallback = shard end
		end
	end
	return fallback
end

local function announceMove(m)
	for _, player in ipairs(call('HKEYS', key('seats', m.id))) do
		call('HSET', key('player', player), 'notice', 'match-moving')
		wake(player)
	end
end

-- Gives a match that has no owner to a shard. One in which play has not begun starts afresh.
local function reassign(m, shard)
	call('HSET', key('match', m.id), 'shard', shard, 'opened', 'false')
	if not begun(m) then
		call('HSET', key('match', m.id), 'state', 'LOBBY', 'closed', 'false')
		call('DEL', key('journal', m.id), key('journal-at', m.id))
	end
	if call('HDEL', key('match', m.id), 'waiting') == 0 then announceMove(m) end
	call('SADD', key('hosted', shard), m.id)
	measure(shard)
	call('PUBLISH', key('to', shard), 'match ' .. m.id)
end

-- Gives an orphan to a shard, and reports whether one could take it.
local function adopt(m)
	local shard = nextShard(m)
	if not shard then return false end
	call('SREM', key('orphans'), m.id)
	reassign(m, shard)
	return true
end

-- Lets the orphans have what room there is, before a new match takes it.
local function adoptAll()
	for _, id in ipairs(call('SMEMBERS', key('orphans'))) do
		if call('ZCARD', key('room')) == 0 then return end
		local m = record('match', id)
		if m.game then adopt(m) end
	end
end
`

// Gives an orphan to another shard, or has it wait for room. ARGV: its id, its fence.
// Writes orphans, match:<id>, hosted:*, room and player:*.
// Returns 0 if it must be aborted; 1 if it has a shard, may wait for one, or is no
// longer an orphan under that fence.
var adoptScript = newScript(luaRules + luaOpening + luaReassign + `
local m = record('match', ARGV[2])
if m.fence ~= ARGV[3] or call('SISMEMBER', key('orphans'), m.id) == 0 or adopt(m) then return 1 end
if not resumable(m) or tonumber(m.deadline or 0) <= now() then return 0 end
if call('HSETNX', key('match', m.id), 'waiting', 'true') == 1 then announceMove(m) end
return 1
`)

// settleOrphans finds a shard for each match that has none, and aborts those that may wait no longer.
func (s *client) settleOrphans(ctx context.Context) error {
	orphans, err := s.matchesIn(ctx, s.key("orphans"))
	if err != nil {
		return err
	}
	for _, m := range orphans {
		if err := s.settle(ctx, m); err != nil {
			return fmt.Errorf("finding a shard for round %d: %w", m.Round, err)
		}
	}
	return nil
}

func (s *client) settle(ctx context.Context, m Match) error {
	if m.Blamed {
		return s.abortOrphan(ctx, m, fmt.Sprintf("its game brings shards down: %d died under it", m.Deaths))
	}
	if adopted, err := s.transition(ctx, adoptScript, m.ID, m.Fence).Bool(); adopted || err != nil {
		return err
	}
	return s.abortOrphan(ctx, m, "its shard was lost")
}

// Passes a match from its owner to another shard. ARGV: the match, its fence,
// and 1 to do so or 0 only to ask. Writes match:<id>, hosted:*, room and player:*.
// Returns -1 if fenced, 0 if no shard can take it, else 1.
var handOverScript = newScript(luaRules + luaOpening + luaDisown + luaReassign + `
local m = record('match', ARGV[2])
if not m.fence then return 0 end
if m.fence ~= ARGV[3] then return -1 end
local shard = nextShard(m)
if not shard then return 0 end
if ARGV[4] == '0' then return 1 end
disown(m.id)
call('HSET', key('match', m.id), 'migrated', 'true', 'behind', 0)
call('SREM', key('hosted', m.shard), m.id)
measure(m.shard)
reassign(m, shard)
return 1
`)

// CanHandOver reports whether [MatchStore.HandOver] would find a shard just now.
func (s MatchStore) CanHandOver(ctx context.Context, m Match) (bool, error) {
	return s.handOver(ctx, m, false)
}

// HandOver passes a match to another shard, and reports whether one could take
// it. The caller must have stopped the match, and appended all of its journal.
// It may return [ErrFenced].
func (s MatchStore) HandOver(ctx context.Context, m Match) (bool, error) {
	return s.handOver(ctx, m, true)
}

func (s *client) handOver(ctx context.Context, m Match, really bool) (bool, error) {
	reply, err := s.transition(ctx, handOverScript, m.ID, m.Fence, really).Int()
	if err != nil {
		return false, fmt.Errorf("handing over round %d: %w", m.Round, err)
	}
	if reply < 0 {
		return false, ErrFenced
	}
	return reply == 1, nil
}

// CountTakeover records in the metrics whether a shard could resume a match that
// it was given. They are the store's, since any role may abort an orphan.
func (s MatchStore) CountTakeover(m Match, resumed bool) {
	switch {
	case !resumed:
		s.metrics.recoveries.WithLabelValues(recoveryAborted).Inc()
		return
	case m.Migrated:
		s.metrics.migrations.Inc()
	default:
		s.metrics.recoveries.WithLabelValues(recoveryResumed).Inc()
	}
	s.metrics.recoveryTime.Observe(max(time.Since(time.UnixMilli(m.Lost)), 0).Seconds())
}
