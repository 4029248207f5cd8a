package mc

import (
	"bytes"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
)

func TestAFrameFitsAnyThresholdAndIsCopiedOnlyIfItMust(t *testing.T) {
	thresholds := []int{Uncompressed, 0, 64, CompressionThreshold, 1 << 20}
	read := func(frame []byte, threshold int) Frame {
		c := NewConn(bytes.NewBuffer(frame), ServerLimits)
		c.CompressAt(threshold)
		f, err := c.ReadFrame()
		require.NoError(t, err)
		return f
	}
	for _, size := range []int{1, 63, 64, 255, 256, 1 << 20} {
		packet := bytes.Repeat([]byte{5}, size)
		for _, from := range thresholds {
			for _, to := range thresholds {
				sent := read(appendFrame(nil, packet, from), from)
				fitted, err := sent.At(to)
				require.NoError(t, err)
				got := read(fitted, to)
				body, err := got.Body()
				require.NoError(t, err)
				require.True(t, got.ID == 5 && bytes.Equal(packet[1:], body))
				require.Equal(t, to >= 0 && size >= to, got.inflated > 0, "%d bytes from %d to %d", size, from, to)
				require.Equal(t, (from < 0) == (to < 0) && (size >= from) == (size >= to), &fitted[0] == &sent.Raw[0])
			}
		}
	}
}

func TestForwardingIsAnsweredInTheNewestVersionThatTheServerReads(t *testing.T) {
	for asked, want := range map[string]byte{"": 1, "\x01": 1, "\x03": 1, "\x04": 4, "\x09": 4} {
		answer := Forwarded{Profile: ana}.Answer(LoginQuery{Number: 3, Data: []byte(asked)}, "secret")
		require.Equal(t, want, answer.Data[32], "%q", asked)
		forwarded, err := VerifyForwarded("secret", answer.Data)
		require.NoError(t, err)
		require.Equal(t, ana, forwarded.Profile)
	}
}

func TestAReasonKeepsItsWordsAndLosesWhatAClientCouldReject(t *testing.T) {
	for _, reason := range []string{`hi`, `"hi"`, `{"text":"hi"}`, `{"text":"hi","color":"sparkly","bold":"yes","extra":[],"clickEvent":{"action":"x"}}`} {
		require.Equal(t, TextNBT(versions[0], hi), ReasonNBT([]byte(reason)), reason)
	}
	deep := strings.Repeat("[", 600) + `"hi"` + strings.Repeat("]", 600)
	require.Equal(t, maxReasonDepth, bytes.Count(ReasonNBT([]byte(deep)), []byte("extra")))
}

func TestOnlyACommandThatSignsAndAcknowledgesNothingCountsAsUnsigned(t *testing.T) {
	v := versions[0]
	const line, at, nothing = "\x04home", "\xff\xffwhenit", "\x00\x00\x00\x00\x00\x00\x00\x00" + "\x00" + "\x00\x00\x00\x00"
	for rest, want := range map[string]bool{at + nothing: true, at + "salt" + nothing[4:]: false, at + nothing[1:] + "\x01": false, "": false} {
		packet := append(appendVarInt(nil, v.Control(Play).ToServer.SignedCommand), line+rest...)
		body, ok := UnsignedCommand(v, split(t, AppendFrame(nil, packet, false), false)[0])
		require.Equal(t, want, ok, "%q", rest)
		require.Equal(t, line, string(body))
	}
}
