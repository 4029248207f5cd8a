package cluster

import (
	"context"
	"slices"
)

// Ignore lists are kept in the archive. ignored:<player> is a copy that the api
// writes at each login, and that expires. A change is made to the copy at once,
// and waits in ignores:pending until the api has stored it. A list that does not
// expire has not been through the archive: a node wrote it back, or it is from a
// build that kept lists in Redis alone.

// MaxIgnored is the most players that one may ignore.
const MaxIgnored = 200

const luaIgnores = `
local pending = key('ignores', 'pending')

local function keepList(player) call('EXPIRE', key('ignored', player), 7 * 86400) end

-- Has the api store that player ignores other, or with no name, that they do not.
local function pend(how, player, other, name)
	local change = {by = call('HGET', key('player', player), 'name') or '', name = name}
	call(how, pending, player .. ' ' .. other, cjson.encode(change))
end

-- Has the api store a list that has not been through the archive.
local function adopt(player)
	if call('TTL', key('ignored', player)) ~= -1 then return end
	local list = call('HGETALL', key('ignored', player))
	for i = 1, #list, 2 do pend('HSETNX', player, list[i], list[i + 1]) end
	keepList(player)
end

local function changeList(player, other, name)
	adopt(player)
	if name then call('HSET', key('ignored', player), other, name) else call('HDEL', key('ignored', player), other) end
	keepList(player)
	pend('HSET', player, other, name)
	call('PUBLISH', key('ignores'), '')
end
`

// Adds to ignored:<player>, and voids the other's invitation. ARGV after the
// caller: the other, their name, the limit. Returns "" or a refusal.
var ignoreScript = newRequest(luaRules + luaNotes + luaIgnores + luaCaller + `
local other, list = ARGV[4], key('ignored', me.id)
if other == me.id then return 'self' end
if not ignores(me.id, other) and call('HLEN', list) >= tonumber(ARGV[6]) then return 'too-many-ignored' end
changeList(me.id, other, ARGV[5])
call('ZREM', key('invites', me.id), other)
note(me.id, 'ignoring', ARGV[5])
return ''
`)

// Ignore keeps another player's chat, messages and invitations from this one.
func (v *Visit) Ignore(ctx context.Context, other Account) error {
	return v.ask(ctx, ignoreScript, other.ID.String(), other.Name, MaxIgnored)
}

// Takes from ignored:<player>. ARGV after the caller: a name. Returns "" or a refusal.
var unignoreScript = newRequest(luaRules + luaNotes + luaIgnores + luaCaller + `
local list, holder = call('HGETALL', key('ignored', me.id)), online(ARGV[4])
for i = 1, #list, 2 do
	if list[i] == holder or string.lower(list[i + 1]) == string.lower(ARGV[4]) then
		changeList(me.id, list[i], nil)
		note(me.id, 'unignoring', list[i + 1])
		return ''
	end
end
return 'not-ignoring ' .. ARGV[4]
`)

// Unignore undoes Ignore.
func (v *Visit) Unignore(ctx context.Context, name string) error {
	return v.ask(ctx, unignoreScript, name)
}

// Ignored lists those whom the player ignores. It does not wait for Redis. The
// caller must not change the list.
func (v *Visit) Ignored() []Account {
	v.mu.Lock()
	defer v.mu.Unlock()
	return v.ignored
}

// Ignores reports whether the player ignores another. It does not wait for Redis.
func (v *Visit) Ignores(other Account) bool {
	return slices.ContainsFunc(v.Ignored(), other.Is)
}

// Writes ignored:<player> if it is missing. ARGV: the player, the Accounts. Returns 1.
var restoreIgnoredScript = newScript(`
if call('EXISTS', key('ignored', ARGV[1])) == 0 then
	for _, a in ipairs(cjson.decode(ARGV[2])) do call('HSET', key('ignored', ARGV[1]), a.id, a.name) end
end
return 1
`)

func (v *Visit) restoreIgnored(ctx context.Context) error {
	ignored := v.Ignored()
	if len(ignored) == 0 {
		return nil
	}
	return v.node.store.run(ctx, restoreIgnoredScript, v.guest.ID.String(), asJSON(ignored)).Err()
}
