package embedded

import (
	"runtime"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

func TestScriptsAnswerAsInRedis(t *testing.T) {
	options, err := redis.ParseURL(testenv.Redis(t))
	require.NoError(t, err)
	theirs, ours := redis.NewClient(options), start(t, Options{}).rdb
	defer theirs.Close()
	for script, fails := range map[string]bool{
		``:                                     false,
		`return {KEYS, ARGV, #ARGV}`:           false,
		`return {1, 2.9, -2.9, 'a', '', {{}}}`: false,
		`return {true, false, 'a', nil, 'b'}`:  false,
		`return 1, 2`:                          false,
		`return {ok = 'FINE'}`:                 false,
		`return {err = 'BAD thing'}`:           true,
		`return {redis.call('set', KEYS[1], ARGV[2]), redis.call('GET', KEYS[1])}`:                         false,
		`return {redis.call('GET', 'none') == false, #redis.call('LRANGE', 'none', 0, -1)}`:                false,
		`redis.call('HSET', 'h', 'a', 1.5, 'b', '') return redis.call('HMGET', 'h', 'a', 'c', 'b')`:        false,
		`redis.call('XADD', 'x', '1-1', 'a', 'b') return redis.call('XRANGE', 'x', '-', '+')`:              false,
		`redis.call('ZADD', 'z', 1790000000123, 'a') return redis.call('ZRANGE', 'z', 0, 0, 'WITHSCORES')`: false,
		`return redis.call('DECRBY', 'n', 3) + 1`:                                                          false,
		`redis.call('SET', 's', 'a') return string.sub(redis.pcall('HGET', 's', 'a').err, 1, 9)`:           false,
		`redis.call('SET', 's', 'a') redis.call('HGET', 's', 'a') return 1`:                                true,
		`return {redis.sha1hex('a'), cjson.decode(cjson.encode({a = 'b'})).a, ('A'):lower()}`:              false,
		`return redis.call()`:                      true,
		`return redis.call('GET', {})`:             true,
		`return redis.call('NONSENSE')`:            true,
		`return redis.call('EVAL', 'return 1', 0)`: true,
		`return redis.call('SUBSCRIBE', 'a')`:      true,
		`leak = 1`:                                 true,
		`return leak`:                              true,
		`return (`:                                 true,
	} {
		var replies [2]any
		for i, rdb := range []*redis.Client{theirs, ours} {
			require.NoError(t, rdb.FlushAll(t.Context()).Err())
			replies[i], err = rdb.Eval(t.Context(), script, []string{"k"}, "a", "b\r\n\x00\xff").Result()
			require.Equal(t, fails, err != nil && err != redis.Nil, "%s: %v", script, err) //nolint:errorlint // The client returns it bare.
		}
		require.Equal(t, replies[0], replies[1], script)
	}
}

func TestAScriptIsKnownByItsHashUntilItIsFlushed(t *testing.T) {
	r, script := start(t, Options{}), redis.NewScript(`return #ARGV`)
	require.ErrorContains(t, script.EvalSha(t.Context(), r.rdb, nil).Err(), "NOSCRIPT")
	require.NoError(t, script.Load(t.Context(), r.rdb).Err())
	require.EqualValues(t, 2, script.EvalSha(t.Context(), r.rdb, nil, "a", "b").Val())
	require.EqualValues(t, 0, script.EvalSha(t.Context(), r.rdb, nil).Val())
	for _, keys := range []string{"1", "-1", "many"} {
		require.ErrorContains(t, r.rdb.Do(t.Context(), "EVALSHA", script.Hash(), keys).Err(), "number of keys")
	}
	r.do("SCRIPT FLUSH")
	require.ErrorContains(t, script.EvalSha(t.Context(), r.rdb, nil).Err(), "NOSCRIPT")
}

func TestAClientWithoutThePasswordRunsNoScript(t *testing.T) {
	r, script := start(t, Options{}), redis.NewScript(`return redis.call('SET', 'key', 'value')`)
	require.NoError(t, script.Load(t.Context(), r.rdb).Err())
	stranger := redis.NewClient(&redis.Options{Addr: r.Addr(), Protocol: 2, DisableIdentity: true})
	defer stranger.Close()
	require.ErrorContains(t, script.Eval(t.Context(), stranger, nil).Err(), "NOAUTH")
	require.ErrorContains(t, script.EvalSha(t.Context(), stranger, nil).Err(), "NOAUTH")
	require.Empty(t, r.contents())
}

func TestAWaitingReaderSeesAScriptsWritesWhole(t *testing.T) {
	r := start(t, Options{})
	read := make(chan []redis.XStream)
	go func() {
		read <- r.rdb.XRead(t.Context(), &redis.XReadArgs{Streams: []string{"results", "0"}, Block: time.Minute}).Val()
	}()
	r.eval(`for i = 1, 2000 do redis.call('XADD', 'results', '*', 'n', i) end`)
	streams := <-read
	require.Len(t, streams, 1)
	require.Equal(t, 2000, len(streams[0].Messages))
}

// A new Lua state alone takes over 100 KB.
func TestAScriptMakesLittleGarbage(t *testing.T) {
	const runs = 200
	r, script := start(t, Options{}), redis.NewScript(`for i = 1, 10 do redis.call('GET', 'key') end return 1`)
	require.NoError(t, script.Run(t.Context(), r.rdb, nil).Err())
	var before, after runtime.MemStats
	runtime.ReadMemStats(&before)
	for range runs {
		require.NoError(t, script.Run(t.Context(), r.rdb, nil).Err())
	}
	runtime.ReadMemStats(&after)
	require.Less(t, (after.TotalAlloc-before.TotalAlloc)/runs, uint64(30_000))
}
