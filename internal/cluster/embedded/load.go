package embedded

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"time"

	"github.com/gofrs/flock"
)

// The files in a store's folder.
const (
	logFile     = "store.log"
	reserveFile = "reserve.log"
	lockFile    = "lock"
)

// errLocked says that another process has the store's folder.
var errLocked = errors.New("another process has it open")

// openDisk loads what the folder holds, and starts to log.
func (s *Store) openDisk() error {
	if err := os.MkdirAll(s.o.Dir, 0o700); err != nil {
		return err
	}
	lock := flock.New(filepath.Join(s.o.Dir, lockFile))
	if locked, err := lock.TryLock(); err != nil {
		return err
	} else if !locked {
		return errLocked
	}
	var reserveEnd int
	_, err := s.load(logFile)
	if err == nil {
		reserveEnd, err = s.load(reserveFile)
	}
	if err != nil {
		return errors.Join(err, lock.Unlock())
	}
	s.disk = newDisk(s, lock, reserveEnd)
	go s.disk.run()
	return nil
}

// load repeats a file's changes, each at its own time, and returns where they end.
func (s *Store) load(name string) (end int, err error) {
	path := filepath.Join(s.o.Dir, name)
	file, err := os.ReadFile(path)
	if errors.Is(err, fs.ErrNotExist) {
		return 0, nil
	} else if err != nil {
		return 0, err
	}
	end, err = readChanges(file, func(at time.Time, c change) {
		s.setClock(at)
		for _, cmd := range c {
			// An entry of the reserve fails if the log has it too.
			if keyWrites[cmd[0]] || cmd[0] == "DEL" || cmd[0] == "FLUSHALL" || cmd[0] == "FLUSHDB" {
				s.write(s.own, cmd)
			}
		}
		if name == logFile {
			s.stopped = at
		}
	})
	switch {
	case errors.Is(err, errTorn):
		s.o.Log.Info("the last write of the previous process was cut short, and is left out", "file", path)
	case errors.Is(err, errDamaged):
		s.o.Log.Error("a file of the embedded store is damaged; what follows the damage is left out",
			"file", path, "offset", end, "copy", path+".damaged")
		if err := os.WriteFile(path+".damaged", file, 0o600); err != nil {
			return 0, fmt.Errorf("%s is damaged, and no copy of it can be kept: %w", name, err)
		}
	case err != nil:
		return 0, fmt.Errorf("%s: %w; run the build that wrote it, or delete it to give up its matches", name, err)
	}
	return end, nil
}
