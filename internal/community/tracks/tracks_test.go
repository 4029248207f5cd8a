package tracks

import (
	"context"
	"errors"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
)

func TestOnlyAShardWithTheRulesIsAskedAndItsFailuresKeepTheirKind(t *testing.T) {
	store, err := cluster.Open(t.Context(), testenv.Redis(t), nil)
	require.NoError(t, err)
	var wg sync.WaitGroup
	t.Cleanup(func() { wg.Wait(); _ = store.Close() })
	want := Made{Track: []byte{0xff, 0}, Pictures: map[uint64][]byte{1<<63 + 1: {0x89}}}
	wg.Go(func() {
		Maker{Shard: "a", Rules: map[string]string{"tag": "1"}, Make: func(_ context.Context, r Request) (Made, error) {
			switch r.Round {
			case 1:
				return want, nil
			case 2:
				return Made{}, journal.ErrOtherMap
			}
			panic("the game is broken")
		}}.Serve(t.Context(), store.Bus)
	})
	ask := func(round int64) (made Made, err error) {
		require.Eventually(t, func() bool {
			made, err = Ask(t.Context(), store.Bus, "tag", "1", Request{Round: round})
			return !errors.Is(err, ErrNoShard)
		}, time.Minute, 10*time.Millisecond)
		return made, err
	}

	made, err := ask(1)
	require.NoError(t, err)
	require.Equal(t, want, made)
	_, err = ask(2)
	require.ErrorIs(t, err, journal.ErrOtherMap)
	_, err = ask(3)
	require.ErrorContains(t, err, "the game is broken")
	_, err = Ask(t.Context(), store.Bus, "tag", "2", Request{Round: 1})
	require.ErrorIs(t, err, ErrNoShard)
}
