package gamesrv

import (
	"bytes"
	"fmt"
	"os"
)

// spoolMemory is the most of a journal that stays in memory.
const spoolMemory = 32 << 10

// spool holds a match's whole journal, in case Redis loses it. A player adds up
// to 1 KB a second, so all but the newest frames are in a temporary file. Only
// the writer uses it.
type spool struct {
	file     *os.File
	ends     []int // of each frame in the file
	tail     [][]byte
	tailSize int
	stuck    bool // the file cannot be written, so the rest stays in memory
}

func (s *spool) len() int { return len(s.ends) + len(s.tail) }

func (s *spool) add(frames [][]byte) {
	s.tail = append(s.tail, frames...)
	for _, frame := range frames {
		s.tailSize += len(frame)
	}
}

// start returns where the nth frame begins in the file.
func (s *spool) start(n int) int {
	if n == 0 {
		return 0
	}
	return s.ends[n-1]
}

// from returns the nth frame and all after it.
func (s *spool) from(n int) ([][]byte, error) {
	if n >= len(s.ends) {
		return s.tail[n-len(s.ends):], nil
	}
	first := s.start(n)
	data := make([]byte, s.start(len(s.ends))-first)
	if _, err := s.file.ReadAt(data, int64(first)); err != nil {
		return nil, fmt.Errorf("reading the journal's temporary file: %w", err)
	}
	frames := make([][]byte, 0, s.len()-n)
	for ; n < len(s.ends); n++ {
		frames = append(frames, data[s.start(n)-first:s.ends[n]-first])
	}
	return append(frames, s.tail...), nil
}

// spill moves the frames in memory to the file, if they are many. Only its first failure is an error.
func (s *spool) spill() (err error) {
	if s.tailSize < spoolMemory || s.stuck {
		return nil
	}
	if s.file == nil {
		if s.file, err = os.CreateTemp("", "roundhouse-journal"); err == nil {
			_ = os.Remove(s.file.Name()) // Where an open file cannot be removed, close does it.
		}
	}
	if err == nil {
		_, err = s.file.Write(bytes.Join(s.tail, nil))
	}
	if s.stuck = err != nil; s.stuck {
		return err
	}
	for _, frame := range s.tail {
		s.ends = append(s.ends, s.start(len(s.ends))+len(frame))
	}
	s.tail, s.tailSize = nil, 0
	return nil
}

func (s *spool) close() {
	if s.file != nil {
		_ = s.file.Close()
		_ = os.Remove(s.file.Name())
	}
}
