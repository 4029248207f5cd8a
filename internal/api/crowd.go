package api

import (
	"bytes"
	"context"
	"maps"
	"net/http"
	"slices"
	"sync"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/promauto"

	"github.com/roundhouse-mc/roundhouse/internal/api/visitors"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// liveRoutes read Redis. What they read is shared, rather than their answers, so that no
// choice of parameters costs Redis more.
var liveRoutes = []string{"network", "shards", "queues", "matches"}

// crowd is what the visitors of both listeners share.
type crowd struct {
	limiter  visitors.Limiter
	answers  visitors.Cache[*recordedAnswer]
	network  visitors.Cache[cluster.Network]
	queued   visitors.Cache[map[string]int]
	matches  visitors.Cache[[]cluster.Match]
	requests *prometheus.CounterVec
	advised  sync.Once
}

func newCrowd(reg prometheus.Registerer) *crowd {
	c := &crowd{requests: promauto.With(reg).NewCounterVec(prometheus.CounterOpts{
		Name: "roundhouse_visitor_requests_total", Help: "Visitors' requests of the public routes, by whether the answer was shared, made or refused.",
	}, []string{"answer"})}
	c.answers.Size = func(a *recordedAnswer) int {
		if a == nil { // Its handler panicked.
			return 0
		}
		return a.Cap()
	}
	return c
}

// visitorKey marks the context of a visitor's request.
type visitorKey struct{}

// isVisitor leaves out only an operator's own calls on the private listener, which are
// answered afresh and without limit. The page asks with max-stale.
func (s *routes) isVisitor(r *http.Request) bool {
	return s.public || r.Header.Get("Authorization") == "" && (r.Header.Get("X-Forwarded-For") != "" || r.Header.Get("Cache-Control") == "max-stale=1")
}

// forVisitors puts a public route behind the rate limit and the cache.
func (s *routes) forVisitors(path string, h http.Handler) http.Handler {
	live := slices.Contains(liveRoutes, path)
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if !s.isVisitor(r) {
			h.ServeHTTP(w, r)
			return
		}
		key := r.URL.EscapedPath() + "?" + r.URL.Query().Encode()
		if !s.admit(w, r, live || s.crowd.answers.Has(key)) {
			return
		}
		if live || r.Method != http.MethodGet {
			h.ServeHTTP(w, r.WithContext(context.WithValue(r.Context(), visitorKey{}, true)))
			return
		}
		answer, _ := s.crowd.answers.Get(key, func() (*recordedAnswer, error) { // A failure is an answer like any other.
			a := &recordedAnswer{header: http.Header{}, status: http.StatusOK}
			h.ServeHTTP(a, r.WithContext(context.WithoutCancel(r.Context()))) // Others may be waiting for it.
			return a, nil
		})
		maps.Copy(w.Header(), answer.header.Clone())
		w.WriteHeader(answer.status)
		_, _ = w.Write(answer.Bytes()) // A client that has gone needs no answer.
	})
}

// admit counts a request against its visitor's allowance, and refuses it if that is spent.
func (s *routes) admit(w http.ResponseWriter, r *http.Request, shared bool) bool {
	limits := visitors.Section.In(s.env.Config())
	visitor := limits.Address(r)
	if s.crowd.limiter.Allow(limits, visitor, shared) {
		s.crowd.requests.WithLabelValues(map[bool]string{true: "shared", false: "made"}[shared]).Inc()
		return true
	}
	s.crowd.requests.WithLabelValues("refused").Inc()
	if peer := (visitors.Settings{}).Address(r); visitor == peer && (limits.Trusts(peer) || r.Header.Get("X-Forwarded-For") != "") {
		s.crowd.advised.Do(func() {
			s.env.Log.Warn("an address is over web.requests-per-second; if it is a reverse proxy, have it send X-Forwarded-For, and list it in web.trusted-proxies", "address", visitor)
		})
	}
	w.Header().Set("Retry-After", "1")
	s.answer(w, r, nil, problem{http.StatusTooManyRequests, "too_many_requests", "too many requests have come from your address"})
	return false
}

// recordedAnswer is an http.ResponseWriter that keeps what it is given.
type recordedAnswer struct {
	bytes.Buffer
	header http.Header
	status int
}

func (a *recordedAnswer) Header() http.Header    { return a.header }
func (a *recordedAnswer) WriteHeader(status int) { a.status = status }

// readLive reads Redis, unless it is for a visitor and that was done a moment ago.
func readLive[V any](ctx context.Context, cache *visitors.Cache[V], read func(context.Context) (V, error)) (V, error) {
	if ctx.Value(visitorKey{}) == nil {
		return read(ctx)
	}
	return cache.Get("", func() (V, error) {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), requestTimeout)
		defer cancel()
		return read(ctx)
	})
}

func (s *routes) liveNetwork(ctx context.Context) (cluster.Network, error) {
	return readLive(ctx, &s.crowd.network, s.store.Registry.Network)
}

func (s *routes) liveQueues(ctx context.Context) (map[string]int, error) {
	queued, err := readLive(ctx, &s.crowd.queued, s.store.Queues.Queued)
	return maps.Clone(queued), err
}

func (s *routes) liveMatches(ctx context.Context) ([]cluster.Match, error) {
	return readLive(ctx, &s.crowd.matches, s.store.Matches.Live)
}
