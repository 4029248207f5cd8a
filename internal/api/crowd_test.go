package api

import (
	"fmt"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"regexp"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/api/visitors"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

// browse makes a request through a reverse proxy on loopback, with some headers and their values.
func browse(h http.Handler, path string, headers ...string) *httptest.ResponseRecorder {
	w, r := httptest.NewRecorder(), httptest.NewRequest(http.MethodGet, basePath+path, nil)
	r.RemoteAddr = "127.0.0.1:40000"
	for i := 0; i < len(headers); i += 2 {
		r.Header.Set(headers[i], headers[i+1])
	}
	h.ServeHTTP(w, r)
	return w
}

func TestACrowdCostsRedisTheSameAsOneVisitor(t *testing.T) {
	t.Parallel()
	_, store, client := realRedis(t)
	// Only the routes run, so that every command that Redis counts is theirs.
	env, mux := node.NewServer(slog.New(slog.DiscardHandler)).Env(), http.NewServeMux()
	games, err := catalog.New(env, nil)
	require.NoError(t, err)
	(&routes{env: env, store: store, games: games, crowd: newCrowd(prometheus.NewRegistry()), public: true}).register(mux)

	commands := func() (n int) {
		for name, figures := range client.InfoMap(t.Context(), "commandstats").Val()["Commandstats"] {
			var calls int
			_, err := fmt.Sscanf(figures, "calls=%d", &calls)
			require.NoError(t, err)
			if !regexp.MustCompile(`^cmdstat_(info|hello|client)`).MatchString(name) { // This test's own, and a new connection's.
				n += calls
			}
		}
		return n
	}
	// cost returns the commands for one look at the live view by each of some visitors, and how often the cache can have run out.
	cost := func(people int) (spent, refreshes int) {
		time.Sleep(visitors.Fresh + 100*time.Millisecond)
		before, began := commands(), time.Now()
		var all sync.WaitGroup
		for i := range people {
			all.Go(func() {
				for _, path := range liveRoutes {
					w := browse(mux, fmt.Sprintf("%s?limit=%d&t=%[2]d", path, i+1), "X-Forwarded-For", fmt.Sprintf("2001:db8:%x::1", i))
					assert.Equal(t, http.StatusOK, w.Code, w.Body)
				}
			})
		}
		all.Wait()
		return commands() - before, 1 + int(time.Since(began)/visitors.Fresh)
	}
	cost(1) // It also loads the scripts.
	one, _ := cost(1)
	thousand, refreshes := cost(1000)
	t.Logf("commands: %d for one visitor, %d for 1,000", one, thousand)
	require.Positive(t, one)
	require.LessOrEqual(t, thousand, one*refreshes)
}

func TestVisitorsShareAnswersForAMomentAndOperatorsDoNot(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	s := &routes{env: r.server.Env(), crowd: newCrowd(prometheus.NewRegistry())}
	var made atomic.Int32
	h := s.forVisitors("rounds", s.serve(func(*http.Request) (any, error) { return made.Add(1), nil }))

	began, page := time.Now(), []string{"Cache-Control", "max-stale=1"}
	for range 50 {
		require.Equal(t, "application/json", browse(h, "rounds?a=1&b=2", page...).Header().Get("Content-Type"))
		browse(h, "rounds?b=2&a=1", "X-Forwarded-For", "192.0.2.1")
	}
	shared := made.Load()
	require.LessOrEqual(t, shared, 1+int32(time.Since(began)/visitors.Fresh))
	browse(h, "rounds?a=1&b=2")
	browse(h, "rounds?a=1&b=2", "X-Forwarded-For", "192.0.2.1", "Authorization", "Bearer "+token)
	require.Equal(t, shared+2, made.Load())

	require.Equal(t, http.StatusNotFound, browse(r.public, "rounds/1").Code)
	r.file(won(1, "ana", "ben"))
	r.until("visitors see the round", func() bool { return browse(r.public, "rounds/1").Code == http.StatusOK })
}

func TestOneGreedyVisitorBehindAProxyIsRefusedAlone(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "web: {requests-per-second: 1}")
	var w *httptest.ResponseRecorder
	asked := 0
	r.until("it is refused", func() bool {
		asked++
		w = browse(r.public, fmt.Sprint("rounds/", asked), "X-Forwarded-For", fmt.Sprintf("198.51.100.%d, 192.0.2.1", asked%256))
		return w.Code == http.StatusTooManyRequests
	})
	require.Greater(t, asked, 5)
	require.Equal(t, "1", w.Header().Get("Retry-After"))
	require.Contains(t, w.Body.String(), `"code":"too_many_requests"`)
	require.Equal(t, http.StatusOK, browse(r.public, "rounds", "X-Forwarded-For", "192.0.2.2").Code)
	for range 100 {
		require.Equal(t, http.StatusOK, browse(r.server.Mux, "network").Code, "an operator's script has no limit")
	}
}

func TestTwoHundredLiveViewsFitOneAddressAllowance(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	for range 2 * 200 { // Two refreshes at once, through a proxy that names nobody.
		for _, path := range append([]string{"rounds?limit=6&order=ended"}, liveRoutes...) {
			require.Equal(t, http.StatusOK, browse(r.public, path).Code)
		}
	}
}
