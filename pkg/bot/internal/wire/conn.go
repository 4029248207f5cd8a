package wire

import (
	"bufio"
	"bytes"
	"crypto/aes"
	"crypto/cipher"
	"errors"
	"fmt"
	"io"
	"slices"
	"sync"

	"github.com/Tnze/go-mc/net/CFB8"
	"github.com/klauspost/compress/zlib"
)

const maxInflated = 8 << 20

// Inflaters and deflaters are large, and a process runs hundreds of clients.
var inflaters, deflaters sync.Pool

// In splits a stream into packets.
type In struct {
	// Threshold is the size from which packets are compressed, or negative.
	Threshold int

	src             *bufio.Reader
	frame, inflated []byte
}

// NewIn returns an In without compression or encryption.
func NewIn(r io.Reader) *In { return &In{Threshold: -1, src: bufio.NewReaderSize(r, 8<<10)} }

// Decrypt deciphers everything after the last packet read.
func (in *In) Decrypt(secret [16]byte) {
	key, _ := aes.NewCipher(secret[:]) // It fails only on a key's length.
	in.src = bufio.NewReader(cipher.StreamReader{S: CFB8.NewCFB8Decrypt(key, secret[:]), R: in.src})
}

// Buffered reports whether more of the stream has already arrived.
func (in *In) Buffered() bool { return in.src.Buffered() > 0 }

// Next returns a packet's id and fields, which are valid until the next call.
// A bad frame gives a Violation.
func (in *In) Next() ([]byte, error) {
	size := 0
	for shift := 0; ; shift += 7 {
		if shift == 21 {
			return nil, Violation("frame length exceeds 21 bits")
		}
		b, err := in.src.ReadByte()
		if err != nil {
			return nil, err
		}
		size |= int(b&0x7f) << shift
		if b < 0x80 {
			break
		}
	}
	if size == 0 {
		return nil, Violation("frame is empty")
	}
	in.frame = resize(in.frame, size)
	if _, err := io.ReadFull(in.src, in.frame); err != nil {
		return nil, err
	}
	if in.Threshold < 0 {
		return in.frame, nil
	}
	r := Reader{in.frame}
	if err := Try(func() { size = r.Index("inflated size", maxInflated+1) }); err != nil || size == 0 {
		return r.Rest, err
	}
	in.inflated = resize(in.inflated, size)
	if err := inflate(in.inflated, r.Rest); err != nil {
		return nil, Violation(fmt.Sprintf("frame does not inflate to %d bytes: %v", size, err))
	}
	return in.inflated, nil
}

// resize reuses buf, but lets go of the room that a chunk needed.
func resize(buf []byte, n int) []byte {
	if cap(buf) > 8<<10 && n < 256 {
		buf = nil
	}
	return slices.Grow(buf[:0], n)[:n]
}

func inflate(dst, src []byte) (err error) {
	z, ok := inflaters.Get().(io.ReadCloser)
	if ok {
		err = z.(zlib.Resetter).Reset(bytes.NewReader(src), nil)
	} else {
		z, err = zlib.NewReader(bytes.NewReader(src))
	}
	if err != nil {
		return err
	}
	defer inflaters.Put(z)
	if _, err := io.ReadFull(z, dst); err != nil {
		return err
	}
	extra, err := io.CopyN(io.Discard, z, 1)
	if extra > 0 {
		return errors.New("there are more")
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	return err
}

// Out gathers packets into one write.
type Out struct {
	// Threshold is the size from which packets are compressed, or negative.
	Threshold int

	dst     io.Writer
	pending Fields
}

// NewOut returns an Out without compression or encryption.
func NewOut(w io.Writer) *Out { return &Out{Threshold: -1, dst: w} }

// Encrypt enciphers every later flush.
func (out *Out) Encrypt(secret [16]byte) {
	key, _ := aes.NewCipher(secret[:]) // It fails only on a key's length.
	out.dst = cipher.StreamWriter{S: CFB8.NewCFB8Encrypt(key, secret[:]), W: out.dst}
}

// Add frames a packet's id and fields.
func (out *Out) Add(packet []byte) {
	switch {
	case out.Threshold < 0:
		out.pending = out.pending.Blob(packet)
	case len(packet) < out.Threshold:
		out.pending = out.pending.VarInt(len(packet) + 1).Byte(0).Raw(packet)
	default:
		buf := bytes.NewBuffer(Fields{}.VarInt(len(packet)))
		z, ok := deflaters.Get().(*zlib.Writer)
		if !ok {
			z = zlib.NewWriter(nil)
		}
		z.Reset(buf)
		_, _ = z.Write(bytes.Clone(packet)) // A bytes.Buffer takes everything.
		_ = z.Close()
		deflaters.Put(z)
		out.pending = out.pending.Blob(buf.Bytes())
	}
}

// Pending reports whether there is anything to flush.
func (out *Out) Pending() bool { return len(out.pending) > 0 }

// Flush writes what was added.
func (out *Out) Flush() error {
	if !out.Pending() {
		return nil
	}
	_, err := out.dst.Write(out.pending)
	out.pending = out.pending[:0]
	return err
}
