package api

import (
	"cmp"
	"context"
	"encoding/json"
	"fmt"
	"net/http"
	"strconv"
	"strings"
	"time"
	"unicode/utf8"

	"golang.org/x/sync/semaphore"
	"golang.org/x/time/rate"

	"github.com/roundhouse-mc/roundhouse/internal/api/events"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
)

const (
	maxStreams = 64
	// recheckCallerEvery bounds how long a stream outlives its key.
	recheckCallerEvery = 2 * time.Second

	// What bridges may post, all together, to one api.
	bridgeLinesPerSecond, bridgeBurst = 10, 30
	maxBridgeName, maxBridgeMessage   = 32, 256
)

var (
	readEvents   = permission.Define("events.read", permission.Admins, "Read the stream of events, reports and moderation among them")
	postChat     = permission.Define("events.post-chat", permission.Admins, "Post a line into lobby chat, as a bridge does")
	viewWebhooks = permission.Define("events.webhooks", permission.Admins, "See how webhooks stand, and the secrets that were made for them")
)

func init() { addRoutes((*routes).eventRoutes) }

func (s *routes) eventRoutes() map[string]methods {
	streams, lines := semaphore.NewWeighted(maxStreams), rate.NewLimiter(bridgeLinesPerSecond, bridgeBurst)
	return map[string]methods{
		"admin/events": {http.MethodGet: s.needs(readEvents, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !streams.TryAcquire(1) {
				s.answer(w, r, nil, unavailable("this api serves %d streams already: close one", maxStreams))
				return
			}
			defer streams.Release(1)
			s.streamEvents(w, r)
		}))},
		"admin/webhooks": {http.MethodGet: s.needs(viewWebhooks, s.serve(s.webhooks))},
		"admin/chat": {http.MethodPost: s.needs(postChat, http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
			if !lines.Allow() {
				w.Header().Set("Retry-After", "1")
				s.answer(w, r, nil, problem{http.StatusTooManyRequests, "too_many_requests", fmt.Sprintf("lobby chat takes %d lines a second from bridges", bridgeLinesPerSecond)})
				return
			}
			s.serve(s.postChat).ServeHTTP(w, r)
		}))},
	}
}

func (s *routes) openEvents() (*openEvents, error) {
	if _, err := s.writer.readable(); err != nil {
		return nil, err
	}
	return s.writer.events.open.Load(), nil
}

func (s *routes) streamEvents(w http.ResponseWriter, r *http.Request) {
	o, err := s.openEvents()
	var stream events.Stream
	if err == nil {
		stream, err = readStream(r, o.log)
	}
	if err != nil {
		s.answer(w, r, nil, err)
		return
	}
	setContentType(w, "text/event-stream")
	w.Header().Set("X-Accel-Buffering", "no") // for nginx
	if r.Method == http.MethodHead {
		return
	}
	ctx, cancel := context.WithCancel(r.Context())
	defer cancel()
	defer context.AfterFunc(o.serving, cancel)()
	checked := time.Now()
	stream.Allowed = func() bool {
		if time.Since(checked) < recheckCallerEvery {
			return true
		}
		checked = time.Now()
		c, err := s.identify(r)
		return err == nil && c.Rights.Has(readEvents)
	}
	if err := o.log.Serve(ctx, w, stream); err != nil && o.serving.Err() == nil {
		s.env.Log.Warn("a stream of events was cut short", "error", err)
	}
}

// readStream reads what a request asks for. One that names no event starts after the newest.
func readStream(r *http.Request, log *events.Log) (stream events.Stream, err error) {
	for typed := range strings.FieldsFuncSeq(strings.Join(r.URL.Query()["types"], ","), func(r rune) bool { return r == ',' || r == ' ' }) {
		var p events.Pattern
		if err := p.UnmarshalText([]byte(typed)); err != nil {
			return stream, badRequest("types: %v", err)
		}
		stream.Types = append(stream.Types, p)
	}
	head, err := log.Head(r.Context())
	stream.After = head.Last
	if last := cmp.Or(r.Header.Get("Last-Event-ID"), r.URL.Query().Get("after")); last != "" {
		id, err := strconv.ParseUint(last, 10, 63)
		if err != nil {
			return stream, badRequest("%.40q is not the id of an event: give one as it was sent, or 0 for all that are kept", last)
		}
		stream.After = min(events.ID(id), head.Last)
	}
	return stream, err
}

func (s *routes) webhooks(r *http.Request) (any, error) {
	o, err := s.openEvents()
	if err != nil {
		return nil, err
	}
	all, err := o.webhooks.Statuses(r.Context())
	return map[string]any{"items": all}, err
}

// postChat shows a line in every lobby. It makes no event, so a bridge never hears itself.
func (s *routes) postChat(r *http.Request) (any, error) {
	line, err := readBody[cluster.BridgeLine](r)
	if err != nil {
		return nil, err
	}
	for _, field := range []struct {
		name  string
		value *string
		most  int
	}{{"source", &line.Source, maxBridgeName}, {"name", &line.Name, maxBridgeName}, {"message", &line.Message, maxBridgeMessage}} {
		// Old clients' colour mark is dropped with the rest that could let a line pass for another.
		*field.value = chat.Clean(strings.ReplaceAll(*field.value, "§", ""))
		if length := utf8.RuneCountInString(*field.value); length > field.most {
			return nil, badRequest("the %s has %d characters, and the limit is %d", field.name, length, field.most)
		} else if length == 0 && field.name != "source" {
			return nil, badRequest(`the %s is empty: send {"name": "who wrote it", "message": "what they wrote"}`, field.name)
		}
		passed, _ := chat.Filter(s.env.Config(), *field.value)
		if passed == "" && *field.value != "" {
			return nil, badRequest("the %s has a word that the word filter blocks", field.name)
		}
		*field.value = passed
	}
	line.Source = cmp.Or(line.Source, "Discord")
	body, _ := json.Marshal(line) // Strings always encode.
	return line, s.store.Bus.Broadcast(r.Context(), cluster.Message{Kind: cluster.BridgeChat, Body: string(body)})
}
