package cluster

import (
	"context"
	"time"

	"github.com/google/uuid"
)

// RecentLines is how many lines of one player's public chat are kept for reports.
const RecentLines = 20

// Each line is a key of its own, recent:<player>:<slot>, so that Redis forgets it on
// time however long the player goes on chatting. recent:<player> counts the lines.
const luaRecent = `
local count = key('recent', ARGV[1])
local function slot(n) return count .. ':' .. tostring(n % ARGV[2]) end
`

// ARGV: the player, RecentLines, the line, its life in ms. Returns 1.
var keepLineScript = newScript(luaRecent + `
local last = tonumber(call('GET', count) or 0)
if call('GET', slot(last)) == ARGV[3] then return 1 end
call('SET', count, tostring(last + 1), 'PX', ARGV[4])
call('SET', slot(last + 1), ARGV[3], 'PX', ARGV[4])
return 1
`)

// KeepLine keeps a line of a player's public chat for a while. The same line twice in a row is kept once.
func (s PresenceStore) KeepLine(ctx context.Context, player uuid.UUID, line string, life time.Duration) error {
	return s.run(ctx, keepLineScript, player.String(), RecentLines, line, life.Milliseconds()).Err()
}

// ARGV: the player, RecentLines. Returns the lines, oldest first.
var keptLinesScript = newScript(luaRecent + `
local last, lines = tonumber(call('GET', count) or 0), {}
for n = last + 1, last + ARGV[2] do
	local line = call('GET', slot(n))
	if line then lines[#lines + 1] = line end
end
return lines
`)

// KeptLines returns what KeepLine still has of a player, oldest first.
func (s PresenceStore) KeptLines(ctx context.Context, player uuid.UUID) ([]string, error) {
	return s.run(ctx, keptLinesScript, player.String(), RecentLines).StringSlice()
}

// ARGV: the player, RecentLines. Returns 1.
var dropLinesScript = newScript(luaRecent + `
call('DEL', count)
for n = 1, tonumber(ARGV[2]) do call('DEL', slot(n)) end
return 1
`)

// DropLines forgets what KeepLine has of a player.
func (s PresenceStore) DropLines(ctx context.Context, player uuid.UUID) error {
	return s.run(ctx, dropLinesScript, player.String(), RecentLines).Err()
}
