package api

import (
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strconv"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/play/replay"
)

type replayItem struct {
	Round int64 `json:"round"`
	// State is ready, pending or failed.
	State  string          `json:"state"`
	Notice string          `json:"notice,omitempty"`
	Track  json.RawMessage `json:"track,omitempty"`
}

type journalItem struct {
	Result  stats.Result `json:"result"`
	Journal []byte       `json:"journal"`
}

// storedRound returns the round in the path, or the problem that rounds/{round} would.
func (s *routes) storedRound(r *http.Request, a *archive.Archive) (stats.Result, error) {
	found, err := s.round(r, a)
	item, _ := found.(roundItem)
	return item.Result, err
}

func noReplay(round int64) problem {
	return notFound("round %d has no replay: it is too old, a player in it was erased, or none was recorded", round)
}

func (s *routes) replay(r *http.Request, a *archive.Archive) (any, error) {
	return s.readReplay(r, a, false)
}

// replayForStaff also shows that of a private round, which a report may be about.
func (s *routes) replayForStaff(r *http.Request, a *archive.Archive) (any, error) {
	return s.readReplay(r, a, true)
}

func (s *routes) readReplay(r *http.Request, a *archive.Archive, staff bool) (any, error) {
	result, err := s.storedRound(r, a)
	if err != nil {
		return nil, err
	}
	round := result.Round
	if result.Foreign {
		return nil, notFound("round %d was played on other software, which records no replay", round)
	}
	if result.Private && !staff {
		return nil, notFound("round %d was private: its players can watch it in the game, with /replay %d", round, round)
	}
	data, err := a.Track(round)
	switch {
	case !errors.Is(err, archive.ErrNotFound):
	case !a.HasJournal(round):
		return nil, noReplay(round)
	default:
		notice := s.writer.replays.faultNotice(round)
		if !s.writer.holding() {
			_ = s.writer.askHolder(r.Context(), replayFaultTopic, strconv.FormatInt(round, 10), &notice) // Else it is pending.
		}
		if notice != "" {
			return replayItem{Round: round, State: "failed", Notice: notice}, nil
		}
		return replayItem{Round: round, State: "pending"}, nil
	}
	if err != nil {
		return nil, err
	}
	track, err := replay.ReadTrack(data)
	if err != nil {
		return replayItem{Round: round, State: "failed", Notice: err.Error()}, nil
	}
	item := replayItem{Round: round, State: "ready", Track: track.JSON}
	if err := s.games.CheckRules(track.Game, track.Rules); err != nil {
		item.Notice = fmt.Sprintf("%v, so it plays here and not in the game", err)
	}
	return item, nil
}

func (s *routes) journal(r *http.Request, a *archive.Archive) (any, error) {
	result, err := s.storedRound(r, a)
	if err != nil {
		return nil, err
	}
	data, err := a.Journal(result.Round)
	if errors.Is(err, archive.ErrNotFound) {
		err = noReplay(result.Round)
	}
	return journalItem{Result: result, Journal: data}, err
}

func (s *routes) picture(w http.ResponseWriter, r *http.Request) {
	png, err := s.readPicture(r.PathValue("digest"))
	if err != nil {
		s.answer(w, r, nil, err)
		return
	}
	setContentType(w, "image/png")
	w.Header().Set("Cache-Control", "max-age=86400") // A changed map has another digest.
	_, _ = w.Write(png)                              // A client that has gone needs no answer.
}

func (s *routes) readPicture(hex string) ([]byte, error) {
	digest, err := strconv.ParseUint(hex, 16, 64)
	if err != nil {
		return nil, badRequest("%q is not a map's digest: take one from a replay's track", hex)
	}
	a, err := s.writer.readable()
	if err != nil {
		return nil, err
	}
	png, err := a.Picture(digest)
	if errors.Is(err, archive.ErrNotFound) {
		err = notFound("no replay was played on a map with the digest %s", hex)
	}
	return png, err
}
