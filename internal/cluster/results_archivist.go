package cluster

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"
	"sync/atomic"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

var (
	// ErrNotArchivist says that another api holds the lease on the archive.
	ErrNotArchivist = errors.New("another api holds the lease on the archive")
	// ErrStaleCopy says that Redis has lost writes, and its copy of the archive
	// must be rebuilt.
	ErrStaleCopy = errors.New("the copy of the archive in Redis is out of date")
)

// Archivist is an api's claim to be the one that moves results into the
// archive, and keeps its copy in Redis: the leaderboards, and each [Cache].
type Archivist struct {
	store      *client
	id         string
	abstaining atomic.Bool
}

// NewArchivist returns a claim that does not hold the lease yet.
func (s ResultStore) NewArchivist() *Archivist { return &Archivist{store: s.client, id: randomID(8)} }

// luaHold starts a script that needs the lease. It renews it, or takes it if it
// is free, and otherwise returns {}. ARGV[1] is the claim, ARGV[2] the lease's life.
// A claim that ends in a slash takes no lease, and passes if the holder's starts with it.
// A Redis that is full loses its caches, and as with luaEvenIfFull takes the
// script's writes. The script must then add as little as it can.
const luaHold = luaCache + luaRefusal + `
local holder = call('GET', key('archive', 'lease'))
local renewal = {'SET', key('archive', 'lease'), ARGV[1], 'PX', ARGV[2]}
if string.sub(ARGV[1], -1) == '/' then
	holder, renewal = holder and string.sub(holder, 1, #ARGV[1]), {'SET', key('nothing'), '', 'XX'}
end
if holder and holder ~= ARGV[1] then return {} end
local reply = redis.pcall(unpack(renewal))
local full = refusedAsFull(reply)
if full then dropCaches() end
if type(reply) == 'table' and reply.err then call(unpack(renewal)) end
local position = call('GET', key('archive', 'position')) or ''
`

// run runs a script that starts with luaHold. args begin at ARGV[3].
func (a *Archivist) run(ctx context.Context, script *redis.Script, args ...any) *redis.Cmd {
	if a.abstaining.Load() {
		return redis.NewCmdResult([]any{}, nil) // as if another held the lease
	}
	return a.store.run(ctx, script, append([]any{a.id, a.store.timing.lease.Milliseconds()}, args...)...)
}

// Reads archive:position and rounds. Returns {position, next, last}.
var holdScript = newScript(luaHold + `
local rounds = call('HMGET', key('rounds'), 'next', 'last')
return {position, rounds[1] or '0', rounds[2] or '0'}
`)

// Hold takes or renews the lease, or returns [ErrNotArchivist]. Call it about
// once a second. It returns the position of the copy, which is empty if Redis
// has none, and the round numbers on offer.
func (a *Archivist) Hold(ctx context.Context) (position string, rounds Numbers, err error) {
	reply, err := a.run(ctx, holdScript).StringSlice()
	if err != nil {
		return "", rounds, fmt.Errorf("renewing the lease on the archive: %w", err)
	}
	if len(reply) == 0 {
		return "", rounds, ErrNotArchivist
	}
	rounds.Next, _ = strconv.ParseInt(reply[1], 10, 64)
	rounds.Last, _ = strconv.ParseInt(reply[2], 10, 64)
	return reply[0], rounds, nil
}

// Deletes archive:lease if ARGV[1] holds it. Returns 1.
var resignScript = newScript(`
if call('GET', key('archive', 'lease')) == ARGV[1] then call('DEL', key('archive', 'lease')) end
return 1
`)

// Resign gives up the lease, so that another api need not wait for it to expire.
func (a *Archivist) Resign(ctx context.Context) error {
	return a.store.run(ctx, resignScript, a.id).Err()
}

// Update is what has changed in the archive between two of its positions.
type Update struct {
	From, To string
	// Reset drops the caches and the leaderboards first, whatever their position.
	Reset   bool
	Players []Record
	// Pruned are players whose last rounds must be read again.
	Pruned []uuid.UUID
	// Boards has the top of each leaderboard, which must be a running one.
	Boards map[stats.Board][]stats.Entry
	// Done are the results that the archive now holds, and those with an Err,
	// which are set aside on the stream archive:rejected.
	Done []Delivery
}

// Applies an Update. ARGV from 3: from, to, a confirmation's life, 1 to reset, then
// fours: 'stored' or 'rejected', an entry and its match; 'pruned' and a player;
// 'boards', a field and a value; or a cache, a key, a value and the cache's limit.
// Writes archive:*, results and journal:*. Returns {'ok'}, or {'stale'} if the copy is at
// neither position.
var updateCopyScript = newScript(luaHold + `
if ARGV[6] == '1' then
	dropCaches()
	call('UNLINK', key('archive', 'boards'))
elseif position ~= ARGV[3] and position ~= ARGV[4] then
	return {'stale'}
end
local confirmed = key('archive', 'confirmed')
for i = 7, #ARGV, 4 do
	local what, a, b = ARGV[i], ARGV[i + 1], ARGV[i + 2]
	if what == 'stored' or what == 'rejected' then
		local entry = what == 'rejected' and call('XRANGE', key('results'), a, a)[1]
		if entry then call('XADD', key('archive', 'rejected'), 'MAXLEN', 1000, '*', unpack(entry[2])) end
		call('XDEL', key('results'), a)
		call('ZADD', confirmed, now(), b)
		call('UNLINK', key('journal', b), key('journal-at', b), key('sent', b))
	elseif what == 'pruned' then
		call('HDEL', key('archive', 'recent'), a)
		call('ZREM', key('archive:used', 'recent'), a)
	elseif what == 'boards' then
		call('HSET', key('archive', 'boards'), a, b)
	elseif not full then
		remember(what, a, b, ARGV[i + 3])
	end
end
call('ZREMRANGEBYSCORE', confirmed, '-inf', now() - tonumber(ARGV[5]))
call('PEXPIRE', confirmed, ARGV[5])
call('SET', key('archive', 'position'), ARGV[4])
return {'ok'}
`)

// Apply brings the copy up to date, confirms results and takes them off the
// stream, all at once: whoever sees a confirmation also sees the new profiles.
// It renews the lease. It may return [ErrNotArchivist] or [ErrStaleCopy].
func (a *Archivist) Apply(ctx context.Context, u Update) error {
	args := []any{u.From, u.To, confirmationLife.Milliseconds(), u.Reset}
	for _, id := range u.Pruned {
		args = append(args, "pruned", id.String(), "", "")
	}
	remember := func(c Cache, key, value string) { args = append(args, string(c), key, value, c.limit()) }
	for _, r := range u.Players {
		id := r.Profile.ID.String()
		remember(ProfileCache, id, asJSON(r.Profile))
		remember(RecentCache, id, asJSON(r.Recent))
		remember(NameCache, strings.ToLower(r.Profile.Name), r.NameHolder.String())
	}
	for board, entries := range u.Boards {
		args = append(args, "boards", boardField(board), asJSON(boardRecord{Period: board.Period, Entries: entries}), "")
	}
	for _, d := range u.Done {
		what := "stored"
		if d.Err != nil {
			what = "rejected"
		}
		args = append(args, what, d.Entry, d.Match, "")
	}
	if err := verdict(a.run(ctx, updateCopyScript, args...).StringSlice()); err != nil {
		return err
	}
	a.store.dropJournals(ctx, u.Done)
	return nil
}

func verdict(reply []string, err error) error {
	switch {
	case err != nil:
		return fmt.Errorf("updating the copy of the archive in Redis: %w", err)
	case len(reply) == 0:
		return ErrNotArchivist
	case reply[0] == "stale":
		return ErrStaleCopy
	default:
		return nil
	}
}
