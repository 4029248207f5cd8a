package embedded

import (
	"fmt"
	"runtime"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
)

// rig is a store with a client, and a clock that only the test moves.
type rig struct {
	*Store
	t     testing.TB
	rdb   *redis.Client
	clock *atomic.Int64 // Unix milliseconds
}

const testEpoch = 1_790_000_000_000

func byName(key string) Durability {
	switch {
	case key == "results":
		return Reserved
	case strings.HasPrefix(key, "volatile"):
		return Volatile
	default:
		return Logged
	}
}

func start(t testing.TB, o Options) rig {
	clock := new(atomic.Int64)
	clock.Store(testEpoch)
	return startAt(t, o, clock)
}

func startAt(t testing.TB, o Options, clock *atomic.Int64) rig {
	o.Now, o.Durability = func() time.Time { return time.UnixMilli(clock.Load()) }, byName
	s, err := Start(o)
	require.NoError(t, err)
	t.Cleanup(s.Close)
	rdb := redis.NewClient(&redis.Options{Addr: s.Addr(), Password: s.password, Protocol: 2, DisableIdentity: true, ReadTimeout: time.Minute})
	t.Cleanup(func() { _ = rdb.Close() })
	return rig{s, t, rdb, clock}
}

// do runs a command whose words hold no spaces.
func (r rig) do(line string) any {
	var args []any
	for word := range strings.FieldsSeq(line) {
		args = append(args, word)
	}
	value, err := r.rdb.Do(r.t.Context(), args...).Result()
	if err != redis.Nil { //nolint:errorlint // The client returns it bare.
		require.NoError(r.t, err, line)
	}
	return value
}

func (r rig) eval(script string, args ...any) {
	require.NoError(r.t, r.rdb.Eval(r.t.Context(), script+"\nreturn 1", nil, args...).Err())
}

func (r rig) wait(d time.Duration) { r.clock.Add(d.Milliseconds()) }

// contents describes every key that belongs on disk, with its life.
func (r rig) contents() map[string]string {
	all := map[string]string{}
	for _, key := range r.rdb.Keys(r.t.Context(), "*").Val() {
		read := map[any]string{"string": "GET %s", "list": "LRANGE %s 0 -1", "set": "SMEMBERS %s", "hash": "HGETALL %s",
			"zset": "ZRANGE %s 0 -1 WITHSCORES", "stream": "XRANGE %s - +"}[r.do("TYPE "+key)]
		if value := fmt.Sprint(r.do(fmt.Sprintf(read, key))); byName(key) != Volatile && value != "[]" {
			all[key] = fmt.Sprint(value, " ", r.do("PTTL "+key))
		}
	}
	return all
}

func TestKeysExpireAsInRedis(t *testing.T) {
	r := start(t, Options{CollectAfter: 1})
	for _, line := range []string{
		"SET plain v EX 10", "SET overwritten v EX 10", "SET kept v EX 10", "SET persisted v EX 10", "SET extended v EX 10",
		"HSET changed a 1", "EXPIRE changed 10", "SADD emptied a", "EXPIRE emptied 10", "SET deleted v EX 10",
	} {
		r.do(line)
	}
	r.eval(`redis.call('RPUSH', 'scripted', 'v') redis.call('PEXPIRE', 'scripted', 10000)`)
	r.wait(4 * time.Second)
	for _, line := range []string{
		"SET overwritten w", "SET kept w KEEPTTL", "PERSIST persisted", "EXPIRE extended 7 GT", "HSET changed b 2",
		"SREM emptied a", "SADD emptied b", "DEL missing deleted", "SET deleted w",
	} {
		r.do(line)
	}
	require.EqualValues(t, 6000, r.do("PTTL plain"))
	r.wait(6*time.Second - time.Millisecond)
	require.Len(t, r.do("KEYS *"), 9)
	r.wait(time.Millisecond)
	require.ElementsMatch(t, []any{"overwritten", "persisted", "extended", "emptied", "deleted"}, r.do("KEYS *"))
	r.wait(time.Second)
	require.EqualValues(t, 0, r.do("EXISTS extended"))
}

func TestACommandAllocatesNoMoreAmongManyKeys(t *testing.T) {
	r := start(t, Options{})
	allocated := func() uint64 {
		var before, after runtime.MemStats
		runtime.ReadMemStats(&before)
		for range 100 {
			r.wait(time.Millisecond)
			r.do("SET key value EX 10")
		}
		runtime.ReadMemStats(&after)
		return after.TotalAlloc - before.TotalAlloc
	}
	few := allocated()
	r.eval(`for i = 1, 5000 do redis.call('SET', 'visitor:' .. i, 1, 'EX', 600000) end`)
	require.Less(t, allocated(), 2*few)
}

func TestDeletedKeysAreFreed(t *testing.T) {
	r := start(t, Options{CollectAfter: 1000})
	heapAfter := func(first, batches int) int64 {
		for i := range batches {
			r.eval(`for i = 1, 500 do
				local key = ARGV[1] .. string.rep('-', 200) .. i
				redis.call('SADD', key, 1)
				redis.call('SREM', key, 1)
			end`, first+i)
		}
		var m runtime.MemStats
		runtime.GC()
		runtime.GC()
		runtime.ReadMemStats(&m)
		return int64(m.HeapAlloc)
	}
	before := heapAfter(0, 2)
	require.Less(t, heapAfter(2, 20)-before, int64(500_000), "the names of the keys alone are 2 MB")
}

func TestAWaitingReaderHearsOfAnEntryAcrossCollections(t *testing.T) {
	r := start(t, Options{CollectAfter: 1})
	read := make(chan []redis.XStream)
	go func() {
		read <- r.rdb.XRead(t.Context(), &redis.XReadArgs{Streams: []string{"results", "0"}, Block: time.Minute}).Val()
	}()
	for range 50 {
		r.do("INCR count")
	}
	r.do("XADD results * match m1")
	require.Len(t, <-read, 1)
	require.Equal(t, "50", r.do("GET count"))
}

func TestAWriteThatTheLogCannotRepeatIsRefused(t *testing.T) {
	r := start(t, Options{})
	r.do("SADD set a")
	require.ErrorContains(t, r.rdb.SPop(t.Context(), "set").Err(), "does not have the command SPOP")
	require.ErrorContains(t, r.rdb.Eval(t.Context(), "return redis.call('SPOP', 'set')", nil).Err(), "does not have the command SPOP")
}

func TestAClientWithoutThePasswordChangesNothing(t *testing.T) {
	r := start(t, Options{})
	r.do("SET key value EX 10")
	stranger := redis.NewClient(&redis.Options{Addr: r.Addr(), Protocol: 2, DisableIdentity: true})
	defer stranger.Close()
	require.Error(t, stranger.Persist(t.Context(), "key").Err())
	require.Error(t, stranger.FlushAll(t.Context()).Err())
	_, err := stranger.TxPipelined(t.Context(), func(p redis.Pipeliner) error { return p.Del(t.Context(), "key").Err() })
	require.Error(t, err)
	require.Equal(t, map[string]string{"key": "value 10000"}, r.contents())
}
