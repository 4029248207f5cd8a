package cluster

import (
	"context"
	"errors"
	"strconv"
	"time"

	"github.com/google/uuid"
)

// Party is two or more players who queue together. It forms when an invitation
// is accepted, and ends when one member is left.
type Party struct {
	ID      string   `json:"id"`
	Members []Member `json:"members"` // the leader first
	// Private says that its matches are its own.
	Private bool `json:"private,string"`
}

// Member is a player in a party.
type Member struct {
	Account
	Online  bool `json:"online"`
	InMatch bool `json:"inMatch"`
	// Visiting names the server to visit that they are on, if any.
	Visiting string `json:"visiting,omitempty"`
	// Team is the one that they have picked for private matches, from 1, or 0.
	Team int `json:"team,string,omitempty"`
}

// luaParty follows luaNotes, and holds the changes of membership.
const luaParty = `
local function announce(players, kind, name, text)
	for _, player in ipairs(players) do note(player, kind, name, text) end
end

local function without(players, player)
	local rest = {}
	for _, other in ipairs(players) do
		if other ~= player then rest[#rest + 1] = other end
	end
	return rest
end

local function setMembers(id, players) call('HSET', key('party', id), 'members', table.concat(players, ' ')) end

-- Ends the invitations that a player has sent, and returns whether any was still good.
local function revoke(host)
	local any = false
	for _, other in ipairs(call('SMEMBERS', key('invited', host))) do
		if tonumber(call('ZSCORE', key('invites', other), host) or 0) > now() then any = true end
		call('ZREM', key('invites', other), host)
	end
	call('DEL', key('invited', host))
	return any
end

local function release(player)
	revoke(player)
	call('HDEL', key('player', player), 'party', 'team')
	call('ZREM', key('absent'), player)
	forget(player)
end

-- Ends a party. Its leader keeps the ticket. An empty record stays for a while,
-- so that a node that has been out of touch does not restore it.
local function dissolve(id, players)
	announce(players, 'disbanded')
	for i = 2, #players do dequeue(players[i]) end
	local ticket = call('HGET', key('player', players[1]), 'ticket')
	if ticket then call('HSET', key('ticket', ticket), 'private', 'false') end
	for _, player in ipairs(players) do release(player) end
	setMembers(id, {})
	call('EXPIRE', key('party', id), 600)
end

-- Takes a player out of their party and off its ticket, and tells everyone why.
local function part(player, why)
	local id, party = call('HGET', key('player', player), 'party'), members(player)
	if not id then return release(player) end
	local rest = without(party, player)
	announce(party, why, nameOf(player))
	dequeue(player)
	release(player)
	if #rest == 1 then return dissolve(id, rest) end
	if party[1] == player then
		local leader = rest[1]
		for i = #rest, 1, -1 do
			if call('HEXISTS', key('player', rest[i]), 'conn') == 1 then leader = rest[i] end
		end
		rest = without(rest, leader)
		table.insert(rest, 1, leader)
		announce(rest, 'leader', nameOf(leader))
	end
	setMembers(id, rest)
end
`

// The starts of scripts that anyone may run, that a member may, and that a leader may.
const (
	luaAsAnyone = luaRules + luaNotes + luaParty + luaCaller + `
local party = members(me.id)
`
	luaAsMember = luaAsAnyone + `
if not me.party then return 'no-party' end
`
	luaAsLeader = luaAsMember + `
if party[1] ~= me.id then return 'not-leader ' .. nameOf(party[1]) end
`
	// luaNamedMember finds the other member that ARGV[4] names, who may be offline.
	luaNamedMember = `
local other
for _, member in ipairs(party) do
	if string.lower(nameOf(member)) == string.lower(ARGV[4]) then other = member end
end
if not other then return 'not-member ' .. ARGV[4] end
if other == me.id then return 'self' end
`
)

// Adds to invites:<other> and invited:<player>. ARGV after the caller: a name, the
// invitation's life in ms, the most members. Returns "" or a refusal.
var inviteScript = newRequest(luaAsAnyone + luaPrivacy + `
if party[1] ~= me.id then return 'not-leader ' .. nameOf(party[1]) end
local other = online(ARGV[4])
if not other then return 'unknown-player ' .. ARGV[4] end
if other == me.id then return 'self' end
local name, invites = nameOf(other), key('invites', other)
if #without(party, other) < #party then return 'already-member ' .. name end
if ignores(me.id, other) then return 'ignoring ' .. name end
if not admits(other, me.id, 'invites') then return 'no-invites ' .. name end
if #party >= tonumber(ARGV[6]) then return 'party-full ' .. ARGV[6] end
call('ZREMRANGEBYSCORE', invites, '-inf', now())
if call('ZADD', invites, 'NX', now() + ARGV[5], me.id) == 0 then return 'already-invited ' .. name end
call('PEXPIRE', invites, math.max(call('PTTL', invites), tonumber(ARGV[5])))
call('HSET', key('player', me.id), 'most', ARGV[6])
call('SADD', key('invited', me.id), other)
call('PEXPIRE', key('invited', me.id), math.max(call('PTTL', key('invited', me.id)), tonumber(ARGV[5])))
announce(party, 'invitation-sent', name)
if not ignores(other, me.id) then note(other, 'invitation', me.name) end
return ''
`)

// Invite lets an online player join this one's party for a while, if it has
// fewer than most members. Only its leader may, or someone who is in none.
func (v *Visit) Invite(ctx context.Context, name string, life time.Duration, most int) error {
	return withSize(v.ask(ctx, inviteScript, name, life.Milliseconds(), most))
}

// withSize reads the limit that a script has put after the cause of [ErrPartyFull].
func withSize(err error) error {
	if r, refused := errors.AsType[Refusal](err); refused && r.Is(ErrPartyFull) {
		return Refusal{Cause: r.Cause, Size: atoi(r.Player)}
	}
	return err
}

// Joins a party, or forms one. ARGV after the caller: who invited, or "" for the
// latest; the most members, unless the invitation said; an id for a new party; the wait for each walk-out in ms.
// Writes party:<id>, player:* and the tickets of both. Returns "" or a refusal.
var acceptScript = newRequest(luaAsAnyone + luaWalkouts + `
if me.party then return 'in-party' end
local host
for _, id in ipairs(call('ZRANGEBYSCORE', key('invites', me.id), now() + 1, '+inf')) do
	local p = record('player', id)
	local valid = (p.conn or p.party) and members(id)[1] == id and not ignores(me.id, id)
	if valid and (ARGV[4] == '' or string.lower(p.name) == string.lower(ARGV[4])) then host = p end
end
if not host then return 'not-invited' end
party = members(host.id)
local most = host.most or ARGV[5]
if #party >= tonumber(most) then return 'party-full ' .. most end
local refusal = ticketOf(host.id) and heldBack({me.id}, ARGV[7])
if refusal then return refusal end
call('ZREM', key('invites', me.id), host.id)
call('SREM', key('invited', host.id), me.id)
revoke(me.id)

local function gameOf(ticket) return ticket and call('HGET', key('ticket', ticket), 'game') end
local hosts = ticketOf(host.id)
if hosts and isDuel(hosts) then dequeue(host.id) end
local own, theirs, id = gameOf(me.ticket), gameOf(ticketOf(host.id)), host.party or ARGV[6]
dequeue(me.id)
party[#party + 1] = me.id
call('HSETNX', key('party', id), 'private', 'false')
setMembers(id, party)
call('HSET', key('player', host.id), 'party', id)
call('HSET', key('player', me.id), 'party', id)
announce(party, 'joined', me.name)

if theirs and not me.match then
	follow(me.id)
	note(me.id, 'queued', host.name, theirs)
elseif theirs then -- The party must not go without them.
	for _, member in ipairs(party) do dequeue(member) end
	announce(without(party, me.id), 'dropped', me.name, theirs)
elseif own then
	note(me.id, 'dropped', me.name, own)
end
return ''
`)

// Accept takes up an invitation: the named player's, or the latest. The newcomer
// gives up their own ticket and joins the party's. If they have a seat in a
// match, the party leaves its queue instead.
func (v *Visit) Accept(ctx context.Context, from string, most int) error {
	return withSize(v.ask(ctx, acceptScript, from, most, randomID(8), v.node.leaverWait()))
}

var leavePartyScript = newRequest(luaAsMember + `
part(me.id, 'left')
return ''
`)

// LeaveParty takes the player out of their party, which keeps its place in a queue.
func (v *Visit) LeaveParty(ctx context.Context) error { return v.ask(ctx, leavePartyScript) }

var kickScript = newRequest(luaAsLeader + luaNamedMember + `
part(other, 'kicked')
return ''
`)

// Kick takes a member out of the party that the player leads.
func (v *Visit) Kick(ctx context.Context, name string) error { return v.ask(ctx, kickScript, name) }

var promoteScript = newRequest(luaAsLeader + luaNamedMember + `
party = without(party, other)
table.insert(party, 1, other)
setMembers(me.party, party)
announce(party, 'leader', nameOf(other))
return ''
`)

// Promote hands the lead to another member.
func (v *Visit) Promote(ctx context.Context, name string) error {
	return v.ask(ctx, promoteScript, name)
}

var disbandScript = newRequest(luaAsAnyone + `
if not me.party then
	if not revoke(me.id) then return 'no-party' end
	announce(party, 'disbanded')
	return ''
end
if party[1] ~= me.id then return 'not-leader ' .. nameOf(party[1]) end
dissolve(me.party, party)
return ''
`)

// Disband ends the party that the player leads, and its invitations, even if nobody
// has accepted one yet. They alone keep its place in a queue.
func (v *Visit) Disband(ctx context.Context) error { return v.ask(ctx, disbandScript) }

var privateScript = newRequest(luaAsLeader + `
call('HSET', key('party', me.party), 'private', ARGV[4])
local ticket = ticketOf(me.id)
if ticket and not isDuel(ticket) then call('HSET', key('ticket', ticket), 'private', ARGV[4]) end
announce(party, ARGV[4] == 'true' and 'private' or 'public')
return ''
`)

// SetPrivate says whether the matches of the party that the player leads are its own.
func (v *Visit) SetPrivate(ctx context.Context, private bool) error {
	return v.ask(ctx, privateScript, strconv.FormatBool(private))
}

var partyChatScript = newRequest(luaAsMember + `
for _, member in ipairs(party) do
	if not ignores(member, me.id) and not string.find(ARGV[5], member, 1, true) then note(member, 'party-chat', me.name, ARGV[4]) end
end
return ''
`)

// TellParty sends a message to every member of the player's party, but for some.
func (v *Visit) TellParty(ctx context.Context, message string, except ...uuid.UUID) error {
	return v.ask(ctx, partyChatScript, message, Roster(except).text())
}

// Puts back a party that Redis has no trace of, with those of its members who
// are in no other. ARGV: the Party. Writes party:<id>, player:* and absent. Returns 1.
var restorePartyScript = newScript(luaRules + `
local party, free, ids = cjson.decode(ARGV[2]), {}, {}
if call('EXISTS', key('party', party.id)) == 1 then return 1 end
for _, m in ipairs(party.members) do
	if call('HEXISTS', key('player', m.id), 'party') == 0 then free[#free + 1] = m end
end
if #free < 2 then return 1 end
for i, m in ipairs(free) do
	ids[i] = m.id
	dequeue(m.id)
	call('HSET', key('player', m.id), 'name', m.name, 'party', party.id)
	if m.team then call('HSET', key('player', m.id), 'team', m.team) end
	if call('HEXISTS', key('player', m.id), 'conn') == 0 then call('ZADD', key('absent'), now(), m.id) end
	wake(m.id)
end
call('HSET', key('party', party.id), 'members', table.concat(ids, ' '), 'private', party.private)
return 1
`)

func (v *Visit) restoreParty(ctx context.Context) error {
	party := v.Player().Party
	if party == nil {
		return nil
	}
	return v.node.store.transition(ctx, restorePartyScript, asJSON(party)).Err()
}
