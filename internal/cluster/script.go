package cluster

import (
	"context"
	"encoding/json"
	"fmt"
	"time"

	"github.com/redis/go-redis/v9"
)

// luaBase starts every script. Scripts find most of their keys by reading
// others, so they build the names themselves and declare no KEYS.
//
// They run on Redis's Lua and on the embedded store's, which differ in how they
// print long numbers and encode an empty table. So numbers reach JSON as
// strings, and no table is encoded empty. The embedded one also skips the store
// in x = a and b and c when b is false, so such a chain goes only into a new local.
const luaBase = `
local call = redis.call
local function key(name, id)
	if id then return '` + prefix + `' .. name .. ':' .. id end
	return '` + prefix + `' .. name
end
local clock, millis
local function micros()
	if not clock then
		local t = call('TIME')
		clock = t[1] * 1000000 + t[2]
	end
	return clock
end
local function now()
	if not millis then millis = math.floor(micros() / 1000) end
	return millis
end
local function record(name, id)
	local flat, fields = call('HGETALL', key(name, id)), {id = id}
	for i = 1, #flat, 2 do fields[flat[i]] = flat[i + 1] end
	return fields
end
`

// luaEvenIfFull starts a script that must run when Redis is at its maxmemory.
// Redis then refuses a script's first write if that could take memory, and none
// that follows a deletion, even of a key that does not exist.
const luaEvenIfFull = `
call('DEL', key('nothing'))
`

// luaRefusal reads what redis.pcall returned.
const luaRefusal = `
local function refusedAsFull(reply)
	if type(reply) ~= 'table' or not reply.err then return false end
	return string.find(reply.err, 'OOM', 1, true) ~= nil
end
`

// newScript returns a script that has key(name, id), now() in milliseconds,
// micros(), record(name, id) for a hash as a table, and call.
func newScript(body string) *redis.Script { return redis.NewScript(luaBase + body) }

// run runs a script with args as its ARGV, within the time allowed for one call.
func (s *client) run(ctx context.Context, script *redis.Script, args ...any) *redis.Cmd {
	ctx, cancel := context.WithTimeout(ctx, s.timing.call)
	defer cancel()
	began := time.Now()
	cmd := script.Run(ctx, s.rdb, nil, args...)
	s.metrics.observeCall(time.Since(began), cmd.Err())
	return cmd
}

// decodeReply reads a reply that is a list of JSON documents.
func decodeReply[T any](cmd *redis.Cmd) ([]T, error) {
	docs, err := cmd.StringSlice()
	if err != nil {
		return nil, err
	}
	values := make([]T, len(docs))
	for i, doc := range docs {
		if err := json.Unmarshal([]byte(doc), &values[i]); err != nil {
			return nil, fmt.Errorf("reading a record from Redis: %w", err)
		}
	}
	return values, nil
}

// asJSON encodes an argument made of strings and whole numbers, which cannot fail.
func asJSON(v any) string {
	data, _ := json.Marshal(v)
	return string(data)
}
