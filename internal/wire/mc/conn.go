package mc

import (
	"crypto/aes"
	"errors"
	"io"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// A Conn's buffers start small, grow with the traffic, and are let go once a
// burst is over.
const (
	smallBuffer = 512
	idleBuffer  = 4 << 10
	burstBuffer = 32 << 10
)

// Conn frames packets on a stream. One goroutine may read while another
// writes; SetLimits belongs to the reader, and Compress and Encrypt need both
// to be still. Deadlines and closing are left to the stream's owner.
type Conn struct {
	stream    io.ReadWriter
	limits    Limits
	threshold int

	in         []byte
	start, end int // in[start:end] is unread
	lastRead   int
	decrypter  cfb8

	out       []byte
	begun     int // out[:begun] is encrypted, and what FlushNow could not write
	encrypter cfb8
}

// NewConn returns a Conn that reads no more than limits allow.
func NewConn(stream io.ReadWriter, limits Limits) *Conn {
	return &Conn{stream: stream, limits: limits, threshold: Uncompressed, in: make([]byte, smallBuffer)}
}

// SetLimits changes the limits, from the next frame on.
func (c *Conn) SetLimits(limits Limits) { c.limits = limits }

// Compress switches both directions to compressed framing, at
// CompressionThreshold.
func (c *Conn) Compress() { c.CompressAt(CompressionThreshold) }

// CompressAt is Compress at the threshold that a server has asked for. Below 0 it turns compression off.
func (c *Conn) CompressAt(threshold int) { c.threshold = max(threshold, Uncompressed) }

// Threshold returns the size from which packets are deflated, or Uncompressed.
func (c *Conn) Threshold() int { return c.threshold }

// Compressed reports whether the framing is that of a compressed link.
func (c *Conn) Compressed() bool { return c.threshold >= 0 }

// Encrypt switches both directions to AES-CFB8 with a 16-byte secret. Flush
// first whatever must leave unencrypted.
func (c *Conn) Encrypt(secret []byte) error {
	if len(secret) != aes.BlockSize {
		return malformed("the shared secret has %d bytes, not %d", len(secret), aes.BlockSize)
	}
	c.encrypter, c.decrypter = newCFB8(secret, secret, false), newCFB8(secret, secret, true)
	c.decrypter.apply(c.in[c.start:c.end])
	return nil
}

// Peek waits for n bytes and returns them unread. It is for what is not framed,
// such as the legacy ping.
func (c *Conn) Peek(n int) ([]byte, error) {
	for c.end-c.start < n {
		if err := c.fill(); err != nil {
			return nil, err
		}
	}
	return c.in[c.start : c.start+n], nil
}

// ReadFrame waits for the next frame. After a time-out it can be called again.
func (c *Conn) ReadFrame() (Frame, error) {
	for {
		header, size, err := c.measure(c.in[c.start:c.end])
		if err != nil {
			return Frame{}, err
		}
		if size > 0 {
			raw := c.in[c.start : c.start+size]
			c.start += size
			return parseFrame(raw, header, c.Compressed(), c.limits)
		}
		if err := c.fill(); err != nil {
			return Frame{}, err
		}
	}
}

// Pending reports whether ReadFrame would return without waiting. A relay
// flushes when it would not.
func (c *Conn) Pending() bool {
	_, size, err := c.measure(c.in[c.start:c.end])
	return size > 0 || err != nil
}

// Feed is for bytes that someone else has read from the stream, and it may overwrite them.
// It offers take each whole frame, and reports whether it took them all. The first that it
// declines, or that is malformed, is kept for ReadFrame with all that follows.
func (c *Conn) Feed(data []byte, take func(Frame) bool) (all bool) {
	if c.decrypter != nil {
		c.decrypter.apply(data)
	}
	if c.start < c.end {
		c.keep(data)
		data, c.start = c.in[:c.end], c.end
	}
	for {
		header, size, err := c.measure(data)
		if all = size == 0 && err == nil; size == 0 {
			break
		}
		if f, err := parseFrame(data[:size], header, c.Compressed(), c.limits); err != nil || !take(f) {
			break
		}
		data = data[size:]
	}
	if len(data) > 0 {
		c.keep(data)
	} else if len(c.in) > idleBuffer {
		c.in, c.start, c.end = make([]byte, smallBuffer), 0, 0
	}
	return all
}

// keep adds to what is unread, and moves that to the front of the buffer.
func (c *Conn) keep(data []byte) {
	unread := append(c.in[:copy(c.in, c.in[c.start:c.end])], data...)
	c.in, c.start, c.end = unread[:cap(unread)], 0, len(unread)
}

// Expect reads a frame into m, and fails if it holds any other message.
func (c *Conn) Expect(v *Version, m interface {
	Message
	Decoder
},
) error {
	f, err := c.ReadFrame()
	if err != nil {
		return err
	}
	if f.ID != m.ID(v) {
		return malformed("got packet %#x in place of %T", f.ID, m)
	}
	return f.Decode(v, m)
}

// measure measures the first frame in data. Size is zero until all of it is there.
func (c *Conn) measure(data []byte) (header, size int, err error) {
	length := 0
	for i, b := range data {
		length |= int(b&0x7f) << (7 * i)
		switch {
		case length > c.limits.Frame || b >= 0x80 && i == 2:
			return 0, 0, malformed("a frame is longer than %d bytes", c.limits.Frame)
		case b >= 0x80:
		case len(data) <= i+length:
			return 0, 0, nil
		default:
			return i + 1, i + 1 + length, nil
		}
	}
	return 0, 0, nil
}

// fill reads once. The buffer grows only as bytes arrive, so a length that is
// merely claimed costs nothing.
func (c *Conn) fill() error {
	unread, full := c.in[c.start:c.end], c.end == len(c.in)
	switch {
	case len(unread) == len(c.in), full && len(c.in) < burstBuffer:
		c.in = make([]byte, 2*len(c.in))
	case len(unread) == 0 && len(c.in) > idleBuffer && c.lastRead < idleBuffer/2:
		c.in = make([]byte, idleBuffer)
	}
	c.start, c.end = 0, copy(c.in, unread)
	n, err := c.stream.Read(c.in[c.end:])
	if c.decrypter != nil {
		c.decrypter.apply(c.in[c.end : c.end+n])
	}
	c.end += n
	c.lastRead = n
	if n > 0 {
		return nil
	}
	if errors.Is(err, io.EOF) && c.end > 0 {
		return io.ErrUnexpectedEOF
	}
	return err
}

// WriteFrames queues bytes that are already framed as this Conn frames them.
func (c *Conn) WriteFrames(raw []byte) { c.out = append(c.out, raw...) }

// WritePacket queues a packet.
func (c *Conn) WritePacket(id int32, body []byte) {
	c.out = appendFrame(c.out, append(appendVarInt(nil, id), body...), c.threshold)
}

// Write queues a message. The version may be nil for handshake and status
// messages and for LoginDisconnect, which no release changes.
func (c *Conn) Write(v *Version, m Message) {
	var w Writer
	w.VarInt(m.ID(v))
	m.encode(&w, v)
	c.out = appendFrame(c.out, w.buf, c.threshold)
}

// Show queues a packet of the play state, in a language or, with nil, as it is.
func (c *Conn) Show(v *Version, language *text.Language, p Packet) {
	plain := AppendPacket(nil, Format{Version: v, Language: language}, p)
	for r := NewReader(plain); r.Len() > 0; {
		c.out = appendFrame(c.out, r.Bytes(len(plain)), c.threshold)
	}
}

// Send queues a message and flushes.
func (c *Conn) Send(v *Version, m Message) error {
	c.Write(v, m)
	return c.Flush()
}

// Queued returns the number of bytes that wait for Flush.
func (c *Conn) Queued() int { return len(c.out) }

// Discard drops what waits for Flush, but for the rest of what FlushNow began.
func (c *Conn) Discard() { c.out = c.out[:c.begun] }

// Flush sends all that is queued, in one write.
func (c *Conn) Flush() error {
	out := c.takeQueued()
	if len(out) == 0 {
		return nil
	}
	_, err := c.stream.Write(out)
	return err
}

// FlushNow is Flush by a function that writes what it can to the stream without
// waiting. It reports whether that was all. The rest stays queued.
func (c *Conn) FlushNow(write func([]byte) int) bool {
	out := c.takeQueued()
	if len(out) == 0 {
		return true
	}
	c.out = append(c.out, out[write(out):]...)
	c.begun = len(c.out)
	return c.begun == 0
}

// takeQueued empties the queue, and returns it as it is to be written.
func (c *Conn) takeQueued() []byte {
	out := c.out
	if len(out) == 0 {
		return nil
	}
	if c.encrypter != nil {
		c.encrypter.apply(out[c.begun:])
	}
	if c.out, c.begun = out[:0], 0; cap(out) > idleBuffer && len(out) < idleBuffer/2 {
		c.out = nil
	}
	return out
}
