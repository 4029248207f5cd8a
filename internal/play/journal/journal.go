// Package journal records what a match was made from, every input that it got
// and the ways that its bots found, so that it can be played again: on another shard
// when its own has died, or as a replay. docs/recovery.md describes the format.
//
// A journal is a row of frames, and any number of its first frames is a journal
// too. The first frame is the [Header], and each later one is a batch of ticks.
//
// A [Rulebook] and a [Journal] may be used from any goroutine. A [Recorder] and
// a [Rerun] belong to one, like the match that they follow.
package journal

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"

	"github.com/klauspost/compress/flate"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// A journal starts with magic and one byte, the format's version. Format 2 has no decisions
// of bots. Format 1 also differs in its hashes, which leave a part of the state out,
// and in having no parties, teams or mode.
const (
	magic         = "RHJ"
	formatVersion = 3
)

// Format is the newest format: the one that this build writes. It reads the older ones too.
const Format = formatVersion

// decider returns what makes the decisions that follow each tick's inputs in a
// journal of some format, or nil if that has none.
func decider(format byte, r match.Runner) match.Decider {
	if d, ok := r.(match.Decider); format >= 3 && ok {
		return d
	} else if format >= 3 {
		return noDecisions{}
	}
	return nil
}

type noDecisions struct{}

func (noDecisions) Decided() []byte { return nil }
func (noDecisions) Redo([]byte)     {}

// hashFor returns the hash that journals of a format hold.
func hashFor(format byte, r match.Runner) uint64 {
	if format == 1 {
		return r.Format1Hash()
	}
	return r.Hash()
}

// Why a journal cannot be run again. Errors wrap these, and add the particulars.
var (
	ErrDamaged    = errors.New("the journal is damaged")
	ErrGap        = errors.New("the journal has a gap")
	ErrOtherRules = errors.New("the match was played under other rules")
	ErrOtherMap   = errors.New("the match was played on another map")
	ErrMismatch   = errors.New("the re-run differs from the match")
)

// Header is all that a match started from.
type Header struct {
	Game string
	// Version is the game's match.Info.Version.
	Version string
	// Setup always names its arena.
	Setup match.Setup
	// Config is YAML with the keys that the game reads, and no others.
	Config string
	// Maps are the digests of the arena's maps.
	Maps []uint64
}

// Journal is a journal whose frames are whole and in order.
type Journal struct {
	Header
	format  byte
	frames  [][]byte
	batches []batch
}

// batch is a run of ticks.
type batch struct {
	after, ticks int    // how many ticks came before it, and how many it has
	hash         uint64 // of the state after its last tick
	inputs       []byte
}

// Parse reads a journal. It keeps data, which must not change afterwards.
func Parse(data []byte) (*Journal, error) {
	if len(data) <= len(magic) || string(data[:len(magic)]) != magic {
		return nil, fmt.Errorf("%w: it does not start as one does", ErrDamaged)
	}
	j := &Journal{format: data[len(magic)]}
	if j.format < 1 || j.format > formatVersion {
		return nil, fmt.Errorf("%w: its journal has format %d, and this build reads formats 1 to %d", ErrOtherRules, j.format, formatVersion)
	}
	for skip := len(magic) + 1; len(data) > 0; skip = 0 {
		payload, size := unframe(data[skip:])
		if size == 0 {
			return nil, fmt.Errorf("%w: frame %d is cut short, or fails its checksum", ErrDamaged, len(j.frames))
		}
		if err := j.add(payload); err != nil {
			return nil, err
		}
		size += skip
		j.frames, data = append(j.frames, data[:size:size]), data[size:]
	}
	return j, nil
}

func (j *Journal) add(payload []byte) error {
	c := &codec{reading: true, data: payload, format1: j.format == 1}
	if len(j.frames) == 0 {
		j.code(c)
		return c.end()
	}
	var b batch
	b.code(c)
	b.inputs = c.data
	switch {
	case c.failed || b.ticks < 1 || b.ticks > len(b.inputs):
		return fmt.Errorf("%w: frame %d is no batch of ticks", ErrDamaged, len(j.frames))
	case j.Fault() != NoFault:
		return fmt.Errorf("%w: frame %d follows the tick in which the game failed", ErrDamaged, len(j.frames))
	case b.after != j.Ticks():
		return fmt.Errorf("%w: tick %d is followed by tick %d", ErrGap, j.Ticks(), b.after+1)
	}
	j.batches = append(j.batches, b)
	return nil
}

// Ticks returns how many steps of the match the journal holds, pauses included.
// That of a [Fault] is not counted.
func (j *Journal) Ticks() int {
	if len(j.batches) == 0 {
		return 0
	}
	last := j.batches[len(j.batches)-1]
	if last.fault() != NoFault {
		last.ticks--
	}
	return last.after + last.ticks
}

// Frames returns the journal's bytes as its Recorder gave them. Do not change them.
func (j *Journal) Frames() [][]byte { return j.frames[:len(j.frames):len(j.frames)] }

// appendFrame adds the payload's length, the payload and its CRC-32.
func appendFrame(to, payload []byte) []byte {
	to = append(binary.AppendUvarint(to, uint64(len(payload))), payload...)
	return binary.BigEndian.AppendUint32(to, crc32.ChecksumIEEE(payload))
}

// unframe returns the payload of the first frame and the frame's size, which is 0 if it is damaged.
func unframe(data []byte) (payload []byte, size int) {
	length, start := binary.Uvarint(data)
	if start <= 0 || length > uint64(len(data)) || start+int(length)+crc32.Size > len(data) {
		return nil, 0
	}
	end := start + int(length)
	if binary.BigEndian.Uint32(data[end:]) != crc32.ChecksumIEEE(data[start:end]) {
		return nil, 0
	}
	return data[start:end], end + crc32.Size
}

func (b *batch) code(c *codec) {
	integer(c, &b.after)
	integer(c, &b.ticks)
	c.word(&b.hash)
}

func (h *Header) code(c *codec) {
	c.text(&h.Game)
	c.text(&h.Version)
	s := &h.Setup
	c.text(&s.Match)
	integer(c, &s.Round)
	c.word(&s.Seed)
	c.text(&s.Arena)
	c.flags(&s.Private)
	if !c.format1 {
		c.text(&s.Mode)
	}
	list(c, &s.Seats, func(seat *match.Seat) {
		c.id(&seat.ID)
		c.text(&seat.Name)
		c.flags(&seat.Bot)
		c.company(&seat.Party, &seat.Team)
	})
	list(c, &h.Maps, c.word)

	var packed string
	if !c.reading {
		packed = deflate(h.Config)
	}
	if c.text(&packed); c.reading {
		yaml, err := io.ReadAll(io.LimitReader(flate.NewReader(bytes.NewBufferString(packed)), config.MaxFileSize+1))
		h.Config, c.failed = string(yaml), c.failed || err != nil || len(yaml) > config.MaxFileSize
	}
}

func deflate(s string) string {
	var packed bytes.Buffer
	_ = flate.StatelessDeflate(&packed, []byte(s), true, nil) // A Buffer takes every write.
	return packed.String()
}
