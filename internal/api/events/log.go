package events

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
)

// The kinds of record that hold the log.
const (
	eventKind = "event"      // by ID
	keyKind   = "event-key"  // by the Key of each event's Draft
	headKind  = "event-head" // only headKey
	headKey   = "log"

	format = 1
	// Page is the most events that one read returns.
	Page = 500
	// PollEvery is how often a reader should look for events that another api has stored.
	PollEvery = time.Second
)

// Head says how far the log reaches.
type Head struct {
	Format int `json:"format"`
	// Last is the newest ID that was given.
	Last ID `json:"last"`
	// Trimmed is the newest event that was dropped for its age, or for room.
	Trimmed ID `json:"trimmed"`
	// Action is the last entry of the moderation log that has been seen to.
	Action int64 `json:"action"`
}

type storedEvent struct {
	Format int    `json:"format"`
	Key    string `json:"key"`
	Event
}

// Log is the events that an archive keeps, in order.
type Log struct {
	archive *archive.Archive

	mu    sync.Mutex
	added chan struct{}
}

// NewLog returns the log in an archive.
func NewLog(a *archive.Archive) *Log { return &Log{archive: a, added: make(chan struct{})} }

// Added returns a channel that is closed when this Log next stores an event. Take it before reading.
func (l *Log) Added() <-chan struct{} {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.added
}

func recordKey(id ID) string { return fmt.Sprintf("%019d", id) }

func decodeEvent(r archive.Record) (e storedEvent, err error) {
	if err := json.Unmarshal(r.Value, &e); err != nil {
		return e, fmt.Errorf("reading event %s: %w", r.Key, err)
	}
	return e, nil
}

// decodeHead reads what a look for the head returned. A log that has none is empty.
func decodeHead(r archive.Record, err error) (h Head, _ error) {
	if errors.Is(err, archive.ErrNotFound) {
		return h, nil
	} else if err == nil {
		err = json.Unmarshal(r.Value, &h)
	}
	if err == nil && h.Format > format {
		err = fmt.Errorf("the log of events has format %d, from a newer release", h.Format)
	}
	return h, err
}

// Head returns how far the log reaches.
func (l *Log) Head(ctx context.Context) (Head, error) {
	return decodeHead(l.archive.Record(ctx, headKind, headKey))
}

// After returns up to a [Page] of the events that follow an ID, oldest first.
func (l *Log) After(ctx context.Context, id ID) ([]Event, error) {
	records, err := l.archive.Records(ctx, archive.RecordQuery{Kind: eventKind, After: recordKey(id), Limit: Page})
	events := make([]Event, len(records))
	for i, r := range records {
		e, err := decodeEvent(r)
		if err != nil {
			return nil, err
		}
		events[i] = e.Event
	}
	return events, err
}

// Get returns an event, if it is still kept.
func (l *Log) Get(ctx context.Context, id ID) (Event, bool, error) {
	r, err := l.archive.Record(ctx, eventKind, recordKey(id))
	if errors.Is(err, archive.ErrNotFound) {
		return Event{}, false, nil
	} else if err != nil {
		return Event{}, false, err
	}
	e, err := decodeEvent(r)
	return e.Event, err == nil, err
}

// change runs a transaction, and stores what it makes of the head.
func (l *Log) change(ctx context.Context, change func(*archive.RecordTx, *Head) error) error {
	return l.archive.ChangeRecords(ctx, func(tx *archive.RecordTx) error {
		head, err := decodeHead(tx.Get(headKind, headKey))
		if err == nil {
			err = change(tx, &head)
		}
		if err != nil {
			return err
		}
		head.Format = format
		return tx.Put(archive.Record{Kind: headKind, Key: headKey, Value: encode(head)})
	})
}

// Append stores the drafts that the log does not have, and returns those. With them
// it notes that the moderation log has been seen to up to the entry numbered action.
func (l *Log) Append(ctx context.Context, drafts []Draft, action int64) (added []Draft, err error) {
	err = l.change(ctx, func(tx *archive.RecordTx, head *Head) error {
		added, head.Action = nil, max(head.Action, action)
		for _, d := range drafts {
			if _, err := tx.Get(keyKind, d.Key); err == nil {
				continue
			} else if !errors.Is(err, archive.ErrNotFound) {
				return err
			}
			head.Last = max(head.Last+1, ID(time.Now().UnixMicro()))
			if err := put(tx, head.Last, d); err != nil {
				return err
			}
			added = append(added, d)
		}
		return nil
	})
	if err != nil {
		return nil, fmt.Errorf("storing events: %w", err)
	}
	l.mu.Lock()
	defer l.mu.Unlock()
	close(l.added)
	l.added = make(chan struct{})
	return added, nil
}

func put(tx *archive.RecordTx, id ID, d Draft) error {
	event := Event{ID: id, Type: d.Type, At: d.At.UTC().Truncate(time.Millisecond), Data: encode(d.Data)}
	r := archive.Record{Kind: eventKind, Key: recordKey(id), Value: encode(storedEvent{format, d.Key, event})}
	if d.About.ID != uuid.Nil {
		r.Player = archive.Account{ID: d.About.ID, Name: d.About.Name}
	}
	if err := tx.Put(r); err != nil {
		return err
	}
	// Trim takes a key with its event. The expiry is for the key of one that was erased.
	return tx.Put(archive.Record{Kind: keyKind, Key: d.Key, Expires: id.Time().Add(longestKeep), Value: encode(format)})
}

// Trim drops the events that were stored before a time, and the oldest beyond a limit.
func (l *Log) Trim(ctx context.Context, before time.Time, limit int) error {
	errEnough := errors.New("nothing to trim") // which spares the disk a write
	for {
		err := l.change(ctx, func(tx *archive.RecordTx, head *Head) error {
			count, err := tx.Count(archive.RecordQuery{Kind: eventKind})
			if err != nil {
				return err
			}
			oldest, err := tx.List(archive.RecordQuery{Kind: eventKind, Limit: Page})
			if err != nil {
				return err
			}
			dropped := 0
			for _, r := range oldest {
				e, err := decodeEvent(r)
				if err == nil && count-dropped <= limit && !e.ID.Time().Before(before) {
					break
				}
				_, eventErr := tx.Delete(eventKind, r.Key)
				_, keyErr := tx.Delete(keyKind, e.Key)
				if err := errors.Join(eventErr, keyErr); err != nil {
					return err
				}
				head.Trimmed, dropped = max(head.Trimmed, e.ID), dropped+1
			}
			if dropped == 0 {
				return errEnough
			}
			return nil
		})
		if errors.Is(err, errEnough) {
			return nil
		} else if err != nil {
			return fmt.Errorf("dropping old events: %w", err)
		}
	}
}
