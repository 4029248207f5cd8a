package e2e

import (
	"bufio"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"slices"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// eventFeed gathers the bodies that a stream or a webhook is sent.
type eventFeed struct {
	mu     sync.Mutex
	bodies []string
}

func (f *eventFeed) add(body string) {
	f.mu.Lock()
	defer f.mu.Unlock()
	f.bodies = append(f.bodies, body)
}

func (f *eventFeed) all() []string {
	f.mu.Lock()
	defer f.mu.Unlock()
	return slices.Clone(f.bodies)
}

func (f *eventFeed) text() string { return strings.Join(f.all(), "\n") }

func (f *eventFeed) await(t *testing.T, count int, s string) {
	t.Helper()
	harness.Eventually(t, s+" among the events", func() bool { return strings.Count(f.text(), s) >= count })
}

type toldEvent struct {
	ID, Type string
	Data     struct {
		Player struct{ Name string }
		Round  int
	}
}

func (f *eventFeed) events(t *testing.T) (all []toldEvent) {
	for _, body := range f.all() {
		var e toldEvent
		require.NoError(t, json.Unmarshal([]byte(body), &e))
		all = append(all, e)
	}
	return all
}

// streamEvents follows admin/events, after an id unless that is empty.
func streamEvents(t *testing.T, n *harness.Network, last string) *eventFeed {
	r, err := http.NewRequestWithContext(t.Context(), http.MethodGet, "http://"+n.API.HTTP+"/api/v1/admin/events", nil)
	require.NoError(t, err)
	r.Header.Set("Authorization", "Bearer "+harness.AdminToken)
	r.Header.Set("Last-Event-ID", last)
	response, err := http.DefaultClient.Do(r) //nolint:bodyclose // the goroutine does
	require.NoError(t, err)
	require.Equal(t, "text/event-stream", response.Header.Get("Content-Type"))
	feed := &eventFeed{}
	go func() {
		defer response.Body.Close()
		for lines := bufio.NewScanner(response.Body); lines.Scan(); {
			if data, ok := strings.CutPrefix(lines.Text(), "data: "); ok {
				feed.add(data)
			}
		}
	}()
	return feed
}

// mockWebhook keeps the bodies that takes accepts.
func mockWebhook(t *testing.T, takes func(w http.ResponseWriter, r *http.Request, body []byte) bool) (url string, feed *eventFeed) {
	feed = &eventFeed{}
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		if body, _ := io.ReadAll(r.Body); takes(w, r, body) {
			feed.add(string(body))
		}
	}))
	t.Cleanup(server.Close)
	return server.URL + "/hook/tOkEn", feed
}

func TestEventsReachAStreamAndWebhooksThatMisbehave(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		var mended atomic.Bool
		refusingURL, refusing := mockWebhook(t, func(w http.ResponseWriter, r *http.Request, body []byte) bool {
			mac := hmac.New(sha256.New, []byte("sEcReT"))
			mac.Write([]byte(r.Header.Get("Webhook-Id") + "." + r.Header.Get("Webhook-Timestamp") + "." + string(body)))
			assert.Equal(t, "v1,"+base64.StdEncoding.EncodeToString(mac.Sum(nil)), r.Header.Get("Webhook-Signature"))
			takes := mended.Load()
			if !takes {
				w.WriteHeader(http.StatusServiceUnavailable)
			}
			return takes
		})
		stallingURL, _ := mockWebhook(t, func(_ http.ResponseWriter, r *http.Request, _ []byte) bool { <-r.Context().Done(); return false })
		var posts, closedUntil atomic.Int64
		discordURL, discord := mockWebhook(t, func(w http.ResponseWriter, _ *http.Request, _ []byte) bool {
			assert.GreaterOrEqual(t, time.Now().UnixMilli(), closedUntil.Load(), "a post came before Retry-After was over")
			limited := posts.Add(1)%2 == 0
			if limited {
				closedUntil.Store(time.Now().Add(time.Second).UnixMilli())
				w.Header().Set("Retry-After", "1")
				w.WriteHeader(http.StatusTooManyRequests)
			}
			return !limited
		})
		n := harness.Deploy(t, door, harness.Config{"games.mace-roulette.fuse": "5m", "webhooks": []map[string]any{
			{"url": stallingURL},
			{"url": refusingURL, "secret": "sEcReT", "name": "store"},
			{"url": discordURL, "format": "discord"},
		}}, 2, 1)
		stream := streamEvents(t, n, "")

		var report struct{ Bridged string }
		n.Mineflayer(&report, "events.js", n.API.HTTP, harness.AdminToken, older, newer)
		require.Equal(t, "[Discord] &4Cy: bridged c&c{name} line", report.Bridged)
		stream.await(t, 2, "player.left")
		n.Ctl("ban", "203.0.113.7", "alts at 203.0.113.7")
		stream.await(t, 1, "moderation.ban-address")
		var told []string
		for _, e := range stream.events(t) {
			told = append(told, strings.TrimSpace(e.Type+" "+e.Data.Player.Name))
		}
		require.ElementsMatch(t, []string{
			"player.joined ana", "player.joined ben_", "chat.message ana", "round.started", "chat.message ben_",
			"report.created ben_", "round.finished", "player.left ana", "player.left ben_", "moderation.ban-address",
		}, told)
		require.Less(t, slices.Index(told, "round.started"), slices.Index(told, "round.finished"))
		require.NotRegexp(t, `private (whisper|party)|bridged|203\.0|127\.0|seed`, stream.text())

		discord.await(t, 1, "ban-address")
		var channel []string
		for _, body := range discord.all() {
			var message struct{ Content string }
			require.NoError(t, json.Unmarshal([]byte(body), &message))
			channel = append(channel, strings.Split(message.Content, "\n")...)
		}
		t.Log("\n" + strings.Join(channel, "\n"))
		require.Len(t, channel, len(told))
		require.Subset(t, channel, []string{
			"**ana**: @\u200beveryone \\*\\*hi\\*\\* \\<@\u200b1\\> &c\"é\"", `(Mace Roulette, round 1) **ben\_**: good luck`,
			`**ana** reported **ben\_**: too \*lucky\*`, "**ana** won round 1 of **Mace Roulette**.",
		})
		require.EqualValues(t, len(told), n.API.Metric(`roundhouse_webhook_backlog{role="api",shard="",webhook="store"}`))
		require.Positive(t, n.API.Metric("roundhouse_webhook_lag_seconds"))
		require.Contains(t, n.API.Metrics(), `roundhouse_webhook_events_total{outcome="dropped",role="api",shard="",webhook="store"}`)
		require.Regexp(t, `store +json +\* +10 +it answered 503`, n.Ctl("webhooks"))

		// The backlog outlives both the api and all that Redis holds.
		first := n.API
		first.Kill()
		n.Redis.Kill()
		n.Redis.Restart()
		mended.Store(true)
		n.Start("api").AwaitReady()
		refusing.await(t, 1, "moderation.ban-address")
		require.Equal(t, stream.all(), refusing.all())
		resumed := streamEvents(t, n, stream.events(t)[3].ID)
		resumed.await(t, 1, "moderation.ban-address")
		require.Equal(t, stream.all()[4:], resumed.all())

		n.Ctl("erase", "ana", "--yes")
		kept := streamEvents(t, n, "0")
		kept.await(t, 1, "moderation.ban-address")
		require.Len(t, kept.all(), len(told)-3)
		require.NotRegexp(t, `\bana\b`, kept.text())
		require.NotRegexp(t, `tOkEn|sEcReT`, first.Output()+n.API.Output()+n.Ctl("webhooks", "--secrets"))
	})
}
