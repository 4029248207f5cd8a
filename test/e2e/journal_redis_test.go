package e2e

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

func redisClient(t *testing.T, server *testenv.RedisServer) *redis.Client {
	options, err := redis.ParseURL(server.URL)
	require.NoError(t, err)
	client := redis.NewClient(options)
	t.Cleanup(func() { _ = client.Close() })
	return client
}

func TestMineflayerFinishesARoundThatLosesItsJournalsRedisAndThenItsShard(t *testing.T) {
	t.Parallel()
	testenv.Node(t)
	n := harness.New(t, harness.BuiltIn, steady)
	n.Redis = testenv.StartRedis(t)
	servers := []*testenv.RedisServer{testenv.StartRedis(t), testenv.StartRedis(t)}
	flags := []string{"--journal-redis", servers[0].URL + ", " + servers[1].URL}
	for _, p := range []*harness.Process{n.Start("api", flags...), n.Start("lobby"), n.Start("gamesrv", flags...), n.Start("gamesrv", flags...), n.Start("proxy")} {
		p.AwaitReady()
	}
	journals := func(server *testenv.RedisServer) []string {
		return redisClient(t, server).Keys(t.Context(), "rh:1:journal:*").Val()
	}
	var report struct {
		Winner string
		Round  int
	}
	ready, done := filepath.Join(t.TempDir(), "ready"), make(chan struct{})
	go func() {
		defer close(done)
		n.Mineflayer(&report, "recovery.js", ready, older, newer)
	}()
	t.Cleanup(func() { <-done })
	harness.Eventually(t, "the round to be under way", func() bool { _, err := os.Stat(ready); return err == nil || t.Failed() })
	m, shard := hostOf(n)
	first := slices.IndexFunc(servers, func(s *testenv.RedisServer) bool { return len(journals(s)) > 0 })
	require.Empty(t, journals(n.Redis))

	main := redisClient(t, n.Redis)
	where := func() string { return main.Get(t.Context(), "rh:1:journal-at:"+m.ID).Val() }
	was := where()
	servers[first].Kill()
	harness.Eventually(t, "the journal to move", func() bool { return where() != was })
	require.EqualValues(t, 1, shard.Metric("roundhouse_journal_moves_total"))
	shard.Kill()

	<-done
	requireStoredOnce(t, n, m.Round, report.Winner)
	verify := harness.Start(t, []string{"ROUNDHOUSE_ADMIN_TOKEN=" + harness.AdminToken}, "replay", "verify", "1", "--api", n.API.HTTP)
	require.Zero(t, verify.Wait(), verify.Output())
	harness.Eventually(t, "the journal to be deleted", func() bool { return len(journals(servers[1-first])) == 0 })
	require.Empty(t, journals(n.Redis))
}
