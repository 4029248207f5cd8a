package cluster

import (
	"fmt"
	"slices"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// emptyScriptTime returns the µs that Redis takes for an empty script, when 50 clients keep it busy.
func emptyScriptTime(r rig) float64 {
	const clients, each = 50, 4000
	empty, began := redis.NewScript("return 1"), time.Now()
	var all sync.WaitGroup
	for range clients {
		all.Go(func() {
			for range each {
				assert.NoError(r.t, empty.Run(r.ctx, r.rdb, nil).Err())
			}
		})
	}
	all.Wait()
	return float64(time.Since(began).Microseconds()) / (clients * each)
}

// placementTime returns the median µs in which a match is placed, while so many other tickets wait.
func placementTime(r rig, size, waiting int) float64 {
	const waves, matches = 20, 16
	r.wipe()
	r.stockRounds(1)
	lobby, shard, queued := r.lobby(), r.shard(0), 0
	var took []time.Duration
	for wave := range waves {
		for ; queued < waiting+(wave+1)*matches*size; queued++ {
			r.queue(lobby, fmt.Sprint("p", queued))
		}
		shard.o.Capacity += matches
		r.renew(shard)
		began := time.Now()
		left := r.match(Rule{MinPlayers: size, MaxPlayers: size}).Players
		took = append(took, time.Since(began))
		require.Equal(r.t, waiting, left)
	}
	slices.Sort(took)
	return float64(took[waves/2].Microseconds()) / matches
}

func BenchmarkTablePlacement(b *testing.B) {
	r := newRig(b, testenv.Redis(b))
	empty, short := emptyScriptTime(r), placementTime(r, 12, 100)
	for _, row := range []testenv.Row{
		{What: "Placing a match of 2", Figure: placementTime(r, 2, 100), Baseline: empty, Against: "an empty script", Most: 30},
		{What: "Placing a match of 12", Figure: short, Baseline: empty, Against: "an empty script", Most: 30},
		{What: "The same, with 10,000 tickets waiting", Figure: placementTime(r, 12, 10_000), Baseline: short, Against: "100 waiting", Most: 2},
	} {
		row.Unit = "µs"
		row.Report(b)
	}
}
