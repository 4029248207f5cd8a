package webhook

import (
	"bytes"
	"encoding/json"
	"fmt"
	"io"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"os"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/testutil"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/api/events"
	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// post is a request that a receiver got.
type post struct {
	at      time.Time
	header  http.Header
	body    []byte
	ID      string
	Content string
	Data    events.Chat
}

// receiver is a mock on loopback.
type receiver struct {
	url   string
	mu    sync.Mutex
	posts []post
}

// newReceiver has answer reply to each request, which it counts from 1.
func newReceiver(t *testing.T, answer func(nth int, p post, w http.ResponseWriter, r *http.Request)) *receiver {
	m := &receiver{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		p := post{at: time.Now(), header: r.Header}
		p.body, _ = io.ReadAll(r.Body)
		_ = json.Unmarshal(p.body, &p)
		m.mu.Lock()
		m.posts = append(m.posts, p)
		nth := len(m.posts)
		m.mu.Unlock()
		if answer != nil {
			answer(nth, p, w, r)
		}
	}))
	t.Cleanup(server.Close)
	m.url = server.URL + "/hook/tOkEn"
	return m
}

func (m *receiver) all() []post {
	m.mu.Lock()
	defer m.mu.Unlock()
	return slices.Clone(m.posts)
}

func (m *receiver) await(t *testing.T, count int) []post {
	t.Helper()
	soon(t, func() bool { return len(m.all()) >= count })
	return m.all()
}

func soon(t *testing.T, condition func() bool) {
	t.Helper()
	require.Eventually(t, condition, time.Minute, 5*time.Millisecond)
}

type rig struct {
	*Dispatcher
	t      *testing.T
	config atomic.Pointer[config.Config]
	logged bytes.Buffer // read only after Stop
}

func newRig(t *testing.T, webhooks string, args ...any) *rig {
	a, err := archive.Open(t.Context(), t.TempDir(), archive.SQLite)
	require.NoError(t, err)
	t.Cleanup(func() { _ = a.Close() })
	r := &rig{t: t}
	env := node.Env{Log: slog.New(slog.NewTextHandler(&r.logged, nil)), Metrics: prometheus.NewRegistry(), Config: r.config.Load, AdminToken: "token"}
	r.Dispatcher = NewDispatcher(env, a, events.NewLog(a), strings.ToUpper)
	r.timing.firstRetry, r.timing.slowestRetry = time.Millisecond, 20*time.Millisecond
	t.Cleanup(func() {
		r.Stop()
		require.NotRegexp(t, `tOkEn|127\.0\.0\.1|sEcReT`, r.logged.String())
	})
	r.reload(webhooks, args...)
	return r
}

func (r *rig) reload(webhooks string, args ...any) {
	cfg, err := config.Parse("config.yml", fmt.Appendf(nil, "webhooks: "+webhooks, args...), Sections...)
	require.NoError(r.t, err)
	r.config.Store(cfg)
	require.NoError(r.t, r.Follow(r.t.Context()))
}

func (r *rig) say(messages ...string) {
	var drafts []events.Draft
	for _, message := range messages {
		drafts = append(drafts, events.Draft{Key: message, Type: events.ChatMessage, Data: events.Chat{Player: events.Player{Name: "Ana"}, Message: message}})
	}
	_, err := r.log.Append(r.t.Context(), drafts, 0)
	require.NoError(r.t, err)
}

func (r *rig) awaitCount(name, outcome string, want float64) {
	r.t.Helper()
	soon(r.t, func() bool { return testutil.ToFloat64(r.metrics.events.WithLabelValues(name, outcome)) == want })
}

func messages(posts []post) (all []string) {
	for _, p := range posts {
		all = append(all, p.Data.Message)
	}
	return all
}

func TestAFailedPostIsRepeatedWithItsIDAndInOrder(t *testing.T) {
	t.Parallel()
	elsewhere := newReceiver(t, nil)
	m := newReceiver(t, func(nth int, _ post, w http.ResponseWriter, r *http.Request) {
		switch nth {
		case 1:
			w.WriteHeader(http.StatusInternalServerError)
		case 2:
			panic(http.ErrAbortHandler)
		case 3:
			http.Redirect(w, r, elsewhere.url, http.StatusTemporaryRedirect)
		case 4:
			w.WriteHeader(http.StatusNotFound)
		}
	})
	r := newRig(t, "[{url: %q, secret: sEcReT}]", m.url)
	r.say("one", "two")
	posts := m.await(t, 6)
	require.Equal(t, []string{"one", "one", "one", "one", "one", "two"}, messages(posts))
	require.Equal(t, posts[0].body, posts[4].body)
	require.Equal(t, posts[0].ID, posts[4].header.Get("Webhook-Id"))
	require.Equal(t, "v1,"+mac([]byte("sEcReT"), posts[5].ID+"."+posts[5].header.Get("Webhook-Timestamp")+"."+string(posts[5].body)), posts[5].header.Get("Webhook-Signature"))
	require.Empty(t, elsewhere.all())
}

func TestBadWebhooksHoldUpNoOther(t *testing.T) {
	t.Parallel()
	stalls := newReceiver(t, func(_ int, _ post, _ http.ResponseWriter, r *http.Request) { <-r.Context().Done() })
	good := newReceiver(t, nil)
	r := newRig(t, "[{url: %q, name: stalls}, {url: 'http://%s/tOkEn', name: closed}, {url: %q, events: chat}, {url: %[3]q, name: other, events: [round.*]}]",
		stalls.url, testenv.FreeAddr(t), good.url)
	r.say("one")
	stalls.await(t, 1)
	r.say("two", "three")
	require.Equal(t, []string{"one", "two", "three"}, messages(good.await(t, 3)))
	soon(t, func() bool { return testutil.ToFloat64(r.metrics.backlog.WithLabelValues("closed")) == 3 })
	r.Stop()
	statuses, err := r.Statuses(t.Context())
	require.NoError(t, err)
	require.Equal(t, []int{3, 3, 0, 0}, []int{statuses[0].Waiting, statuses[1].Waiting, statuses[2].Waiting, statuses[3].Waiting})
	require.Equal(t, "connection refused", statuses[1].Failure)
}

func TestABacklogAndAWaitOutliveARestart(t *testing.T) {
	t.Parallel()
	m := newReceiver(t, func(nth int, _ post, w http.ResponseWriter, _ *http.Request) {
		if nth == 2 {
			w.Header().Set("Retry-After", "2")
			w.WriteHeader(http.StatusServiceUnavailable)
		}
	})
	r := newRig(t, "[]")
	r.say("before the webhook")
	r.reload("[{url: %q}]", m.url)
	r.say("one", "two")
	m.await(t, 2)
	r.Stop()
	r.say("three")
	require.NoError(t, r.Follow(t.Context()))
	posts := m.await(t, 4)
	require.Equal(t, []string{"one", "two", "two", "three"}, messages(posts))
	require.GreaterOrEqual(t, posts[2].at.Sub(posts[1].at), 2*time.Second)
}

func TestAnEventThatIsAlwaysRefusedIsDroppedAlone(t *testing.T) {
	t.Parallel()
	m := newReceiver(t, func(_ int, p post, w http.ResponseWriter, _ *http.Request) {
		if strings.Contains(p.Content, "bad") {
			w.WriteHeader(http.StatusBadRequest)
		}
	})
	r := newRig(t, "[{url: %q, format: discord, name: d}]", m.url)
	r.say("one", "bad", "two")
	r.awaitCount("d", outcomeDelivered, 2)
	r.awaitCount("d", outcomeDropped, 1)
}

func TestABacklogIsAsBoundedAsTheLog(t *testing.T) {
	t.Parallel()
	var mended atomic.Bool
	m := newReceiver(t, func(_ int, _ post, w http.ResponseWriter, _ *http.Request) {
		if !mended.Load() {
			w.WriteHeader(http.StatusBadGateway)
		}
	})
	r := newRig(t, "[{url: %q, name: j}]", m.url)
	r.say("one", "two", "three")
	m.await(t, 1)
	require.NoError(t, r.log.Trim(t.Context(), time.Time{}, 1))
	r.awaitCount("j", outcomeDropped, 2)
	mended.Store(true)
	r.awaitCount("j", outcomeDelivered, 1)
}

func TestEventsThatAreTrimmedJustBeforeTheirPostCountAsDropped(t *testing.T) {
	t.Parallel()
	r := newRig(t, "[]")
	s := &sender{Dispatcher: r.Dispatcher, name: "j", logger: r.env.Log}
	r.say("one", "two", "three")
	require.NoError(t, s.catchUp(t.Context()))
	require.NoError(t, r.log.Trim(t.Context(), time.Time{}, 1))
	require.NoError(t, s.send(t.Context()))
	require.InDelta(t, 2, testutil.ToFloat64(r.metrics.events.WithLabelValues("j", outcomeDropped)), 0)
	require.Len(t, s.backlog.ids, 1)
}

func TestDiscordGetsFewFullMessagesWithinItsLimits(t *testing.T) {
	t.Parallel()
	m := newReceiver(t, func(nth int, _ post, w http.ResponseWriter, r *http.Request) {
		switch {
		case r.URL.RawQuery != "thread_id=7&wait=true":
			w.WriteHeader(http.StatusGone)
		case nth == 1:
			w.Header().Set("X-RateLimit-Remaining", "0")
			w.Header().Set("X-RateLimit-Reset-After", "0.3")
		case nth == 2:
			w.WriteHeader(http.StatusTooManyRequests)
			_, _ = io.WriteString(w, `{"retry_after": 0.4, "global": false}`)
		}
	})
	r := newRig(t, "[{url: '%s?thread_id=7', format: discord, name: d}]", m.url)
	var said, want []string
	for i := range 20 {
		said = append(said, fmt.Sprint("n", i, strings.Repeat("🙂", 100)))
		want = append(want, "**Ana**: "+said[i])
	}
	r.say(said...)
	r.awaitCount("d", outcomeDelivered, 20)
	posts := m.all()
	require.Len(t, posts, 4)
	require.GreaterOrEqual(t, posts[1].at.Sub(posts[0].at), 300*time.Millisecond)
	require.GreaterOrEqual(t, posts[2].at.Sub(posts[1].at), 400*time.Millisecond)
	var got []string
	for _, p := range slices.Delete(posts, 1, 2) {
		require.LessOrEqual(t, contentLength(p.Content), maxContent)
		require.Contains(t, string(p.body), `"allowed_mentions":{"parse":[]}`)
		got = append(got, strings.Split(p.Content, "\n")...)
	}
	require.Equal(t, want, got)
}

func TestDiscordsGlobalLimitHoldsForEachOfItsWebhooks(t *testing.T) {
	t.Parallel()
	m := newReceiver(t, func(_ int, _ post, w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", "60")
		w.Header().Set("X-RateLimit-Global", "true")
		w.WriteHeader(http.StatusTooManyRequests)
	})
	p := newPoster("", time.Minute)
	p.post(t.Context(), hook{URL: m.url, Format: formatDiscord}, 1, nil)
	require.Greater(t, time.Until(p.opens(hook{URL: m.url + "2", Format: formatDiscord})), time.Duration(0))
	require.Zero(t, p.opens(hook{URL: m.url + "2"}))
}

func TestADeletedDiscordWebhookIsLeftAloneUntilAReload(t *testing.T) {
	t.Parallel()
	gone := newReceiver(t, func(_ int, _ post, w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusNotFound) })
	mended := newReceiver(t, nil)
	r := newRig(t, "[{url: %q, format: discord, name: d}]", gone.url)
	r.say("one")
	soon(t, func() bool {
		statuses, err := r.Statuses(t.Context())
		return err == nil && strings.Contains(statuses[0].Failure, "404 Not Found, so it is stopped")
	})
	require.Len(t, gone.all(), 1)
	r.reload("[{url: %q, format: discord, name: d}]", mended.url)
	require.Equal(t, "**Ana**: one", mended.await(t, 1)[0].Content)
}

func TestAPlaceOfFormatOneIsStillRead(t *testing.T) {
	t.Parallel()
	m, r := newReceiver(t, nil), newRig(t, "[]")
	value, err := os.ReadFile("testdata/place-1.json")
	require.NoError(t, err)
	require.NoError(t, r.archive.PutRecord(t.Context(), archive.Record{Kind: "webhook", Key: "old", Value: value}))
	r.say("owed")
	r.reload("[{url: %q, name: old}]", m.url)
	require.Equal(t, []string{"owed"}, messages(m.await(t, 1)))
}
