package events

import (
	"bytes"
	"context"
	"fmt"
	"net/http"
	"time"
)

const (
	// Missed is the type of what a stream is sent first if events that it asked for are no longer kept.
	Missed Type = "events.missed"

	// keepAliveEvery is within the time that common proxies let a connection be idle.
	keepAliveEvery = 15 * time.Second
	// slowReader is how long a client may take over one write.
	slowReader = 30 * time.Second
)

// Stream is one client's request for server-sent events.
type Stream struct {
	// After is the last event that it has.
	After ID
	Types Patterns
	// Allowed is asked before each write and each look at the log, and ends the stream by returning false.
	Allowed func() bool
}

// Serve sends a client events until ctx ends, the client goes or is too slow, or the
// log cannot be read. It returns an error only for the last.
func (l *Log) Serve(ctx context.Context, w http.ResponseWriter, s Stream) error {
	control := http.NewResponseController(w)
	var out bytes.Buffer
	// An id without data is no event, and gives a client that is cut off before its first a place to resume from.
	fmt.Fprintf(&out, "retry: 1000\nid: %s\n\n", s.After)
	var wrote time.Time
	for s.Allowed() {
		added := l.Added()
		more, err := s.read(ctx, l, &out)
		if ctx.Err() != nil {
			return nil
		} else if err != nil {
			return err
		}
		if out.Len() == 0 && time.Since(wrote) >= keepAliveEvery {
			out.WriteString(": still here\n\n")
		}
		if out.Len() > 0 {
			wrote = time.Now()
			_ = control.SetWriteDeadline(wrote.Add(slowReader)) // A writer that has no deadline needs none moved.
			if _, err := out.WriteTo(w); err != nil || control.Flush() != nil {
				return nil
			}
		}
		if !more {
			select {
			case <-ctx.Done():
			case <-added:
			case <-time.After(PollEvery):
			}
		}
	}
	return nil
}

// read adds the next page of the log to out, and reports whether another may follow.
func (s *Stream) read(ctx context.Context, l *Log, out *bytes.Buffer) (more bool, err error) {
	page, err := l.After(ctx, s.After)
	if err != nil {
		return false, err
	}
	head, err := l.Head(ctx) // after the page, so that no trim passes unseen
	if err != nil {
		return false, err
	}
	if s.After < head.Trimmed {
		s.After = head.Trimmed
		writeEvent(out, Event{ID: s.After, Type: Missed, At: s.After.Time().UTC().Truncate(time.Millisecond), Data: encode(struct{}{})})
		return true, nil
	}
	for _, e := range page {
		if s.After = e.ID; s.Types.Wants(e.Type) {
			writeEvent(out, e)
		}
	}
	return len(page) == Page, nil
}

// writeEvent relies on JSON's having no line breaks.
func writeEvent(out *bytes.Buffer, e Event) {
	fmt.Fprintf(out, "id: %s\nevent: %s\ndata: %s\n\n", e.ID, e.Type, encode(e))
}
