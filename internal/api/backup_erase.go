package api

import (
	"context"
	"errors"
	"net/http"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
)

// slowTimeout bounds a backup, an erasure or a reload.
const slowTimeout = 30 * time.Minute

func allowSlow(w http.ResponseWriter, r *http.Request) (context.Context, context.CancelFunc) {
	// A writer that has no deadline needs none moved.
	_ = http.NewResponseController(w).SetWriteDeadline(time.Now().Add(slowTimeout))
	return context.WithTimeout(r.Context(), slowTimeout)
}

// download is an answer that may still turn into an error until its first byte.
type download struct {
	w     http.ResponseWriter
	begun bool
}

func (d *download) Write(p []byte) (int, error) {
	if !d.begun {
		d.begun = true
		setContentType(d.w, "application/gzip")
		d.w.Header().Set("Content-Disposition", `attachment; filename="roundhouse-backup.tar.gz"`)
	}
	return d.w.Write(p)
}

func (s *routes) backup(w http.ResponseWriter, r *http.Request) {
	ctx, cancel := allowSlow(w, r)
	defer cancel()
	out := &download{w: w}
	a, err := s.writer.readable()
	if err == nil {
		err = a.Backup(ctx, out)
	}
	switch {
	case err == nil:
		s.env.Log.Info("an operator took a backup")
	case out.begun:
		s.env.Log.Warn("a backup was cut short", "error", err)
		panic(http.ErrAbortHandler) // Breaking the connection is the only way left to say so.
	default:
		s.answer(w, r, nil, whenBusy(err))
	}
}

func whenBusy(err error) error {
	if errors.Is(err, archive.ErrBusy) {
		return conflict("a backup or an erasure is under way: try again when it is done")
	}
	return err
}

type erasureItem struct {
	Name   string    `json:"name"`
	ID     uuid.UUID `json:"uuid"`
	Rounds int       `json:"rounds"`
}

// eraseTopic is how a peer has the api that holds the lease erase a player.
const eraseTopic = "erase"

func (s *routes) erase(r *http.Request, _ *archive.Archive) (any, error) {
	if s.writer.holding() {
		return s.writer.erase(r.Context(), r.PathValue("name"))
	}
	var erased erasureItem
	err := s.writer.askHolder(r.Context(), eraseTopic, r.PathValue("name"), &erased)
	return erased, err
}

// erase has the writer's goroutine do only the brief step that moves the archive's position.
func (w *archiveWriter) erase(ctx context.Context, name string) (any, error) {
	a := w.archive
	who, err := w.erasable(ctx, a, name)
	if err != nil {
		return nil, err
	}
	defer sayIfSlow(w.env.Log, "erasing a player's data")()
	e, err := a.StartErasure(ctx, who.ID)
	if err != nil {
		return nil, whenBusy(err)
	}
	defer e.Close()
	if err := w.events.erase(ctx, who); err != nil {
		return nil, err
	}
	// After a crash that follows the commit, the next api finds the copy out of date.
	err = w.submit(ctx, func(ctx context.Context) error {
		if err := errors.Join(w.store.Profiles.DropTraces(ctx, who.ID), w.store.Presence.DropLines(ctx, who.ID), w.settings.drain(ctx)); err != nil {
			return err
		}
		if err := e.Commit(ctx); err != nil {
			return err
		}
		defer w.announce(ctx, []uuid.UUID{who.ID})
		return w.rebuild(ctx)
	})
	ctx = context.WithoutCancel(ctx) // Once the player is gone, a repeat would find nobody to do the rest for.
	if err = errors.Join(err, w.settings.copy(ctx, append(append(befriended(e.Records), e.Ignorers...), who.ID)), w.moderationLog.Sync(ctx), e.Shred(ctx)); err == nil {
		w.env.Log.Info("an operator erased a player's data", "rounds", e.Rounds)
	}
	return erasureItem{Name: who.Name, ID: who.ID, Rounds: e.Rounds}, err
}

// erasable finds a player who has a profile, a record or a part in an ignore list, once
// all that waits in Redis is stored.
func (w *archiveWriter) erasable(ctx context.Context, a *archive.Archive, name string) (who archive.Account, err error) {
	if err := w.lease.AdoptIgnores(ctx); err != nil {
		return who, err
	}
	if err := errors.Join(w.settings.drain(ctx), w.sightings.Store(ctx), w.events.collect(ctx), w.submit(ctx, func(context.Context) error { return nil })); err != nil {
		return who, err
	}
	p, err := findProfile(ctx, a, name)
	if who = (archive.Account{ID: p.ID, Name: p.Name}); err != nil {
		listed, missing := a.WithoutProfile(ctx, name)
		if missing != nil {
			return who, err
		}
		who = listed
	}
	now, err := w.store.Presence.Players(ctx, who.ID)
	if err == nil && now[0].Match != "" {
		err = conflict("%s has a seat in a match, whose result would make a new profile: wait for it to end, or stop it", who.Name)
	}
	return who, err
}
