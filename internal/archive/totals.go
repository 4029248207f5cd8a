package archive

import (
	"bufio"
	"bytes"
	"context"
	"database/sql"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/atomicfile"
)

// ErrTotalsDue means that no more can be pruned until [Archive.WriteTotals] has run.
var ErrTotalsDue = errors.New(totalsFile + " must be written first")

// totals is the content of the totals file. Each player is written as a line of
// JSON, which is YAML too, and takes a fraction of the time and memory to write and read.
type totals struct {
	Counted []span         `json:"counted"`
	Players []playerTotals `json:"players,omitempty"`
}

type playerTotals struct {
	stats.Profile `json:",inline"`
	Standings     []standing `json:"standings,omitempty"`
}

// WriteTotals brings the totals file of the YAML type up to date. Its time grows
// with the number of players, and it holds up no change but an erasure.
func (a *Archive) WriteTotals(ctx context.Context) error {
	if a.files == nil {
		return nil
	}
	a.totalling.Lock()
	defer a.totalling.Unlock()
	return a.writeTotals(ctx, uuid.Nil)
}

// writeTotals writes the sums as they stand at one moment, of everyone but omit.
// The caller holds a.totalling.
func (a *Archive) writeTotals(ctx context.Context, omit uuid.UUID) error {
	snapshot, err := a.readers.BeginTx(ctx, nil)
	if err != nil {
		return err
	}
	defer func() { _ = snapshot.Rollback() }() // It has only read.
	then, err := readState(ctx, snapshot)
	if err != nil {
		return err
	}
	if err := a.files.writeTotals(ctx, snapshot, omit); err != nil {
		return fmt.Errorf("write %s: %w", totalsFile, err)
	}
	return a.change(ctx, func(_ *sql.Tx, s *state) error {
		s.totalled = then.stored
		return nil
	})
}

// writeTotals writes every profile and standing but omit's, one player at a time.
func (f *flatFiles) writeTotals(ctx context.Context, q querier, omit uuid.UUID) error {
	counted, err := collect(ctx, q, (*span).fields, "SELECT first, last FROM counted ORDER BY first")
	if err != nil {
		return err
	}
	players, err := collect(ctx, q, column[string], "SELECT id FROM players WHERE id != ? ORDER BY id", omit.String())
	if err != nil {
		return err
	}
	return atomicfile.Write(f.path(totalsFile), 0o640, func(file io.Writer) error {
		w := bufio.NewWriter(file)
		if err := writeYAML(w, totals{Counted: counted}); err != nil {
			return err
		}
		_, _ = w.WriteString("players:\n") // Flush reports a failure.
		for _, id := range players {
			p, err := readPlayerTotals(ctx, q, id)
			if err != nil {
				return err
			}
			_, _ = w.WriteString("- ")
			if err := json.NewEncoder(w).Encode(p); err != nil {
				return err
			}
		}
		return w.Flush()
	})
}

func readPlayerTotals(ctx context.Context, q querier, id string) (p playerTotals, err error) {
	if p.Profile, err = one(ctx, q, document[stats.Profile], "SELECT profile FROM players WHERE id = ?", id); err != nil {
		return p, err
	}
	p.Standings, err = collect(ctx, q, func(s *standing) []any { return []any{&s.Game, &s.Stat, &s.Period, &s.Value, &s.Round} },
		"SELECT game, stat, period, value, round FROM standings WHERE player = ? ORDER BY game, stat, period", id)
	return p, err
}

// loadTotals starts an empty index from the totals file.
func (f *flatFiles) loadTotals(ctx context.Context, tx *sql.Tx, s *state) error {
	data, err := os.ReadFile(f.path(totalsFile))
	if err != nil {
		return err
	}
	var rest []byte
	for line := range bytes.Lines(data) {
		var p playerTotals
		if !bytes.HasPrefix(line, []byte(`- {"uuid":`)) || json.Unmarshal(line[len("- "):], &p) != nil {
			rest = append(rest, line...)
			continue
		}
		rest = append(rest, '\n') // An error must name the right line.
		if err := putPlayerTotals(ctx, tx, p); err != nil {
			return err
		}
	}
	var t totals
	if err := parseYAML(f.path(totalsFile), rest, &t); err != nil {
		return err
	}
	for _, counted := range t.Counted {
		s.stored += counted.Last - counted.First + 1
		s.reserved = max(s.reserved, counted.Last)
		if err := putSpan(ctx, tx, counted); err != nil {
			return err
		}
	}
	s.totalled = s.stored
	for _, p := range t.Players {
		if err := putPlayerTotals(ctx, tx, p); err != nil {
			return err
		}
	}
	return nil
}

func putPlayerTotals(ctx context.Context, tx *sql.Tx, p playerTotals) error {
	for _, standing := range p.Standings {
		if err := addStanding(ctx, tx, p.ID.String(), standing); err != nil {
			return err
		}
	}
	return putProfile(ctx, tx, p.Profile)
}
