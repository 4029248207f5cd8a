package cluster

import (
	"context"
	"fmt"
	"math"
)

// MatchCrashed says that their match was stopped for a fault in its game, and that they hold nothing now.
const MatchCrashed Notice = "match-crashed"

// Weight is how much it would say against a match if its shard died just now. Each
// unit halves the chance that it is a coincidence. A match that has lost shards keeps
// its weight in Redis, so that a shard which dies shows whose code was running.
type Weight int

// The weights. That of a tick lies between the last two.
const (
	Idle      Weight = 0
	Loading   Weight = 4 // it is being made, or run again from its journal
	LongTick  Weight = 2
	BriefTick Weight = 5
)

// TickWeight returns the weight of ticks that take up a share of the time, from 0 to 1.
func TickWeight(share float64) Weight {
	return Weight(min(max(-math.Log2(share), float64(LongTick)), float64(BriefTick)))
}

// luaBlame weighs a shard's death against one of its matches.
//
// A death while the match's code ran adds its weight to the match's strikes, and one
// while it was idle clears them. Ten are a chance of one in a thousand, and stop the
// match. Ten deaths with next to no play between them stop one that kills in some
// other way. A shard that was dead before it took the match up says nothing about it.
const luaBlame = `
local function weigh(m)
	local name = key('match', m.id)
	if m.opened ~= 'true' and not m.activity and tonumber(m.deaths or 0) > 0 then return end
	call('HINCRBY', name, 'deaths', 1)
	local guilty = call('HINCRBY', name, 'crashes', 1) >= 10
	if m.activity == '0' then
		call('HDEL', name, 'strikes')
	elseif m.activity and call('HINCRBY', name, 'strikes', m.activity) >= 10 then
		guilty = true
	end
	if guilty then call('HSET', name, 'blamed', 'true') end
end
`

// Notes a match's activity under its fence. ARGV: the match, its fence, the Weight.
// Writes match:<id>. Returns 1.
var activityScript = newScript(`
local name = key('match', ARGV[1])
if call('HGET', name, 'fence') == ARGV[2] then call('HSET', name, 'activity', ARGV[3]) end
return 1
`)

// SetActivity gives the weight of what a match is about to do. It does nothing to a match that the caller has lost.
func (s MatchStore) SetActivity(ctx context.Context, m Match, w Weight) error {
	if err := s.run(ctx, activityScript, m.ID, m.Fence, int(w)).Err(); err != nil {
		return fmt.Errorf("noting the activity of round %d: %w", m.Round, err)
	}
	return nil
}
