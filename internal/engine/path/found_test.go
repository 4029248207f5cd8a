package path

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

var sampleFound = Found{Whole: true, Spent: 300, Way: []geom.Vec{
	geom.V(-3.5, 64, 0.5), geom.V(-2.5, 64, -0.5), geom.V(-2.5, 65, -0.5), geom.V(-3.5, 62, -0.5), geom.V(-3.5, 62.0625, 0.5), geom.V(-3.5, 62.5625, 1.5),
}}

func TestAWayIsStoredExactlyInAboutAByteAStep(t *testing.T) {
	data := sampleFound.Append(nil)
	require.Equal(t, "\xac\x02\x0d\xff\xc0\x0c\x00\x00\x00\x00\x00\x00\x40\x50\x00\x00\x00\x00\x00\x00\x3f\xe0\x00\x00\x00\x00\x00\x00\x02\x0d\x27\xff", string(data[:32]))
	require.Len(t, data, 3+2*25+4)
	var read Found
	rest, ok := read.Read(append(data, 7))
	require.True(t, ok)
	require.Equal(t, []byte{7}, rest)
	require.Equal(t, sampleFound, read)
}

func FuzzFound(f *testing.F) {
	f.Add(sampleFound.Append(nil))
	f.Fuzz(func(t *testing.T, data []byte) {
		var first, second Found
		if _, ok := first.Read(data); !ok {
			return
		}
		_, ok := second.Read(first.Append(nil))
		require.True(t, ok)
		require.Equal(t, first, second)
	})
}
