package replay

import (
	"bytes"
	"encoding/json"
	"fmt"
	"image/png"
	"os"
	"slices"
	"strconv"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/maceroulette"
	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

func idOf(name string) uuid.UUID { return uuid.NewSHA1(uuid.Nil, []byte(name)) }

// played is a round of ana, who joins late and stands still, and two bots.
type played struct {
	book   *journal.Rulebook
	frames [][]byte
	result stats.Result
}

func play(t *testing.T) (p played) {
	cfg, err := config.Parse("config.yml", []byte("games: {mace-roulette: {countdown-duration: 1s, fuse: 5s}}"), match.Of(maceroulette.Game).Sections()...)
	require.NoError(t, err)
	p.book, err = journal.Bind(match.Of(maceroulette.Game), cfg)
	require.NoError(t, err)
	setup := match.Setup{Match: "m", Round: 7, Seed: 1}
	for _, name := range []string{"Bot-1", "Bot-2"} {
		setup.Seats = append(setup.Seats, match.Seat{ID: idOf(name), Name: name, Bot: true})
	}
	r := p.book.Record(setup, func(frame []byte) { p.frames = append(p.frames, frame) })
	ana := idOf("ana")
	inputs := []match.Input{
		{Player: ana, Action: match.Reserve{Name: "ana"}},
		{Player: ana, Action: match.Join{Profile: mc.Profile{ID: ana, Name: "ana"}}},
		{Player: ana, Action: mc.Loaded{}},
	}
	for ; p.result.Match == ""; inputs = nil {
		for _, event := range r.Step(inputs) {
			if ended, ok := event.(match.Ended); ok {
				p.result = ended.Result
			}
		}
	}
	require.Equal(t, stats.Won, p.result.Outcome)
	return p
}

func parse(t *testing.T, frames [][]byte) *journal.Journal {
	j, err := journal.Parse(slices.Concat(frames...))
	require.NoError(t, err)
	return j
}

func TestVerifyConfirmsOnlyTheResultThatWasPlayed(t *testing.T) {
	p := play(t)
	stored := p.result
	stored.Ended, stored.Players = time.Now(), slices.Clone(stored.Players)
	whole, err := Verify(t.Context(), p.book, parse(t, p.frames), stored)
	require.NoError(t, err)
	require.True(t, whole)

	cut := parse(t, p.frames[:5])
	_, err = Verify(t.Context(), p.book, cut, stored)
	require.ErrorContains(t, err, "before the round's end")
	whole, err = Verify(t.Context(), p.book, cut, stats.Result{Match: "m", Outcome: stats.Aborted})
	require.NoError(t, err)
	require.False(t, whole)

	stored.Players[1].Kills++
	_, err = Verify(t.Context(), p.book, parse(t, p.frames), stored)
	require.ErrorIs(t, err, ErrDiffers)

	cut.Version = "0"
	_, err = Verify(t.Context(), p.book, cut, p.result)
	require.ErrorIs(t, err, journal.ErrOtherRules)
}

func TestATrackHasEveryDeathAndEndsWithTheWinner(t *testing.T) {
	p := play(t)
	track, maps, err := Trace(t.Context(), p.book, parse(t, p.frames))
	require.NoError(t, err)
	require.Len(t, maps, 1)
	require.InDelta(t, p.result.Ticks/frameTicks, track.Frames, 2)
	require.Len(t, track.Deaths, 2)
	require.Equal(t, track.Frames-1, track.Deaths[1].Frame)
	require.Len(t, track.Players, 3)
	for _, trail := range track.Players {
		require.Len(t, trail.Path, track.Frames)
		require.Len(t, trail.Path[0], 5)
		require.Equal(t, trail.Name == p.result.Winners()[0], len(trail.Path[track.Frames-1]) > 0, trail.Name)
	}
}

type counter struct{ packets int }

func (c *counter) Send(*mc.Outgoing) { c.packets++ }

func TestAViewerWhoPlayedCanPauseAndFlyAboutWithoutChangingTheRound(t *testing.T) {
	p := play(t)
	s, err := NewPlayback(p.book, parse(t, p.frames), idOf("ana"))
	require.NoError(t, err)
	client := &counter{}
	s.Admit(mc.Profile{ID: idOf("ana"), Name: "ana"}, mc.Settings{ViewDistance: 2}, client)
	after := func(ticks int) time.Duration {
		for i := range ticks {
			s.Act(mc.ConfirmTeleport{ID: int32(i % 4)})
			s.Act(mc.Move{Pos: geom.V(float64(i), 70, 0), Moved: true})
			s.Act(mc.SwingArm{})
			require.NoError(t, s.Step())
		}
		at, _ := s.Position()
		return at
	}
	require.Zero(t, after(5), "it waits for the viewer to load")
	s.Act(mc.Loaded{})
	require.Equal(t, time.Second, after(20))
	s.Paused = true
	require.True(t, s.Follow("ANA"))
	require.False(t, s.Follow("ben"))
	require.Equal(t, time.Second, after(20))
	s.Paused, s.Speed = false, MinSpeed
	require.Equal(t, 1250*time.Millisecond, after(20))
	for s.Speed = MaxSpeed; !s.Over(); {
		after(10)
	}
	require.NotZero(t, client.packets)
	require.Equal(t, p.result.Winners(), s.run.Result().Winners())
}

func TestAReplayOfFormatOneStillOpens(t *testing.T) {
	dir := t.TempDir()
	require.NoError(t, os.CopyFS(dir, os.DirFS("testdata/v1")))
	a, err := archive.Open(t.Context(), dir, archive.YAML)
	require.NoError(t, err)
	defer a.Close()

	data, err := a.Journal(1)
	require.NoError(t, err)
	j, err := journal.Parse(data)
	require.NoError(t, err)
	data, err = a.Track(1)
	require.NoError(t, err)
	stored, err := ReadTrack(data)
	require.NoError(t, err)
	require.Equal(t, []string{"mace-roulette", j.Version}, []string{stored.Game, stored.Rules})

	var track Track
	require.NoError(t, json.Unmarshal(stored.JSON, &track))
	again, err := json.Marshal(track)
	require.NoError(t, err)
	require.JSONEq(t, string(stored.JSON), string(again), "every field is still understood")
	require.NotEmpty(t, track.Deaths)
	require.Equal(t, fmt.Sprintf("%016x", j.Maps[0]), track.Maps[0].Digest)
	digest, err := strconv.ParseUint(track.Maps[0].Digest, 16, 64)
	require.NoError(t, err)
	data, err = a.Picture(digest)
	require.NoError(t, err)
	_, err = png.Decode(bytes.NewReader(data))
	require.NoError(t, err)

	_, err = ReadTrack([]byte("not a track"))
	require.ErrorContains(t, err, "damaged")
}
