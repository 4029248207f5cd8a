package archive

import (
	"context"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/atomicfile"
)

// moveTimeout only has to be longer than any move, and spares its statements their usual limit.
const moveTimeout = 24 * time.Hour

// ErrNotEmpty means that a move would have replaced something.
var ErrNotEmpty = errors.New("it already holds something else")

// Place is where an archive is kept: in a database, or else in a folder.
type Place struct {
	Database *Database
	Dir      string
}

// String implements fmt.Stringer.
func (p Place) String() string {
	if p.Database != nil {
		return p.Database.String()
	}
	return p.Dir
}

// InFolder reports whether a folder holds an archive, of either type.
func InFolder(dir string) bool {
	_, err := os.Stat(filepath.Join(dir, databaseFile))
	flat, _ := (&flatFiles{dir: dir}).inUse() // A folder that cannot be read holds none.
	return err == nil || flat
}

// open opens the archive for this process alone, and keeps its type.
func (p Place) open(ctx context.Context) (*Archive, error) {
	if p.Database != nil {
		return OpenDatabase(ctx, p.Database, "", true)
	}
	if flat, _ := (&flatFiles{dir: p.Dir}).inUse(); flat { // Open reports a failure.
		return Open(ctx, p.Dir, YAML)
	}
	return Open(ctx, p.Dir, SQLite)
}

// Moved is the outcome of a move.
type Moved struct {
	Inventory
	// Already says that the destination held just this before.
	Already bool
	// SetAside is the new name of a folder that was replaced.
	SetAside string
}

// Move copies a whole archive, checks the copy, and leaves the original as it is. The copy appears
// all at once, or not at all. Neither may be in use, or it returns [ErrLocked]. If the destination
// holds the same, nothing is copied; if anything else, it returns [ErrNotEmpty] unless told to replace it.
func Move(ctx context.Context, from, to Place, replace bool) (m Moved, err error) {
	ctx, cancel := context.WithTimeout(ctx, moveTimeout)
	defer cancel()
	if from.String() == to.String() {
		return m, fmt.Errorf("both places are %s", from)
	}
	if from.Database == nil && !InFolder(from.Dir) {
		return m, fmt.Errorf("%s holds no archive", from)
	}
	source, err := from.open(ctx)
	if err != nil {
		return m, err
	}
	defer source.Close()
	err = source.withContents(ctx, func(c contents) (err error) {
		if m.Inventory, err = c.inventory(ctx); err != nil {
			return fmt.Errorf("read %s: %w", from, err)
		}
		if from.Database != nil && m.empty {
			return fmt.Errorf("%s holds no archive", from)
		}
		if to.Database != nil {
			return m.intoDatabase(ctx, c, to, replace)
		}
		return m.intoFolder(ctx, c, to, replace)
	})
	return m, err
}

// compare decides whether the source may take the destination's place, and whether it has to.
func (m *Moved) compare(ctx context.Context, source, target contents, to Place, replace bool) error {
	held, err := target.inventory(ctx)
	switch {
	case err != nil:
		return fmt.Errorf("read %s: %w", to, err)
	case held.digest == m.digest:
		m.Already = true
	case m.empty:
		return fmt.Errorf("the archive to move holds nothing, and %s does: the two may be the wrong way round", to)
	case !held.empty && !replace:
		return fmt.Errorf("%s: %w (%s)", to, ErrNotEmpty, held)
	}
	s, err := readState(ctx, source.tx)
	if err == nil && m.Already { // The source may have handed out more round numbers since.
		_, err = target.tx.ExecContext(ctx, "UPDATE state SET reserved = ?1 WHERE reserved < ?1", s.reserved)
	}
	return err
}

// fill copies the source, and reads the copy back.
func (m *Moved) fill(ctx context.Context, source, target contents) error {
	if err := source.copyTo(ctx, target); err != nil {
		return fmt.Errorf("copy the archive: %w", err)
	}
	copied, err := target.inventory(ctx)
	if err == nil && copied.digest != m.digest {
		err = fmt.Errorf("the copy (%s) differs from the original (%s), and was dropped", copied, m.Inventory)
	}
	return err
}

func (m *Moved) intoDatabase(ctx context.Context, source contents, to Place, replace bool) error {
	a, err := to.open(ctx)
	if err != nil {
		return err
	}
	defer a.Close()
	return a.withContents(ctx, func(target contents) error {
		if err := m.compare(ctx, source, target, to, replace); err != nil || m.Already {
			return err
		}
		tables := "actions, files"
		for _, t := range contentTables {
			tables += ", " + t.name
		}
		if _, err := target.tx.ExecContext(ctx, "TRUNCATE "+tables); err != nil {
			return err
		}
		if err := m.fill(ctx, source, target); err != nil {
			return err
		}
		_, err := target.tx.ExecContext(ctx, "ANALYZE "+tables)
		return err
	})
}

// intoFolder makes the copy beside the destination, and then renames it.
func (m *Moved) intoFolder(ctx context.Context, source contents, to Place, replace bool) error {
	dir := filepath.Clean(to.Dir)
	var old *Archive
	if InFolder(dir) {
		var err error
		if old, err = to.open(ctx); err != nil {
			return err
		}
		defer old.Close()
		err = old.withContents(ctx, func(target contents) error { return m.compare(ctx, source, target, to, replace) })
		if err != nil || m.Already {
			return err
		}
	}
	partial := dir + ".partial"
	defer os.RemoveAll(partial)
	if err := newFolder(ctx, partial, func(target contents) error { return m.fill(ctx, source, target) }); err != nil {
		return err
	}
	if old != nil {
		if err := old.Close(); err != nil {
			return err
		}
	}
	if unlessMissing(os.Remove(dir)) != nil { // It is there, and not empty.
		m.SetAside = dir + ".replaced-" + time.Now().UTC().Format("20060102-150405")
		if err := os.Rename(dir, m.SetAside); err != nil {
			return err
		}
	}
	return atomicfile.Rename(partial, dir)
}

// newFolder makes an archive of the SQLite type in place of whatever dir holds.
func newFolder(ctx context.Context, dir string, fill func(contents) error) error {
	if err := os.RemoveAll(dir); err != nil { // A crash may have left one.
		return err
	}
	a, err := Open(ctx, dir, SQLite)
	if err != nil {
		return err
	}
	return errors.Join(a.withContents(ctx, fill), a.Close(), os.Remove(filepath.Join(dir, lockFile)))
}
