package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"time"
)

// longestStop is how long a network may be down and still resume its matches.
// After that their players have gone, and would not expect to come back to them.
const longestStop = 10 * time.Minute

// Takes a match from its shard, and leaves it to the network's next start. It is no
// orphan, so no node adopts or aborts it. ARGV: the match, its fence.
// Writes match:<id>, hosted:*, room and player:*. Returns 1.
var suspendScript = newScript(luaRules + luaDisown + `
local m = record('match', ARGV[2])
if m.fence ~= ARGV[3] then return 1 end
disown(m.id)
call('HSET', key('match', m.id), 'migrated', 'true', 'behind', 0)
call('SREM', key('hosted', m.shard), m.id)
measure(m.shard)
return 1
`)

// Suspend keeps a match for [Store.Restarted], when the whole network is stopping.
// The caller must have stopped the match, and appended all of its journal.
func (s *client) Suspend(ctx context.Context, m Match) error {
	if err := s.transition(ctx, suspendScript, m.ID, m.Fence).Err(); err != nil {
		return fmt.Errorf("suspending round %d: %w", m.Round, err)
	}
	return nil
}

// Retires every node, and makes every match an orphan. The waits for a shard and
// for the members of a party start afresh. A match whose result is on the stream is
// over, though a full disk may have kept its record from saying so.
// Writes what retire does, orphans and absent. Returns 1.
var restartScript = newScript(luaRules + luaRetire + `
for _, id in ipairs(call('SMEMBERS', key('matches'))) do
	if call('HEXISTS', key('match', id), 'shard') == 0 then
		call('HSET', key('match', id), 'deadline', now() + ARGV[1])
		call('SADD', key('orphans'), id)
	end
end
for _, id in ipairs(call('ZRANGE', key('leases'), 0, -1)) do retire(id) end
for _, entry in ipairs(call('XRANGE', key('results'), '-', '+')) do
	local id = entry[2][2]
	if call('SISMEMBER', key('matches'), id) == 1 then call('HSETNX', key('match', id), 'reported', 0) end
end
for _, player in ipairs(call('ZRANGE', key('absent'), 0, -1)) do call('ZADD', key('absent'), now(), player) end
return 1
`)

// Restarted prepares a store whose nodes all went at the time given, and must come
// before any new one joins. It returns how many matches wait for a shard.
func (s *client) Restarted(ctx context.Context, stopped time.Time) (waiting int, err error) {
	if err := s.transition(ctx, restartScript).Err(); err != nil {
		return 0, fmt.Errorf("taking over from the last process: %w", err)
	}
	if time.Since(stopped) > longestStop {
		return 0, s.abortStopped(ctx, stopped)
	}
	if err := s.settleOrphans(ctx); err != nil {
		return 0, err
	}
	orphans, err := s.members(ctx, s.key("orphans"))
	return len(orphans), err
}

// abortStopped ends every orphan, as of the time when the network stopped.
func (s *client) abortStopped(ctx context.Context, stopped time.Time) error {
	orphans, err := s.matchesIn(ctx, s.key("orphans"))
	if err != nil {
		return err
	}
	for _, m := range orphans {
		result, err := json.Marshal(m.Aborted("the server was stopped", stopped))
		if err == nil {
			err = s.transition(ctx, abortScript, m.ID, m.Fence, result).Err()
		}
		if err != nil {
			return fmt.Errorf("aborting round %d: %w", m.Round, err)
		}
	}
	return nil
}

// ResumeMatches gives the matches that [Store.Restarted] left to the shards that
// have joined since. Without it they wait for the first sweep.
func (s *client) ResumeMatches(ctx context.Context) error { return s.settleOrphans(ctx) }
