package cluster

import (
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/redis/go-redis/v9"
)

// Writes archive:standing, unless it has the version. ARGV from 3: the version,
// and the document or "". Returns {'ok'}, or {'stale'} if it needs the document.
var putStandingScript = newScript(luaHold + `
local standing = key('archive', 'standing')
if call('HGET', standing, 'version') == ARGV[3] then return {'ok'} end
if ARGV[4] == '' then return {'stale'} end
call('HSET', standing, 'version', ARGV[3], 'document', ARGV[4])
call('PUBLISH', standing, ARGV[3])
return {'ok'}
`)

// PutStanding makes sure that Redis has this version of the document of bans,
// mutes and the whitelist. It sends the document only if Redis has another.
// It may return [ErrNotArchivist].
func (a *Archivist) PutStanding(ctx context.Context, version, document string) error {
	put := func(document string) error {
		return verdict(a.run(ctx, putStandingScript, version, document).StringSlice())
	}
	if err := put(""); !errors.Is(err, ErrStaleCopy) {
		return err
	}
	return put(document)
}

// Writes archive:standing, if no api holds the lease and the key is still as the
// caller saw it. ARGV: the version seen or "", a version, its document. Returns 1.
var restoreStandingScript = newScript(luaEvenIfFull + `
local standing = key('archive', 'standing')
if call('EXISTS', key('archive', 'lease')) == 1 or (call('HGET', standing, 'version') or '') ~= ARGV[1] then return 1 end
call('HSET', standing, 'version', ARGV[2], 'document', ARGV[3])
call('PUBLISH', standing, ARGV[2])
return 1
`)

// Restore puts back a document that Redis has lost, in place of the
// version seen, which is empty for none. It leaves that to an api, if one runs.
func (s StandingStore) Restore(ctx context.Context, seen, version, document string) error {
	if err := s.run(ctx, restoreStandingScript, seen, version, document).Err(); err != nil {
		return fmt.Errorf("writing the bans back to Redis: %w", err)
	}
	return nil
}

// Reads archive:standing. ARGV: a version. Returns {version, document}, {version}
// if that is the one given, or {} if it has none.
var standingScript = newScript(`
local version = call('HGET', key('archive', 'standing'), 'version')
if not version then return {} end
if version == ARGV[1] then return {version} end
return {version, call('HGET', key('archive', 'standing'), 'document')}
`)

// Get returns what PutStanding wrote. The document is empty if the caller
// has its version, and both are if Redis has none.
func (s StandingStore) Get(ctx context.Context, have string) (version, document string, err error) {
	reply, err := s.run(ctx, standingScript, have).StringSlice()
	if err != nil {
		return "", "", fmt.Errorf("reading the bans from Redis: %w", err)
	}
	reply = append(reply, "", "")
	return reply[0], reply[1], nil
}

// Watch calls check whenever the standing may have changed, until ctx ends.
func (s StandingStore) Watch(ctx context.Context, check func()) {
	wake := newSignal()
	var wg sync.WaitGroup
	defer wg.Wait()
	wg.Go(func() { s.listen(ctx, wake.raise, func(_, _ string) { wake.raise() }, s.key("archive", "standing")) })
	poll := time.NewTicker(s.timing.resync)
	defer poll.Stop()
	for {
		select {
		case <-ctx.Done():
			return
		case <-wake:
		case <-poll.C:
		}
		check()
	}
}

// MarkReload records the id of the latest reload of the config, for processes
// that are cut off from Redis when it happens.
func (s Bus) MarkReload(ctx context.Context, id string) error {
	return s.rdb.Set(ctx, s.key("reloaded"), id, 0).Err()
}

// LastReload returns what MarkReload wrote, or "".
func (s Bus) LastReload(ctx context.Context) (string, error) {
	id, err := s.rdb.Get(ctx, s.key("reloaded")).Result()
	if errors.Is(err, redis.Nil) {
		return "", nil
	}
	return id, err
}
