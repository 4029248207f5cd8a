package archive

import (
	"encoding/json"
	"errors"
	"os"
	"path/filepath"
	"strconv"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func friendship(one, other string) Record {
	return Record{Kind: "friend", Key: one + "/" + other, Player: account(one), Other: account(other), Value: json.RawMessage(`{"version":1}`)}
}

func put(t testing.TB, a *Archive, records ...Record) {
	t.Helper()
	for _, r := range records {
		require.NoError(t, a.PutRecord(t.Context(), r))
	}
}

func keys(t testing.TB, a *Archive, q RecordQuery) (found []string) {
	t.Helper()
	for _, r := range must(a.Records(t.Context(), q))(t) {
		found = append(found, r.Key)
	}
	return found
}

func TestRecordsAreFoundByKindKeyAndEitherPlayer(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		put(t, a, friendship("ben", "cy"), friendship("ana", "ben"), friendship("Zed", "cy"), Record{Kind: "key", Key: "ana%", Player: account("ben")})
		require.Equal(t, friendship("ana", "ben"), must(a.Record(t.Context(), "friend", "ana/ben"))(t))
		require.Equal(t, []string{"Zed/cy", "ana/ben", "ben/cy"}, keys(t, a, RecordQuery{Kind: "friend"}))
		require.Equal(t, []string{"ana/ben", "ben/cy"}, keys(t, a, RecordQuery{Kind: "friend", Player: idOf("ben")}))
		require.Equal(t, []string{"ana/ben", "ben/cy", "ana%"}, keys(t, a, RecordQuery{Player: idOf("ben")}))
		require.Equal(t, []string{"ana%"}, keys(t, a, RecordQuery{Prefix: "ana%"}))
		require.Equal(t, []string{"ana/ben"}, keys(t, a, RecordQuery{Kind: "friend", After: "Zed/cy", Limit: 1}))
		require.Equal(t, []string{"ana/ben", "Zed/cy"}, keys(t, a, RecordQuery{Kind: "friend", After: "ben/cy", Descending: true}))

		require.True(t, must(a.DeleteRecord(t.Context(), "friend", "ana/ben"))(t))
		require.False(t, must(a.DeleteRecord(t.Context(), "friend", "ana/ben"))(t))
		_, err := a.Record(t.Context(), "friend", "ana/\x00\xff")
		require.ErrorIs(t, err, ErrNotFound)
	})
}

func TestARecordThatCannotBeKeptIsRefusedWithTheCause(t *testing.T) {
	a := open(t, t.TempDir(), YAML)
	for cause, r := range map[string]Record{
		"the kind":     {Kind: "../up", Key: "k"},
		"the key":      {Kind: "k", Key: "a\x00"},
		"1 to 512":     {Kind: "k", Key: strings.Repeat("k", 513)},
		"is not JSON":  {Kind: "k", Key: "k", Value: json.RawMessage("{")},
		"the limit is": {Kind: "k", Key: "k", Value: json.RawMessage(strings.Repeat("1", maxRecordValue+1))},
	} {
		require.ErrorContains(t, a.PutRecord(t.Context(), r), cause)
	}
}

func TestAChangeToRecordsIsAllOrNothingAndOneAtATime(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		refusal := errors.New("no")
		require.Equal(t, refusal, a.ChangeRecords(t.Context(), func(tx *RecordTx) error {
			require.NoError(t, tx.Put(friendship("ana", "ben")))
			return refusal
		}))
		require.Empty(t, keys(t, a, RecordQuery{}))
		require.Zero(t, must(a.RecordsRevision(t.Context(), "friend"))(t))

		var all sync.WaitGroup
		for range 8 {
			all.Go(func() {
				assert.NoError(t, a.ChangeRecords(t.Context(), func(tx *RecordTx) error {
					n, err := tx.Count(RecordQuery{Kind: "ticket"})
					return errors.Join(err, tx.Put(Record{Kind: "ticket", Key: strconv.Itoa(n)}))
				}))
			})
		}
		all.Wait()
		require.Len(t, keys(t, a, RecordQuery{}), 8)
	})
}

func TestAnExpiredRecordIsHiddenAndThenDeleted(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		past, future := friendship("ana", "ben"), friendship("ana", "cy")
		past.Expires, future.Expires = time.Now().Add(-time.Second), time.Now().Add(time.Hour)
		put(t, a, past, future)
		require.Equal(t, []string{"ana/cy"}, keys(t, a, RecordQuery{}))
		_, err := a.Record(t.Context(), "friend", "ana/ben")
		require.ErrorIs(t, err, ErrNotFound)

		before := must(a.RecordsRevision(t.Context(), "friend"))(t)
		require.NoError(t, a.ExpireRecords(t.Context()))
		require.Greater(t, must(a.RecordsRevision(t.Context(), "friend"))(t), before)
		require.Len(t, must(selectRecords(t.Context(), a.readers, "TRUE"))(t), 1)
		if a.files != nil {
			require.Len(t, must(a.files.recordFiles())(t), 1)
		}
	})
}

func TestErasingSomeoneWhoNeverPlayedRemovesTheirRecords(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		put(t, a, friendship("ana", "Ben"), friendship("Ben", "cy"), friendship("ana", "cy"))
		require.Equal(t, account("Ben"), must(a.InRecords(t.Context(), "bEN"))(t))
		require.Len(t, erase(t, a, idOf("Ben")).Records, 2)
		require.Equal(t, []string{"ana/cy"}, keys(t, a, RecordQuery{}))
		if a.files != nil {
			require.Len(t, must(a.files.recordFiles())(t), 1)
		}
		_, err := a.StartErasure(t.Context(), idOf("Ben"))
		require.ErrorIs(t, err, ErrNotFound)
	})
}

func TestRecordsSurviveConversionsAndARebuiltIndex(t *testing.T) {
	odd := Record{Kind: "odd", Key: "../a: #\"b\"\n🏆", Expires: time.Date(2200, 1, 2, 3, 4, 5, 6e6, time.UTC),
		Value: json.RawMessage(`{"n":12345678901234567890,"s":"null","e":1e3,"o":{}}`)}
	want := []Record{friendship("ana", "ben"), odd}
	a := open(t, t.TempDir(), SQLite)
	put(t, a, want...)
	a = reopen(t, a, YAML)
	require.NoError(t, a.Close())
	require.NoError(t, os.Remove(filepath.Join(a.dir, indexFile)))
	a = open(t, a.dir, SQLite)
	require.Equal(t, want, must(a.Records(t.Context(), RecordQuery{}))(t))
	require.NoDirExists(t, filepath.Join(a.dir, recordsDir))
}

func TestRecordFilesThatCouldNotBeWrittenAreWrittenLater(t *testing.T) {
	a := open(t, t.TempDir(), YAML)
	require.NoError(t, os.WriteFile(a.files.path(recordsDir), nil, 0o600))
	put(t, a, friendship("ana", "ben"))
	require.ErrorContains(t, a.ExpireRecords(t.Context()), recordsDir)
	require.NoError(t, os.Remove(a.files.path(recordsDir)))
	a = reopen(t, a, YAML)
	require.FileExists(t, a.files.recordPath("friend", "ana/ben"))
}

func TestAPlayersRecordsAreFoundWithoutReadingOthers(t *testing.T) {
	a := open(t, t.TempDir(), SQLite)
	for _, q := range []RecordQuery{{}, {Kind: "friend"}, {Kind: "friend", Prefix: "a"}} {
		q.Player = idOf("ana")
		condition, args := q.where(time.Now())
		plan := must(collect(t.Context(), a.readers, func(step *string) []any { return []any{new(int), new(int), new(int), step} },
			"EXPLAIN QUERY PLAN SELECT * FROM records WHERE "+condition+" ORDER BY kind, key", args...))(t)
		require.Regexp(t, "records_by_player.*records_by_other", strings.Join(plan, " "))
	}
}
