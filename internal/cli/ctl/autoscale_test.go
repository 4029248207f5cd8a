package ctl

import (
	"context"
	"fmt"
	"log/slog"
	"net/http"
	"sync/atomic"
	"testing"
	"testing/synctest"
	"time"

	"github.com/stretchr/testify/require"
)

func TestScalingUpDoesNotWaitForAShardToStop(t *testing.T) {
	var status atomic.Value
	status.Store(`{"shards": 2, "desiredShards": 1}`)
	asked := make(chan int, 10)
	s := &Scaler{
		Client:   clientOf(t, func(w http.ResponseWriter, _ *http.Request) { fmt.Fprint(w, status.Load()) }),
		CoolDown: time.Hour, Log: slog.New(slog.DiscardHandler),
		Scale: func(ctx context.Context, n int) error {
			asked <- n
			<-ctx.Done()
			return ctx.Err()
		},
	}
	ctx, stop := context.WithTimeout(t.Context(), time.Minute)
	defer stop()
	go func() {
		_ = s.Run(ctx, time.Millisecond) // A failure shows as a missing call.
		close(asked)
	}()
	require.Equal(t, 1, <-asked)
	status.Store(`{"shards": 1, "drainingShards": 1, "desiredShards": 2}`)
	require.Equal(t, 3, <-asked, "the draining shard still has its container")
	stop()
	require.Zero(t, <-asked, "it asks only once")
}

func TestScalingDownWaitsForEarlierCallsAndForDrainingShards(t *testing.T) {
	synctest.Test(t, func(t *testing.T) {
		asked, finish := make(chan int, 1), make(chan struct{})
		s := &Scaler{CoolDown: time.Minute, Log: slog.New(slog.DiscardHandler), Scale: func(_ context.Context, n int) error {
			asked <- n
			<-finish
			return nil
		}}
		// after returns the number that was asked for, or 0.
		after := func(wait time.Duration, count shardCount) int {
			time.Sleep(wait)
			s.act(t.Context(), count)
			if synctest.Wait(); len(asked) == 0 {
				return 0
			}
			return <-asked
		}
		require.Equal(t, 3, after(0, shardCount{ready: 4, desired: 3}))
		require.Zero(t, after(time.Hour, shardCount{ready: 3, desired: 2}), "the first call is running")
		require.Equal(t, 5, after(0, shardCount{ready: 3, draining: 1, desired: 4}))
		require.Zero(t, after(time.Hour, shardCount{ready: 3, draining: 1, desired: 4}), "that is being done")
		require.Equal(t, 6, after(0, shardCount{ready: 3, draining: 1, desired: 5}))
		close(finish)
		require.Zero(t, after(time.Hour, shardCount{ready: 5, draining: 1, desired: 5}), "5 would stop the newest shard")
		require.Equal(t, 2, after(0, shardCount{ready: 5, desired: 2}))
		require.Equal(t, 3, after(time.Second, shardCount{ready: 2, desired: 3}), "scaling down starts no cool-down for scaling up")
		require.Zero(t, after(time.Second, shardCount{ready: 3, desired: 2}))
	})
}

func TestUnreachableShardsTakeNoGoodOnesPlace(t *testing.T) {
	for name, c := range map[string]struct{ ready, draining, unreachable, desired, want int }{
		"none is stopped":                 {ready: 2, unreachable: 1, desired: 2, want: 3},
		"enough are left, whichever goes": {ready: 4, unreachable: 1, desired: 2, want: 3},
		"it is replaced":                  {ready: 1, draining: 1, unreachable: 1, desired: 2, want: 4},
		"but not for ever":                {unreachable: 4, desired: 2, want: 4},
		"and a shortage stops none":       {ready: 1, unreachable: 5, desired: 2, want: 6},
	} {
		asked := 0
		s := &Scaler{
			Client: clientOf(t, func(w http.ResponseWriter, _ *http.Request) {
				fmt.Fprintf(w, `{"shards": %d, "drainingShards": %d, "unreachableShards": %d, "desiredShards": %d}`, c.ready, c.draining, c.unreachable, c.desired)
			}),
			Log: slog.New(slog.DiscardHandler), Scale: func(_ context.Context, n int) error { asked = n; return nil },
		}
		require.NoError(t, s.Step(t.Context()))
		require.Equal(t, c.want, asked, name)
	}
}
