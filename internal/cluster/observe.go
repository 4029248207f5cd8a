package cluster

import "context"

// Gives a player in a lobby an unseen spectator's seat in any match, in place of any ticket.
// ARGV after the caller: the match, an id for the seat. Returns "" or a refusal.
var observeScript = newRequest(luaRules + luaCaller + `
local m = record('match', ARGV[4])
if me.match or not me.lobby then return 'in-match' end
if not m.shard or m.state == 'FINISHED' or m.yielding or m.replay then return 'not-playing' end
if me.party and me.ticket then return 'party-queued' end
dequeue(me.id)
seat(m.id, 'moving', {{player = me.id, ticket = ARGV[5], spectator = true, unseen = true}})
call('PUBLISH', key('to', m.shard), 'match ' .. m.id)
return ''
`)

// Observe sends a player in a lobby to watch a match unseen, even a private one. The match's shard
// must be one that answers [MatchStore.Moment]. It may return [ErrNotPlaying], [ErrInMatch] or [ErrPartyQueued].
func (v *Visit) Observe(ctx context.Context, match string) error {
	return v.ask(ctx, observeScript, match, randomID(8))
}

// Shown returns the player as other players may know of them: one who watches unseen is in no match.
func (p Player) Shown() Player {
	if p.Unseen {
		p.Match, p.Shard, p.Seat, p.Unseen = "", "", "", false
	}
	return p
}
