package mapsync

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

var quiet = slog.New(slog.DiscardHandler)

// noise is a map whose file takes several pieces.
var noise = sync.OnceValue(func() []byte {
	b, random := world.NewBuilder("", world.Day), rand.New(rand.NewPCG(1, 2))
	b.Verbatim()
	for at := range geom.Span(geom.Pos{}, geom.P(95, 31, 95)) {
		b.Set(at, block.State(1+random.IntN(2000)))
	}
	data, _ := mapfile.Encode(b.Build())
	return data
})

type network struct {
	*testing.T
	bus      cluster.Bus
	dir      mapstore.Dir
	diskFull atomic.Bool
}

func eachStore(t *testing.T, test func(*network)) {
	t.Parallel()
	run := func(t *testing.T, url string) {
		store, err := cluster.Open(t.Context(), url, nil)
		require.NoError(t, err)
		t.Cleanup(func() { _ = store.Close() })
		test(&network{T: t, bus: store.Bus, dir: mapstore.Dir(t.TempDir())})
	}
	t.Run("redis", func(t *testing.T) { run(t, testenv.Redis(t)) })
	t.Run("embedded", func(t *testing.T) {
		e, err := cluster.StartEmbedded()
		require.NoError(t, err)
		t.Cleanup(e.Close)
		run(t, e.URL())
	})
}

func (n *network) background(work func(context.Context)) {
	var wg sync.WaitGroup
	wg.Go(func() { work(n.Context()) })
	n.Cleanup(wg.Wait)
}

func (n *network) api() *Server {
	s, err := NewServer(n.dir, n.bus, func(write func() error) error {
		if n.diskFull.Load() {
			return errors.New("no space left")
		}
		return write()
	}, quiet)
	require.NoError(n, err)
	var listening sync.WaitGroup
	for topic, reply := range map[string]func(context.Context, string) string{IndexTopic: s.AnswerIndex, FileTopic: s.AnswerFile, ChangeTopic: s.AnswerChange} {
		listening.Add(1)
		n.background(func(ctx context.Context) { n.bus.Answer(ctx, topic, sync.OnceFunc(listening.Done), reply) })
	}
	listening.Wait()
	s.Announce(n.Context())
	return s
}

// host returns a process that will not have a map called unwanted.
func (n *network) host() *Follower {
	cfg, err := config.Parse("c.yml", fmt.Appendf(nil, "maps: {cache: '%s'}", n.TempDir()), mapstore.Section)
	require.NoError(n, err)
	f := &Follower{Bus: n.bus, Holder: control.NewHolder(cfg, nil, quiet), Log: quiet, Rebind: func(cfg *config.Config, l mapstore.Library) (*config.Config, error) {
		if _, has := l.Index().Find("g", "unwanted"); has {
			return nil, errors.New("c.yml:3: it does not fit")
		}
		return cfg.Again(l)
	}}
	n.background(f.Run)
	require.Eventually(n, func() bool { return f.Ready() == nil }, time.Minute, time.Millisecond)
	return f
}

func (n *network) save(name, markers, base string) (Done, error) {
	files := mapstore.Files{}
	return Save(n.Context(), n.bus, Change{Entry: mapstore.Entry{Game: "g", Name: name, By: "ana", Worlds: []mapstore.World{files.Add(noise(), []byte(markers))}}, Base: base}, files)
}

func held(f *Follower) mapstore.Library { return mapstore.In(f.Holder.Config()) }

func TestASavedMapIsInForceOnEveryHostOnReturnAndALateHostCatchesUp(t *testing.T) {
	eachStore(t, func(n *network) {
		require.Greater(n, len(noise()), pieceSize)
		first, second := n.host(), n.host()
		_, err := n.save("yard", "", "")
		require.ErrorIs(n, err, ErrNoAPI)

		s := n.api()
		done, err := n.save("yard", "sky: night", "")
		require.NoError(n, err)
		require.Equal(n, Done{Revision: s.index[0].Revision(), Changed: true, Processes: 2}, done)
		late := n.host()
		require.Eventually(n, func() bool { return len(held(late).Index()) == 1 }, time.Minute, time.Millisecond)
		for _, f := range []*Follower{first, second, late} {
			require.Equal(n, world.Night, held(f).Arenas("g")[0].Worlds[0].Sky)
			cached, err := f.cache().Get(mapstore.Digest(noise()))
			require.NoError(n, err)
			require.Len(n, cached, len(noise()))
		}

		again, err := n.save("yard", "sky: night", "")
		require.NoError(n, err)
		require.False(n, again.Changed)
		_, refusal := s.Change(n.Context(), Change{Entry: mapstore.Entry{Game: "g", Name: "yard"}, Remove: true}, nil)
		require.Nil(n, refusal)
		require.Empty(n, held(first).Index())
		require.NoFileExists(n, n.dir.Path(mapstore.Digest(noise())))
	})
}

func TestAChangeThatIsRefusedChangesNothing(t *testing.T) {
	eachStore(t, func(n *network) {
		s, f := n.api(), n.host()
		first, err := n.save("yard", "", "")
		require.NoError(n, err)
		before := s.index
		refused := func(cause Cause, text, name, markers, base string) {
			_, err := n.save(name, markers, base)
			refusal, ok := errors.AsType[*Refusal](err)
			require.True(n, ok, err)
			require.Equal(n, cause, refusal.Cause)
			require.Contains(n, refusal.Text, text)
			onDisk, _, _ := n.dir.Index()
			require.True(n, before.Same(s.index) && before.Same(onDisk) && before.Same(held(f).Index()))
		}
		refused(Unfit, "g/yard.yml:1: sky", "yard", "sky: green", first.Revision)
		refused(Unfit, "c.yml:3: it does not fit", "unwanted", "", "")
		refused(Unfit, "cannot be called", "../yard", "", "")
		refused(Conflict, "ana stored another g/yard", "yard", "sky: night", "older")
		n.diskFull.Store(true)
		refused(NotWritten, "could not be written", "yard", "sky: night", first.Revision)
		n.diskFull.Store(false)
		_, err = n.save("yard", "sky: night", first.Revision)
		require.NoError(n, err)
	})
}
