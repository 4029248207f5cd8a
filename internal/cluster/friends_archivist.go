package cluster

import (
	"context"

	"github.com/google/uuid"
)

// luaFriendNotes starts a script that needs the lease and sends notes. luaRules reads the time
// for a move from ARGV[1], where luaHold has the claim, so it is moved there from ARGV[3].
const luaFriendNotes = luaHold + `
ARGV[1] = ARGV[3]
` + luaRules + luaNotes + luaPrivacy + `
local function present(player) return call('HEXISTS', key('player', player), 'server') == 1 end
`

// Replaces friends:<player>. If the player has just joined the network, it tells their friends,
// and tells the player of the requests that wait. ARGV from 4: pairs of a player and their Contacts.
// Returns {'ok'}.
var putFriendsScript = newScript(luaFriendNotes + `
for i = 4, #ARGV, 2 do
	local player, copy, contacts = ARGV[i], key('friends', ARGV[i]), cjson.decode(ARGV[i + 1])
	call('DEL', copy)
	for _, c in ipairs(contacts) do call('HSET', copy, c.id, cjson.encode(c)) end
	if #contacts > 0 then call('EXPIRE', copy, 86400) end
	local joined = call('HGET', key('player', player), 'joined')
	if joined then call('HDEL', key('player', player), 'joined') end
	if joined and present(player) and now() - joined < 4 * ARGV[1] then
		local waiting = 0
		for _, c in ipairs(contacts) do
			local heeded = not ignores(player, c.id)
			if c.bond == 'incoming' and heeded then waiting = waiting + 1 end
			if c.bond == 'friends' and present(c.id) and showsStatus(player, c.id) and not ignores(c.id, player) and admits(c.id, player, 'alerts') then
				note(c.id, 'friend-online', nameOf(player))
			end
		end
		if waiting > 0 then note(player, 'friends-waiting', nil, tostring(waiting)) end
	end
end
return {'ok'}
`)

// PutFriends copies some players' contacts from the archive. It may return [ErrNotArchivist].
func (a *Archivist) PutFriends(ctx context.Context, lists map[uuid.UUID][]Contact) error {
	args := []any{a.store.timing.move.Milliseconds()}
	for player, list := range lists {
		args = append(args, player.String(), asJSON(append([]Contact{}, list...)))
	}
	return verdict(a.run(ctx, putFriendsScript, args...).StringSlice())
}

// Adds to notes:<player>, if they are online and do not ignore the other.
// ARGV from 4: the player, the kind, the other, their name. Returns {'ok'}.
var noteFriendScript = newScript(luaFriendNotes + `
if present(ARGV[4]) and not ignores(ARGV[4], ARGV[6]) then note(ARGV[4], ARGV[5], ARGV[7]) end
return {'ok'}
`)

// NoteFriend tells a player of what another has done. It may return [ErrNotArchivist].
func (a *Archivist) NoteFriend(ctx context.Context, player uuid.UUID, kind NoteKind, by Account) error {
	return verdict(a.run(ctx, noteFriendScript, a.store.timing.move.Milliseconds(), player.String(), string(kind), by.ID.String(), by.Name).StringSlice())
}
