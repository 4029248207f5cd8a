package api

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

func TestBansOutliveRedisAndEachChangeOfStorageType(t *testing.T) {
	t.Parallel()
	data, first := t.TempDir(), embedded(t)
	r := start(t, first, Options{Data: data}, "")
	r.file(won(1, "Ben"))
	ban, err := moderation.NewClient(first).Do(t.Context(), moderation.Order{Kind: moderation.Ban, By: "mo", Player: "ben", Reason: "one\ntwo", For: time.Hour})
	require.NoError(t, err)
	require.Equal(t, moderation.Action{
		Number: 1, At: ban.At, Kind: moderation.Ban, By: "mo", Reason: "one two",
		Player: moderation.Account{Name: "Ben", ID: idOf("Ben")}, Until: ban.At.Add(time.Hour),
	}, ban)
	r.stop()

	for _, storage := range []string{"yaml", "sqlite"} {
		store := embedded(t)
		moderator := moderation.NewClient(store)
		r := start(t, store, Options{Data: data}, "stats: {storage-type: "+storage+"}")
		standing, err := moderator.Standing(t.Context())
		require.NoError(t, err)
		require.Equal(t, []moderation.Action{ban}, standing.Bans)
		log, err := moderator.Log(t.Context(), moderation.Query{})
		require.NoError(t, err)
		require.Equal(t, []moderation.Action{ban}, log)
		r.stop()
	}
}

func TestAnOrderThatCannotBeCarriedOutSaysWhy(t *testing.T) {
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		moderator := moderation.NewClient(store)
		_, err := moderator.Do(t.Context(), moderation.Order{Kind: moderation.Ban, Player: "ben"})
		require.ErrorIs(t, err, moderation.ErrNoArchive)
		unlogged, err := moderator.Do(t.Context(), moderation.Order{Kind: moderation.Announce, Reason: "hello"})
		require.NoError(t, err)
		require.Zero(t, unlogged.Number)

		start(t, store, Options{Data: t.TempDir()}, "")
		for want, order := range map[moderation.Refusal]moderation.Order{
			moderation.ErrKind:      {Kind: "smite"},
			moderation.ErrName:      {Kind: moderation.Ban, Player: "two words"},
			moderation.ErrTerm:      {Kind: moderation.Ban, Player: "ben", For: -time.Hour},
			moderation.ErrNoText:    {Kind: moderation.Announce, Reason: "\n"},
			moderation.ErrTooLong:   {Kind: moderation.Announce, Reason: strings.Repeat("x", 257)},
			moderation.ErrUnknown:   {Kind: moderation.Report, Player: "ben", Reason: "flies"},
			moderation.ErrOffline:   {Kind: moderation.Kick, Player: "ben"},
			moderation.ErrNotBanned: {Kind: moderation.Unban, Player: "ben"},
			moderation.ErrNotMuted:  {Kind: moderation.Unmute, Player: "ben"},
			moderation.ErrNotListed: {Kind: moderation.WhitelistRemove, Player: "ben"},
		} {
			_, err := moderator.Do(t.Context(), order)
			require.ErrorIs(t, err, want)
		}
		log, err := moderator.Log(t.Context(), moderation.Query{})
		require.NoError(t, err)
		require.Empty(t, log)
	})
}

func TestARiseInLevelIsSeenOnceAndAPastRoundCanBeAskedFor(t *testing.T) {
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		r := start(t, store, Options{Data: t.TempDir()}, "")
		levels := func() [2]int {
			p, before, err := store.Profiles.Progress(t.Context(), idOf("ana"))
			require.NoError(t, err)
			return [2]int{before, p.Level()}
		}
		r.file(won(1, "ana"))
		require.Equal(t, [2]int{1, 1}, levels())
		r.file(won(2, "ana", "ben"))
		require.Equal(t, [2]int{1, 2}, levels())
		require.Equal(t, [2]int{2, 2}, levels())

		round, found, err := store.Profiles.Round(t.Context(), 2)
		require.NoError(t, err)
		require.True(t, found)
		require.Len(t, round.Players, 2)
		_, found, err = store.Profiles.Round(t.Context(), 3)
		require.NoError(t, err)
		require.False(t, found)
	})
}
