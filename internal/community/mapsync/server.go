package mapsync

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"log/slog"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// Change asks for a map to be stored or removed.
type Change struct {
	// Entry has the worlds to store. One that is zero stays as it is.
	mapstore.Entry
	Remove bool `json:"remove,omitempty"`
	// Base is the revision that was edited. A world that differs is replaced only if
	// the map still has that revision, or with Force.
	Base  string `json:"base,omitempty"`
	Force bool   `json:"force,omitempty"`
}

// Done is the outcome of a change that went ahead.
type Done struct {
	Revision string `json:"revision"`
	// Changed is false if the map was stored like this already.
	Changed bool `json:"changed"`
	// Processes counts those that have the change, and Silent those that will fetch it when they can.
	Processes int `json:"processes"`
	Silent    int `json:"silent"`
}

// Cause is a kind of refusal.
type Cause string

// The causes.
const (
	Unfit      Cause = "unfit"    // a file is damaged, or some process's config would not load with it
	Conflict   Cause = "conflict" // the stored map is not the one that the change started from
	NotStored  Cause = "not-stored"
	NotWritten Cause = "not-written"
)

// Refusal says why a change changed nothing.
type Refusal struct {
	Cause Cause  `json:"cause"`
	Text  string `json:"text"`
}

func (r *Refusal) Error() string { return r.Text }

// Server keeps the network's maps.
type Server struct {
	store  Store
	shared bool // other servers have the store too
	bus    cluster.Bus
	log    *slog.Logger
	// guard runs a write while no backup is being gathered, or returns why this api may not write.
	guard func(write func() error) error

	changing sync.Mutex // held through a change

	mu       sync.Mutex
	index    mapstore.Index
	proposed mapstore.Files // of the change under way
}

// NewServer reads the index of a folder.
func NewServer(dir mapstore.Dir, bus cluster.Bus, guard func(write func() error) error, log *slog.Logger) (*Server, error) {
	index, _, err := dir.Index()
	return &Server{store: folder{dir}, bus: bus, guard: guard, log: log, index: index}, err
}

// NewSharedServer returns one of several servers of a store. One at a time should answer and make changes.
func NewSharedServer(store Store, bus cluster.Bus, log *slog.Logger) *Server {
	return &Server{store: store, shared: true, bus: bus, guard: func(write func() error) error { return write() }, log: log}
}

// Index lists the stored maps. Only a shared server can fail to.
func (s *Server) Index() (mapstore.Index, error) {
	if s.shared {
		index, _, err := s.store.Index()
		return index, err
	}
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.index, nil
}

// File is a [mapstore.Source] of the stored files.
func (s *Server) File(digest string) ([]byte, error) { return s.store.Get(digest) }

// Announce has every process compare its maps with this server's, whose archive
// may have been restored. It does not wait for them.
func (s *Server) Announce(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, askWithin)
	defer cancel()
	_, _, _ = s.bus.Ask(ctx, followTopic, encode(notice{Step: compare}), nil) // One that misses it compares when it reaches Redis again.
}

// AnswerIndex answers on [IndexTopic].
func (s *Server) AnswerIndex(context.Context, string) string {
	index, err := s.Index()
	if err != nil {
		return "" // The asker keeps what it has.
	}
	return string(index.Encode())
}

// AnswerFile answers on [FileTopic].
func (s *Server) AnswerFile(_ context.Context, question string) string {
	return answerPiece(question, func(digest string) io.ReaderAt {
		s.mu.Lock()
		defer s.mu.Unlock()
		if proposed := readerOf(s.proposed, digest); proposed != nil {
			return proposed
		}
		return s.store.Open(digest)
	})
}

func readerOf(files mapstore.Files, digest string) io.ReaderAt {
	if data, ok := files[digest]; ok {
		return bytes.NewReader(data)
	}
	return nil
}

// AnswerChange answers on [ChangeTopic].
func (s *Server) AnswerChange(ctx context.Context, question string) string {
	var r request
	if err := json.Unmarshal([]byte(question), &r); err != nil {
		return encode(response{Refusal: &Refusal{Unfit, err.Error()}})
	}
	done, refusal := s.Change(ctx, r.Change, fetcher(ctx, s.bus, r.Topic))
	return encode(response{done, refusal})
}

// Change stores or removes a map. It takes the files that it lacks from source.
func (s *Server) Change(ctx context.Context, c Change, source mapstore.Source) (Done, *Refusal) {
	s.changing.Lock()
	defer s.changing.Unlock()
	before, err := s.Index()
	if err != nil {
		return Done{}, s.notWritten(c, err)
	}
	next, refusal := changed(before, c)
	if refusal != nil {
		return Done{}, refusal
	}
	entry, _ := next.Find(c.Game, c.Name)
	files, err := s.read(entry, source)
	if err != nil {
		return Done{}, &Refusal{Unfit, err.Error()}
	}
	s.propose(files)
	defer s.propose(nil)
	if faults := s.check(ctx, notice{check, c.Game, c.Name, next.Encode()}); faults != nil {
		return Done{}, &Refusal{Unfit, strings.Join(faults, "\n")}
	}
	if err := s.guard(func() error { return s.store.Replace(before, next, files) }); err != nil {
		return Done{}, s.notWritten(c, err)
	}
	s.mu.Lock()
	s.index = next
	s.mu.Unlock()
	s.log.Info("the stored maps have changed", "game", c.Game, "map", c.Name, "removed", c.Remove, "by", c.By)

	done := Done{Revision: entry.Revision(), Changed: !next.Same(before)}
	verdicts, asked, _ := s.poll(context.WithoutCancel(ctx), notice{Step: apply}, applyWithin) // It is stored, whoever has heard.
	for _, v := range verdicts {
		if v.Faults == nil {
			done.Processes++
		}
	}
	done.Silent = asked - done.Processes
	return done, nil
}

func (s *Server) notWritten(c Change, err error) *Refusal {
	s.log.Error("cannot store a map", "game", c.Game, "map", c.Name, "error", err)
	return &Refusal{NotWritten, "the archive could not be written; the api's log has the cause"}
}

// changed returns the index that a change asks for.
func changed(x mapstore.Index, c Change) (mapstore.Index, *Refusal) {
	old, stored := x.Find(c.Game, c.Name)
	if c.Remove && !stored {
		return nil, &Refusal{NotStored, fmt.Sprintf("the api stores no map %.40q of %.70s", c.Name, c.Game)}
	} else if c.Remove {
		return x.Without(c.Game, c.Name), nil
	}
	if err := c.Check(); err != nil {
		return nil, &Refusal{Unfit, err.Error()}
	}
	if !stored && len(x) >= mapstore.MaxMaps {
		return nil, &Refusal{Unfit, fmt.Sprintf("the api stores %d maps, which is the limit: remove one", len(x))}
	}
	e := mapstore.Entry{Game: c.Game, Name: c.Name, By: c.By, At: time.Now().UTC().Truncate(time.Second)}
	e.Worlds = make([]mapstore.World, max(len(old.Worlds), len(c.Worlds)))
	copy(e.Worlds, old.Worlds)
	for i, w := range c.Worlds {
		if none := (mapstore.World{}); w == none {
			continue
		} else if e.Worlds[i] != none && e.Worlds[i] != w && !c.Force && c.Base != old.Revision() {
			return nil, &Refusal{Conflict, fmt.Sprintf("%s stored another %s/%s at %s", old.By, c.Game, c.Name, old.At.Format("2006-01-02 15:04 UTC"))}
		}
		e.Worlds[i] = w
	}
	if slices.Equal(e.Worlds, old.Worlds) {
		return x, nil
	}
	return x.With(e), nil
}

// read gathers a map's files, and makes sure that a shard could unpack those that are new.
func (s *Server) read(e mapstore.Entry, source mapstore.Source) (mapstore.Files, error) {
	fresh := map[string]bool{}
	arena, files, err := mapstore.Read(e, mapstore.FirstOf(s.store.Get, func(digest string) ([]byte, error) {
		fresh[digest] = true
		return source(digest)
	}))
	if err != nil {
		return nil, err
	}
	for i, file := range arena.Worlds {
		if !fresh[e.Worlds[i].Blocks] {
			continue
		}
		if len(file.Bytes()) > mapstore.MaxFileSize {
			return nil, fmt.Errorf("%s is larger than %d MiB, which is the limit: choose a part with --crop", file.Path, mapstore.MaxFileSize>>20)
		}
		if err := file.Unpack(world.NewBuilder(e.Name, file.Sky)); err != nil {
			return nil, fmt.Errorf("%s: %w", file.Path, err)
		}
	}
	return files, nil
}

func (s *Server) propose(files mapstore.Files) {
	s.mu.Lock()
	defer s.mu.Unlock()
	s.proposed = files
}

// check returns what any process has against a change. One that is silent has no say.
func (s *Server) check(ctx context.Context, n notice) (faults []string) {
	verdicts, _, err := s.poll(ctx, n, checkWithin)
	if err != nil {
		return []string{err.Error()}
	}
	for _, v := range verdicts {
		for _, fault := range v.Faults {
			if !slices.Contains(faults, fault) {
				faults = append(faults, fault)
			}
		}
	}
	return faults
}

// poll returns the answers that come in time. It is an error if processes were asked and none does.
func (s *Server) poll(ctx context.Context, n notice, within time.Duration) (verdicts []verdict, asked int, err error) {
	waiting, cancel := context.WithTimeout(ctx, within)
	defer cancel()
	answers, asked, err := s.bus.Ask(waiting, followTopic, encode(n), nil)
	if err != nil && (len(answers) == 0 || ctx.Err() != nil) {
		return nil, asked, errors.Join(errors.New("the network's processes did not answer"), err)
	}
	verdicts = make([]verdict, len(answers))
	for i, answer := range answers {
		if err := json.Unmarshal([]byte(answer), &verdicts[i]); err != nil {
			verdicts[i].Faults = []string{err.Error()}
		}
	}
	return verdicts, asked, nil
}
