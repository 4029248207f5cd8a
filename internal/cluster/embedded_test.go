package cluster

import (
	"errors"
	"fmt"
	"slices"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cluster/embedded"
)

// wornStore returns the URL of an empty embedded store that logs to disk, and that
// moves its keys to a new database, as one does after long use, at every few writes.
func wornStore(t *testing.T) string {
	e, err := embedded.Start(embedded.Options{Dir: t.TempDir(), Durability: durability, CollectAfter: 1})
	require.NoError(t, err)
	t.Cleanup(e.Close)
	return e.URL()
}

// town is a network on an embedded store, as `up` has it, with a clock that a test can move on.
type town struct {
	rig
	lobby, shard *Node
	archivist    *Archivist
	skipped      atomic.Int64 // nanoseconds
}

func newTown(t testing.TB) *town {
	w := &town{}
	e, err := embedded.Start(embedded.Options{Dir: t.TempDir(), Durability: durability,
		Now: func() time.Time { return time.Now().Add(time.Duration(w.skipped.Load())) }})
	require.NoError(t, err)
	t.Cleanup(e.Close)
	w.rig = newRig(t, e.URL())
	w.lobby, w.shard, w.archivist = w.rig.lobby(), w.rig.shard(1), w.Results.NewArchivist()
	require.NoError(t, w.archivist.Apply(w.ctx, Update{To: "position"}))
	return w
}

// visit logs a player in to the lobby.
func (w *town) visit(name string) *caller {
	c := w.arrive(w.lobby, name)
	_, _, err := w.Profiles.Progress(w.ctx, idOf(name))
	if errors.Is(err, ErrNoAPI) { // No api runs here, so do as it would.
		require.NoError(w.t, w.archivist.Fill(w.ctx, "position", ProfileCache, idOf(name).String(), asJSON(stats.Profile{ID: idOf(name)})))
		_, _, err = w.Profiles.Progress(w.ctx, idOf(name))
	}
	require.NoError(w.t, err)
	return c
}

// play takes two players from their login, through a round, to the archive's
// confirmation and out again. Three seconds pass.
func (w *town) play(names ...string) {
	var visits []*caller
	for _, name := range names {
		c := w.visit(name)
		require.NoError(w.t, c.Enqueue(w.ctx, Ticket{Game: testGame}))
		visits = append(visits, c)
	}
	w.match(pairs)
	for _, name := range names {
		visits = append(visits, w.arrive(w.shard, name))
		_, _, err := w.Profiles.Progress(w.ctx, idOf(name))
		require.NoError(w.t, err)
	}
	m := w.save(w.live()[0], "ACTIVE")
	_, err := w.Journals.Append(w.ctx, m, 0, [][]byte{make([]byte, 500), make([]byte, 1500)})
	require.NoError(w.t, err)
	require.NoError(w.t, w.Results.Report(w.ctx, m, m.Aborted("it was a test", time.Now())))
	require.NoError(w.t, w.Matches.Finish(w.ctx, m))

	done, err := w.Results.Waiting(w.ctx, 16, 0)
	require.NoError(w.t, err)
	require.Len(w.t, done, 1)
	update := Update{From: "position", To: "position", Done: done}
	for _, name := range names {
		update.Players = append(update.Players, recordOf(name))
	}
	require.NoError(w.t, w.archivist.Apply(w.ctx, update))
	for _, c := range visits {
		c.Leave()
	}
	w.catchUp()
	w.skipped.Add(int64(3 * time.Second))
	w.renew(w.lobby, w.shard)
}

// catchUp does what the nodes' own goroutines would, after players have left.
func (w *town) catchUp() {
	for _, n := range []*Node{w.lobby, w.shard} {
		require.NoError(w.t, n.depart(w.ctx))
		require.NoError(w.t, n.refresh(w.ctx))
	}
}

// recordOf returns what the api caches of a player after a round, with a full list of recent ones.
func recordOf(name string) Record {
	line := stats.Line{ID: idOf(name), Name: name, Kills: 1, Placement: 1, Won: true, Experience: 10}
	played := stats.Played{Round: 1, Game: testGame, Ended: time.Now(), Players: 2, Winners: []string{name}, Line: line}
	totals := stats.Totals{}.Add(line)
	return Record{
		Profile: stats.Profile{ID: line.ID, Name: name, Experience: line.Experience, LastPlayed: played.Ended,
			Total: totals, Games: map[string]stats.Totals{testGame: totals}},
		Recent: slices.Repeat([]stats.Played{played}, RecentLimit), NameHolder: line.ID,
	}
}

// host has so many new visitors come and go, and so many rounds played by the pairs that cast names.
func (w *town) host(first, visitors, rounds int, cast func(round int) []string) {
	for i, played := 0, 0; i < visitors; i++ {
		w.visit(fmt.Sprint("guest", first+i)).Leave()
		for ; played < (i+1)*rounds/visitors; played++ {
			w.play(cast(played)...)
		}
	}
	w.catchUp()
}

func regulars(int) []string { return []string{"ana", "ben"} }

func TestVisitorsAndRoundsLeaveNoKeysBehind(t *testing.T) {
	w := newTown(t)
	settled := func() []string {
		w.skipped.Add(int64(20 * time.Minute))
		return w.keys()
	}
	w.play(regulars(0)...)
	before := settled()
	w.host(0, 50, 10, regulars)
	require.Equal(t, before, settled())
}

func TestANewcomerHearsOfTheLevelThatTheirFirstRoundBrings(t *testing.T) {
	w := newTown(t)
	w.play("ana", "ben")
	rich := Record{Profile: stats.Profile{ID: idOf("ana"), Name: "ana", Experience: 1000}}
	require.NoError(t, w.archivist.Apply(w.ctx, Update{From: "position", To: "position", Players: []Record{rich}}))
	p, before, err := w.Profiles.Progress(w.ctx, idOf("ana"))
	require.NoError(t, err)
	require.Equal(t, 1, before)
	require.Greater(t, p.Level(), 1)
}

func TestOnlyWhatTheArchiveCannotGiveAgainIsKeptOnDisk(t *testing.T) {
	for key, want := range map[string]embedded.Durability{
		"results": embedded.Reserved, "journal:m1": embedded.Logged, "party:p1": embedded.Logged, "a-new-kind:1": embedded.Logged,
		"archive:lease": embedded.Volatile, "rounds": embedded.Volatile, "shown:ana": embedded.Volatile,
	} {
		require.Equal(t, want, durability(prefix+key), key)
	}
}
