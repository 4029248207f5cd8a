package moderation

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"log/slog"
	"slices"
	"sync"
	"time"
)

// reportEvery is the least time between one player's reports, which bounds the log's growth.
const reportEvery = 30 * time.Second

// Journal is where the log lasts. An archive.Archive is one.
type Journal interface {
	ReadActions(read func(entry []byte) error) error
	// ReadNewActions gives what other apis have added. While there is any, AddAction returns fs.ErrExist.
	// If the log has lost entries that it gave, it returns fs.ErrNotExist, and then starts over.
	ReadNewActions(ctx context.Context, read func(entry []byte) error) error
	AddAction(entries ...any) error
}

// Copy is where lobbies and shards read the standing. A cluster.Archivist is one.
type Copy interface {
	PutStanding(ctx context.Context, version, document string) error
}

// Server keeps the log, and answers clients.
type Server struct {
	journal   Journal
	copy      Copy
	logger    *slog.Logger
	sightings *Sightings

	mu                sync.Mutex // held through a change, so that copies reach Redis in order
	log               []Action
	standing          Standing
	version, document string // of the standing; empty until Sync has encoded it

	addresses map[string]stored // of the bans that name a player, by [actionKey]; nil until they are read
	revisions [2]int64          // of those and the warnings
}

// NewServer reads the whole log.
func NewServer(journal Journal, to Copy, sightings *Sightings, logger *slog.Logger) (*Server, error) {
	r := &Server{journal: journal, copy: to, sightings: sightings, logger: logger}
	return r, journal.ReadActions(r.read)
}

func (r *Server) remember(a Action) {
	r.log, r.version = append(r.log, a), ""
	r.standing.apply(a)
}

func (r *Server) lastNumber() int64 {
	if len(r.log) == 0 {
		return 0
	}
	return r.log[len(r.log)-1].Number
}

// Whitelisting reports whether the whitelist is on.
func (r *Server) Whitelisting() bool {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.standing.Whitelisting != nil
}

// Sync writes the standing to Redis, if Redis has lost it or has another.
func (r *Server) Sync(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.sync(ctx)
}

func (r *Server) sync(ctx context.Context) error {
	if err := r.catchUp(ctx); err != nil {
		return err
	}
	// Once they have been read, a disk that fails must not keep the bans from Redis.
	if err := r.loadDetails(ctx); err != nil && r.addresses == nil {
		return fmt.Errorf("reading the warnings and the banned addresses: %w", err)
	}
	if r.version == "" {
		now := time.Now()
		r.document = encode(r.inForce(now))
		r.version = version{actions: r.lastNumber(), made: now.UnixMicro()}.String()
	}
	return r.copy.PutStanding(ctx, r.version, r.document)
}

// Answer replies to what a client asked on [Topic]. It returns "" if this api
// does not hold the lease on the archive.
func (r *Server) Answer(ctx context.Context, asked string) string {
	r.mu.Lock()
	defer r.mu.Unlock()
	var q question
	if json.Unmarshal([]byte(asked), &q) != nil || r.sync(ctx) != nil {
		return ""
	}
	a := r.reply(ctx, q, time.Now())
	for a.Refusal == errOvertaken {
		if a = (answer{Refusal: ErrNotWritten}); r.sync(ctx) == nil {
			a = r.reply(ctx, q, time.Now())
		}
	}
	if q.Add != nil || q.Read != 0 {
		_ = r.sync(ctx) // The change is stored, and the next Sync makes up for a failure.
	}
	return encode(a)
}

func (r *Server) add(a Action, term time.Duration, now time.Time) (Action, Refusal) {
	a.Number, a.At = r.lastNumber()+1, now.UTC().Truncate(time.Millisecond)
	if term > 0 {
		a.Until = a.At.Add(term)
	}
	if list, missing := r.standing.list(a.Kind); missing != "" {
		// The name may be one that the player had then, and that has since changed hands.
		old, found := find(*list, a, now)
		if !found {
			old, found = find(*list, Action{Player: Account{Name: a.Player.Name}}, now)
		}
		if !found {
			return a, missing
		}
		a.Player = old.Player
	}
	if a.Kind == Report && a.By != Automatic && r.reportedSince(a.By, now.Add(-reportEvery)) {
		return a, ErrTooSoon
	}
	if err := r.journal.AddAction(a.logged()); errors.Is(err, fs.ErrExist) {
		return a, errOvertaken
	} else if err != nil {
		r.logger.Error("cannot write the moderation log", "error", err)
		return a, ErrNotWritten
	}
	r.logger.Info("moderation", "action", a.Kind, "by", a.By, "player", a.Player.String(), "reason", a.Reason)
	r.remember(a)
	return a, ""
}

func (r *Server) reportedSince(by string, since time.Time) bool {
	for _, a := range slices.Backward(r.log) {
		if !a.At.After(since) && !a.Imported {
			break
		}
		if a.Kind == Report && a.By == by {
			return true
		}
	}
	return false
}

func (r *Server) query(q Query) []Action {
	if q.Limit <= 0 || q.Limit > MaxPage {
		q.Limit = MaxPage
	}
	found := []Action{}
	for _, a := range slices.Backward(r.log) {
		if a.involves(q.Player) && (q.Kind == "" || q.Kind == a.Kind) && (q.Before == 0 || a.Number < q.Before) {
			if found = append(found, a); len(found) == q.Limit {
				break
			}
		}
	}
	return found
}
