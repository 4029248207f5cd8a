package moderation

import (
	"context"
	"encoding/json"
	"log/slog"
	"net/netip"
	"os"
	"slices"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
)

// fixedRecords are records that a test only reads. Those that change are tested on an archive, in package api.
type fixedRecords struct {
	Records
	all []Record
}

func (f fixedRecords) List(_ context.Context, q RecordQuery) ([]Record, error) {
	return slices.DeleteFunc(slices.Clone(f.all), func(r Record) bool { return r.Kind != q.Kind || !strings.HasPrefix(r.Key, q.Prefix) }), nil
}

func (fixedRecords) Revision(context.Context, string) (int64, error) { return 0, nil }

func noRecords() *Sightings { return &Sightings{Records: fixedRecords{}} }

func TestRecordsOfVersionOneAreRead(t *testing.T) {
	data, err := os.ReadFile("testdata/records-1.json")
	require.NoError(t, err)
	var records fixedRecords
	require.NoError(t, json.Unmarshal(data, &records.all))
	player := `"player":` + encode(ben)
	log := sample(t, `{"number":6,"at":"2026-03-02T12:01:00Z","kind":"warn","by":"mo"}
{"number":7,"at":"2026-03-02T12:02:00Z","kind":"report","by":"cy",`+player+`,"reason":"rude","round":41,"moment":90000}
{"number":8,"at":"2026-03-02T12:03:00Z","kind":"ban-address","by":"mo",`+player+`}
{"number":9,"at":"2026-03-02T12:04:00Z","kind":"report-close","by":"mo",`+player+`,"report":7}
`)
	b := &board{}
	r, err := NewServer(log, b, &Sightings{Records: records}, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	require.NoError(t, r.Sync(t.Context()))
	ask := func(q question) answer { return r.reply(t.Context(), q, time.Now()) }

	require.Equal(t, ben, ask(question{Seen: &Account{Name: "BEN"}}).Seen)
	warning := ask(question{Query: Query{Kind: Warn, Player: ben}}).Actions[0]
	require.Equal(t, "spam", warning.Reason)
	require.Equal(t, 2*time.Second, warning.Read.Sub(warning.At))
	require.Empty(t, b.Unread(ben))
	report := ask(question{Reports: &ReportQuery{Number: 7}}).Reports[0]
	require.Equal(t, []ChatLine{{At: report.At.Add(-30 * time.Second), Text: "darn", Filtered: true, Scene: Scene{41, 61000}}}, report.Chat)
	require.Equal(t, "1:30", report.Clock())
	require.EqualValues(t, 9, report.Closed.Number)

	barred := func(who Account, address string, staff bool) bool {
		_, is := b.BarringAddress(who, netip.MustParseAddr(address), staff, time.Now())
		return is
	}
	cy := Account{"cy", uuid.New()}
	require.True(t, barred(cy, "2001:db8:0:7:1:2:3:4", false), "the whole /64")
	require.False(t, barred(cy, "2001:db8:0:8::1", false))
	require.False(t, barred(cy, "2001:db8:0:7::1", true), "a moderator cannot shut staff out")
	require.True(t, barred(ben, "192.0.2.1", true), "the player, anywhere")

	records.all[1].Value = json.RawMessage(`{"version": 2}`)
	r, err = NewServer(log, b, &Sightings{Records: records}, slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	require.ErrorContains(t, r.Sync(t.Context()), "has version 2")
}
