package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/maceroulette"
	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/play/replay"
)

// record puts in Redis the journal of a second of a game, as that of a result's match.
func (r *rig) record(game string, result stats.Result) {
	cfg, err := config.Parse("config.yml", nil, Sections...)
	require.NoError(r.t, err)
	book, err := journal.Bind(namedGame{match.Of(maceroulette.Game), game}, cfg)
	require.NoError(r.t, err)
	var frames [][]byte
	seats := []match.Seat{{ID: idOf("Bot-1"), Name: "Bot-1", Bot: true}, {ID: idOf("Bot-2"), Name: "Bot-2", Bot: true}}
	recorder := book.Record(match.Setup{Match: result.Match, Seats: seats}, func(frame []byte) { frames = append(frames, frame) })
	recorder.Step([]match.Input{{Action: match.Begin{}}})
	for range 20 {
		recorder.Step(nil)
	}
	recorder.Flush()
	_, err = r.store.Journals.Append(r.t.Context(), cluster.Match{ID: result.Match}, 0, frames)
	require.NoError(r.t, err)
}

// replay waits until the replay worker has dealt with a round.
func (r *rig) replay(round int64) (item replayItem, track replay.Track) {
	path := fmt.Sprintf("rounds/%d/replay", round)
	r.until("the track is made", func() bool {
		return !strings.Contains(request(r.public, http.MethodGet, path).Body.String(), `"pending"`)
	})
	require.NoError(r.t, json.Unmarshal([]byte(r.get(path)), &item))
	if item.Track != nil {
		require.NoError(r.t, json.Unmarshal(item.Track, &track))
	}
	return item, track
}

func TestAJournalMovesFromRedisToTheArchiveAndIsKeptWithinTheLimit(t *testing.T) {
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		r := start(t, store, Options{Data: t.TempDir()}, "replays: {keep: 2}")
		first, gone, private := won(1, "ana"), won(2, "ana"), won(3, "ana")
		private.Private = true
		r.record("mace", first)
		r.record("a-removed-game", gone)
		r.record("mace", private)
		r.file(first, gone)
		left, err := store.Journals.Read(t.Context(), first.Match)
		require.NoError(t, err)
		require.Nil(t, left)

		item, track := r.replay(1)
		require.Equal(t, "ready", item.State)
		require.Empty(t, item.Notice)
		require.Len(t, track.Players, 2)
		item, _ = r.replay(2)
		require.Equal(t, "failed", item.State)
		require.Contains(t, item.Notice, "other rules")

		r.file(private)
		require.Contains(t, request(r.public, http.MethodGet, "rounds/3/replay").Body.String(), "was private")
		r.until("the oldest is pruned", func() bool { return request(r.public, http.MethodGet, "rounds/1/replay").Code == http.StatusNotFound })
		r.get("rounds/1")
	})
}

func TestATrackOfOtherRulesStillPlaysAndSaysSo(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	a, err := archive.Open(t.Context(), data+"/archive", archive.SQLite)
	require.NoError(t, err)
	_, err = a.Add(t.Context(), won(1, "ana"))
	require.NoError(t, err)
	old, err := (&replay.Track{Version: 1, Game: "mace", Rules: "older", Frames: 9}).Encode()
	require.NoError(t, err)
	require.NoError(t, a.AddJournal(1, []byte("RHJ")))
	require.NoError(t, a.AddTrack(1, old))
	require.NoError(t, a.Close())

	item, track := start(t, embedded(t), Options{Data: data}, "").replay(1)
	require.Equal(t, "ready", item.State)
	require.Contains(t, item.Notice, "played under other rules: mace older")
	require.Equal(t, 9, track.Frames)
}
