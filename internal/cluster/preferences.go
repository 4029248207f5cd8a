package cluster

import (
	"context"
	"fmt"
	"strings"

	"github.com/google/uuid"
)

// A player's preferences are kept in the archive, as ignore lists are. preferences:<player>
// is a copy that the api writes at each login, and that expires. A change is made to
// the copy at once, and waits in preferences:pending until the api has stored it.

// Preference is one value that is remembered for a player. An empty Value forgets it.
type Preference struct {
	Player     uuid.UUID
	Key, Value string
}

const luaPreferences = `
local unstored = key('preferences', 'pending')

local function keepPreferences(player) call('EXPIRE', key('preferences', player), 86400) end
`

// Changes preferences:<player>, and adds to preferences:pending. ARGV: a player, a key and a value for each. Returns 1.
var preferScript = newScript(luaPreferences + `
for i = 1, #ARGV, 3 do
	local player, name, value = ARGV[i], ARGV[i + 1], ARGV[i + 2]
	if value == '' then call('HDEL', key('preferences', player), name) else call('HSET', key('preferences', player), name, value) end
	keepPreferences(player)
	call('HSET', unstored, player .. ' ' .. name, value)
end
call('PUBLISH', key('ignores'), '')
return 1
`)

// Prefer changes preferences, in order. It is safe to repeat.
func (s ProfileStore) Prefer(ctx context.Context, changes ...Preference) error {
	if len(changes) == 0 {
		return nil
	}
	var args []any
	for _, c := range changes {
		args = append(args, c.Player.String(), c.Key, c.Value)
	}
	return s.run(ctx, preferScript, args...).Err()
}

// Preferences returns those of a player who is online whose keys start with a prefix, by the rest of their keys.
func (s ProfileStore) Preferences(ctx context.Context, player uuid.UUID, prefix string) (map[string]string, error) {
	ctx, cancel := context.WithTimeout(ctx, s.timing.call)
	defer cancel()
	all, err := s.rdb.HGetAll(ctx, s.key("preferences", player.String())).Result()
	if err != nil {
		return nil, fmt.Errorf("reading a player's preferences from Redis: %w", err)
	}
	return withPrefix(all, prefix), nil
}

func withPrefix(all map[string]string, prefix string) (found map[string]string) {
	for key, value := range all {
		if rest, ok := strings.CutPrefix(key, prefix); ok {
			if found == nil {
				found = map[string]string{}
			}
			found[rest] = value
		}
	}
	return found
}

// DrainPreferences gives the pending changes to store, a batch at a time, and drops
// those that it has stored. It may return [ErrNotArchivist].
func (a *Archivist) DrainPreferences(ctx context.Context, store func([]Preference) error) error {
	return a.drain(ctx, "preferences", func(fieldsAndValues []string) error {
		var changes []Preference
		for i := 0; i+1 < len(fieldsAndValues); i += 2 {
			id, key, _ := strings.Cut(fieldsAndValues[i], " ")
			if player, err := uuid.Parse(id); err == nil { // No script writes any other.
				changes = append(changes, Preference{player, key, fieldsAndValues[i+1]})
			}
		}
		return store(changes)
	})
}

// Makes preferences:<player> what the archive has, but for the changes that are
// pending. ARGV from 3: pairs of a player and a JSON object. Returns {'ok'}.
var putPreferencesScript = newScript(luaHold + luaPreferences + `
for i = 3, #ARGV, 2 do
	local player, copy, stored = ARGV[i], key('preferences', ARGV[i]), cjson.decode(ARGV[i + 1])
	local function settled(name) return call('HEXISTS', unstored, player .. ' ' .. name) == 0 end
	for _, name in ipairs(call('HKEYS', copy)) do
		if not stored[name] and settled(name) then call('HDEL', copy, name) end
	end
	for name, value in pairs(stored) do
		if settled(name) then call('HSET', copy, name, value) end
	end
	keepPreferences(player)
	call('DEL', key('preferences', 'asked:' .. player))
end
return {'ok'}
`)

// PutPreferences copies some players' preferences from the archive. No map may be nil. It must
// not run at the same time as [Archivist.DrainPreferences]. It may return [ErrNotArchivist].
func (a *Archivist) PutPreferences(ctx context.Context, stored map[uuid.UUID]map[string]string) error {
	var args []any
	for player, values := range stored {
		args = append(args, player.String(), asJSON(values))
	}
	return verdict(a.run(ctx, putPreferencesScript, args...).StringSlice())
}
