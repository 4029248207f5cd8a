package cluster

import (
	"context"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
)

// Asks the api for the preferences of a player who is logging in, unless Redis has them.
// It sets preferences:asked:<player>, which the api's copying deletes. ARGV: the player.
// Returns {'copied', then the copy's keys and values}, {'asked'}, or {'unheard'} if no api listens.
var askPreferencesScript = newScript(`
local player = ARGV[1]
local copy = call('HGETALL', key('preferences', player))
if #copy > 0 or call('HEXISTS', key('player', player), 'conn') == 1 then
	table.insert(copy, 1, 'copied')
	return copy
end
call('SET', key('preferences', 'asked:' .. player), 1, 'EX', 10)
if call('PUBLISH', key('ignores'), player) == 0 then return {'unheard'} end
return {'asked'}
`)

// FetchPreferences is [ProfileStore.Preferences] for a player who need not be online. If Redis has no copy, it
// waits for the api to make one, until ctx ends at most. Unless it is sure, the archive may have others.
func (s ProfileStore) FetchPreferences(ctx context.Context, player uuid.UUID, prefix string) (found map[string]string, sure bool, err error) {
	reply, err := s.run(ctx, askPreferencesScript, player.String()).StringSlice()
	if err == nil && reply[0] != "asked" {
		all := map[string]string{}
		for pair := range slices.Chunk(reply[1:], 2) {
			all[pair[0]] = pair[1]
		}
		return withPrefix(all, prefix), reply[0] == "copied", nil
	}
	for pause := 2 * time.Millisecond; err == nil; pause *= 2 {
		select {
		case <-ctx.Done():
			return nil, false, nil
		case <-time.After(pause):
		}
		var waiting int64
		if waiting, err = s.rdb.Exists(ctx, s.key("preferences", "asked:"+player.String())).Result(); err == nil && waiting == 0 {
			found, err = s.Preferences(ctx, player, prefix)
			return found, err == nil, err
		}
	}
	return nil, false, fmt.Errorf("asking for a player's preferences: %w", err)
}
