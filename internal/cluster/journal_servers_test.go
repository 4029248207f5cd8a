package cluster

import (
	"fmt"
	"log/slog"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// journalRig is a network with two journal servers, and a match in play.
type journalRig struct {
	rig
	url     string
	servers map[string]*testenv.RedisServer // by name
	shard   *Node
	match   Match
	writer  *JournalWriter
	frames  [][]byte
	held    int
}

func onEachJournalRig(t *testing.T, test func(t *testing.T, r *journalRig)) {
	t.Parallel()
	onEachStore(t, func(t *testing.T, url string) {
		r := &journalRig{rig: newRig(t, url), url: url, servers: map[string]*testenv.RedisServer{}}
		for range 2 {
			server := testenv.StartRedis(t)
			_, err := r.AddJournalServers(r.ctx, []string{server.URL})
			require.NoError(t, err)
			r.servers[r.journalServers[len(r.servers)].name] = server
		}
		r.shard = r.node(shardOptions(1))
		r.match, _ = r.playing(r.lobby(), r.shard, "ana", "ben")
		r.writer = r.Journals.NewWriter(slog.New(slog.DiscardHandler))
		require.NoError(t, r.write("RHJ\x03"))
		test(t, r)
	})
}

// write adds a frame as a shard does: until Redis has them all.
func (r *journalRig) write(frame string) (err error) {
	r.frames = append(r.frames, []byte(frame))
	for r.held < len(r.frames) && err == nil {
		r.held, err = r.writer.Append(r.ctx, r.match, r.held, r.frames[r.held:])
	}
	return err
}

func (r *journalRig) expectJournal(want string) {
	journal, err := r.Journals.Read(r.ctx, r.match.ID)
	require.NoError(r.t, err)
	require.Equal(r.t, want, string(journal))
}

func (r *journalRig) home() *testenv.RedisServer { return r.servers[r.writer.server.name] }

func TestAJournalMovesWhenItsRedisIsLost(t *testing.T) {
	onEachJournalRig(t, func(t *testing.T, r *journalRig) {
		require.NotContains(t, r.keys(), r.key("journal", r.match.ID))
		first := r.writer.server
		require.NoError(t, first.rdb.FlushAll(r.ctx).Err())
		require.NoError(t, r.write("a"))
		r.expectJournal("RHJ\x03a")

		require.NoError(t, first.rdb.ConfigSet(r.ctx, "maxmemory", "1").Err())
		require.NoError(t, r.write("b"))
		r.expectJournal("RHJ\x03ab")
		require.NotSame(t, first, r.writer.server)

		r.home().Kill()
		require.NoError(t, r.write("c"))
		r.expectJournal("RHJ\x03abc")
		require.Contains(t, r.keys(), r.key("journal", r.match.ID))
	})
}

func TestANewOwnerShutsTheOldOneOutOfAJournalServer(t *testing.T) {
	onEachJournalRig(t, func(t *testing.T, r *journalRig) {
		next := r.match
		next.Fence++
		require.NoError(t, r.rdb.HSet(r.ctx, r.key("match", next.ID), "fence", next.Fence).Err())
		journal, err := r.Journals.TakeOver(r.ctx, next)
		require.NoError(t, err)
		require.ErrorIs(t, r.write("late"), ErrFenced)

		r.home().Kill() // Nor can it send readers to another.
		require.ErrorIs(t, r.write("later"), ErrFenced)
		for _, server := range r.servers {
			server.Restart()
		}
		require.Equal(t, "RHJ\x03", string(journal))
		r.match, r.frames, r.held, r.writer = next, r.frames[:1], 1, r.Journals.NewWriter(r.writer.log)
		require.NoError(t, r.write("a"))
		r.expectJournal("RHJ\x03a")
	})
}

func TestAMatchMovesOnlyToAShardThatHasItsJournalServer(t *testing.T) {
	onEachJournalRig(t, func(t *testing.T, r *journalRig) {
		r.match.Rules, r.match.State, r.match.Arena = "1", "ACTIVE", "field"
		_, err := r.Matches.Save(r.ctx, r.match, nil)
		require.NoError(t, err)
		canMove := func(from rig, format int) bool {
			o := shardOptions(1)
			o.JournalFormat, o.Resumes = format, func() map[string]string { return map[string]string{testGame: "1"} }
			from.node(o)
			found, err := r.Matches.CanHandOver(r.ctx, r.match)
			require.NoError(t, err)
			return found
		}
		other := newRig(t, r.url)
		require.False(t, canMove(other, 3))
		require.False(t, canMove(r.rig, 2))
		require.True(t, canMove(r.rig, 3))
		_, err = other.Journals.Read(r.ctx, r.match.ID)
		require.ErrorIs(t, err, ErrJournalLost)
	})
}

func TestAReaderWaitsForASilentJournalServerOnlySoLong(t *testing.T) {
	onEachJournalRig(t, func(t *testing.T, r *journalRig) {
		r.home().Kill()
		_, err := r.Journals.Read(r.ctx, r.match.ID)
		require.Error(t, err)
		require.NotErrorIs(t, err, ErrJournalLost)
		j := r.writer.server
		j.mu.Lock()
		j.downSince = time.Now().Add(-3 * r.timing.lease)
		j.mu.Unlock()
		_, err = r.Journals.Read(r.ctx, r.match.ID)
		require.ErrorIs(t, err, ErrJournalLost)
		r.home().Restart()
		soon(t, "it to be used again", func() bool { return j.downFor() == 0 })
	})
}

func TestAJournalIsFoundAfterTheMainRedisIsLostAndGoesWithItsResult(t *testing.T) {
	onEachJournalRig(t, func(t *testing.T, r *journalRig) {
		r.wipe()
		r.expectJournal("RHJ\x03")
		r.writer.Recheck()
		require.NoError(t, r.write("a"))
		require.Contains(t, r.keys(), r.key("journal-at", r.match.ID))

		require.NoError(t, r.Results.NewArchivist().Apply(r.ctx, Update{Reset: true, Done: []Delivery{{Entry: "1-1", Match: r.match.ID}}}))
		r.writer.Recheck()
		require.NoError(t, r.write("late"))
		r.expectJournal("")
		require.NotContains(t, r.keys(), r.key("journal-at", r.match.ID))
	})
}

func TestAServerThatJoinsTheListTakesItsShareAndMovesNoOtherMatch(t *testing.T) {
	a, b, c := &journalServer{name: "a:6379"}, &journalServer{name: "b:6379"}, &journalServer{name: "c:6379"}
	two, three := &client{journalServers: []*journalServer{a, b}}, &client{journalServers: []*journalServer{c, b, a}}
	share := map[*journalServer]int{}
	for i := range 3000 {
		chosen := three.chooseJournalServer(fmt.Sprint("m", i), nil)
		if share[chosen]++; chosen != c {
			require.Same(t, two.chooseJournalServer(fmt.Sprint("m", i), nil), chosen)
		}
	}
	for _, j := range three.journalServers {
		require.InDelta(t, 1000, share[j], 100)
	}
}

func TestABadListOfJournalServersIsNamedWithoutItsPasswords(t *testing.T) {
	t.Parallel()
	locked, closed := testenv.StartRedis(t), "redis://:hunter2@"+testenv.FreeAddr(t)
	r := newRig(t, locked.URL)
	silent, err := r.AddJournalServers(r.ctx, []string{closed})
	require.NoError(t, err)
	require.Len(t, silent, 1)
	for url, want := range map[string]string{closed + "/0": "listed twice", "hunter2": "not valid", strings.Replace(locked.URL, "//", "//nobody:hunter2@", 1): "refused the login"} {
		_, err := r.AddJournalServers(r.ctx, []string{url})
		require.ErrorContains(t, err, want)
		require.NotContains(t, err.Error(), "hunter2")
	}
}

func TestOnlySettledPlayersAreReadLessOften(t *testing.T) {
	onEachRig(t, func(t *testing.T, r rig) {
		lobby := r.lobby()
		r.arrive(lobby, "idle")
		r.queue(lobby, "queued")
		r.band(r.arrive(lobby, "leader"), r.arrive(lobby, "member"))
		r.step(lobby)
		reads := map[string]int{}
		for nth := range settledEvery {
			lobby.resyncSome(nth)
			for id := range lobby.stale {
				reads[lobby.visits[id][0].guest.Name]++
			}
			clear(lobby.stale)
		}
		require.Equal(t, map[string]int{"idle": 1, "queued": settledEvery, "leader": settledEvery, "member": settledEvery}, reads)
	})
}
