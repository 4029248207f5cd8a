package embedded

import (
	"bytes"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"time"

	"github.com/gofrs/flock"

	"github.com/roundhouse-mc/roundhouse/internal/base/atomicfile"
)

const (
	// syncEvery bounds what a power cut takes. A killed process loses only what it had not yet written.
	syncEvery = time.Second
	// The log is replaced by a snapshot when it has grown by the last one's size
	// and this much, and after this long, so that deleted values leave the disk.
	rewriteAfterBytes = 8 << 20
	rewriteEvery      = 10 * time.Minute
	// retryEvery is how often a disk that has failed is tried again.
	retryEvery = 3 * time.Second
	// maxPending is the most that waits for a disk that hangs. Past it, a snapshot takes its place.
	maxPending = 64 << 20
)

// disk writes a store's files. Apart from add and close, only run's goroutine calls it.
type disk struct {
	store      *Store
	lock       *flock.Flock
	wake       chan struct{}
	stop, done chan struct{}
	stopOnce   sync.Once

	pending batch // under the store's mu

	log          *os.File // nil while it lacks changes, until a snapshot has replaced it
	reserve      reserve
	size, base   int64 // of the log, and of the snapshot that it starts with
	unsynced     bool
	failing      bool
	rewriteAfter time.Time
}

// batch is the changes that wait to be written.
type batch struct {
	frames   bytes.Buffer
	overflow bool   // frames were dropped
	reserved change // its new entries of Reserved streams
}

func newDisk(s *Store, lock *flock.Flock, reserveEnd int) *disk {
	return &disk{
		store: s, lock: lock, wake: make(chan struct{}, 1), stop: make(chan struct{}), done: make(chan struct{}),
		reserve: reserve{path: filepath.Join(s.o.Dir, reserveFile), end: int64(reserveEnd)},
	}
}

// add queues a change. The caller holds the store's mu.
func (d *disk) add(at time.Time, c change) {
	b := &d.pending
	for _, cmd := range c {
		if cmd[0] == "XADD" && d.store.o.Durability(cmd[1]) == Reserved {
			b.reserved = append(b.reserved, cmd)
		}
	}
	if b.overflow = b.overflow || b.frames.Len() > maxPending; b.overflow {
		b.frames = bytes.Buffer{}
	} else {
		_ = writeChange(&b.frames, at, c) // A buffer takes everything.
	}
	select {
	case d.wake <- struct{}{}:
	default:
	}
}

func (d *disk) close() {
	d.stopOnce.Do(func() { close(d.stop) })
	<-d.done
}

func (d *disk) run() {
	defer close(d.done)
	ticker := time.NewTicker(syncEvery)
	defer ticker.Stop()
	for {
		d.flush(time.Now().After(d.rewriteAfter) || !d.failing && d.size > 2*d.base+rewriteAfterBytes)
		select {
		case <-d.wake:
		case <-ticker.C:
			d.sync()
		case <-d.stop:
			d.flush(true)
			d.sync()
			d.closeLog()
			_ = d.lock.Unlock() // The process's end does it too.
			return
		}
	}
}

// flush writes the changes that wait, and then, if asked to, replaces the log.
func (d *disk) flush(rewrite bool) {
	s := d.store
	var snapshot change
	s.mu.Lock()
	b, now := d.pending, s.o.Now()
	d.pending = batch{}
	if rewrite {
		s.setClock(now)
		snapshot = s.snapshot()
	}
	s.mu.Unlock()

	d.append(&b)
	saved := d.log != nil
	if rewrite {
		saved = d.rewrite(now, snapshot) || saved
	}
	if saved || len(b.reserved) == 0 {
		return
	}
	if err := d.reserve.add(now, b.reserved); err != nil {
		for _, cmd := range b.reserved {
			s.o.Log.Error("an entry is only in memory, and a restart would lose it", "error", err, "key", cmd[1], "entry", strings.Join(cmd[2:], " "))
		}
	}
}

func (d *disk) append(b *batch) {
	if b.overflow {
		d.fail(errors.New("the disk is too slow"))
	}
	if d.log == nil || b.frames.Len() == 0 {
		return
	}
	n, err := b.frames.WriteTo(d.log)
	d.size, d.unsynced = d.size+n, true
	if err != nil {
		d.fail(err)
	} else if len(b.reserved) > 0 {
		d.sync()
	}
}

func (d *disk) sync() {
	if d.log == nil || !d.unsynced {
		return
	}
	d.unsynced = false
	if err := d.log.Sync(); err != nil {
		d.fail(err)
	}
}

// rewrite replaces the log with a snapshot, and reports whether it could. If it
// could not, a log that was whole goes on.
func (d *disk) rewrite(at time.Time, snapshot change) bool {
	path, whole := filepath.Join(d.store.o.Dir, logFile), d.log != nil
	d.closeLog() // Windows cannot replace a file that is open.
	err := atomicfile.Write(path, 0o600, func(w io.Writer) error {
		if _, err := io.WriteString(w, header); err != nil {
			return err
		}
		return writeChange(w, at, snapshot)
	})
	replaced := err == nil
	if replaced || whole {
		err = errors.Join(err, d.openLog(path))
	}
	if err != nil {
		d.complain(err)
		return replaced
	}
	d.base, d.rewriteAfter = d.size, time.Now().Add(rewriteEvery)
	if d.failing {
		d.failing = false
		d.store.o.Log.Info("the embedded store is on disk again")
	}
	if err := d.reserve.clear(); err != nil {
		d.store.o.Log.Warn("cannot set space aside for a full disk", "error", err)
	}
	return true
}

func (d *disk) openLog(path string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_APPEND, 0)
	if err != nil {
		return err
	}
	d.log = file
	d.size, err = file.Seek(0, io.SeekEnd)
	return err
}

func (d *disk) closeLog() {
	if d.log != nil {
		_ = d.log.Close() // Only a sync tells whether the writes arrived.
		d.log = nil
	}
}

// fail gives up a log that has missed a change.
func (d *disk) fail(err error) {
	d.closeLog()
	d.complain(err)
}

func (d *disk) complain(err error) {
	if !d.failing {
		d.store.o.Log.Error("cannot write the embedded store to disk; play goes on, and it will be tried again", "error", err)
	}
	d.failing, d.rewriteAfter = true, time.Now().Add(retryEvery)
}
