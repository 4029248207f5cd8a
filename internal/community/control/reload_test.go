package control

import (
	"context"
	"log/slog"
	"os"
	"path/filepath"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// host is a process with a config file of its own.
type host struct {
	*Holder
	t    *testing.T
	file string
}

func newHost(t *testing.T, store *cluster.Stores) host {
	h := host{t: t, file: filepath.Join(t.TempDir(), "config.yml")}
	h.Holder = NewHolder(nil, func() (*config.Config, error) { return config.Load(h.file, config.Admins) }, slog.New(slog.DiscardHandler))
	ctx, cancel := context.WithCancel(t.Context())
	var wg sync.WaitGroup
	wg.Go(func() { h.Serve(ctx, store.Bus) })
	t.Cleanup(func() { cancel(); wg.Wait() })
	require.Eventually(t, func() bool { return h.Ready() == nil }, time.Minute, 5*time.Millisecond)
	return h
}

func (h host) write(yaml string) { require.NoError(h.t, os.WriteFile(h.file, []byte(yaml), 0o600)) }

func (h host) admins() config.Players { return config.Admins.In(h.Config()) }

func connect(t *testing.T) *cluster.Stores {
	t.Parallel()
	store, err := cluster.Open(t.Context(), testenv.Redis(t), nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = store.Close() })
	return store
}

func TestOneBadFileKeepsEveryProcessOnItsOldConfig(t *testing.T) {
	store := connect(t)
	a, b := newHost(t, store), newHost(t, store)
	a.write("admins: [ana]")
	b.write("\nadmin: [ben]")
	_, err := Reload(t.Context(), store.Bus)
	require.ErrorAs(t, err, new(BadConfig))
	require.ErrorContains(t, err, b.file+":2")
	require.Empty(t, a.admins())

	b.write("admins: [ben]")
	done, err := Reload(t.Context(), store.Bus)
	require.NoError(t, err)
	require.Equal(t, Reloaded{Processes: 2, Versions: 2}, done)
	require.Equal(t, []config.Players{{"ana"}, {"ben"}}, []config.Players{a.admins(), b.admins()})
}

func TestAProcessThatMissedAReloadCatchesUpWhenItReconnects(t *testing.T) {
	store := connect(t)
	h := newHost(t, store)
	h.write("admins: [ana]")
	h.catchUp(t.Context(), store.Bus)
	require.Empty(t, h.admins())
	require.NoError(t, store.Bus.MarkReload(t.Context(), "missed"))
	h.catchUp(t.Context(), store.Bus)
	require.Equal(t, config.Players{"ana"}, h.admins())
}
