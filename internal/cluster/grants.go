package cluster

import (
	"context"
	"fmt"
	"strconv"
	"sync"
	"time"
)

// The copy of the grants is one hash, archive:grants. Its numbered fields each hold a
// part, and its field index names the content of every part. So one change moves one part.

// Reads archive:grants. Returns {its index or an empty string}.
var grantIndexScript = newScript(luaHold + `
return {call('HGET', key('archive', 'grants'), 'index') or ''}
`)

// GrantIndex returns the index that Redis has, which is empty if it has no copy.
// It may return [ErrNotArchivist].
func (a *Archivist) GrantIndex(ctx context.Context) (string, error) {
	reply, err := a.run(ctx, grantIndexScript).StringSlice()
	if err := verdict(reply, err); err != nil {
		return "", err
	}
	return reply[0], nil
}

// Writes archive:grants. ARGV from 3: the index seen, the new index, then each changed
// part's number and document. Returns {'ok'}, or {'stale'} if the index is neither.
var putGrantsScript = newScript(luaHold + luaEvenIfFull + `
local grants = key('archive', 'grants')
local index = call('HGET', grants, 'index') or ''
if index == ARGV[4] then return {'ok'} end
if index ~= ARGV[3] then return {'stale'} end
for i = 5, #ARGV, 2 do call('HSET', grants, ARGV[i], ARGV[i + 1]) end
call('HSET', grants, 'index', ARGV[4])
call('PUBLISH', grants, '')
return {'ok'}
`)

// PutGrants replaces the index that was seen, and the parts that differ from it.
// It may return [ErrNotArchivist] or [ErrStaleCopy].
func (a *Archivist) PutGrants(ctx context.Context, seen, index string, parts map[int]string) error {
	args := []any{seen, index}
	for number, document := range parts {
		args = append(args, number, document)
	}
	return verdict(a.run(ctx, putGrantsScript, args...).StringSlice())
}

// Grants returns the index of the grants, or "", and some of their parts as they are under it.
func (s StandingStore) Grants(ctx context.Context, parts ...int) (index string, documents []string, err error) {
	fields := []string{"index"}
	for _, number := range parts {
		fields = append(fields, strconv.Itoa(number))
	}
	ctx, cancel := context.WithTimeout(ctx, s.timing.call)
	defer cancel()
	values, err := s.rdb.HMGet(ctx, s.key("archive", "grants"), fields...).Result()
	if err != nil {
		return "", nil, fmt.Errorf("reading the grants from Redis: %w", err)
	}
	all := make([]string, len(fields))
	for i, value := range values {
		all[i], _ = value.(string)
	}
	return all[0], all[1:], nil
}

// WatchGrants calls check whenever the grants may have changed, until ctx ends.
func (s StandingStore) WatchGrants(ctx context.Context, check func()) {
	wake := newSignal()
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() { s.listen(ctx, wake.raise, func(_, _ string) { wake.raise() }, s.key("archive", "grants")) })
	for {
		select {
		case <-ctx.Done():
			return
		case <-wake:
		case <-time.After(s.timing.resync):
		}
		check()
	}
}
