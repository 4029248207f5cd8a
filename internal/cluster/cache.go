package cluster

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"time"
)

// ErrNoAPI says that Redis has not cached something, and no api could read it from the archive.
var ErrNoAPI = errors.New("it is not cached in Redis, and no api could read it from the archive")

// Cache names a hash in which Redis keeps the most recently used part of the archive.
type Cache string

// The caches, with what each holds.
const (
	ProfileCache Cache = "profiles" // by a player's id, their stats.Profile as JSON
	RecentCache  Cache = "recent"   // by a player's id, their last stats.Played as JSON
	NameCache    Cache = "names"    // by a lower-case name, the id of its last holder, or the zero id
)

// limit is the most entries that the cache keeps. A player's rounds take several times their profile.
func (c Cache) limit() int {
	if c == RecentCache {
		return 2000
	}
	return 10_000
}

const (
	// LoadTopic is the topic on which the api answers a [Cache], a space and a key with the value.
	LoadTopic = "load"
	// loadTimeout bounds the wait for an api that listens and does not answer.
	loadTimeout = 2 * time.Second
)

// luaCache writes the caches. archive:used:<cache> has each entry by its last use.
const luaCache = `
local function remember(cache, field, value, limit)
	local used = key('archive:used', cache)
	call('HSET', key('archive', cache), field, value)
	if call('ZADD', used, now(), field) == 0 or call('ZCARD', used) <= tonumber(limit) then return end
	local oldest = call('ZRANGE', used, 0, math.floor(limit / 20) - 1) -- Many at once, so that this is rare.
	call('HDEL', key('archive', cache), unpack(oldest))
	call('ZREM', used, unpack(oldest))
end

local function dropCaches()
	for _, cache in ipairs({'profiles', 'recent', 'names'}) do
		call('UNLINK', key('archive', cache), key('archive:used', cache))
	end
end
`

// Reads a cache, and marks the entry as used. ARGV: the cache, the key. Returns the value, or "".
var readCacheScript = newScript(luaEvenIfFull + `
local value = call('HGET', key('archive', ARGV[1]), ARGV[2])
if value then call('ZADD', key('archive:used', ARGV[1]), 'XX', now(), ARGV[2]) end
return value or ''
`)

// load returns an entry of a cache, or else asks the api for it. It may return [ErrNoAPI].
func (s *client) load(ctx context.Context, cache Cache, key string) (string, error) {
	value, err := s.run(ctx, readCacheScript, string(cache), key).Text()
	if err == nil && value == "" {
		ctx, cancel := context.WithTimeout(ctx, loadTimeout)
		defer cancel()
		value, err = Bus{s}.AskOne(ctx, LoadTopic, string(cache)+" "+key)
		if value == "" && (err == nil || errors.Is(err, context.DeadlineExceeded)) {
			err = ErrNoAPI
		}
	}
	if err != nil {
		return "", fmt.Errorf("reading %s of the %s: %w", key, cache, err)
	}
	return value, nil
}

func (s *client) loadJSON(ctx context.Context, cache Cache, key string, into any) error {
	doc, err := s.load(ctx, cache, key)
	if err != nil {
		return err
	}
	if err := json.Unmarshal([]byte(doc), into); err != nil {
		return fmt.Errorf("reading %s of the %s: %w", key, cache, err)
	}
	return nil
}

// ParseLoad reads a question on [LoadTopic].
func ParseLoad(question string) (cache Cache, key string) {
	name, key, _ := strings.Cut(question, " ")
	return Cache(name), key
}

// Adds to a cache, unless an update may have overtaken the value. ARGV from 3:
// the position, the cache, the key, the value, the cache's limit. Returns {'ok'}.
var fillCacheScript = newScript(luaHold + `
if not full and position == ARGV[3] and call('HEXISTS', key('archive', ARGV[4]), ARGV[5]) == 0 then
	remember(ARGV[4], ARGV[5], ARGV[6], ARGV[7])
end
return {'ok'}
`)

// Fill caches a value that was read when the archive had reached a position, if
// the copy is still at that position. It may return [ErrNotArchivist].
func (a *Archivist) Fill(ctx context.Context, position string, cache Cache, key, value string) error {
	return verdict(a.run(ctx, fillCacheScript, position, string(cache), key, value, cache.limit()).StringSlice())
}
