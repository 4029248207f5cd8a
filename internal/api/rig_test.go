package api

import (
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/maceroulette"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// rig is a running api.
type rig struct {
	t      *testing.T
	store  *cluster.Stores
	server *node.Server
	public *http.ServeMux
	stop   func()
}

const token = "the-admin-token"

// namedGame is a real game under another name.
type namedGame struct {
	match.Game
	name string
}

func (g namedGame) Info() match.Info { return match.Info{Name: g.name, Title: strings.ToUpper(g.name)} }

func connect(t *testing.T, url string) *cluster.Stores {
	store, err := cluster.Open(t.Context(), url, nil)
	require.NoError(t, err)
	t.Cleanup(func() { _ = store.Close() })
	return store
}

func embedded(t *testing.T) *cluster.Stores {
	e, err := cluster.StartEmbedded()
	require.NoError(t, err)
	t.Cleanup(e.Close)
	return connect(t, e.URL())
}

func eachStore(t *testing.T, test func(*testing.T, *cluster.Stores)) {
	t.Parallel()
	t.Run("embedded", func(t *testing.T) { test(t, embedded(t)) })
	t.Run("redis", func(t *testing.T) { test(t, connect(t, testenv.Redis(t))) })
}

func launch(t *testing.T, store *cluster.Stores, o Options, yaml string) *rig {
	cfg, err := config.Parse("config.yml", []byte(yaml), Sections...)
	require.NoError(t, err)
	r := &rig{t: t, store: store, server: node.NewServer(slog.New(slog.NewTextHandler(t.Output(), nil))), public: http.NewServeMux()}
	env := r.server.Env()
	env.Config = func() *config.Config { return cfg }
	env.AdminToken = token
	o.Games, o.Public = []match.Game{namedGame{match.Of(maceroulette.Game), "mace"}, namedGame{match.Of(maceroulette.Game), "slender"}}, r.public

	ctx, cancel := context.WithCancel(t.Context())
	done := make(chan error)
	go func() { done <- Run(ctx, env, store, o) }()
	r.stop = sync.OnceFunc(func() {
		cancel()
		assert.NoError(t, <-done)
	})
	t.Cleanup(r.stop)
	return r
}

func start(t *testing.T, store *cluster.Stores, o Options, yaml string) *rig {
	r := launch(t, store, o, yaml)
	r.until("it is ready", func() bool { return r.server.Check() == nil })
	return r
}

func (r *rig) until(what string, done func() bool) {
	r.t.Helper()
	require.Eventually(r.t, done, time.Minute, 5*time.Millisecond, "waiting until %s", what)
}

func idOf(name string) uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte(name)) }

// won is a round of "mace" in which the first player killed all the others.
func won(round int64, names ...string) stats.Result {
	r := stats.Result{Match: fmt.Sprint("match-", round), Round: round, Game: "mace", Outcome: stats.Won, Ended: time.Now()}
	for i, name := range names {
		r.Players = append(r.Players, stats.Line{ID: idOf(name), Name: name, Placement: i + 1, Deaths: 1, DamageTaken: 2})
	}
	r.Players[0] = stats.Line{ID: idOf(names[0]), Name: names[0], Placement: 1, Won: true, Kills: len(names) - 1, DamageDealt: 2.5, Experience: 60}
	return r
}

func (r *rig) report(results ...stats.Result) {
	r.t.Helper()
	for _, result := range results {
		require.NoError(r.t, r.store.Results.Report(r.t.Context(), cluster.Match{ID: result.Match}, result))
	}
}

// file reports results, and waits until they are confirmed and off the stream.
func (r *rig) file(results ...stats.Result) {
	r.t.Helper()
	r.report(results...)
	r.until("the stream is empty", func() bool {
		waiting, _, err := r.store.Results.Backlog(r.t.Context())
		return err == nil && waiting == 0
	})
	for _, result := range results {
		require.True(r.t, r.confirmed(result))
	}
}

func (r *rig) confirmed(result stats.Result) bool {
	ok, _ := r.store.Results.Confirmed(r.t.Context(), result.Match)
	return ok
}

// wins returns what Redis holds of a player, or -1.
func (r *rig) wins(name string) int {
	p, found, _ := r.store.Profiles.ProfileByName(r.t.Context(), name)
	if !found {
		return -1
	}
	return p.Total.Wins
}

func (r *rig) metric(name string) float64 {
	families, err := r.server.Registry.Gather()
	assert.NoError(r.t, err)
	for _, f := range families {
		if f.GetName() == "roundhouse_"+name {
			return f.GetMetric()[0].GetCounter().GetValue() + f.GetMetric()[0].GetGauge().GetValue()
		}
	}
	r.t.Errorf("no metric %s", name)
	return 0
}

func request(h http.Handler, method, path string) *httptest.ResponseRecorder {
	w := httptest.NewRecorder()
	h.ServeHTTP(w, httptest.NewRequest(method, "/api/v1/"+path, nil))
	return w
}

func (r *rig) get(path string) string {
	r.t.Helper()
	w := request(r.server.Mux, http.MethodGet, path)
	require.Equal(r.t, http.StatusOK, w.Code, w.Body.String())
	return w.Body.String()
}

// walk follows a list's cursors, and returns the chosen fields of each item.
func (r *rig) walk(path string, fields ...string) (rows []string) {
	r.t.Helper()
	for cursor := ""; ; {
		var page list[map[string]any]
		require.NoError(r.t, json.Unmarshal([]byte(r.get(path+"&cursor="+cursor)), &page))
		require.NotNil(r.t, page.Items)
		for _, item := range page.Items {
			var row []string
			for _, field := range fields {
				row = append(row, fmt.Sprint(item[field]))
			}
			rows = append(rows, strings.Join(row, " "))
		}
		if page.Next == nil {
			return rows
		}
		cursor = *page.Next
	}
}

func (r *rig) admin(method, path, body string) *httptest.ResponseRecorder {
	w, request := httptest.NewRecorder(), httptest.NewRequest(method, basePath+path, strings.NewReader(body))
	request.Header.Set("Authorization", "Bearer "+token)
	r.server.Mux.ServeHTTP(w, request)
	return w
}

// populate adds a shard that obeys orders, a match of ana and ben, and cy in a queue.
func (r *rig) populate() (shard *cluster.Node, live cluster.Match) {
	ctx := r.t.Context()
	joined := make(chan struct{})
	join := func(o cluster.NodeOptions) *cluster.Node {
		n, err := r.store.Registry.Join(ctx, o)
		require.NoError(r.t, err)
		r.t.Cleanup(n.Close)
		return n
	}
	// An order that fails is given again.
	shard = join(cluster.NodeOptions{
		Role: cluster.Shard, Address: "127.0.0.1:1", Capacity: 4,
		Games:        func() map[string][]string { return map[string][]string{"mace": {"arena"}} },
		DrainOrdered: func() { <-joined; _ = shard.Drain(ctx) },
		Heard: func(message cluster.Message) {
			var call control.Call
			if message.Kind == control.Topic && json.Unmarshal([]byte(message.Body), &call) == nil {
				m, _, _ := r.store.Matches.Get(ctx, call.Stop)
				_ = r.store.Matches.Finish(ctx, m)
			}
		},
	})
	close(joined)
	lobby := join(cluster.NodeOptions{Role: cluster.Lobby, Address: "127.0.0.1:2", Rules: func(game string) (cluster.Rule, bool) {
		return cluster.Rule{MinPlayers: 2, MaxPlayers: 2}, true
	}})
	for name, game := range map[string]string{"ana": "mace", "ben": "mace", "cy": "slender"} {
		v, err := lobby.Arrive(ctx, cluster.Guest{
			ID: idOf(name), Name: name, Connect: func(string) {}, Displaced: func() {}, Notify: func(cluster.Notice) {},
		})
		require.NoError(r.t, err)
		require.NoError(r.t, v.Enqueue(ctx, cluster.Ticket{Game: game}))
	}
	r.until("the match is placed", func() bool {
		matches, _ := r.store.Matches.Live(ctx)
		if len(matches) == 1 {
			live = matches[0]
		}
		return len(matches) == 1
	})
	return shard, live
}
