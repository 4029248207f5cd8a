package cluster

import (
	"context"
	"errors"
	"fmt"
	"strings"

	"github.com/redis/go-redis/v9"
)

// ErrJournalLost says that a journal is on a server that this process does not
// have, or that has been silent for as long as two leases.
var ErrJournalLost = errors.New("its journal's Redis is out of reach")

// Read returns a match's journal, or nil if Redis has none. It is there from the match's
// start until the archive confirms its result, or for a day. It may return [ErrJournalLost].
func (s JournalStore) Read(ctx context.Context, match string) ([]byte, error) {
	j, _, err := s.locate(ctx, match)
	if err != nil {
		return nil, err
	} else if j != nil {
		return s.readFrom(ctx, j, match)
	}
	journal, err := s.readFrames(ctx, match)
	// A main Redis that came back empty may hear of a result before it hears where the journal is.
	for _, j := range s.journalServers {
		if journal == nil && err == nil {
			journal, _ = s.readFrom(ctx, j, match) // Nothing says that it is there.
		}
	}
	return journal, err
}

// Raises journal-fence:<id> on a journal server. ARGV: the match, its fence. Returns 1.
var fenceJournalScript = newScript(luaEvenIfFull + `
local fence = call('GET', key('journal-fence', ARGV[1]))
if not fence or fence ~= 'archived' and tonumber(fence) < tonumber(ARGV[2]) then
	call('SET', key('journal-fence', ARGV[1]), ARGV[2], 'EX', 86400)
end
return 1
`)

// TakeOver is Read for a match's new owner. It shuts the last one out of the journal first.
func (s JournalStore) TakeOver(ctx context.Context, m Match) ([]byte, error) {
	j, _, err := s.locate(ctx, m.ID)
	if err != nil {
		return nil, err
	} else if j == nil {
		return s.readFrames(ctx, m.ID)
	}
	if err := s.use(ctx, j, func() error { return j.run(ctx, fenceJournalScript, m.ID, m.Fence).Err() }); err != nil {
		return nil, err
	}
	return s.readFrom(ctx, j, m.ID)
}

// locate returns the journal server that has a match's journal, and its format. For one on the main Redis, it returns nil.
func (s JournalStore) locate(ctx context.Context, match string) (j *journalServer, format int, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.timing.call)
	defer cancel()
	at, err := s.rdb.Get(ctx, s.key("journal-at", match)).Result()
	if errors.Is(err, redis.Nil) {
		return nil, 0, nil
	} else if err != nil {
		return nil, 0, fmt.Errorf("looking for the journal of match %s: %w", match, err)
	}
	number, name, _ := strings.Cut(at, " ")
	if j = s.journalServer(name); j == nil {
		return nil, 0, fmt.Errorf("%w: --journal-redis does not name %s", ErrJournalLost, name)
	}
	return j, atoi(number), nil
}

func (s JournalStore) readFrom(ctx context.Context, j *journalServer, match string) (journal []byte, err error) {
	err = s.use(ctx, j, func() error {
		journal, err = j.readFrames(ctx, match)
		return err
	})
	return journal, err
}

// use makes calls to a journal server, unless that is known to be down.
func (s JournalStore) use(ctx context.Context, j *journalServer, calls func() error) error {
	switch down := j.downFor(); {
	case down > 2*s.timing.lease:
		return fmt.Errorf("%w: %s does not answer", ErrJournalLost, j.name)
	case down > 0:
		return fmt.Errorf("the journal Redis at %s does not answer", j.name)
	}
	err := calls()
	s.noteAnswer(ctx, j, err)
	if _, refused := errors.AsType[redis.Error](err); refused && j.downFor() == 0 { // and would do so again
		return fmt.Errorf("%w: %s: %w", ErrJournalLost, j.name, err)
	}
	return err
}
