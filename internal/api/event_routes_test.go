package api

import (
	"context"
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
)

// stream returns what admin/events sends in a moment.
func (r *rig) stream(query string) *httptest.ResponseRecorder {
	ctx, cancel := context.WithTimeout(r.t.Context(), 100*time.Millisecond)
	defer cancel()
	w, request := httptest.NewRecorder(), httptest.NewRequestWithContext(ctx, http.MethodGet, basePath+"admin/events?"+query, nil)
	request.Header.Set("Authorization", "Bearer "+token)
	r.server.Mux.ServeHTTP(w, request)
	return w
}

// awaitEvents returns the data lines of all that is kept of some types, once there are so many.
func (r *rig) awaitEvents(types string, count int) (events []string) {
	r.until("the events are stored", func() bool {
		events = nil
		for line := range strings.Lines(r.stream("after=0&types=" + types).Body.String()) {
			if data, ok := strings.CutPrefix(line, "data: "); ok {
				events = append(events, data)
			}
		}
		return len(events) >= count
	})
	return events
}

func (c contract) checkEvents() {
	for _, event := range c.awaitEvents("*", 1) {
		c.conforms("an event", c.doc.Components.Schemas["Event"].Value, []byte(event))
	}
	c.seen[c.doc.Paths.Value(basePath+"admin/events").Get] = true
	c.check("GET admin/events?after=latest", "", http.StatusBadRequest)
	c.check("GET admin/events?types=rounds.finish", "", http.StatusBadRequest)
	c.check("GET admin/webhooks", "", http.StatusOK)
	c.check("POST admin/chat", `{"name": "Cy", "message": "hi", "source": "IRC"}`, http.StatusOK)
}

func TestARoundThatIsReportedTwiceIsOneEventWithTheAPIsRound(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "events: {omit: [moderation.mute]}")
	result := won(900, "dee", "ana")
	r.file(result)
	r.file(result)
	for _, kind := range []string{"mute", "ban"} {
		require.Equal(t, http.StatusOK, r.admin(http.MethodPost, "admin/actions", `{"player": "dee", "kind": "`+kind+`"}`).Code)
	}
	events := r.awaitEvents("round,moderation", 2)
	require.Len(t, events, 2)
	require.Contains(t, events[1], `"moderation.ban"`)
	var finished struct{ Data json.RawMessage }
	require.NoError(t, json.Unmarshal([]byte(events[0]), &finished))
	require.JSONEq(t, r.adminText("rounds/900"), string(finished.Data))
	require.NotContains(t, r.stream("").Body.String(), "data:", "a new stream starts from now")
}

func TestABridgeIsToldWhatIsWrongWithItsLine(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "chat: {filter: {words: [darn]}}")
	for body, want := range map[string]string{
		`{"message": "hi"}`:                                             "the name is empty",
		`{"name": "Cy", "message": " \n"}`:                              "the message is empty",
		`{"name": "Cy", "text": "hi"}`:                                  "unknown field",
		`{"name": "Cy", "message": "darn!"}`:                            `"message":"****!"`,
		`{"name": "Cy", "message": "` + strings.Repeat("é", 257) + `"}`: "has 257 characters, and the limit is 256",
	} {
		require.Contains(t, r.admin(http.MethodPost, "admin/chat", body).Body.String(), want)
	}
	var last *httptest.ResponseRecorder
	r.until("a flood is refused", func() bool {
		for range 2 * bridgeBurst {
			last = r.admin(http.MethodPost, "admin/chat", "{}")
		}
		return last.Code == http.StatusTooManyRequests
	})
	require.Equal(t, "1", last.Header().Get("Retry-After"))
}

func TestAStreamNeedsItsScopeAndEndsWithItsKey(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	server := httptest.NewServer(r.server.Mux)
	defer server.Close()
	open := func(key string) *http.Response {
		request, err := http.NewRequestWithContext(t.Context(), http.MethodGet, server.URL+basePath+"admin/events", nil)
		require.NoError(t, err)
		request.Header.Set("Authorization", "Bearer "+key)
		response, err := (&http.Client{Timeout: time.Minute}).Do(request)
		require.NoError(t, err)
		return response
	}
	keyOf := func(name, scope string) string {
		var made struct{ Key string }
		require.NoError(t, json.Unmarshal(r.admin(http.MethodPost, "admin/keys", `{"name": "`+name+`", "scopes": ["`+scope+`"]}`).Body.Bytes(), &made))
		return made.Key
	}
	refused := open(keyOf("poster", "events.post-chat"))
	defer refused.Body.Close()
	require.Equal(t, http.StatusForbidden, refused.StatusCode)

	stream := open(keyOf("bridge", "events.read"))
	defer stream.Body.Close()
	require.Equal(t, http.StatusOK, stream.StatusCode)
	require.Equal(t, http.StatusOK, r.admin(http.MethodDelete, "admin/keys/bridge", "").Code)
	_, err := io.ReadAll(stream.Body)
	require.NoError(t, err)
}
