package embedded

import (
	"bytes"
	"errors"
	"os"
	"time"
)

// reserveSize is how much space is set aside.
const reserveSize = 4 << 20

// reserve is a file in the log's format whose space is taken beforehand, so that
// writing to it needs no more. It holds what must not be lost while the log
// cannot be written.
type reserve struct {
	path string
	end  int64 // of its changes; zeros follow
	// cleared says that this process has emptied it, and added nothing since.
	cleared bool
}

// add writes a change after the last. Past the end of the space it needs a disk with room.
func (r *reserve) add(at time.Time, c change) error {
	var frames bytes.Buffer
	r.cleared = false
	if r.end == 0 {
		frames.WriteString(header)
	}
	_ = writeChange(&frames, at, c) // A buffer takes everything.
	err := r.writeAt(frames.Bytes(), r.end)
	if err == nil {
		r.end += int64(frames.Len())
	}
	return err
}

// clear empties the reserve, and takes its space if it has not got it. The log must hold all that it held.
func (r *reserve) clear() error {
	if r.cleared {
		return nil
	}
	old, _ := os.ReadFile(r.path) // One that cannot be read is written.
	empty := make([]byte, max(reserveSize, len(old)))
	copy(empty, header)
	if r.end = 0; !bytes.Equal(old, empty) {
		if err := r.writeAt(empty, 0); err != nil {
			return err
		}
	}
	r.end, r.cleared = int64(len(header)), true
	return nil
}

func (r *reserve) writeAt(data []byte, offset int64) error {
	file, err := os.OpenFile(r.path, os.O_WRONLY|os.O_CREATE, 0o600)
	if err != nil {
		return err
	}
	if _, err = file.WriteAt(data, offset); err == nil {
		err = file.Sync()
	}
	return errors.Join(err, file.Close())
}
