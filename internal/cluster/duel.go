package cluster

import (
	"context"
	"time"
)

// duelPrefix starts the id of a duel's ticket: a private one of two players, who need be in no party.
const duelPrefix = "duel-"

// The notes of a duel. Their Text is its queue.
const (
	Challenged    NoteKind = "challenged"
	ChallengeSent NoteKind = "challenge-sent"
	DuelAccepted  NoteKind = "duel-accepted"
)

// DuelOff says that the other player of a duel left before it had a match.
const DuelOff Notice = "duel-off"

// The refusals of a duel.
var (
	ErrAlreadyChallenged = Refusal{Cause: "already-challenged"}
	ErrNotChallenged     = Refusal{Cause: "not-challenged"}
	// ErrBusy says that the other player is not in a lobby, or has a seat.
	ErrBusy = Refusal{Cause: "busy"}
	// ErrPartyOfOthers names whichever of the two is in a party with someone else.
	ErrPartyOfOthers = Refusal{Cause: "party-of-others"}
)

// luaDuel starts a script whose ARGV after the caller begin with a name, an id for a ticket, and
// the wait for each walk-out in ms. challenges:<player> has "<expiry> <queue>" by challenger.
const luaDuel = luaRules + luaWalkouts + luaNotes + luaPrivacy + luaCaller + `
-- The queue and the expiry of a challenge that still stands.
local function challenge(from, to)
	local c = words(call('HGET', key('challenges', to), from))
	if c[1] and tonumber(c[1]) > now() then return c[2], tonumber(c[1]) end
end

-- Why the caller and another cannot duel now, if they cannot. One who watches unseen can be challenged as if in a lobby.
local function obstacle(other, challenging)
	local them = record('player', other)
	if me.match or not me.lobby then return 'in-match' end
	if (them.match or not them.lobby) and not (challenging and them.unseen) then return 'busy ' .. them.name end
	if me.party ~= them.party or #members(me.id) > 2 then return 'party-of-others ' .. (me.party and me.name or them.name) end
	return heldBack({me.id, other}, ARGV[6])
end

local function accept(other, queue)
	local refusal = obstacle(other)
	if refusal then return refusal end
	call('HDEL', key('challenges', me.id), other)
	call('HDEL', key('challenges', other), me.id)
	dequeue(other)
	dequeue(me.id)
	enqueue({id = ARGV[5], game = queue, order = micros(), private = 'true'}, {other, me.id})
	note(other, 'duel-accepted', me.name, queue)
	note(me.id, 'duel-accepted', nameOf(other), queue)
	return ''
end
`

// ARGV from 7: the queue, 1 if the player named it, the challenge's life in ms.
// Writes challenges:<other>, or does what acceptDuelScript does. Returns "" or a refusal.
var challengeScript = newRequest(luaDuel + `
local other = online(ARGV[4])
if not other then return 'unknown-player ' .. ARGV[4] end
if other == me.id then return 'self' end
local name, theirs = nameOf(other), challenge(other, me.id)
if ignores(me.id, other) then return 'ignoring ' .. name end
if theirs and (ARGV[8] == '0' or theirs == ARGV[7]) then return accept(other, theirs) end
if not admits(other, me.id, 'invites') then return 'no-invites ' .. name end
local refusal = obstacle(other, true)
if refusal then return refusal end
if challenge(me.id, other) then return 'already-challenged ' .. name end
local all = key('challenges', other)
for _, from in ipairs(call('HKEYS', all)) do
	if not challenge(from, other) then call('HDEL', all, from) end
end
call('HSET', all, me.id, string.format('%.0f %s', now() + ARGV[9], ARGV[7]))
call('PEXPIRE', all, math.max(call('PTTL', all), tonumber(ARGV[9])))
note(me.id, 'challenge-sent', name, ARGV[7])
if not ignores(other, me.id) then note(other, 'challenged', me.name, ARGV[7]) end
return ''
`)

// Challenge lets a player in any lobby accept a duel in a queue, for a while. If they have
// challenged this one, it accepts that instead, unless chosen says that the player
// asked for another queue. A challenger who is ignored cannot tell.
func (v *Visit) Challenge(ctx context.Context, name, queue string, chosen bool, life time.Duration) error {
	return v.ask(ctx, challengeScript, name, duelPrefix+randomID(8), v.node.leaverWait(), queue, chosen, life.Milliseconds())
}

// Gives two players one ticket in place of theirs. Writes challenges:*, ticket:*, queue:* and player:*.
// Returns "" or a refusal.
var acceptDuelScript = newRequest(luaDuel + `
local other, queue, latest = nil, nil, 0
for _, from in ipairs(call('HKEYS', key('challenges', me.id))) do
	local theirs, expiry = challenge(from, me.id)
	local name = theirs and nameOf(from)
	if name and expiry > latest and not ignores(me.id, from) and (ARGV[4] == '' or string.lower(name) == string.lower(ARGV[4])) then
		other, queue, latest = from, theirs, expiry
	end
end
if not other then return 'not-challenged' end
return accept(other, queue)
`)

// AcceptDuel takes up a challenge: the named player's, or the latest. Both leave their
// queues for a private match.
func (v *Visit) AcceptDuel(ctx context.Context, from string) error {
	return v.ask(ctx, acceptDuelScript, from, duelPrefix+randomID(8), v.node.leaverWait())
}
