package webhook

import (
	"context"
	"encoding/json"
	"errors"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/api/events"
	"github.com/roundhouse-mc/roundhouse/internal/archive"
)

const (
	placeKind   = "webhook"
	placeFormat = 1
	// placeLife is how long the place of a webhook that is not running is kept: longer than any event.
	placeLife = 31 * 24 * time.Hour
)

// place is how far a webhook has come. It is a record under the webhook's name.
type place struct {
	Format int `json:"format"`
	// After is the event up to which nothing more is owed.
	After events.ID `json:"after"`
	// Failure says what went wrong with the last post, if anything did.
	Failure string `json:"failure,omitempty"`
	// NotBefore ends a wait that the receiver asked for.
	NotBefore time.Time `json:"notBefore,omitzero"`
}

// loadPlace returns a webhook's place. That of a new one is the end of the log, and has no Format.
func (d *Dispatcher) loadPlace(ctx context.Context, name string) (p place, err error) {
	r, err := d.archive.Record(ctx, placeKind, name)
	if errors.Is(err, archive.ErrNotFound) {
		head, err := d.log.Head(ctx)
		return place{After: head.Last}, err
	} else if err == nil {
		err = json.Unmarshal(r.Value, &p)
	}
	return p, err
}

func (d *Dispatcher) savePlace(ctx context.Context, name string, p place) error {
	p.Format = placeFormat
	value, _ := json.Marshal(p) // Strings, numbers and times of this era always encode.
	return d.archive.PutRecord(ctx, archive.Record{Kind: placeKind, Key: name, Expires: time.Now().Add(placeLife), Value: value})
}

// backlog is the events that a webhook is owed. It holds only their IDs, so one that is erased is never sent.
type backlog struct {
	ids  []events.ID
	read events.ID // how far the log has been searched
}

// fill adds the events that have been stored since it was last called.
func (b *backlog) fill(ctx context.Context, log *events.Log, wanted events.Patterns) error {
	for {
		page, err := log.After(ctx, b.read)
		for _, e := range page {
			if b.read = e.ID; wanted.Wants(e.Type) {
				b.ids = append(b.ids, e.ID)
			}
		}
		if len(page) < events.Page {
			return err
		}
	}
}

// settled returns the event up to which nothing is owed.
func (b *backlog) settled() events.ID {
	if len(b.ids) > 0 {
		return b.ids[0] - 1
	}
	return b.read
}
