package mc

import (
	"bytes"
	"cmp"
	"encoding/binary"
	"errors"
	"hash/adler32"
	"io"
	"sync"

	"github.com/klauspost/compress/flate"
	"github.com/klauspost/compress/zlib"
)

// CompressionThreshold is the size from which a packet on a compressed link is
// deflated. Every such link of ours uses it, so frames can pass from one to another.
const CompressionThreshold = 256

// Uncompressed is the threshold of a link that does not compress.
const Uncompressed = -1

// Limits bounds what a peer may send, in bytes.
type Limits struct {
	Frame    int // a frame on the wire, without its length
	Inflated int // a packet after inflating
}

var (
	// HandshakeLimits suits a client that has not yet logged in.
	HandshakeLimits = Limits{Frame: 2 << 10, Inflated: 2 << 10}
	// ClientLimits suits a client. Its largest honest packets are a plugin
	// message of 32 KiB and a command of as many characters.
	ClientLimits = Limits{Frame: 128 << 10, Inflated: 128 << 10}
	// ForeignClientLimits suits a client on a server that is not ours, where it may write a whole book.
	ForeignClientLimits = Limits{Frame: 512 << 10, Inflated: 512 << 10}
	// ServerLimits is what the vanilla client accepts from a server.
	ServerLimits = Limits{Frame: 1<<21 - 1, Inflated: 8 << 20}
)

// Frame is one packet as it travels. Its bytes belong to the Conn that read it,
// until that Conn reads again.
type Frame struct {
	ID  int32
	Raw []byte // the whole frame, length included

	payload    []byte // the id and the body, deflated if inflated > 0
	inflated   int
	compressed bool // it has the framing of a compressed link
}

// plainStart opens every zlib stream that this package writes: the zlib header,
// then a stored block of one byte. That byte is the first of the packet id, so
// a relay reads the id without inflating.
var plainStart = []byte{0x78, 0x9c, 0, 1, 0, 0xfe, 0xff}

type deflater struct {
	flate *flate.Writer
	out   bytes.Buffer
}

var deflaters = sync.Pool{New: func() any {
	d := new(deflater)
	d.flate, _ = flate.NewWriter(&d.out, 4) // fails only for an unknown level
	return d
}}

// AppendFrame frames packet, which is an id and a body, and appends it to dst.
func AppendFrame(dst, packet []byte, compressed bool) []byte {
	if compressed {
		return appendFrame(dst, packet, CompressionThreshold)
	}
	return appendFrame(dst, packet, Uncompressed)
}

func appendFrame(dst, packet []byte, threshold int) []byte {
	if threshold < 0 {
		return append(appendVarInt(dst, int32(len(packet))), packet...)
	}
	if len(packet) < threshold {
		return append(append(appendVarInt(dst, int32(len(packet)+1)), 0), packet...)
	}
	d := deflaters.Get().(*deflater)
	defer deflaters.Put(d)
	d.out.Reset()
	d.out.Write(appendVarInt(d.out.AvailableBuffer(), int32(len(packet))))
	d.out.Write(plainStart)
	d.out.WriteByte(packet[0])
	d.flate.Reset(&d.out)
	_, _ = d.flate.Write(packet[1:]) // a bytes.Buffer takes everything
	_ = d.flate.Close()
	dst = append(appendVarInt(dst, int32(d.out.Len()+adler32.Size)), d.out.Bytes()...)
	return binary.BigEndian.AppendUint32(dst, adler32.Checksum(packet))
}

// parseFrame takes apart a frame whose length fills the first header bytes.
func parseFrame(raw []byte, header int, compressed bool, limits Limits) (Frame, error) {
	f := Frame{Raw: raw, payload: raw[header:], compressed: compressed}
	r := Reader{rest: f.payload}
	if compressed {
		f.inflated = r.Count("the inflated size", limits.Inflated)
		f.payload = r.rest
	}
	if f.inflated > 0 {
		if id, ok := bytes.CutPrefix(f.payload, plainStart); ok && len(id) > 0 && id[0] < 0x80 {
			r.rest = id
		} else if r.rest, r.err = inflate(f.payload, min(f.inflated, binary.MaxVarintLen32), false); r.err != nil {
			return Frame{}, r.err
		}
	}
	f.ID = r.VarInt()
	return f, r.err
}

// Weight returns how many packets the frame counts as against a limit on their
// rate: one, and one more for each 256 bytes that it holds once inflated.
// Otherwise a few deflated bytes could cost a server 128 KiB of work each.
func (f Frame) Weight() int {
	const bytesPerPacket = 256
	return 1 + max(f.inflated, len(f.payload))/bytesPerPacket
}

// Body returns the packet after its id, inflating it if it is deflated.
func (f Frame) Body() ([]byte, error) {
	packet, err := f.packet()
	if err != nil {
		return nil, err
	}
	r := Reader{rest: packet}
	r.VarInt()
	return r.rest, r.err
}

func (f Frame) packet() ([]byte, error) {
	if f.inflated > 0 {
		return inflate(f.payload, f.inflated, true)
	}
	return f.payload, nil
}

// At returns the frame as a link with some threshold has it, which is Raw if
// that needs no change. Servers refuse a packet on the wrong side of theirs.
func (f Frame) At(threshold int) ([]byte, error) {
	size := cmp.Or(f.inflated, len(f.payload))
	if f.compressed == (threshold >= 0) && (f.inflated > 0) == (f.compressed && size >= threshold) {
		return f.Raw, nil
	}
	packet, err := f.packet()
	if err != nil {
		return nil, err
	}
	return appendFrame(nil, packet, threshold), nil
}

// Decode reads the whole of the frame's body into m. Byte slices in m are
// copies.
func (f Frame) Decode(v *Version, m Decoder) error {
	body, err := f.Body()
	if err != nil {
		return err
	}
	r := NewReader(body)
	m.decode(r, v)
	return r.Done()
}

type inflater struct {
	zlib io.Reader
	in   bytes.Reader
}

var inflaters = sync.Pool{New: func() any { return new(inflater) }}

// inflate returns the first n bytes of a zlib stream. If whole, the stream must
// end there.
func inflate(deflated []byte, n int, whole bool) (out []byte, err error) {
	z := inflaters.Get().(*inflater)
	defer inflaters.Put(z)
	z.in.Reset(deflated)
	defer z.in.Reset(nil)
	if reset, ok := z.zlib.(zlib.Resetter); ok {
		err = reset.Reset(&z.in, nil)
	} else {
		z.zlib, err = zlib.NewReader(&z.in)
	}
	if err != nil {
		z.zlib = nil
		return nil, malformed("cannot inflate: %v", err)
	}
	out = make([]byte, n+1)
	if _, err := io.ReadFull(z.zlib, out[:n]); err != nil {
		return nil, malformed("cannot inflate %d bytes: %v", n, err)
	}
	if whole {
		if more, err := z.zlib.Read(out[n:]); more > 0 || !errors.Is(err, io.EOF) {
			return nil, malformed("does not inflate to the %d bytes that it states", n)
		}
	}
	return out[:n], nil
}
