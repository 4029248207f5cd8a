package cluster

import (
	"context"
	"fmt"
	"time"

	"github.com/google/uuid"
)

// Asks the api for the preferences of a player who is logging in, unless Redis has them.
// It sets preferences:asked:<player>, which the api's copying deletes. ARGV: the player.
// Returns 1 if there is a copy, 2 if an api was asked, and 0 if none listens.
var askPreferencesScript = newScript(`
local player = ARGV[1]
if call('EXISTS', key('preferences', player)) == 1 or call('HEXISTS', key('player', player), 'conn') == 1 then return 1 end
call('SET', key('preferences', 'asked:' .. player), 1, 'EX', 10)
if call('PUBLISH', key('ignores'), player) == 0 then return 0 end
return 2
`)

// FetchPreferences has the preferences of a player who need not be online copied from the archive, for
// [ProfileStore.Preferences] to read. It waits until ctx ends at most, and reports whether they are there.
func (s ProfileStore) FetchPreferences(ctx context.Context, player uuid.UUID) (bool, error) {
	const copied, asked = 1, 2
	answer, err := s.run(ctx, askPreferencesScript, player.String()).Int()
	for pause := 2 * time.Millisecond; err == nil && answer == asked; pause *= 2 {
		select {
		case <-ctx.Done():
			return false, nil
		case <-time.After(pause):
		}
		var waiting int64
		if waiting, err = s.rdb.Exists(ctx, s.key("preferences", "asked:"+player.String())).Result(); err == nil && waiting == 0 {
			answer = copied
		}
	}
	if err != nil {
		return false, fmt.Errorf("asking for a player's preferences: %w", err)
	}
	return answer == copied, nil
}
