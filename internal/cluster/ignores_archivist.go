package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"strings"

	"github.com/google/uuid"
)

// WatchIgnores calls its functions until ctx ends. They must not block. Arrived
// is given each player who needs their list and their preferences, or the zero id when a change waits.
// Resumed says that some of those calls may have been missed.
func (s ProfileStore) WatchIgnores(ctx context.Context, resumed func(), arrived func(uuid.UUID)) {
	s.listen(ctx, resumed, func(_, payload string) {
		player, _ := uuid.Parse(payload)
		arrived(player)
	}, s.key("ignores"))
}

// Adopts lists. ARGV from 3: their players. Writes ignores:pending. Returns {'ok'}.
var adoptIgnoresScript = newScript(luaHold + luaIgnores + `
for i = 3, #ARGV do adopt(ARGV[i]) end
return {'ok'}
`)

// AdoptIgnores turns every list that has not been through the archive into pending
// changes. It looks at all of Redis's keys. It may return [ErrNotArchivist].
func (a *Archivist) AdoptIgnores(ctx context.Context) error {
	start := a.store.key("ignored", "")
	for cursor, first := uint64(0), true; first || cursor != 0; first = false {
		keys, next, err := a.store.rdb.Scan(ctx, cursor, start+"*", scanBatch).Result()
		if err != nil {
			return fmt.Errorf("looking for ignore lists in Redis: %w", err)
		}
		var players []any
		for _, key := range keys {
			players = append(players, strings.TrimPrefix(key, start))
		}
		if cursor = next; first || len(players) > 0 {
			if err := verdict(a.run(ctx, adoptIgnoresScript, players...).StringSlice()); err != nil {
				return err
			}
		}
	}
	return nil
}

// IgnoreChange says that Player has begun to ignore Other, or has stopped. A name may be unknown.
type IgnoreChange struct {
	Player, Other Account
	Ignores       bool
}

// DrainIgnores gives the pending changes to store, a batch at a time, and drops
// those that it has stored. It may return [ErrNotArchivist].
func (a *Archivist) DrainIgnores(ctx context.Context, store func([]IgnoreChange) error) error {
	return a.drain(ctx, "ignores", func(fieldsAndValues []string) error {
		var changes []IgnoreChange
		for i := 0; i+1 < len(fieldsAndValues); i += 2 {
			if c, ok := parseIgnoreChange(fieldsAndValues[i], fieldsAndValues[i+1]); ok { // No script writes any other.
				changes = append(changes, c)
			}
		}
		return store(changes)
	})
}

func parseIgnoreChange(pair, doc string) (IgnoreChange, bool) {
	var ids Roster
	var names struct {
		By   string  `json:"by"`
		Name *string `json:"name"`
	}
	if ids.UnmarshalText([]byte(pair)) != nil || len(ids) != 2 || json.Unmarshal([]byte(doc), &names) != nil {
		return IgnoreChange{}, false
	}
	c := IgnoreChange{Player: Account{ids[0], names.By}, Other: Account{ID: ids[1]}, Ignores: names.Name != nil}
	if c.Ignores {
		c.Other.Name = *names.Name
	}
	return c, true
}

// Makes ignored:<player> what the archive has, but for the changes that are
// pending. ARGV from 3: pairs of a player and their Accounts. Returns {'ok'}.
var putIgnoredScript = newScript(luaHold + luaIgnores + `
for i = 3, #ARGV, 2 do
	local player, list, stored, changes = ARGV[i], key('ignored', ARGV[i]), {}, 0
	local function settled(other) return call('HEXISTS', pending, player .. ' ' .. other) == 0 end
	adopt(player)
	for _, a in ipairs(cjson.decode(ARGV[i + 1])) do
		stored[a.id] = true
		if settled(a.id) then changes = changes + call('HSET', list, a.id, a.name) end
	end
	for _, other in ipairs(call('HKEYS', list)) do
		if not stored[other] and settled(other) then changes = changes + call('HDEL', list, other) end
	end
	keepList(player)
	local server = changes > 0 and call('HGET', key('player', player), 'server')
	if server then call('PUBLISH', key('to', server), 'player ' .. player) end
end
return {'ok'}
`)

// PutIgnored copies some players' lists from the archive. It must not run at the
// same time as [Archivist.DrainIgnores]. It may return [ErrNotArchivist].
func (a *Archivist) PutIgnored(ctx context.Context, lists map[uuid.UUID][]Account) error {
	var args []any
	for player, list := range lists {
		args = append(args, player.String(), asJSON(append([]Account{}, list...)))
	}
	return verdict(a.run(ctx, putIgnoredScript, args...).StringSlice())
}
