package cluster

import (
	"context"
	"errors"
	"strings"
	"time"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"
)

// DraftLife is how long an admin's unsaved changes to a map are kept.
const DraftLife = 7 * 24 * time.Hour

// Opens a map's editor on the shard with most empty slots, and seats the caller in it.
// Like a replay it is an exhibition with no result, and its arena says what is edited.
// ARGV from 4: a game that the shard must have, the arena, a random string, a ticket.
// Writes match:<id>, seats:<id>, matches, hosted:*, exhibitions:* and player:*.
var editScript = newRequest(luaRules + luaOpening + luaCaller + `
if me.match or not me.lobby then return 'in-match' end
if me.party and me.ticket then return 'party-queued' end
local best, most = nil, 0
for _, shard in ipairs(call('ZRANGE', key('room'), 0, -1)) do
	if usable(shard, ARGV[4]) then
		local empty = call('HGET', key('node', shard), 'capacity') - call('SCARD', key('hosted', shard))
		if empty > most then best, most = shard, empty end
	end
end
if not best then return 'no-slot' end
local id = open(ARGV[4], 0, best, ARGV[6], 'arena', ARGV[5], 'private', 'true', 'size', 0, 'bots', 0,
	'exhibition', 'true', 'replay', 'true', 'reported', 1)
call('SADD', key('exhibitions', best), id)
dequeue(me.id)
seat(id, 'moving', {{player = me.id, ticket = ARGV[7], spectator = true}})
call('PUBLISH', key('to', best), 'match ' .. id)
return ''
`)

// EditMap sends a player in a lobby to edit a game's map, on a shard that hosts the game
// called on. It may return [ErrNoSlot], [ErrInMatch] or [ErrPartyQueued].
func (v *Visit) EditMap(ctx context.Context, on, game, name string) error {
	return v.ask(ctx, editScript, on, game+"/"+name, randomID(16), randomID(8))
}

// Edits returns the map that is edited, if the record is that of an editor.
func (m Match) Edits() (game, name string, editor bool) {
	game, name, editor = strings.Cut(m.Arena, "/")
	return game, name, editor && m.Replay
}

// PutDraft keeps an admin's unsaved changes to the map of an editor's record. An empty document drops them.
func (s MatchStore) PutDraft(ctx context.Context, editor Match, admin uuid.UUID, document string) error {
	key := s.key("draft", admin.String(), editor.Arena)
	if document == "" {
		return s.rdb.Del(ctx, key).Err()
	}
	return s.rdb.Set(ctx, key, document, DraftLife).Err()
}

// Draft returns what PutDraft kept, or "".
func (s MatchStore) Draft(ctx context.Context, editor Match, admin uuid.UUID) (string, error) {
	document, err := s.rdb.Get(ctx, s.key("draft", admin.String(), editor.Arena)).Result()
	if errors.Is(err, redis.Nil) {
		return "", nil
	}
	return document, err
}
