package gamesrv

import (
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
)

// sibling is a further shard of a network.
type sibling struct {
	*network
	id  string
	own *cluster.Stores // closing it is, to the others, the shard's death
}

func (n *network) addShard(game stubGame) sibling {
	own, err := cluster.Open(n.t.Context(), n.redis.URL, nil)
	require.NoError(n.t, err)
	n.t.Cleanup(func() { _ = own.Close() })
	s := sibling{network: &network{t: n.t, redis: n.redis, store: n.store, lobby: n.lobby, stopped: make(chan struct{})}, own: own}
	s.runShard(game, own)
	n.soon("it registers", func() bool {
		network, _ := n.store.Registry.Network(n.t.Context())
		for _, shard := range network.Of(cluster.Shard) {
			if shard.Address == s.addr {
				s.id = shard.ID
			}
		}
		return s.id != ""
	})
	return s
}

// startSibling returns the one shard of a network that has round numbers and no archive.
func startSibling(t *testing.T) sibling {
	n := start(t, stubGame{})
	n.abort()
	<-n.stopped
	require.NoError(t, n.store.Results.OfferRounds(t.Context(), 1, 10))
	return n.addShard(stubGame{})
}

// scribble gives the match a state that only its inputs explain.
func (l *link) scribble() {
	for slot := range byte(5) {
		l.send("set_carried_item", []byte{0, slot})
	}
	l.command("tally")
	l.see("5 slots")
}

func (n *network) awaitJournal(slots uint64) {
	book, err := journal.Bind(stubGame{}, nil)
	require.NoError(n.t, err)
	n.soon("the journal is in Redis", func() bool {
		for _, m := range n.matches() {
			data, _ := n.store.Journals.Read(n.t.Context(), m.ID)
			if j, err := journal.Parse(data); err == nil {
				again, err := book.Rerun(j)
				return err == nil && again.Finish() == nil && again.Runner.Hash() == slots
			}
		}
		return false
	})
}

// fallBack puts a player in the lobby, and returns a wait for a notice.
func (n *network) fallBack(name string) (await func(cluster.Notice)) {
	told := make(chan cluster.Notice, 16)
	n.enterLobby(name, func(notice cluster.Notice) { told <- notice })
	return func(want cluster.Notice) {
		n.t.Helper()
		n.soon("is told "+string(want), func() bool { return len(told) > 0 && <-told == want })
	}
}

func (s sibling) welcomeBack(name string) *link {
	s.t.Helper()
	s.soon("is sent for", func() bool { p := s.player(name); return p.Seat == cluster.Moving && p.Shard == s.id })
	return s.connect(name)
}

func TestAMatchOutlivesAnEmptiedRedisAndThenItsShard(t *testing.T) {
	first := startSibling(t)
	ana, _ := first.playing("ana", "ben")
	ana.scribble()
	first.awaitJournal(5)
	first.redis.Restart()
	first.awaitJournal(5)

	moment := func() time.Duration {
		at, _, _ := first.store.Matches.Moment(t.Context(), first.matches()[0])
		return at
	}
	first.soon("two seconds have been played", func() bool { return moment() > 2*time.Second })

	second := first.addShard(stubGame{})
	require.NoError(t, first.own.Close())
	first.fallBack("ana")(cluster.MatchMoving)
	ana = second.welcomeBack("ana")
	require.Greater(t, moment(), time.Second, "a report's moment counts from the start of play, on any shard")
	ana.command("tally")
	ana.see("5 slots")
	require.Equal(t, cluster.Away, second.player("ben").Seat)
	require.GreaterOrEqual(t, second.total("roundhouse_recovery_ticks_lost_total"), float64(journal.BatchTicks))

	ana.command("win")
	result := second.streamed()
	require.Equal(t, int64(1), result.Round)
	require.Equal(t, []string{"ana"}, result.Winners())
	require.Len(t, result.Players, 2)

	data, err := second.store.Journals.Read(t.Context(), result.Match)
	require.NoError(t, err)
	j, err := journal.Parse(data)
	require.NoError(t, err)
	book, err := journal.Bind(stubGame{}, nil)
	require.NoError(t, err)
	again, err := book.Rerun(j)
	require.NoError(t, err)
	require.NoError(t, again.Finish())
	require.Equal(t, result.Players, again.Result().Players, "both shards wrote one journal")

	second.runArchive()
	second.awaitWins("ana", 1)
	second.soon("the journal has left Redis", func() bool { // A profile can be read from the archive before that.
		data, err := second.store.Journals.Read(t.Context(), result.Match)
		return err == nil && len(data) == 0
	})
}

func TestAMatchThatHasPlayedOnOutlivesASecondShardToo(t *testing.T) {
	owner := startSibling(t)
	ana, _ := owner.playing("ana", "ben")
	ana.scribble()
	owner.awaitJournal(5)
	for range 2 {
		next := owner.addShard(stubGame{})
		require.NoError(t, owner.own.Close())
		owner = next
		owner.fallBack("ana")(cluster.MatchMoving)
		ana = owner.welcomeBack("ana")
		owner.soon("it is cleared", func() bool { return owner.matches()[0].Crashes == 0 })
	}
	ana.command("tally")
	ana.see("5 slots")
	owner.runArchive()
	ana.command("win")
	owner.awaitWins("ana", 1)
}

func TestAMatchThatCannotBeRunAgainIsAbortedAndItsPlayersQueued(t *testing.T) {
	t.Parallel()
	for name, c := range map[string]struct {
		next       stubGame
		damage     []any // a command, without its key
		reason     string
		mismatches float64
	}{
		"other rules": {next: stubGame{version: ".1"}, reason: "its shard was lost"},
		"wrong hash":  {next: stubGame{skew: 1}, reason: "the re-run differs", mismatches: 1},
		"gap":         {damage: []any{"LSET", 1, ""}, reason: "has a gap"},
		"no journal":  {damage: []any{"DEL"}, reason: "has no journal"},
	} {
		t.Run(name, func(t *testing.T) {
			first := startSibling(t)
			ana, _ := first.playing("ana", "ben")
			ana.scribble()
			first.awaitJournal(5)
			second, id := first.addShard(c.next), first.matches()[0].ID
			require.NoError(t, first.own.Close())
			if c.damage != nil {
				rdb := redis.NewClient(&redis.Options{Addr: first.redis.Addr})
				defer rdb.Close()
				require.NoError(t, rdb.Do(t.Context(), append([]any{c.damage[0], "rh:1:journal:" + id}, c.damage[1:]...)...).Err())
			}
			// A party's ticket waits for no member who has been away for as long as the match waited for a shard.
			awaitNotice := second.fallBack("ana")

			result := second.streamed()
			require.Equal(t, stats.Aborted, result.Outcome)
			require.Contains(t, result.Reason, c.reason)
			require.Equal(t, c.mismatches, second.total("roundhouse_recovery_mismatches_total"))
			awaitNotice(cluster.MatchLost)
			second.soon("she is queued", func() bool { return second.player("ana").Ticket != nil })
			second.runArchive()
		})
	}
}

func TestMigrationWaitsForRoomAndLosesNoInput(t *testing.T) {
	first := startSibling(t)
	ana, ben := first.playing("ana", "ben")
	first.soon("it is ordered", func() bool { heard, _ := first.store.Bus.OrderMigrate(t.Context(), first.id); return heard })
	ana.scribble() // With nowhere to go, it plays on.

	second := first.addShard(stubGame{})
	ana.followToLobby()
	ben.followToLobby()
	first.soon("it exits", func() bool { return closed(first.stopped) })
	require.NoError(t, first.err)
	require.Zero(t, first.total("roundhouse_matches_ended_total")+first.total("roundhouse_matches_lost_total"))

	second.fallBack("ana")(cluster.MatchMoving)
	ana = second.welcomeBack("ana")
	ana.command("tally")
	ana.see("5 slots")
	require.Zero(t, second.total("roundhouse_recovery_ticks_lost_total"))
	require.False(t, ana.saw("forfeited"))
	second.runArchive()
	ana.command("win")
	second.awaitWins("ana", 1)
}
