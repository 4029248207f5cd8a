package mc

import (
	"bytes"
	"io"
	"math/rand/v2"
	"testing"

	"github.com/stretchr/testify/require"
)

// readAll returns a stream's frames and how it ended. With a random source,
// it feeds the Conn in pieces and declines some frames, as an event loop does.
func readAll(stream []byte, prepare func(*Conn), random *rand.Rand) (frames [][]byte, err error) {
	rest := bytes.NewBuffer(bytes.Clone(stream))
	c := NewConn(rest, ClientLimits)
	prepare(c)
	for {
		for taken := random != nil && !c.Pending(); taken && rest.Len() > 0; {
			taken = c.Feed(rest.Next(1+random.IntN(1<<random.IntN(13))), func(f Frame) bool {
				if random.IntN(20) == 0 {
					return false
				}
				frames = append(frames, bytes.Clone(f.Raw))
				return true
			})
		}
		f, err := c.ReadFrame()
		if err != nil {
			return frames, err
		}
		frames = append(frames, bytes.Clone(f.Raw))
	}
}

func TestAStreamIsTheSameHoweverAnEventLoopWritesAndReadsIt(t *testing.T) {
	prepare := func(c *Conn) {
		c.Compress()
		require.NoError(t, c.Encrypt([]byte("0123456789abcdef")))
	}
	for seed := range uint64(20) {
		random := rand.New(rand.NewPCG(seed, 0))
		var stream bytes.Buffer
		var sent [][]byte
		c := NewConn(&stream, ClientLimits)
		prepare(c)
		for range 200 {
			packet := make([]byte, 1+random.IntN(1<<random.IntN(14)))
			for i := range packet {
				packet[i] = byte(random.IntN(0x80))
			}
			sent = append(sent, AppendFrame(nil, packet, true))
			c.WriteFrames(sent[len(sent)-1])
			queued, room := c.Queued(), random.IntN(2000)
			all := c.FlushNow(func(b []byte) int { n, _ := stream.Write(b[:min(len(b), room)]); return n })
			require.Equal(t, queued <= room, all)
			if random.IntN(10) == 0 {
				c.WritePacket(1, nil)
				c.Discard() // It must leave what is half written.
			}
		}
		require.NoError(t, c.Flush())
		got, err := readAll(stream.Bytes(), prepare, random)
		require.ErrorIs(t, err, io.EOF)
		require.Equal(t, sent, got)
	}
}

func FuzzFeedAgreesWithReadFrame(f *testing.F) {
	f.Add(AppendFrame(AppendFrame(nil, []byte{1, 2, 3}, true), make([]byte, 400), true), uint64(1))
	f.Add([]byte{2, 0, 1, 0xff, 0xff, 0xff}, uint64(2))
	f.Fuzz(func(t *testing.T, stream []byte, seed uint64) {
		want, wantErr := readAll(stream, (*Conn).Compress, nil)
		got, err := readAll(stream, (*Conn).Compress, rand.New(rand.NewPCG(seed, 0)))
		require.Equal(t, want, got)
		require.Equal(t, wantErr, err)
	})
}
