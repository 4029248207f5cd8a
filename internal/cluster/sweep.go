package cluster

import (
	"context"
	"encoding/json"
	"log/slog"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

// luaRetire removes a node. Its players keep their tickets until their deadline,
// and its matches become orphans. Unless the node had recovery turned off, those
// may wait for room for as long as a move may take.
const luaRetire = luaDisown + luaBlame + `
local function retire(id)
	local node = record('node', id)
	local beat = tonumber(node.beat or 0)
	call('ZREM', key('leases'), id)
	call('ZREM', key('room'), id)
	call('DEL', key('node', id))
	for _, player in ipairs(call('SMEMBERS', key('visitors', id))) do
		vacate(player, true)
		forget(player)
	end
	for _, match in ipairs(call('SMEMBERS', key('hosted', id))) do
		local m = record('match', match)
		local patient = not node.role or node['rules:' .. string.match(m.game or '', '^[^/]*')]
		disown(match)
		weigh(m)
		call('HSET', key('match', match), 'migrated', 'false', 'behind', math.max(beat - (m.journaled or beat), 0),
			'deadline', patient and now() + ARGV[1] or 0)
		call('SADD', key('orphans'), match)
	end
	call('DEL', key('hosted', id), key('exhibitions', id))
	call('PUBLISH', key('network'), id)
end
`

// Retires the nodes whose lease has run out, and frees the seat or the ticket of
// each player whose deadline has passed. Parties lose members who stay offline.
// Reads leases, deadlines and absent; writes expired, whose entries last ten minutes.
// Returns {the number of seats freed, the id of each node retired...}.
var sweepScript = newScript(luaRules + luaNotes + luaParty + luaRetire + `
local reply, seats = {''}, 0
call('ZREMRANGEBYSCORE', key('expired'), '-inf', now())
for _, id in ipairs(call('ZRANGEBYSCORE', key('leases'), '-inf', now(), 'LIMIT', 0, 16)) do
	call('ZADD', key('expired'), now() + 600000, id)
	retire(id)
	reply[#reply + 1] = id
end
for _, player in ipairs(call('ZRANGEBYSCORE', key('deadlines'), '-inf', now(), 'LIMIT', 0, 1000)) do
	call('ZREM', key('deadlines'), player)
	local p = record('player', player)
	if p.seat == 'moving' then
		call('HSET', key('player', player), 'notice', 'move-failed')
		unseat(player)
		seats = seats + 1
	elseif not p.lobby then
		dequeue(player)
	end
	forget(player)
end
for _, player in ipairs(call('ZRANGEBYSCORE', key('absent'), '-inf', now() - absence(), 'LIMIT', 0, 256)) do
	part(player, 'timed-out')
end
reply[1] = tostring(seats)
return reply
`)

// Retires one node that is stopping. ARGV: its id. Returns 1.
var retireScript = newScript(luaRules + luaRetire + `
retire(ARGV[2])
return 1
`)

// sweep cleans up after nodes and players that have gone silent.
func (s *client) sweep(ctx context.Context, log *slog.Logger) error {
	reply, err := s.transition(ctx, sweepScript).StringSlice()
	if err != nil {
		return err
	}
	s.metrics.expiredMoves.Add(float64(atoi(reply[0])))
	for _, id := range reply[1:] {
		s.metrics.expiredLeases.Inc()
		log.Warn("a node's lease expired", "expired", id)
	}
	return s.settleOrphans(ctx)
}

// Ends an orphan. ARGV: its id, its fence, and its result as aborted. Unless its
// own result is out, that one goes on the stream and its players go to the front
// of the queue; not those of a blamed match, whose next would do the same.
// The fence stays in match:<id> for a day, in case the shard wakes.
// Returns 1 if it put that result on the stream, else 0.
var abortScript = newScript(luaRules + `
local id = ARGV[2]
local m = record('match', id)
if m.fence ~= ARGV[3] or call('SREM', key('orphans'), id) == 0 then return 0 end
if not m.reported then call('XADD', key('results'), '*', 'match', id, 'result', ARGV[4]) end
for _, player in ipairs(call('HKEYS', key('seats', id))) do
	if not m.reported then call('HSET', key('player', player), 'notice', m.blamed and 'match-crashed' or 'match-lost') end
	unseat(player, not (m.reported or m.blamed))
	forget(player)
end
call('SREM', key('matches'), id)
call('EXPIRE', key('match', id), 86400)
return m.reported and 0 or 1
`)

// abortOrphan ends a match that has no shard.
func (s *client) abortOrphan(ctx context.Context, m Match, reason string) error {
	result, err := json.Marshal(m.Aborted(reason, time.Now()))
	if err != nil {
		return err
	}
	aborted, err := s.transition(ctx, abortScript, m.ID, m.Fence, result).Bool()
	if aborted && !m.Exhibition {
		MatchStore{s}.CountTakeover(m, false)
	}
	return err
}

// Aborted returns the result of a match that ended without giving one.
func (m Match) Aborted(reason string, at time.Time) stats.Result {
	game, mode := stats.SplitQueue(m.Game)
	r := stats.Result{
		Match: m.ID, Round: m.Round, Game: game, Mode: mode, Map: m.Arena, Private: m.Private, Foreign: m.Foreign,
		Outcome: stats.Aborted, Reason: reason,
		Started: time.UnixMilli(m.Placed).UTC(), Ended: at.UTC(), Players: []stats.Line{},
	}
	for _, seat := range m.Seats {
		if !seat.Spectator {
			r.Players = append(r.Players, stats.Line{ID: seat.Player, Name: seat.Name})
		}
	}
	return r
}
