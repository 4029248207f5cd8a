package mc

import (
	"slices"
	"sync"
)

// Packet is a clientbound play packet, by pointer. Entity ids are never zero,
// and times are in ticks.
type Packet interface{ encode(*encoder) }

// AppendPacket appends the frames of p to dst. To send one packet to several
// players, use an Outgoing.
func AppendPacket(dst []byte, f Format, p Packet) []byte {
	if s, ok := p.(*shared); ok {
		return append(dst, s.frames(f)...)
	}
	return appendPacket(dst, f, Play, p).frames
}

// Outgoing is a packet on its way to any number of players. It is encoded once
// for each Format among them (one with no keyed line, once for all languages), into buffers that the next packet reuses. The
// zero value is ready for Reset. It belongs to one goroutine.
type Outgoing struct {
	packet  Packet
	encoded []encoding // buffers to reuse lie between its length and capacity
}

type encoding struct {
	format     Format
	translated bool
	frames     []byte
}

func (e *encoding) serves(f Format) bool {
	return e.format.Version == f.Version && e.format.Compressed == f.Compressed && (!e.translated || e.format.Language == f.Language)
}

// Reset makes p the packet. It must not change until the next Reset.
func (o *Outgoing) Reset(p Packet) { o.packet, o.encoded = p, o.encoded[:0] }

// Packet returns the packet; of a Shared one, the packet that it wraps.
func (o *Outgoing) Packet() Packet {
	if s, ok := o.packet.(*shared); ok {
		return s.packet
	}
	return o.packet
}

// Frames returns the packet's frames: several or none, where the version needs
// so. They are valid until Reset, and must not be changed.
func (o *Outgoing) Frames(f Format) []byte {
	if s, ok := o.packet.(*shared); ok {
		return s.frames(f)
	}
	for i := range o.encoded {
		if e := &o.encoded[i]; e.serves(f) {
			return e.frames
		}
	}
	n := len(o.encoded)
	o.encoded = slices.Grow(o.encoded, 1)
	o.encoded = append(o.encoded, appendPacket(o.encoded[:n+1][n].frames[:0], f, Play, o.packet))
	return o.encoded[n].frames
}

// Shared wraps a packet that never changes, such as a chunk of a map. Its frames
// are encoded once for each Format and kept. Any goroutine may send it.
func Shared(p Packet) Packet {
	if s, ok := p.(*shared); ok {
		return s
	}
	return &shared{packet: p}
}

type shared struct {
	packet Packet
	cache  frameCache
}

func (s *shared) encode(e *encoder) { s.packet.encode(e) }

func (s *shared) frames(f Format) []byte { return s.cache.frames(f, Play, s.packet) }

// frameCache keeps the frames of one packet for good.
type frameCache struct {
	mu      sync.Mutex
	encoded []encoding
}

func (c *frameCache) frames(f Format, s State, p Packet) []byte {
	c.mu.Lock()
	defer c.mu.Unlock()
	for _, e := range c.encoded {
		if e.serves(f) {
			return e.frames
		}
	}
	e := appendPacket(nil, f, s, p)
	e.frames = slices.Clip(e.frames)
	c.encoded = append(c.encoded, e)
	return e.frames
}
