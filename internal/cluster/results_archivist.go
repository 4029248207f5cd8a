package cluster

import (
	"context"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/stats"
)

var (
	// ErrNotArchivist says that another api holds the lease on the archive.
	ErrNotArchivist = errors.New("another api holds the lease on the archive")
	// ErrStaleCopy says that Redis has lost writes, and its copy of the archive
	// must be rebuilt.
	ErrStaleCopy = errors.New("the copy of the archive in Redis is out of date")
)

// Rebuilding is the position of a copy that is not yet whole.
const Rebuilding = "rebuilding"

// Archivist is an api's claim to be the one that moves results into the
// archive, and keeps the copy of its profiles and leaderboards in Redis.
type Archivist struct {
	store *Store
	id    string
}

// NewArchivist returns a claim that does not hold the lease yet.
func (s *Store) NewArchivist() *Archivist { return &Archivist{store: s, id: randomID(8)} }

// luaHold starts a script that needs the lease. It renews it, or takes it if it
// is free, and otherwise returns {}. ARGV[1] is the claim, ARGV[2] the lease's life.
const luaHold = `
local holder = call('GET', key('archive', 'lease'))
if holder and holder ~= ARGV[1] then return {} end
call('SET', key('archive', 'lease'), ARGV[1], 'PX', ARGV[2])
local position = call('GET', key('archive', 'position')) or ''
`

// Reads archive:position and rounds. Returns {position, next, last}.
var holdScript = newScript(luaHold + `
local rounds = call('HMGET', key('rounds'), 'next', 'last')
return {position, rounds[1] or '0', rounds[2] or '0'}
`)

// Hold takes or renews the lease, or returns [ErrNotArchivist]. Call it about
// once a second. It returns the position of the copy, which is empty if Redis
// has none, and the round numbers on offer.
func (a *Archivist) Hold(ctx context.Context) (position string, rounds Numbers, err error) {
	reply, err := a.store.run(ctx, holdScript, a.id, a.store.timing.lease.Milliseconds()).StringSlice()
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

// Empties the copy. ARGV[3]: its new position. Writes archive:*. Returns {'ok'}.
var clearCopyScript = newScript(luaHold + `
for _, name in ipairs({'profiles', 'recent', 'names', 'boards'}) do call('UNLINK', key('archive', name)) end
call('SET', key('archive', 'position'), ARGV[3])
return {'ok'}
`)

// Clear empties the copy, and puts it at the position [Rebuilding].
func (a *Archivist) Clear(ctx context.Context) error {
	return verdict(a.store.run(ctx, clearCopyScript, a.id, a.store.timing.lease.Milliseconds(), Rebuilding).StringSlice())
}

// Update is what has changed in the archive between two of its positions.
type Update struct {
	From, To string
	Players  []Record
	// Boards has the top of each leaderboard, which must be a running one.
	Boards map[stats.Board][]stats.Entry
	// Done are the results that the archive now holds, and those with an Err,
	// which are set aside on the stream archive:rejected.
	Done []Delivery
}

// Applies an Update. ARGV from 3: from, to, a confirmation's life, then triples:
// 'stored' or 'rejected', an entry and its match; or a hash, a field and a value.
// Writes archive:*, results and journal:*. Returns {'ok'}, or {'stale'} if the copy is at
// neither position.
var updateCopyScript = newScript(luaHold + `
if position ~= ARGV[3] and position ~= ARGV[4] then return {'stale'} end
local confirmed = key('archive', 'confirmed')
for i = 6, #ARGV, 3 do
	local what, a, b = ARGV[i], ARGV[i + 1], ARGV[i + 2]
	if what == 'stored' or what == 'rejected' then
		local entry = what == 'rejected' and call('XRANGE', key('results'), a, a)[1]
		if entry then call('XADD', key('archive', 'rejected'), 'MAXLEN', 1000, '*', unpack(entry[2])) end
		call('XDEL', key('results'), a)
		call('ZADD', confirmed, now(), b)
		call('UNLINK', key('journal', b))
	else
		call('HSET', key('archive', what), a, b)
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
	args := []any{a.id, a.store.timing.lease.Milliseconds(), u.From, u.To, confirmationLife.Milliseconds()}
	for _, r := range u.Players {
		id := r.Profile.ID.String()
		args = append(args,
			"profiles", id, asJSON(r.Profile),
			"recent", id, asJSON(r.Recent),
			"names", strings.ToLower(r.Profile.Name), r.NameHolder.String())
	}
	for board, entries := range u.Boards {
		args = append(args, "boards", boardField(board), asJSON(boardRecord{Period: board.Period, Entries: entries}))
	}
	for _, d := range u.Done {
		what := "stored"
		if d.Err != nil {
			what = "rejected"
		}
		args = append(args, what, d.Entry, d.Match)
	}
	return verdict(a.store.run(ctx, updateCopyScript, args...).StringSlice())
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
