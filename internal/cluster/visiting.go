package cluster

import (
	"cmp"
	"context"
	"encoding/json"
	"slices"

	"github.com/google/uuid"
)

// AnyLobby is the name by which a server has its proxy choose a lobby for a player.
const AnyLobby = "lobby"

// PlaceStatus is what a server to visit says in the server list.
type PlaceStatus struct {
	Up bool `json:"up"`
	// Max is 0 if the server does not say how many it holds.
	Players int `json:"players"`
	Max     int `json:"max"`
	// Protocols are those of ours that it speaks.
	Protocols []int32 `json:"protocols,omitempty"`
	// Version is its own name for its release.
	Version string `json:"version,omitempty"`
}

// addPlaces takes in one proxy's report. A server is up if any proxy finds it so.
func (n *Network) addPlaces(report string) {
	var places map[string]PlaceStatus
	if report == "" || json.Unmarshal([]byte(report), &places) != nil {
		return
	}
	for name, status := range places {
		if n.Places == nil {
			n.Places = map[string]PlaceStatus{}
		}
		if !n.Places[name].Up {
			n.Places[name] = status
		}
	}
}

// Locate returns the shard that has a seat for a player, or else the server that they
// visit, and an id of their present connection. Each is empty if there is none, or Redis fails.
func (s PresenceStore) Locate(ctx context.Context, player uuid.UUID) (server, connection string) {
	records, err := decodeReply[playerRecord](s.run(ctx, playersScript, player.String(), ""))
	if err != nil {
		return "", ""
	}
	return cmp.Or(records[0].Shard, records[0].Visiting), records[0].Conn
}

// SentVisiting tells its reader to go to the server that is its Text, at the wish of Player.
// Whoever delivers it has the player moved.
const SentVisiting NoteKind = "sent-visiting"

// The refusals of [Visit.GoTo], beside those of a queue.
var (
	// ErrNoRoomThere says that the server cannot hold all of the party.
	ErrNoRoomThere = Refusal{Cause: "no-room-there"}
	// ErrOtherProtocol names a player whose client the server does not speak to.
	ErrOtherProtocol = Refusal{Cause: "other-protocol"}
)

// Sends a player to a server to visit: a leader with their party, and a member alone,
// if the leader is there. ARGV after the caller: the server, its free places or -1,
// its protocols, and the players whose round goes on without them.
// Writes notes:*, and frees the tickets and seats of those who go. Returns "" or a refusal.
var goToScript = newRequest(luaRules + luaWalkouts + luaNotes + luaCaller + `
local party, going, speaks = members(me.id), {}, {}
for _, protocol in ipairs(cjson.decode(ARGV[6])) do speaks[tonumber(protocol)] = true end
if party[1] ~= me.id then
	if call('HGET', key('player', party[1]), 'visiting') ~= ARGV[4] then return 'not-leader ' .. nameOf(party[1]) end
	party = {me.id}
end
if me.match and me.lobby then return 'in-match' end
for _, id in ipairs(party) do
	local p = record('player', id)
	if p.conn and p.visiting ~= ARGV[4] then
		local protocol = tonumber(p.protocol or 0)
		if protocol ~= 0 and not speaks[protocol] then return 'other-protocol ' .. p.name end
		local state = id ~= me.id and p.match and plays(p.match, id) and call('HGET', key('match', p.match), 'state')
		local out = string.find(ARGV[7], id, 1, true)
		if not out and (state == 'ACTIVE' or state == 'ENDGAME') then return 'still-playing ' .. p.name end
		going[#going + 1] = id
	end
end
if tonumber(ARGV[5]) >= 0 and #going > tonumber(ARGV[5]) then return 'no-room-there' end
for _, id in ipairs(party) do dequeue(id) end
for _, id in ipairs(going) do
	if id == me.id then giveUp(id) else unseat(id) end
	note(id, 'sent-visiting', me.name, ARGV[4])
end
return ''
`)

// GoTo sends the player to a server to visit, with the party that they lead, in place
// of any ticket or seat. Each who goes gets a [SentVisiting] note once they are off
// their shard. Members who are among out come along, though their round goes on.
func (v *Visit) GoTo(ctx context.Context, name string, status PlaceStatus, out Roster) error {
	free := -1
	if status.Max > 0 {
		free = max(status.Max-status.Players, 0)
	}
	protocols := append(slices.Clip(status.Protocols), 0) // Lua cannot tell an empty list from nothing.
	return v.ask(ctx, goToScript, name, free, asJSON(protocols), out.text())
}
