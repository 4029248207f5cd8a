package mc

import (
	"bytes"
	"compress/zlib"
	"crypto/aes"
	"encoding/hex"
	"io"
	"math/rand/v2"
	"strings"
	"testing"
	"testing/iotest"

	"github.com/stretchr/testify/require"
)

func unhex(t testing.TB, s string) []byte {
	b, err := hex.DecodeString(strings.Join(strings.Fields(s), ""))
	require.NoError(t, err)
	return b
}

// readOnly makes a stream of a reader.
type readOnly struct {
	io.Reader
	io.Writer
}

func TestPacketsSurviveCompressionEncryptionAndFragmentation(t *testing.T) {
	secret, random := []byte("0123456789abcdef"), rand.New(rand.NewPCG(1, 2))
	var stream bytes.Buffer
	out := NewConn(&stream, ServerLimits)
	out.Compress()
	require.NoError(t, out.Encrypt(secret))
	var bodies [][]byte
	for i, size := range []int{0, 1, CompressionThreshold - 2, CompressionThreshold - 1, 511, 512, 100_000, 3} {
		body := make([]byte, size)
		for j := range body {
			body[j] = byte(random.IntN(8))
		}
		bodies = append(bodies, body)
		out.WritePacket(int32(30*i), body) // ids of one byte and of two
	}
	require.NoError(t, out.Flush())

	for _, reader := range []io.Reader{bytes.NewReader(stream.Bytes()), iotest.OneByteReader(bytes.NewReader(stream.Bytes()))} {
		in := NewConn(readOnly{Reader: reader}, ServerLimits)
		in.Compress()
		_, err := in.Peek(1) // what has arrived before Encrypt is decrypted too
		require.NoError(t, err)
		require.NoError(t, in.Encrypt(secret))
		for i, want := range bodies {
			f, err := in.ReadFrame()
			require.NoError(t, err)
			require.EqualValues(t, 30*i, f.ID)
			body, err := f.Body()
			require.NoError(t, err)
			require.True(t, bytes.Equal(want, body), "packet %d", i)
		}
		require.False(t, in.Pending())
		_, err = in.ReadFrame()
		require.ErrorIs(t, err, io.EOF)
	}
}

func TestCFB8MatchesTheNISTExample(t *testing.T) {
	key := unhex(t, "2b7e151628aed2a6abf7158809cf4f3c")
	data := unhex(t, "6bc1bee22e409f96e93d7e117393172aae2d")
	newCFB8(key, unhex(t, "000102030405060708090a0b0c0d0e0f"), false).apply(data)
	require.Equal(t, unhex(t, "3b79424c9c0dd436bace9e0ed4586a4f32b9"), data)
}

func TestCFB8KeepsItsRegisterOverALongStream(t *testing.T) {
	key := []byte("0123456789abcdef")
	block, err := aes.NewCipher(key)
	require.NoError(t, err)
	stream := append(bytes.Clone(key), make([]byte, 1000)...)
	newCFB8(key, key, false).apply(stream[16:])
	for i := range 1000 { // a zero byte encrypts to the first byte of its pad
		var pad [16]byte
		block.Encrypt(pad[:], stream[i:i+16])
		require.Equal(t, pad[0], stream[i+16])
	}
}

func deflated(stated int, packet []byte) []byte {
	frame := bytes.NewBuffer(appendVarInt(nil, int32(stated)))
	z := zlib.NewWriter(frame)
	_, _ = z.Write(packet)
	_ = z.Close()
	return AppendFrame(nil, frame.Bytes(), false)
}

func TestDeflatedFramesAreOrdinaryZlibBothWays(t *testing.T) {
	packet := append([]byte{0x27}, bytes.Repeat([]byte("chunk"), 500)...)
	ours := split(t, AppendFrame(nil, packet, true), true)[0]
	require.Less(t, len(ours.Raw), 100)
	z, err := zlib.NewReader(bytes.NewReader(ours.payload))
	require.NoError(t, err)
	inflated, err := io.ReadAll(z)
	require.NoError(t, err)
	require.Equal(t, packet, inflated)

	theirs := split(t, deflated(len(packet), packet), true)[0]
	require.EqualValues(t, 0x27, theirs.ID)
	body, err := theirs.Body()
	require.NoError(t, err)
	require.Equal(t, packet[1:], body)
}

func TestARelayLearnsTheIDWithoutInflating(t *testing.T) {
	frame := AppendFrame(nil, append([]byte{0x27}, make([]byte, 5000)...), true)
	clear(frame[len(frame)-12:]) // inflating would fail
	f := split(t, frame, true)[0]
	require.EqualValues(t, 0x27, f.ID)
	require.Equal(t, frame, f.Raw)
	_, err := f.Body()
	require.ErrorIs(t, err, ErrMalformed)
}

func readBody(stream []byte, compressed bool) ([]byte, error) {
	c := NewConn(bytes.NewBuffer(stream), ClientLimits)
	c.threshold = map[bool]int{false: Uncompressed, true: CompressionThreshold}[compressed]
	f, err := c.ReadFrame()
	if err != nil {
		return nil, err
	}
	return f.Body()
}

func TestBadFramesAreRefused(t *testing.T) {
	for name, stream := range map[string][]byte{
		"empty":                     {0},
		"longer than the limit":     appendVarInt(nil, int32(ClientLimits.Frame+1)),
		"length of four bytes":      {0x80, 0x80, 0x80, 0},
		"inflates past the limit":   deflated(ClientLimits.Inflated+1, make([]byte, ClientLimits.Inflated+1)),
		"inflates past its claim":   deflated(300, make([]byte, 1<<20)),
		"inflates short of a claim": deflated(300, make([]byte, 299)),
		"negative claim":            deflated(-1, make([]byte, 300)),
		"not zlib":                  {4, 10, 1, 2, 3},
	} {
		_, err := readBody(stream, true)
		require.ErrorIs(t, err, ErrMalformed, name)
	}
	_, err := readBody([]byte{9, 0, 1}, true)
	require.ErrorIs(t, err, io.ErrUnexpectedEOF)
}

func TestAClaimedLengthCostsNoMemoryAndABurstIsLetGo(t *testing.T) {
	var stream bytes.Buffer
	c := NewConn(&stream, ServerLimits)
	frame := AppendFrame(nil, make([]byte, 1<<20), false)
	stream.Write(frame[:10])
	_, err := c.ReadFrame()
	require.Error(t, err)
	require.Len(t, c.in, smallBuffer)

	for _, next := range [][]byte{frame[10:], {1, 0}, {1, 0}} {
		stream.Write(next)
		_, err = c.ReadFrame()
		require.NoError(t, err)
	}
	require.Len(t, c.in, idleBuffer)
}

func FuzzFrame(f *testing.F) {
	f.Add(AppendFrame(nil, []byte{1, 2, 3}, false), false)
	f.Add(AppendFrame(nil, make([]byte, 400), true), true)
	f.Add(deflated(400, make([]byte, 400)), true)
	f.Fuzz(func(t *testing.T, stream []byte, compressed bool) {
		body, _ := readBody(stream, compressed)
		require.LessOrEqual(t, len(body), ClientLimits.Inflated)
	})
}
