package events

import (
	"encoding/json"
	"fmt"
	"net/http/httptest"
	"net/netip"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

var ana, ben = Player{"Ana", uuid.New()}, Player{"Ben", uuid.New()}

func newLog(t *testing.T) *Log {
	a, err := archive.Open(t.Context(), t.TempDir(), archive.SQLite)
	require.NoError(t, err)
	t.Cleanup(func() { _ = a.Close() })
	return NewLog(a)
}

func said(who Player, message string) Draft {
	return Draft{Key: message, Type: ChatMessage, At: time.Now(), About: who, Data: Chat{Player: who, Message: message}}
}

func add(t *testing.T, l *Log, drafts ...Draft) []Event {
	_, err := l.Append(t.Context(), drafts, 0)
	require.NoError(t, err)
	all, err := l.After(t.Context(), 0)
	require.NoError(t, err)
	return all
}

// streamed returns what a client is sent in so many looks at the log.
func streamed(t *testing.T, l *Log, s Stream, looks int) string {
	w := httptest.NewRecorder()
	s.Allowed = func() bool { looks--; return looks >= 0 }
	require.NoError(t, l.Serve(t.Context(), w, s))
	return w.Body.String()
}

func TestAnEventThatComesTwiceKeepsItsFirstID(t *testing.T) {
	l := newLog(t)
	first := add(t, l, said(ana, "one"), said(ana, "two"), said(ana, "one"))
	require.Len(t, first, 2)
	again := add(t, l, said(ana, "two"), said(ana, "three"))
	require.Equal(t, first, again[:2])
	require.Len(t, again, 3)
	require.Less(t, again[1].ID, again[2].ID)
}

func TestTheLogIsBoundedByAgeAndByCount(t *testing.T) {
	l := newLog(t)
	var drafts []Draft
	for i := range 2*Page + 10 {
		drafts = append(drafts, said(ana, fmt.Sprint(i)))
	}
	add(t, l, drafts...)
	require.NoError(t, l.Trim(t.Context(), time.Time{}, 3))
	kept := add(t, l)
	require.Len(t, kept, 3)
	require.Contains(t, string(kept[2].Data), fmt.Sprint(2*Page+9))

	require.NoError(t, l.Trim(t.Context(), kept[2].ID.Time(), 3))
	require.Equal(t, kept[2:], add(t, l))
	records, err := l.archive.Records(t.Context(), archive.RecordQuery{})
	require.NoError(t, err)
	require.Len(t, records, 3, "the event, its key and the head")
}

func TestAStreamResumesAndSaysWhatIsMissing(t *testing.T) {
	t.Parallel()
	l := newLog(t)
	all := add(t, l, said(ana, "one"), said(ana, "two\nlines"), Draft{Key: "j", Type: PlayerJoined, Data: Presence{ben}})
	body := streamed(t, l, Stream{After: all[0].ID, Types: Patterns{"chat.*"}}, 1)
	require.Equal(t, fmt.Sprintf("retry: 1000\nid: %s\n\nid: %s\nevent: chat.message\ndata: %s\n\n", all[0].ID, all[1].ID, encode(all[1])), body)

	require.NoError(t, l.Trim(t.Context(), time.Time{}, 1))
	body = streamed(t, l, Stream{After: all[0].ID}, 2)
	require.Regexp(t, `(?s)event: events.missed\n.*event: player.joined\n`, body)
	require.NotContains(t, streamed(t, l, Stream{After: all[1].ID}, 1), "missed")
}

func TestErasingTakesAPlayerOutOfOtherEvents(t *testing.T) {
	l := newLog(t)
	round := stats.Result{Round: 1, Reason: "Ana was last", Players: []stats.Line{{ID: ana.ID, Name: "Ana", Kills: 3}, {ID: ben.ID, Name: "Ben"}}}
	before := add(t, l,
		Draft{Key: "s", Type: RoundStarted, Data: Start{Players: []Player{ana, ben}}},
		Draft{Key: "f", Type: RoundFinished, Data: struct {
			stats.Result
			Winners []string `json:"winners"`
		}{round, []string{"Ana"}}},
		fromAction(moderation.Action{Number: 1, Kind: moderation.Report, By: "Ana", Player: moderation.Account{Name: "Ben", ID: ben.ID}}),
		fromAction(moderation.Action{Number: 2, Kind: moderation.Ban, Player: moderation.Account{Name: "ana"}}),
		said(ben, "gg ANA"),
		said(ben, "bananas"))
	require.NoError(t, l.Erase(t.Context(), ana))
	after := add(t, l)
	for i, e := range after[:5] {
		require.Equal(t, before[i].ID, e.ID)
		require.NotRegexp(t, `(?i)\bana\b|`+ana.ID.String(), string(e.Data))
		require.Contains(t, string(e.Data), stats.ErasedName)
	}
	require.Contains(t, string(after[1].Data), `"kills":3`)
	require.Contains(t, string(after[1].Data), ben.ID.String())
	require.Equal(t, before[5], after[5])
}

func TestNoAddressIsInAnAction(t *testing.T) {
	for reason, want := range map[string]string{
		"alts from 203.0.113.7.":          "alts from (address).",
		"ip:2001:db8::7, again":           "ip(address), again",
		"[::ffff:203.0.113.7]:25565":      "[(address)(address)]:25565",
		"2001:db8:0:0:0:0:0:7: a VPN":     "(address): a VPN",
		"spam at 12:30:45, on 1.21.4 :: ": "spam at 12:30:45, on 1.21.4 :: ",
	} {
		d := fromAction(moderation.Action{Kind: moderation.BanAddress, Address: netip.MustParseAddr("203.0.113.7"), Reason: reason})
		require.Equal(t, want, d.Data.(Action).Reason)
		require.NotContains(t, string(encode(d.Data)), "203.0")
	}
}

func TestFormatOneIsStillRead(t *testing.T) {
	l := newLog(t)
	data, err := os.ReadFile("testdata/format-1.json")
	require.NoError(t, err)
	var records []archive.Record
	require.NoError(t, json.Unmarshal(data, &records))
	for _, r := range records {
		require.NoError(t, l.archive.PutRecord(t.Context(), r))
	}
	all := add(t, l, Draft{Key: "said 0123456789abcdef01234567"})
	require.Len(t, all, 1)
	require.JSONEq(t, `{"id": "1790000000000001", "type": "chat.message", "at": "2026-09-21T14:13:20Z",
		"data": {"player": {"name": "Ana", "uuid": "00000000-0000-0000-0000-00000000000a"}, "message": "hi"}}`, string(encode(all[0])))
	head, err := l.Head(t.Context())
	require.NoError(t, err)
	require.Equal(t, Head{Format: 1, Last: all[0].ID, Trimmed: all[0].ID - 1, Action: 3}, head)
}

func TestPatternsAreReadAsTyped(t *testing.T) {
	for typed, want := range map[string]Pattern{" Round.Finished ": "round.finished", "chat": "chat.*", "moderation.ban": "moderation.ban", "*": "*"} {
		var p Pattern
		require.NoError(t, p.UnmarshalText([]byte(typed)))
		require.Equal(t, want, p)
	}
	require.ErrorContains(t, new(Pattern).UnmarshalText([]byte("round.finish")), "did you mean round.finished?")
	require.Error(t, new(Pattern).UnmarshalText([]byte("moderation.report")))
	require.False(t, Patterns{"player.*", "moderation.ban"}.Match("moderation.ban-address"))
}

func FuzzPattern(f *testing.F) {
	f.Add("moderation.*")
	f.Add("https://example.com/hook")
	f.Fuzz(func(t *testing.T, typed string) {
		var p, again Pattern
		if err := p.UnmarshalText([]byte(typed)); err != nil {
			require.False(t, strings.Contains(err.Error(), "/"))
			return
		}
		require.NoError(t, again.UnmarshalText([]byte(p)))
		require.Equal(t, p, again)
	})
}
