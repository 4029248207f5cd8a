package cluster

import (
	"encoding/json"
	"os"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

func TestOnlyTheHolderOfTheLeaseWritesTheCopy(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		first, second := r.Results.NewArchivist(), r.Results.NewArchivist()
		_, _, err := first.Hold(r.ctx)
		require.NoError(t, err)
		require.NoError(t, second.Resign(r.ctx))
		require.ErrorIs(t, second.Apply(r.ctx, Update{Reset: true}), ErrNotArchivist)

		require.NoError(t, r.rdb.Del(r.ctx, r.key("archive", "lease")).Err()) // It runs out.
		require.NoError(t, second.Apply(r.ctx, Update{To: "a:1"}))
		require.ErrorIs(t, first.Apply(r.ctx, Update{From: "a:1", To: "a:2"}), ErrNotArchivist)
		require.Positive(t, r.rdb.PTTL(r.ctx, r.key("archive", "lease")).Val())
	})
}

func TestAnUpdateMayRepeatButNotSkip(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		a := r.Results.NewArchivist()
		require.NoError(t, a.Apply(r.ctx, Update{To: "a:1"}))
		require.NoError(t, a.Apply(r.ctx, Update{To: "a:1"}))
		require.ErrorIs(t, a.Apply(r.ctx, Update{From: "a:2", To: "a:3"}), ErrStaleCopy)
	})
}

func TestAnOldNameAndAPastWeekFindNothing(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		id := uuid.New()
		lastWeek := stats.Board{Game: testGame, Stat: stats.Wins, Period: stats.Week.At(time.Now().AddDate(0, 0, -7))}
		require.NoError(t, r.Results.NewArchivist().Apply(r.ctx, Update{
			Players: []Record{{Profile: stats.Profile{ID: id, Name: "Old"}, NameHolder: id}, {Profile: stats.Profile{ID: id, Name: "New"}, NameHolder: id}},
			Boards:  map[stats.Board][]stats.Entry{lastWeek: {{ID: id, Value: 1}}},
		}))
		for name, want := range map[string]bool{"old": false, "NEW": true} {
			_, found, err := r.Profiles.ProfileByName(r.ctx, name)
			require.NoError(t, err)
			require.Equal(t, want, found, name)
		}
		top, err := r.Profiles.Leaderboard(r.ctx, testGame, stats.Wins, stats.Week)
		require.NoError(t, err)
		require.Empty(t, top)
	})
}

func TestAnUnreadableResultIsSetAsideAndNotLost(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		require.NoError(t, r.rdb.XAdd(r.ctx, &redis.XAddArgs{Stream: r.key("results"), Values: []string{"match", "m", "result", "{"}}).Err())
		deliveries, err := r.Results.Waiting(r.ctx, 10, 0)
		require.NoError(t, err)
		require.Error(t, deliveries[0].Err)
		for range 2 {
			require.NoError(t, (&Archivist{store: r.client, id: "a"}).Apply(r.ctx, Update{Done: deliveries}))
		}
		aside := r.rdb.XRange(r.ctx, r.key("archive", "rejected"), "-", "+").Val()
		require.Len(t, aside, 1)
		require.Equal(t, "{", aside[0].Values["result"])
		require.Zero(t, r.rdb.XLen(r.ctx, r.key("results")).Val())
	})
}

func TestOfferedNumbersExtendOrReplaceButNeverGoBack(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		require.NoError(t, r.rdb.Del(r.ctx, r.key("rounds")).Err())
		for _, step := range []struct{ offer, want Numbers }{
			{Numbers{1, 10}, Numbers{1, 10}},
			{Numbers{11, 20}, Numbers{1, 20}},
			{Numbers{5e9, 5e9 + 9}, Numbers{5e9, 5e9 + 9}},
			{Numbers{11, 20}, Numbers{5e9, 5e9 + 9}},
		} {
			require.NoError(t, r.Results.OfferRounds(r.ctx, step.offer.Next, step.offer.Last))
			_, got, err := (&Archivist{store: r.client, id: "a"}).Hold(r.ctx)
			require.NoError(t, err)
			require.Equal(t, step.want, got)
		}
		for _, left := range []int64{10, 0} {
			unused, err := r.Results.WithdrawRounds(r.ctx)
			require.NoError(t, err)
			require.Equal(t, left, unused.Left())
		}
	})
}

func TestTheSampleOfTheArchivesKeysReads(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		sample, err := os.ReadFile("testdata/archive-v1.json")
		require.NoError(t, err)
		var commands [][]any
		require.NoError(t, json.Unmarshal(sample, &commands))
		for _, command := range commands {
			if doc, ok := command[len(command)-1].(map[string]any); ok {
				command[len(command)-1] = asJSON(doc)
			} else if list, ok := command[len(command)-1].([]any); ok {
				command[len(command)-1] = asJSON(list)
			}
			require.NoError(t, r.rdb.Do(r.ctx, command...).Err())
		}

		p, _, err := r.Profiles.ProfileByName(r.ctx, "ana")
		require.NoError(t, err)
		require.Equal(t, stats.Totals{Rounds: 1, Wins: 1, Kills: 2, DamageDealt: 7.5}, p.Games["tag"])
		recent, err := r.Profiles.RecentRounds(r.ctx, p.ID)
		require.NoError(t, err)
		require.Equal(t, []string{"Ana"}, recent[0].Winners)
		top, err := r.Profiles.Leaderboard(r.ctx, "tag", stats.Kills, stats.AllTime)
		require.NoError(t, err)
		require.Equal(t, []stats.Entry{{ID: p.ID, Name: "Ana", Value: 2, Round: 7}}, top)
		waiting, err := r.Results.Waiting(r.ctx, 1, 0)
		require.NoError(t, err)
		require.NoError(t, waiting[0].Err)
		require.Equal(t, stats.Draw, waiting[0].Result.Outcome)
		var changes []IgnoreChange
		require.NoError(t, r.Results.NewArchivist().DrainIgnores(r.ctx, func(some []IgnoreChange) error {
			changes = append(changes, some...)
			return nil
		}))
		ben := Account{uuid.MustParse("4a3d2ef7-e594-574c-a229-70e7d1146a21"), "Ben"}
		require.Equal(t, []IgnoreChange{{Player: Account{p.ID, "Ana"}, Other: ben, Ignores: true}}, changes)
	})
}
