package moderation

import (
	"fmt"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"
)

var (
	cy       = Account{"cy", uuid.MustParse("11111111-2222-4333-8444-555555555555")}
	someHome = netip.MustParseAddr("203.0.113.7")
)

func imports(t *testing.T, r *Server, entries ...Action) []Outcome {
	t.Helper()
	outcomes, err := r.Import(t.Context(), entries, false)
	require.NoError(t, err)
	return outcomes
}

func TestAnImportKeepsEveryFieldAndChangesNothingTheSecondTime(t *testing.T) {
	a := sample(t, "")
	r, _ := server(t, a)
	until := time.Now().Add(day).UTC().Truncate(time.Second)
	entries := []Action{
		{Kind: Ban, Player: cy, At: noon.AddDate(-3, 0, 0), Until: until, By: "mo", Reason: "Griefing"},
		{Kind: BanAddress, Address: netip.MustParseAddr("::ffff:203.0.113.7")},
		{Kind: AdminAdd, Player: cy},
		{Kind: AdminAdd, Player: Account{"renamed", cy.ID}},
		{Kind: Ban, Player: Account{Name: "dora"}, Until: noon.AddDate(-3, 0, 0)},
		{Kind: Unban, Player: ben},
		{Kind: WhitelistAdd, Player: Account{Name: "two words"}},
		{Kind: WhitelistAdd},
	}
	first := []Outcome{Added, Added, Added, InForce, Expired, Invalid, Invalid, Invalid}
	dry, err := r.Import(t.Context(), entries, true)
	require.NoError(t, err)
	require.Equal(t, first, dry)
	require.Equal(t, first, imports(t, r, entries...))

	r, b := server(t, a)
	require.Equal(t, []Outcome{InForce, InForce, InForce}, imports(t, r, entries...)[:3])
	require.Len(t, r.log, 5+3)
	ban, _ := b.Barring(cy, true, time.Now())
	require.Equal(t, Action{Number: 6, Kind: Ban, Player: cy, At: entries[0].At, Until: until, By: "mo", Reason: "Griefing", Imported: true}, ban)
	require.True(t, b.IsAdmin(cy))
	require.False(t, b.IsAdmin(Account{"cy", uuid.New()}), "the name's next holder")
	for address, want := range map[netip.Addr]bool{someHome: true, someHome.Next(): false, {}: false} {
		_, barred := b.BarringAddress(Account{}, address, true, time.Now())
		require.Equal(t, want, barred, address)
	}
}

func TestAnImportUndoesNothingThatStaffDidSince(t *testing.T) {
	r, b := server(t, sample(t, ""))
	dora := Account{"dora", uuid.New()}
	then := time.Now().Add(-day)
	entries := []Action{{Kind: Ban, Player: cy, At: then}, {Kind: Ban, Player: dora, At: then}, {Kind: BanAddress, Address: someHome}, {Kind: AdminAdd, Player: cy}}
	imports(t, r, entries...)
	for _, a := range []Action{{Kind: Unban, Player: cy}, {Kind: Ban, Player: dora, Until: time.Now().Add(day)}, {Kind: UnbanAddress, Address: someHome}, {Kind: AdminRemove, Player: cy}} {
		_, refusal := r.add(a, 0, time.Now().Add(-time.Hour))
		require.Empty(t, refusal)
	}
	require.Equal(t, []Outcome{Lifted, Lifted, Lifted, Lifted}, imports(t, r, entries...))
	require.Empty(t, b.AddressBans)
	require.Equal(t, []Outcome{Added}, imports(t, r, Action{Kind: Ban, Player: cy, At: time.Now()}), "a later ban there")
}

func TestTheLongerOfTwoImportedBansHoldsAndOneUnbanLiftsBoth(t *testing.T) {
	r, b := server(t, sample(t, ""))
	require.Equal(t, []Outcome{Added, Added}, imports(t, r,
		Action{Kind: Ban, Player: cy, Until: time.Now().Add(day)}, Action{Kind: Ban, Player: cy, Reason: strings.Repeat("é", 300)}))
	ban, _ := b.Barring(cy, false, time.Now())
	require.Zero(t, ban.Until)
	require.Equal(t, strings.Repeat("é", 255)+"…", ban.Reason)
	_, refusal := r.add(Action{Kind: Unban, Player: cy}, 0, time.Now())
	require.Empty(t, refusal)
	_, barred := r.standing.Barring(cy, false, time.Now())
	require.False(t, barred)
}

func TestAnImportThatCannotBeWrittenChangesNothing(t *testing.T) {
	r, _ := server(t, fullDisk{sample(t, "")})
	_, err := r.Import(t.Context(), []Action{{Kind: Ban, Player: cy}}, false)
	require.ErrorIs(t, err, ErrNotWritten)
	require.Len(t, r.standing.Bans, 1)
}

func TestABanMayEndAtADate(t *testing.T) {
	ten := time.Date(2030, time.January, 1, 10, 0, 0, 0, time.UTC)
	for typed, want := range map[string]time.Time{
		"2030-01-01 10:00:00 +0000": ten, "2030-01-01 05:00:00 -0500": ten, "2030-01-01 10:00": ten, "2030-01-01T10:00:00Z": ten,
		"2030-01-01 10:00:00Z": ten, "2030-01-01": ten.Truncate(day), "forever": {},
	} {
		_, until, err := ParseEnd(typed, noon)
		require.NoError(t, err)
		require.Equal(t, want, until, typed)
	}
	for typed, cause := range map[string]string{"2020-01-01": "has passed", "9999-01-01": "write forever", "01/02/2030": "a date like 2030-01-31"} {
		_, _, err := ParseEnd(typed, noon)
		require.ErrorContains(t, err, cause)
	}
	end, reason := JoinDate("2030-01-01", "10:00:00 +0000 for griefing")
	require.Equal(t, []string{"2030-01-01 10:00:00 +0000", "for griefing"}, []string{end, reason})
}

func BenchmarkImport(b *testing.B) {
	for _, n := range []int{MaxImport / 10, MaxImport} {
		entries := make([]Action, n)
		for i := range entries {
			entries[i] = Action{Kind: Ban, Player: Account{fmt.Sprint("p", i), uuid.New()}}
		}
		b.Run(fmt.Sprint(n), func(b *testing.B) {
			for b.Loop() {
				new(Server).sift(entries, noon)
			}
		})
	}
}
