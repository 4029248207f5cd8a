//go:build unix

package faults

import (
	"encoding/binary"
	"flag"
	"fmt"
	"hash/crc32"
	"slices"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

var inARow = flag.Int("matches", 12, "how many matches TestMatchesInARow plays")

// The same players play wave after wave, in threes. A match waits in its countdown
// while they look at the arena. Its first blast breaks a pillar two times in three.
func TestMatchesInARowEachGetAPristineMapAndLeaveNothingBehind(t *testing.T) {
	t.Parallel()
	trios := min(max(*inARow/50, 3), 20)
	var names []string
	for i := range 3 * trios {
		names = append(names, fmt.Sprint("regular", i))
	}
	r := newRig(t, harness.BuiltIn, harness.Config{
		"admins": names, "games.mace-roulette.countdown-duration": "5m", "games.mace-roulette.fuse": "1s",
		"games.mace-roulette.radius": 10, "games.mace-roulette.min-players": 3, "games.mace-roulette.max-players": 3,
		"rounds.result-duration": "500ms",
	})
	roles := r.up("api", "lobby", "gamesrv", "proxy")
	admin := operator(t, r.Redis)
	var players []*harness.Player
	for _, name := range names {
		o := client(name)
		o.SkipChunks = false
		players = append(players, r.dial(r.Proxy, o))
	}

	var pristine uint32
	var played int
	var damaged atomic.Int64
	var early []usage
	var keys []string
	for wave := 1; played < *inARow; wave++ {
		for _, p := range players {
			p.Forget()
			p.Say("/play " + mace)
		}
		for _, p := range players {
			p.Await("the whole arena", seesArena)
			if pristine == 0 {
				pristine = harness.Read(p, pillars)
			}
			require.Equal(t, pristine, harness.Read(p, pillars), "after %d matches", played)
		}
		for _, p := range players {
			p.Hear("The round starts in")
		}
		var watchers sync.WaitGroup
		for _, p := range players {
			watchers.Go(func() {
				_ = p.Wait(t.Context(), func(v *bot.View) bool { // awaitLobby reports a failure.
					if v.Heard("wins the round") && seesArena(v) && pillars(v) != pristine {
						damaged.Add(1)
						return true
					}
					return inLobby(v)
				})
			})
			p.Say("/round start")
		}
		r.awaitLobby(players...)
		watchers.Wait()
		played += trios
		r.until("every round to be stored and confirmed", func() bool {
			return r.API.Metric("roundhouse_results_stored_total") == float64(played) && len(r.matches())+r.backlog() == 0
		})
		if wave == 2 {
			keys = lastingKeys(t, admin)
			for _, p := range roles {
				early = append(early, usageOf(p))
			}
		}
	}

	require.Positive(t, damaged.Load(), "some match changed its map")
	require.Equal(t, played, r.profile(names[0]).Rounds*trios)
	r.until("no more lasting keys than there were", func() bool { return len(lastingKeys(t, admin)) <= len(keys) })
	t.Logf("%d matches; a player saw a broken pillar %d times; lasting Redis keys: %d to %d", played, damaged.Load(), len(keys), len(lastingKeys(t, admin)))
	for i, p := range roles {
		var late usage
		// One goroutine left by each match would be more than this margin, even in a short run.
		r.until(fmt.Sprint("no more goroutines than ", early[i].goroutines), func() bool {
			late = usageOf(p)
			return late.goroutines <= early[i].goroutines+4
		})
		t.Logf("%s: goroutines %v to %v, heap goal %.1f to %.1f MB",
			[]string{"api", "lobby", "gamesrv", "proxy"}[i], early[i].goroutines, late.goroutines, early[i].heap/1e6, late.heap/1e6)
		require.Less(t, late.heap, 1.5*early[i].heap+16e6)
	}
}

func seesArena(v *bot.View) bool {
	// The wheel lies on four chunks.
	return v.Loaded && !inLobby(v) && !slices.ContainsFunc([]geom.Pos{geom.P(0, 63, 0), geom.P(-1, 63, 0), geom.P(0, 63, -1), geom.P(-1, 63, -1)},
		func(p geom.Pos) bool { return !v.Block(p).Solid() })
}

// pillars sums up the wheel's surface and what stands on it.
func pillars(v *bot.View) uint32 {
	var blocks []byte
	for x := -10; x <= 10; x++ {
		for z := -10; z <= 10; z++ {
			for y := 63; y <= 71; y++ {
				blocks = binary.BigEndian.AppendUint32(blocks, uint32(v.Block(geom.P(x, y, z))))
			}
		}
	}
	return crc32.ChecksumIEEE(blocks)
}

type usage struct{ goroutines, heap float64 }

// usageOf takes the collector's goal for the heap, which is twice what was last
// found alive, and so does not swing with the garbage.
func usageOf(p *harness.Process) usage {
	return usage{p.Metric("go_goroutines"), p.Metric("go_memstats_next_gc_bytes")}
}

// lastingKeys returns the keys that do not expire by themselves.
func lastingKeys(t *testing.T, admin *redis.Client) []string {
	keys, err := admin.Keys(t.Context(), "*").Result()
	require.NoError(t, err)
	const never = time.Duration(-1)
	return slices.DeleteFunc(keys, func(key string) bool { return admin.TTL(t.Context(), key).Val() != never })
}
