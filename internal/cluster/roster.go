package cluster

import (
	"context"
	"fmt"
	"slices"

	"github.com/google/uuid"
)

// Online returns every player who is connected, in no order.
func (s PresenceStore) Online(ctx context.Context) ([]Player, error) {
	listed, err := s.rdb.HVals(ctx, s.key("names")).Result()
	if err != nil {
		return nil, err
	}
	slices.Sort(listed)
	ids := make([]uuid.UUID, 0, len(listed))
	for _, text := range slices.Compact(listed) {
		id, err := uuid.Parse(text)
		if err != nil {
			return nil, fmt.Errorf("reading a player's id from Redis: %w", err)
		}
		ids = append(ids, id)
	}
	var online []Player
	for some := range slices.Chunk(ids, batch) {
		players, err := s.Players(ctx, some...)
		if err != nil {
			return nil, err
		}
		online = append(online, slices.DeleteFunc(players, func(p Player) bool { return p.Server == "" })...)
	}
	return online, nil
}

// Deletes a player's shown:, notes:, handed: and reply: keys, and the entries of archive:rejected that name them.
// ARGV: the player. Returns 1.
var dropTracesScript = newScript(`
call('DEL', key('shown', ARGV[1]), key('shown:ratings', ARGV[1]), key('notes', ARGV[1]), key('handed', ARGV[1]), key('reply', ARGV[1]))
local stream = key('archive', 'rejected')
for _, entry in ipairs(call('XRANGE', stream, '-', '+')) do
	if string.find(table.concat(entry[2], ' '), ARGV[1], 1, true) then call('XDEL', stream, entry[1]) end
end
return 1
`)

// DropTraces deletes what Redis holds of a player's stats outside the copy of the archive.
func (s ProfileStore) DropTraces(ctx context.Context, player uuid.UUID) error {
	return s.run(ctx, dropTracesScript, player.String()).Err()
}
