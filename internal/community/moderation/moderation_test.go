package moderation

import (
	"context"
	"encoding/json"
	"errors"
	"log/slog"
	"os"
	"path/filepath"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
)

var (
	noon = time.Date(2026, time.March, 1, 12, 0, 0, 0, time.UTC)
	ben  = Account{"ben", uuid.MustParse("5a1f0c3e-7b52-4d69-9c10-3e8f2a6b4d71")}
)

func TestABanEndsAtItsExpiryAndANewOneReplacesIt(t *testing.T) {
	var s Standing
	s.apply(Action{Kind: Ban, Player: ben, At: noon})
	s.apply(Action{Kind: Ban, Player: ben, At: noon, Until: noon.Add(time.Hour)})
	_, barred := s.Barring(ben, true, noon.Add(time.Hour-time.Millisecond))
	require.True(t, barred, "staff too")
	_, barred = s.Barring(ben, false, noon.Add(time.Hour))
	require.False(t, barred)
}

func TestOnlyStaffPassMaintenanceAndOnlyTheListedPassTheWhitelist(t *testing.T) {
	var s Standing
	barring := func(who Account, staff bool) Kind {
		a, _ := s.Barring(who, staff, noon)
		return a.Kind
	}
	stranger := Account{"cy", uuid.New()}
	s.apply(Action{Kind: WhitelistAdd, Player: ben})
	require.Empty(t, barring(stranger, false))
	s.apply(Action{Kind: WhitelistOn})
	require.Equal(t, []Kind{"", WhitelistOn, ""}, []Kind{barring(ben, false), barring(stranger, false), barring(stranger, true)})
	s.apply(Action{Kind: MaintenanceOn})
	require.Equal(t, []Kind{MaintenanceOn, ""}, []Kind{barring(ben, false), barring(stranger, true)})
}

func TestAnAccountFollowsItsIDAndAnOfflineOneItsName(t *testing.T) {
	offline := func(name string) Account { return Account{name, uuid.NewMD5(uuid.Nil, []byte(name))} }
	require.True(t, ben.Is(Account{"renamed", ben.ID}))
	require.False(t, ben.Is(Account{"ben", uuid.New()}), "the name's next holder")
	require.True(t, ben.Is(Account{Name: "BEN"}))
	require.True(t, offline("ben").Is(offline("Ben")))
	require.False(t, Account{}.Is(Account{}))
	require.False(t, Account{ID: uuid.New()}.Is(Account{ID: uuid.New()}))
}

func TestTermsAreReadAndShown(t *testing.T) {
	for typed, shown := range map[string]string{"1s": "1s", "90s": "1m 30s", "60M": "1h", "1d12h": "1d 12h", "2w": "14d", "100y": "36500d"} {
		term, err := ParseTerm(typed)
		require.NoError(t, err)
		require.Equal(t, shown, FormatTerm(term))
	}
	for _, typed := range []string{"", "7", "7x", "0s", "-1d", "d", "1.5h", "101y", "99y2y", "99999999999999999999s", "1é"} {
		_, err := ParseTerm(typed)
		require.Error(t, err, typed)
	}
	require.Equal(t, "7d", FormatTerm(7*day-time.Minute))
	require.Equal(t, "1d", FormatTerm(day-time.Second))
	require.Equal(t, "1s", FormatTerm(-time.Hour))
}

func FuzzParseTerm(f *testing.F) {
	f.Add("1d12h")
	f.Fuzz(func(t *testing.T, typed string) {
		if term, err := ParseTerm(typed); err == nil {
			require.True(t, 0 <= term && term <= maxTerm)
		}
	})
}

// board keeps the last copy that a server made.
type board struct{ Standing }

func (b *board) PutStanding(_ context.Context, _, document string) error {
	b.Standing = Standing{}
	return json.Unmarshal([]byte(document), &b.Standing)
}

// sample opens an archive that has the committed log, and more text after it.
func sample(t *testing.T, more string) *archive.Archive {
	data, err := os.ReadFile("testdata/moderation.jsonl")
	require.NoError(t, err)
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, "moderation.jsonl"), append(data, more...), 0o600))
	a, err := archive.Open(t.Context(), dir, archive.SQLite)
	require.NoError(t, err)
	t.Cleanup(func() { require.NoError(t, a.Close()) })
	return a
}

func server(t *testing.T, journal Journal) (*Server, *board) {
	b := &board{}
	r, err := NewServer(journal, b, noRecords(), slog.New(slog.DiscardHandler))
	require.NoError(t, err)
	require.NoError(t, r.Sync(t.Context()))
	return r, b
}

func TestALogOfVersionOneIsReadAndALineCutShortIsDropped(t *testing.T) {
	a := sample(t, `{"number":6,"at":"2026-03`)
	r, b := server(t, a)
	ban, _ := b.Barring(ben, false, time.Now())
	require.Equal(t, "flying", ban.Reason)
	require.Empty(t, b.Mutes, "it has expired")
	require.NotNil(t, b.Whitelisting)

	unban, refusal := r.add(Action{Kind: Unban, Player: Account{"ben", uuid.New()}}, 0, time.Now())
	require.Empty(t, refusal, "a ban is lifted by its name, though another has that now")
	require.EqualValues(t, 6, unban.Number)
	_, b = server(t, a)
	require.Empty(t, b.Bans)
}

func TestADamagedLogIsRefusedWithItsLine(t *testing.T) {
	_, err := NewServer(sample(t, "ban ben\n"), &board{}, noRecords(), slog.New(slog.DiscardHandler))
	require.ErrorContains(t, err, "moderation.jsonl:7")
}

type fullDisk struct{ Journal }

func (fullDisk) AddAction(...any) error { return errors.New("no space left") }

func TestAnActionThatCannotBeWrittenChangesNothing(t *testing.T) {
	r, b := server(t, fullDisk{sample(t, "")})
	require.Contains(t, r.Answer(t.Context(), encode(question{Add: &Action{Kind: Unban, Player: ben}})), string(ErrNotWritten))
	require.Len(t, b.Bans, 1)
	require.Len(t, r.query(Query{}), 5)
}

func TestAPlayerMayReportOnceInThirtySeconds(t *testing.T) {
	r, _ := server(t, sample(t, ""))
	report := func(by string, after time.Duration) Refusal {
		_, refusal := r.add(Action{Kind: Report, By: by, Player: ben}, 0, noon.Add(day+after))
		return refusal
	}
	require.Equal(t, []Refusal{"", "", ErrTooSoon, ""}, []Refusal{report("cy", 0), report("di", 0), report("cy", 29*time.Second), report("cy", 30*time.Second)})
	require.Len(t, r.query(Query{Kind: Report, Player: Account{Name: "CY"}, Before: 8}), 2)
	require.Equal(t, []Refusal{"", ""}, []Refusal{report(Automatic, 0), report(Automatic, 0)}, "the server has many matches to watch")
}
