package moderation

import (
	"log/slog"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

func TestARedisThatGoesBackWhileTheAPIIsDownLiftsNoBan(t *testing.T) {
	ctx, server, cy := t.Context(), testenv.StartRedis(t), Account{Name: "cy"}
	store, err := cluster.Open(ctx, server.URL, nil)
	require.NoError(t, err)
	defer store.Close()
	admin := redis.NewClient(&redis.Options{Addr: server.Addr})
	defer admin.Close()
	// runAPI starts an api on the sample log, has it take some actions, and stops it.
	runAPI := func(kinds ...Kind) {
		lease := store.Results.NewArchivist()
		r, err := NewServer(sample(t, ""), lease, noRecords(), slog.New(slog.DiscardHandler))
		require.NoError(t, err)
		require.NoError(t, r.Sync(ctx))
		for _, kind := range kinds {
			r.Answer(ctx, encode(question{Add: &Action{Kind: kind, Player: cy}}))
		}
		require.NoError(t, lease.Resign(ctx))
	}
	punished := func(r *Replica) []bool {
		require.NoError(t, r.Refresh(ctx, store.Standing))
		_, banned := r.Standing().Barring(cy, true, time.Now())
		_, muted := r.Standing().Muting(cy, time.Now())
		return []bool{banned, muted}
	}

	runAPI()
	require.NoError(t, admin.Save(ctx).Err())
	runAPI(Ban, Mute)
	var running Replica
	require.Equal(t, []bool{true, true}, punished(&running))

	server.Restart()
	require.Equal(t, []bool{true, true}, punished(&running))
	require.Equal(t, []bool{true, true}, punished(&Replica{}), "a server that starts later")

	require.NoError(t, admin.FlushAll(ctx).Err())
	require.Equal(t, []bool{true, true}, punished(&running))
	require.Equal(t, []bool{true, true}, punished(&Replica{}), "a server that starts on an emptied Redis")

	runAPI()
	require.Equal(t, []bool{false, false}, punished(&running), "an archive that was restored from a backup is the truth")
}

func TestOnlyAStandingThatIsNoLongerAndWasMadeEarlierIsOlder(t *testing.T) {
	for name, older := range map[string]bool{
		"4.90": true, "5.90": true, "12e4f1c09a7b3d55": true, "1234567890123456": true,
		"5.100": false, "6.110": false, "6.90": false, "4.110": false,
	} {
		require.Equal(t, older, parseVersion(name).before(parseVersion("5.100")), name)
	}
}
