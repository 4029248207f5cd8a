package replay

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

func TestAJumpEitherWayReachesTheStateThatPlayingDoes(t *testing.T) {
	p := play(t)
	open := func() *Playback {
		s, err := NewPlayback(p.book, parse(t, p.frames), idOf("ana"))
		require.NoError(t, err)
		s.Admit(mc.Profile{ID: idOf("ana"), Name: "ana"}, mc.Settings{ViewDistance: 2}, &counter{})
		return s
	}
	played, hashes := open(), map[time.Duration]uint64{}
	played.Act(mc.Loaded{})
	for more := true; more; {
		at, _ := played.Position()
		hashes[at], more = played.run.Runner.Hash(), !played.Over()
		require.NoError(t, played.Step())
	}
	_, length := played.Position()

	s := open()
	id := s.viewer.View.ID
	for _, to := range []time.Duration{2 * time.Second, time.Second, time.Hour, -time.Hour, length - time.Second} {
		s.Jump(length / 2) // which the next takes the place of
		for s.Jump(to); s.jump != nil; {
			require.NoError(t, s.Step())
		}
		at, _ := s.Position()
		require.Equal(t, min(max(to, 0), length), at)
		require.Equal(t, hashes[at], s.run.Runner.Hash())
		require.Equal(t, at == length, s.Over())
		require.Equal(t, id, s.viewer.View.ID)
	}
}

func TestTimesAreReadAsPlayersTypeThem(t *testing.T) {
	for typed, seconds := range map[string]int{"90": 90, "1:30": 90, "01:05": 65, "1:00:01": 3601, "1M30s": 90, " 0 ": 0} {
		got, err := ParseTime(typed)
		require.NoError(t, err)
		require.Equal(t, time.Duration(seconds)*time.Second, got, typed)
	}
}

func FuzzParseTime(f *testing.F) {
	for _, typed := range []string{"-5s", "1:", "9999:99:99", "2562047h", "soon"} {
		f.Add(typed)
	}
	f.Fuzz(func(t *testing.T, typed string) {
		d, _ := ParseTime(typed)
		require.True(t, d >= 0 && d < 20_000*time.Hour)
	})
}
