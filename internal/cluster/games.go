package cluster

import (
	"context"
	"maps"
	"slices"
	"sync"
	"time"
)

// descriptionLife is how long a game stays described after its last shard has gone.
const descriptionLife = 24 * time.Hour

// GameStore holds a description of each game, as a shard that hosts it wrote it.
type GameStore struct{ *client }

// Description is a game's entry in the [GameStore].
type Description struct {
	Game string `json:"game"`
	// Document is JSON, or empty for a game that has been retired.
	Document string `json:"document"`
	// Live says that the shard which wrote it still holds its lease.
	Live bool `json:"live"`
}

// Writes the descriptions that are new, missing, or by a shard that has gone, and
// retires those that no shard has offered for long. ARGV: the shard, a description's
// life in ms, then for each game its name, its description, and 1 if that is new.
// Writes games, games:by and games:seen. Returns 1.
var publishGamesScript = newScript(`
local changed = false
for i = 3, #ARGV, 3 do
	local game, by = ARGV[i], call('HGET', key('games', 'by'), ARGV[i])
	local stored = call('HGET', key('games'), game) or ''
	local ours = ARGV[i + 2] == '1' or stored == '' or not by or by == ARGV[1] or not call('ZSCORE', key('leases'), by)
	if ours and (stored ~= ARGV[i + 1] or by ~= ARGV[1]) then
		call('HSET', key('games'), game, ARGV[i + 1])
		call('HSET', key('games', 'by'), game, ARGV[1])
		changed = true
	end
	call('ZADD', key('games', 'seen'), now(), game)
end
for _, game in ipairs(call('ZRANGEBYSCORE', key('games', 'seen'), '-inf', now() - ARGV[2])) do
	call('HSET', key('games'), game, '')
	call('HDEL', key('games', 'by'), game)
	call('ZREM', key('games', 'seen'), game)
	changed = true
end
if changed then call('PUBLISH', key('games'), ARGV[1]) end
return 1
`)

// Reads games, games:by and leases. Returns a Description for each game.
var readGamesScript = newScript(`
local list, all = {}, call('HGETALL', key('games'))
for i = 1, #all, 2 do
	local by = call('HGET', key('games', 'by'), all[i])
	local entry = {game = all[i], document = all[i + 1]}
	if by and call('ZSCORE', key('leases'), by) then entry.live = true end
	list[#list + 1] = cjson.encode(entry)
end
return list
`)

// Publish offers a shard's descriptions, by game. One that differs from what the
// shard offered before replaces another shard's. The rest only fill gaps, so
// shards that disagree do not take turns.
func (s GameStore) Publish(ctx context.Context, shard string, documents, before map[string]string) error {
	args := []any{shard, descriptionLife.Milliseconds()}
	for _, game := range slices.Sorted(maps.Keys(documents)) {
		args = append(args, game, documents[game], documents[game] != before[game])
	}
	return s.run(ctx, publishGamesScript, args...).Err()
}

// Keep publishes a shard's descriptions until ctx ends: at once, soon after they
// change, and again when Redis may have lost them. documents is called often.
func (s GameStore) Keep(ctx context.Context, shard string, documents func() map[string]string) {
	var published map[string]string
	s.repeat(ctx, s.key("network"), func() bool { return !maps.Equal(documents(), published) }, func() {
		if now := documents(); s.Publish(ctx, shard, now, published) == nil {
			published = now
		}
	})
}

// Read returns every game's description.
func (s GameStore) Read(ctx context.Context) ([]Description, error) {
	return decodeReply[Description](s.run(ctx, readGamesScript))
}

// Watch calls read with the descriptions when they change, and every few seconds,
// until ctx ends. While Redis is unreachable there are no calls.
func (s GameStore) Watch(ctx context.Context, read func([]Description)) {
	s.repeat(ctx, s.key("games"), func() bool { return false }, func() {
		if all, err := s.Read(ctx); err == nil {
			read(all)
		}
	})
}

// repeat does work after each subscription to a channel and each publication on
// it, at every resync, and at any beat at which it is due.
func (s GameStore) repeat(ctx context.Context, channel string, due func() bool, work func()) {
	wake := newSignal()
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() { s.listen(ctx, wake.raise, func(_, _ string) { wake.raise() }, channel) })
	beat, resync := time.NewTicker(s.timing.beat), time.NewTicker(s.timing.resync)
	defer beat.Stop()
	defer resync.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-beat.C:
			if !due() {
				continue
			}
		case <-wake:
		case <-resync.C:
		}
		work()
	}
}
