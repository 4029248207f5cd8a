package cluster

import (
	"context"
	"fmt"
)

// MatchCrashed says that their match was stopped for a fault in its game, and that they hold nothing now.
const MatchCrashed Notice = "match-crashed"

// Activity is what a match that has lost shards says it is doing. A shard that
// dies leaves each one's last word in Redis, which shows whose code was running.
type Activity string

// The activities.
const (
	Idle    Activity = "idle"
	Loading Activity = "loading" // it is being made, or run again from its journal
	Ticking Activity = "ticking"
)

// luaBlame weighs a shard's death against one of its matches.
//
// A death while the match's code ran is a strike, and one while it was idle clears
// its strikes. A tick is brief, so two in a row are no chance; a re-run can take
// seconds, so it is allowed a third. Ten deaths with next to no play between them
// stop a match that kills in some other way. A shard that was dead before it took
// the match up says nothing about it.
const luaBlame = `
local function weigh(m)
	local name = key('match', m.id)
	if m.opened ~= 'true' and not m.activity and tonumber(m.deaths or 0) > 0 then return end
	call('HINCRBY', name, 'deaths', 1)
	local guilty = call('HINCRBY', name, 'crashes', 1) >= 10
	if m.activity == 'idle' then
		call('HDEL', name, 'strikes')
	elseif m.activity and call('HINCRBY', name, 'strikes', 1) >= (m.activity == 'ticking' and 2 or 3) then
		guilty = true
	end
	if guilty then call('HSET', name, 'blamed', 'true') end
end
`

// Notes a match's activity under its fence. ARGV: the match, its fence, the activity.
// Writes match:<id>. Returns 1.
var activityScript = newScript(`
local name = key('match', ARGV[1])
if call('HGET', name, 'fence') == ARGV[2] then call('HSET', name, 'activity', ARGV[3]) end
return 1
`)

// SetActivity says what a match is about to do. It does nothing to a match that the caller has lost.
func (s *Store) SetActivity(ctx context.Context, m Match, a Activity) error {
	if err := s.run(ctx, activityScript, m.ID, m.Fence, string(a)).Err(); err != nil {
		return fmt.Errorf("noting that round %d is %s: %w", m.Round, a, err)
	}
	return nil
}
