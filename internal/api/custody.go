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
	a, err := s.keeper.readable()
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

func (s *routes) erase(r *http.Request, a *archive.Archive) (any, error) {
	var done erasureItem
	err := s.keeper.ask(r.Context(), func(ctx context.Context) error {
		p, err := findProfile(ctx, a, r.PathValue("name"))
		if err != nil {
			return err
		}
		if now, err := s.store.Players(ctx, p.ID); err != nil {
			return err
		} else if now[0].Match != "" {
			return conflict("%s has a seat in a match, whose result would make a new profile: wait for it to end, or stop it", p.Name)
		}
		done = erasureItem{Name: p.Name, ID: p.ID}
		done.Rounds, err = s.keeper.erase(ctx, p.ID)
		return err
	})
	if err == nil {
		s.env.Log.Info("an operator erased a player's data", "rounds", done.Rounds)
	}
	return done, whenBusy(err)
}

// erase removes a player from the archive and from its copy in Redis. The copy
// goes first, so that a crash at any point leaves one that the next api rebuilds.
func (k *keeper) erase(ctx context.Context, player uuid.UUID) (rounds int, err error) {
	if err := errors.Join(k.lease.Clear(ctx), k.store.DropTraces(ctx, player)); err != nil {
		return 0, err
	}
	rounds, err = k.archive.Erase(ctx, player)
	err = errors.Join(err, k.rebuild(ctx))
	k.announce(ctx, []uuid.UUID{player})
	return rounds, err
}
