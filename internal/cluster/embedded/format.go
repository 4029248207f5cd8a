package embedded

import (
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"hash/crc32"
	"io"
	"time"
)

// A file is magic, the format's number as one byte, and frames. A frame is its
// payload's length and CRC-32, each in four bytes with the lowest first, and the
// payload. A length of 0 ends the frames.
//
// A payload is a byte that is 1 if the change goes on in the next frame, the
// change's time in Unix milliseconds, and commands. A command is the number of
// its words, and each word's length and bytes. These numbers are unsigned varints.
const (
	magic         = "RHS"
	formatVersion = 1
	header        = magic + string(rune(formatVersion))
	frameHeader   = 8
	// fullFrame is the size of payload after which a change goes on in another frame.
	fullFrame = 1 << 20
)

var (
	errTorn    = errors.New("its last write was cut short")
	errDamaged = errors.New("it is damaged")
)

// change is the writes of one script or command, or a whole snapshot. After a
// restart it has happened in full or not at all.
type change []command

// writeChange writes a change's frames.
func writeChange(w io.Writer, at time.Time, c change) error {
	var frame []byte
	for more := true; more; {
		frame = append(frame[:0], make([]byte, frameHeader+1)...)
		frame = binary.AppendUvarint(frame, uint64(at.UnixMilli()))
		for ; len(c) > 0 && len(frame) < fullFrame; c = c[1:] {
			frame = binary.AppendUvarint(frame, uint64(len(c[0])))
			for _, word := range c[0] {
				frame = append(binary.AppendUvarint(frame, uint64(len(word))), word...)
			}
		}
		payload := frame[frameHeader:]
		if more = len(c) > 0; more {
			payload[0] = 1
		}
		binary.LittleEndian.PutUint32(frame, uint32(len(payload)))
		binary.LittleEndian.PutUint32(frame[4:], crc32.ChecksumIEEE(payload))
		if _, err := w.Write(frame); err != nil {
			return err
		}
	}
	return nil
}

// readChanges passes each whole change in a file to apply, and returns where the
// last of them ends. With errTorn or errDamaged, those before the fault were passed.
func readChanges(file []byte, apply func(time.Time, change)) (end int, err error) {
	switch {
	case len(file) < len(header) && bytes.HasPrefix([]byte(header), file):
		return 0, errTorn
	case !bytes.HasPrefix(file, []byte(magic)):
		return 0, errDamaged
	case file[len(magic)] != formatVersion:
		return 0, fmt.Errorf("it has format %d, and this build reads format %d", file[len(magic)], formatVersion)
	}
	var c change
	end = len(header)
	for rest := file[end:]; ; {
		if len(rest) < frameHeader || binary.LittleEndian.Uint32(rest) == 0 {
			switch {
			case len(rest) >= frameHeader && !blank(rest):
				return end, errDamaged
			case len(c) > 0 || !blank(rest):
				return end, errTorn
			}
			return end, nil
		}
		size, sum := uint64(binary.LittleEndian.Uint32(rest)), binary.LittleEndian.Uint32(rest[4:])
		if rest = rest[frameHeader:]; size > uint64(len(rest)) {
			return end, errTorn
		}
		payload := rest[:size]
		if rest = rest[size:]; crc32.ChecksumIEEE(payload) != sum {
			if blank(rest) {
				return end, errTorn
			}
			return end, errDamaged
		}
		at, commands, ok := parsePayload(payload[1:])
		if !ok {
			return end, errDamaged
		}
		if c = append(c, commands...); payload[0] == 0 {
			apply(at, c)
			c, end = nil, len(file)-len(rest)
		}
	}
}

func blank(b []byte) bool { return len(bytes.TrimLeft(b, "\x00")) == 0 }

func parsePayload(b []byte) (at time.Time, c change, ok bool) {
	number := func() (uint64, bool) {
		n, size := binary.Uvarint(b)
		b = b[max(size, 0):]
		return n, size > 0
	}
	millis, ok := number()
	for ok && len(b) > 0 {
		words, whole := number()
		if !whole || words == 0 || words > uint64(len(b)) {
			return at, nil, false
		}
		cmd := make(command, words)
		for i := range cmd {
			size, whole := number()
			if !whole || size > uint64(len(b)) {
				return at, nil, false
			}
			cmd[i], b = string(b[:size]), b[size:]
		}
		c = append(c, cmd)
	}
	return time.UnixMilli(int64(millis)), c, ok
}
