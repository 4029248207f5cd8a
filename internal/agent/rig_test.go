package agent

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"log/slog"
	"maps"
	"net"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv"
	"github.com/roundhouse-mc/roundhouse/internal/api"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

const (
	fourCalls = `{"capacity": 4, "protocols": [774], "games": [{"name": "tag", "title": "Tag", "minPlayers": 2, "maxPlayers": 8}]}`
	allCalls  = `{"capacity": 4, "protocols": [774], "instance": "first", "confirmsLogins": true, "reportsStates": true, "draining": false,
		"games": [{"name": "tag", "icon": "name_tag", "aliases": ["it"], "minPlayers": 2, "maxPlayers": 8, "maps": ["park"], "stats": [{"name": "tags", "title": "Tags"}],
		"modes": [{"name": "solo"}, {"name": "pairs", "title": "Pairs", "teamSize": 2, "minPlayers": 4, "maxPlayers": 4, "rated": true}]}]}`
)

// contract is the OpenAPI file.
var contract = sync.OnceValue(func() *openapi3.T {
	doc, err := openapi3.NewLoader().LoadFromData(openAPISource)
	if err != nil {
		panic(err)
	}
	return doc
})

// rig is an agent, an api and a lobby's node on one Redis. The test plays the server and the proxy.
type rig struct {
	t     *testing.T
	redis *testenv.RedisServer // nil on the embedded store
	url   string
	store *cluster.Stores
	lobby *cluster.Node
	cfg   *config.Config
	port  net.Listener // the game server's
	token string

	mux     *http.ServeMux
	kill    func() // as kill -9 would
	drain   context.CancelFunc
	stopped chan error

	mu       sync.Mutex
	notices  map[string][]cluster.Notice
	sent     map[string]int // how often each was sent to the server
	messages []cluster.Message
	visits   map[string]*cluster.Visit
	events   []event
}

func onRedis(t *testing.T, settings string) *rig {
	t.Parallel()
	redis := testenv.StartRedis(t)
	r := newRig(t, redis.URL, settings)
	r.redis = redis
	return r
}

func onEachStore(t *testing.T, settings string, test func(*testing.T, *rig)) {
	t.Parallel()
	t.Run("redis", func(t *testing.T) { test(t, onRedis(t, settings)) })
	t.Run("embedded", func(t *testing.T) { test(t, onEmbedded(t, settings)) })
}

func onEmbedded(t *testing.T, settings string) *rig {
	t.Parallel()
	e, err := cluster.StartEmbedded()
	require.NoError(t, err)
	t.Cleanup(e.Close)
	return newRig(t, e.URL(), settings)
}

func newRig(t *testing.T, url, agentSettings string) *rig {
	r := &rig{t: t, url: url, notices: map[string][]cluster.Notice{}, sent: map[string]int{}, visits: map[string]*cluster.Visit{}}
	var err error
	r.cfg = r.parse(cmp.Or(agentSettings, "silence-limit: 5m, ready-limit: 5m"))
	r.port, err = net.Listen("tcp", testenv.FreeAddr(t))
	require.NoError(t, err)
	t.Cleanup(func() { _ = r.port.Close() })
	r.store = r.open()
	r.lobby, err = r.store.Registry.Join(t.Context(), cluster.NodeOptions{
		Role: cluster.Lobby,
		Rules: func(queue string) (cluster.Rule, bool) {
			if queue == "tag/pairs" {
				return cluster.Rule{MinPlayers: 4, MaxPlayers: 4, TeamSize: 2, Foreign: true}, true
			}
			return cluster.Rule{MinPlayers: 2, MaxPlayers: 8, Foreign: true}, true
		},
		Heard: func(m cluster.Message) { r.locked(func() { r.messages = append(r.messages, m) }) },
	})
	require.NoError(t, err)
	t.Cleanup(r.lobby.Close)
	archived, data := make(chan error, 1), t.TempDir()
	go func() { archived <- api.Run(t.Context(), r.newServer().Env(), r.store, api.Options{Data: data}) }()
	t.Cleanup(func() { <-archived })
	r.startAgent()
	return r
}

func (r *rig) parse(agentSettings string) *config.Config {
	text := fmt.Appendf(nil, "{admins: [root], rounds: {result-duration: 0s}, agent: {%s}}", agentSettings)
	cfg, err := config.Parse("config.yml", text, slices.Concat(Sections, gamesrv.Sections, []config.Section{config.Admins})...)
	require.NoError(r.t, err)
	return cfg
}

func (r *rig) locked(do func()) {
	r.mu.Lock()
	defer r.mu.Unlock()
	do()
}

func (r *rig) open() *cluster.Stores {
	store, err := cluster.Open(r.t.Context(), r.url, nil)
	require.NoError(r.t, err)
	r.t.Cleanup(func() { _ = store.Close() })
	return store
}

func (*rig) newServer() *node.Server { return node.NewServer(slog.New(slog.DiscardHandler)) }

func (r *rig) startAgent() {
	server, store, abort, stopped, joined := r.newServer(), r.open(), make(chan struct{}), make(chan error, 1), make(chan struct{})
	env, cfg := server.Env(), r.cfg
	env.Config, env.Ready = func() *config.Config { return cfg }, func(func() error) { close(joined) }
	ctx, drain := context.WithCancel(context.Background())
	kill := sync.OnceFunc(func() {
		_ = store.Close() // From here on, Redis hears nothing from it.
		close(abort)
	})
	r.mux, r.kill, r.drain, r.stopped = server.Mux, kill, drain, stopped
	go func() {
		defer close(stopped)
		stopped <- Run(ctx, env, store, Options{Server: r.port.Addr().String(), Token: r.token, Abort: abort})
	}()
	r.t.Cleanup(func() {
		kill()
		<-stopped
		drain()
	})
	select {
	case <-joined:
	case err := <-stopped:
		r.t.Fatal(err)
	}
}

func (r *rig) soon(what string, holds func() bool) {
	r.t.Helper()
	for deadline := time.Now().Add(time.Minute); !holds(); time.Sleep(10 * time.Millisecond) {
		require.True(r.t, time.Now().Before(deadline), "waited in vain until %s", what)
	}
}

// try makes a call such as "PUT /v1/server", and holds it and its answer to the contract.
func (r *rig) try(call, body string, headers ...string) (int, []byte) {
	r.t.Helper()
	method, path, _ := strings.Cut(call, " ")
	request, w := httptest.NewRequest(method, "http://localhost"+path, strings.NewReader(body)), httptest.NewRecorder()
	for pair := range slices.Chunk(headers, 2) {
		request.Header.Set(pair[0], pair[1])
	}
	request.Host = cmp.Or(request.Header.Get("Host"), request.Host)
	r.mux.ServeHTTP(w, request)
	response := contract().Components.Responses["Error"]
	if w.Code == http.StatusOK {
		op := contract().Paths.Value(request.Pattern).GetOperation(method)
		if response = op.Responses.Status(w.Code); body != "" {
			r.conforms(op.RequestBody.Value.Content, []byte(body))
		}
	}
	r.conforms(response.Value.Content, w.Body.Bytes())
	return w.Code, w.Body.Bytes()
}

func (r *rig) conforms(content openapi3.Content, text []byte) {
	r.t.Helper()
	var value any
	schema := content.Get("application/json").Schema.Value
	require.NoError(r.t, json.Unmarshal(text, &value))
	require.NoError(r.t, schema.VisitJSON(value))
	var described func(*openapi3.Schema, any)
	described = func(s *openapi3.Schema, value any) {
		list, _ := value.([]any)
		for _, item := range list {
			described(s.Items.Value, item)
		}
		if object, _ := value.(map[string]any); s.Properties != nil {
			for name, field := range object {
				require.Contains(r.t, s.Properties, name, "%s", text)
				described(s.Properties[name].Value, field)
			}
		}
	}
	described(schema, value)
}

func call[T any](r *rig, call, body string) (answer T) {
	r.t.Helper()
	status, text := r.try(call, body)
	require.Equal(r.t, http.StatusOK, status, "%s: %s", call, text)
	require.NoError(r.t, json.Unmarshal(text, &answer))
	return answer
}

func (r *rig) do(what, body string) { r.t.Helper(); call[any](r, what, body) }

func (r *rig) refusal(call, body string, headers ...string) problem {
	r.t.Helper()
	var answer struct{ Error problem }
	status, text := r.try(call, body, headers...)
	require.NoError(r.t, json.Unmarshal(text, &answer))
	answer.Error.status = status
	return answer.Error
}

func idOf(name string) uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte(name)) }

func playerPath(name string) string { return "/v1/players/" + idOf(name).String() }

func (r *rig) presence(name string) cluster.Player {
	if players, err := r.store.Presence.Players(r.t.Context(), idOf(name)); err == nil {
		return players[0]
	}
	return cluster.Player{}
}

func (r *rig) enterLobby(name string) *cluster.Visit {
	v, err := r.lobby.Arrive(r.t.Context(), cluster.Guest{
		ID: idOf(name), Name: name, Protocol: 774,
		Connect: func(string) { r.locked(func() { r.sent[name]++ }) },
		Notify: func(n cluster.Notice) {
			if n != cluster.NoRoom && n != cluster.NoRounds { // These explain a wait.
				r.locked(func() { r.notices[name] = append(r.notices[name], n) })
			}
		},
	})
	require.NoError(r.t, err)
	r.visits[name] = v
	return v
}

// place queues parties, each a string of names, and returns their match.
func (r *rig) place(queue string, parties ...string) matchItem {
	r.t.Helper()
	for _, party := range parties {
		names := strings.Fields(party)
		leader := r.enterLobby(names[0])
		for _, name := range names[1:] {
			v := r.enterLobby(name)
			require.NoError(r.t, leader.Invite(r.t.Context(), name, time.Hour, 10))
			require.NoError(r.t, v.Accept(r.t.Context(), "", 10))
		}
		require.NoError(r.t, leader.Enqueue(r.t.Context(), cluster.Ticket{Game: queue}))
	}
	return r.awaitMatch()
}

func (r *rig) matches() []matchItem { return call[page[matchItem]](r, "GET /v1/matches", "").Items }

func (r *rig) awaitMatch() matchItem {
	r.t.Helper()
	r.soon("a match is listed", func() bool { return len(r.matches()) > 0 })
	return r.matches()[0]
}

// travel waits until a player is sent for, and moves them. The server confirms that, unless connection is empty.
func (r *rig) travel(name, connection string) {
	r.t.Helper()
	r.soon(name+" is sent", func() (sent bool) {
		r.locked(func() { sent = r.sent[name] > 0 })
		return sent
	})
	if connection != "" {
		require.True(r.t, call[loginAnswer](r, "PUT "+playerPath(name), `{"address": "127.0.0.1", "connection": "`+connection+`"}`).Admitted)
	}
	r.visits[name].Leave()
	r.soon(name+" is seated", func() bool { p := r.presence(name); return p.Seat == cluster.Seated && p.Server == p.Shard })
	r.locked(func() { r.sent[name] = 0 })
}

// play describes the server, and brings some parties into a match on it.
func (r *rig) play(server, queue string, parties ...string) (path string, m matchItem) {
	r.t.Helper()
	r.do("PUT /v1/server", server)
	m = r.place(queue, parties...)
	path = "POST /v1/matches/" + m.ID
	r.do(path+"/ready", "")
	for _, s := range m.Seats {
		r.travel(s.Name, map[string]string{allCalls: "1"}[server])
	}
	if server == allCalls {
		r.do(path+"/state", `{"state": "active"}`)
	}
	r.soon("play has begun", func() bool { live, _, _ := r.store.Matches.Get(r.t.Context(), m.ID); return live.State == "ACTIVE" })
	return path, m
}

// heard returns all the events so far for a player, each as its type and its text or data.
func (r *rig) heard(name string) string {
	r.events = append(r.events, call[page[event]](r, "GET /v1/events", "").Items...)
	var all strings.Builder
	for _, e := range r.events {
		if e.Player == idOf(name) {
			fmt.Fprintf(&all, "%s: %s%s\n", e.Type, valueOf(e.Text).Plain, e.Data)
		}
	}
	return all.String()
}

func (r *rig) hear(name, part string) {
	r.t.Helper()
	r.soon(name+" hears "+part, func() bool { return strings.Contains(r.heard(name), part) })
}

func (r *rig) types(name, line string) {
	r.t.Helper()
	kind := map[bool]string{true: "/command", false: "/chat"}[line[0] == '/']
	r.do("POST "+playerPath(name)+kind, fmt.Sprintf(`{"line": %q}`, line))
}

func (r *rig) awaitProxies(kind, name string) {
	r.t.Helper()
	r.soon("the proxies hear "+kind, func() (told bool) {
		r.locked(func() {
			told = slices.ContainsFunc(r.messages, func(m cluster.Message) bool { return m.Kind == kind && m.Player == idOf(name) })
		})
		return told
	})
}

// awaitRequeued checks that each is at the front of the queue, and was told one thing.
func (r *rig) awaitRequeued(why cluster.Notice, names ...string) {
	r.t.Helper()
	var notices map[string][]cluster.Notice
	for _, name := range names {
		r.soon(name+" is queued, and knows why", func() bool {
			r.locked(func() { notices = maps.Clone(r.notices) })
			ticket := r.presence(name).Ticket
			return len(notices[name]) > 0 && ticket != nil && ticket.Order < float64(time.Now().Add(-time.Hour).UnixMicro())
		})
		require.Equal(r.t, []cluster.Notice{why}, notices[name])
	}
}

func (r *rig) stored(m matchItem) (result stats.Result) {
	r.t.Helper()
	r.soon("the round is stored", func() (found bool) {
		result, found, _ = r.store.Profiles.Round(r.t.Context(), m.Round)
		return found
	})
	return result
}

func winOf(name string) string {
	return fmt.Sprintf(`{"outcome": "won", "reason": "last in", "players": [{"uuid": %q, "won": true, "placement": 1, "kills": 2, "deaths": 1, "score": 7, "stats": {"tags": 3}}]}`, idOf(name))
}
