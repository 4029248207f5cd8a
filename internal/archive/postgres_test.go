package archive

import (
	"crypto/tls"
	"crypto/x509"
	"database/sql"
	"errors"
	"fmt"
	"io/fs"
	"net"
	"os"
	"path"
	"path/filepath"
	"strings"
	"sync"
	"sync/atomic"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// postgres stands for a database where a test takes a storage type.
const postgres Storage = "postgres"

var server testenv.PostgresServer

func TestMain(m *testing.M) {
	defer server.Close()
	m.Run()
}

func password(p string) func() (string, error) { return func() (string, error) { return p, nil } }

func databaseAt(t testing.TB, url string) *Database {
	return must(ParseDatabase(url, password(testenv.PostgresPassword)))(t)
}

func newDatabase(t testing.TB) *Database { return databaseAt(t, server.NewDatabase(t)) }

func connect(t testing.TB, d *Database) *Archive {
	t.Helper()
	scratch := filepath.Join(t.TempDir(), "archive") // as its backups are named
	require.NoError(t, os.Mkdir(scratch, 0o700))
	a := must(OpenDatabase(t.Context(), d, scratch, false))(t)
	t.Cleanup(func() { require.NoError(t, a.Close()) })
	return a
}

func TestAPIsThatStartAndStoreAtOnceCountEachRoundOnce(t *testing.T) {
	const apis, rounds = 4, 20
	d := newDatabase(t)
	var fresh atomic.Int64
	var all sync.WaitGroup
	for range apis {
		all.Go(func() {
			a, err := OpenDatabase(t.Context(), d, "", false)
			if !assert.NoError(t, err) {
				return
			}
			defer a.Close()
			for round := range int64(rounds) {
				receipt, err := a.Add(t.Context(), rated(round+1, "ana", "ben"))
				if assert.NoError(t, err) && !receipt.Duplicate {
					fresh.Add(1)
				}
				assert.NoError(t, a.ChangeRecords(t.Context(), func(tx *RecordTx) error {
					n, err := tx.Count(RecordQuery{})
					return errors.Join(err, tx.Put(Record{Kind: "ticket", Key: fmt.Sprint(n)}))
				}))
			}
		})
	}
	all.Wait()

	a, alone := connect(t, d), open(t, t.TempDir(), SQLite)
	for round := range int64(rounds) {
		add(t, alone, rated(round+1, "ana", "ben"))
	}
	require.EqualValues(t, rounds, fresh.Load())
	require.Equal(t, must(alone.Profile(t.Context(), idOf("ana")))(t), must(a.Profile(t.Context(), idOf("ana")))(t))
	require.Equal(t, top(t, alone, stats.ByRating, "all"), top(t, a, stats.ByRating, "all"))
	require.Len(t, keys(t, a, RecordQuery{}), apis*rounds)
}

func TestAnAPIAddsToTheModerationLogOnlyOnceItHasReadItAll(t *testing.T) {
	d := newDatabase(t)
	first, second := connect(t, d), connect(t, d)
	var read []string
	note := func(entry []byte) error { read = append(read, string(entry)); return nil }
	require.NoError(t, first.AddAction(1, 2))
	require.ErrorIs(t, second.AddAction(3), fs.ErrExist)
	require.NoError(t, second.ReadNewActions(t.Context(), note))
	require.NoError(t, second.AddAction(3))
	require.NoError(t, first.ReadNewActions(t.Context(), note))
	require.NoError(t, second.ReadNewActions(t.Context(), note))
	require.Equal(t, []string{"1", "2", "3"}, read)
}

func TestAnAPIReadsTheModerationLogAgainOnceItHasLostEntries(t *testing.T) {
	d := newDatabase(t)
	a := connect(t, d)
	require.NoError(t, a.AddAction(1, 2))
	server.SQL(t, d.config.Database, "UPDATE roundhouse.actions SET entry = '22' WHERE line = 2") // lost, and then written by another api
	var read []string
	note := func(entry []byte) error { read = append(read, string(entry)); return nil }
	require.ErrorIs(t, a.AddAction(3), fs.ErrExist)
	require.ErrorIs(t, a.ReadNewActions(t.Context(), note), fs.ErrNotExist)
	require.NoError(t, a.ReadNewActions(t.Context(), note))
	require.Equal(t, []string{"1", "22"}, read)
	require.NoError(t, a.AddAction(3))
}

func TestMapsAreReplacedOnlyFromTheIndexThatIsStored(t *testing.T) {
	a, ctx := connect(t, newDatabase(t)), t.Context()
	require.NoError(t, a.ReplaceMaps(ctx, nil, []byte("one"), map[string][]byte{"aa": []byte("blocks"), "bb": nil}, []string{"aa", "bb"}))
	require.ErrorContains(t, a.ReplaceMaps(ctx, nil, []byte("stale"), nil, nil), "another api")
	require.NoError(t, a.ReplaceMaps(ctx, []byte("one"), []byte("two"), nil, []string{"aa"}))
	require.Equal(t, "two", string(must(a.MapIndex(ctx))(t)))
	require.Equal(t, "ocks", string(must(a.MapFile(ctx, "aa", 2, 100))(t)))
	_, err := a.MapFile(ctx, "bb", 0, 1)
	require.ErrorIs(t, err, ErrNotFound)
}

func TestOneAPIAtATimeRunsExclusively(t *testing.T) {
	d := newDatabase(t)
	first, second := connect(t, d), connect(t, d)
	require.NoError(t, first.Exclusively(t.Context(), func() error {
		add(t, second, won(1, "ana"))
		require.ErrorIs(t, second.Exclusively(t.Context(), func() error { return nil }), ErrOccupied)
		return nil
	}))
	require.ErrorIs(t, second.Exclusively(t.Context(), func() error { return fs.ErrClosed }), fs.ErrClosed)
}

func TestAnAPIThatFreezesInAChangeLosesItAndHoldsUpNobody(t *testing.T) {
	t.Parallel()
	d := newDatabase(t)
	frozen, other := connect(t, d), connect(t, d)
	require.Error(t, frozen.change(t.Context(), func(tx *sql.Tx, s *state) error {
		require.NoError(t, count(t.Context(), tx, s, won(1, "ana")))
		require.False(t, add(t, other, won(1, "ana")).Duplicate)
		return nil
	}))
	require.True(t, add(t, frozen, won(1, "ana")).Duplicate)
	require.Equal(t, []string{"ana 1"}, top(t, other, stats.Wins, "all"))
}

func TestAnArchiveCarriesOnAfterItsServerCrashes(t *testing.T) {
	t.Parallel()
	own := testenv.StartPostgres(t)
	d := databaseAt(t, own.NewDatabase(t))
	a := connect(t, d)
	add(t, a, won(1, "ana"))
	own.Crash()
	_, err := a.Add(t.Context(), won(2, "ana"))
	require.Error(t, err)
	_, err = OpenDatabase(t.Context(), d, "", false)
	require.ErrorIs(t, err, ErrUnreachable)

	own.Start(t)
	require.EventuallyWithT(t, func(c *assert.CollectT) {
		_, err := a.Add(t.Context(), won(2, "ana"))
		require.NoError(c, err)
		require.Equal(c, 2, must(a.Profile(t.Context(), idOf("ana")))(t).Total.Wins)
	}, time.Minute, 50*time.Millisecond)
}

func TestAStandbyIsPassedOverOrWaitedFor(t *testing.T) {
	t.Parallel()
	primary := testenv.StartPostgres(t)
	url := primary.NewDatabase(t)
	add(t, connect(t, databaseAt(t, url)), won(1, "ana"))
	standby := primary.StartStandby(t).Addr()

	_, err := OpenDatabase(t.Context(), databaseAt(t, strings.Replace(url, primary.Addr(), standby, 1)), "", false)
	require.ErrorIs(t, err, ErrUnreachable)
	require.ErrorContains(t, err, "it is a standby")
	require.True(t, add(t, connect(t, databaseAt(t, strings.Replace(url, "@", "@"+standby+",", 1))), won(1, "ana")).Duplicate)
}

func TestAConnectionNeedsNoParameterThatPgBouncerRefuses(t *testing.T) {
	d := newDatabase(t)
	require.Equal(t, map[string]string{"application_name": "roundhouse"}, d.config.RuntimeParams)
	for setting, want := range map[string]string{"search_path": postgresSchema, "idle_in_transaction_session_timeout": "5s"} {
		require.Equal(t, want, must(one(t.Context(), connect(t, d).writer, column[string], "SHOW "+setting))(t))
	}
}

func TestACertificateThatIsNotTrustedIsNotWaitedOut(t *testing.T) {
	err := explain(&net.OpError{Op: "write", Err: &tls.CertificateVerificationError{Err: x509.UnknownAuthorityError{}}})
	require.ErrorContains(t, err, "sslrootcert")
	require.NotErrorIs(t, err, ErrUnreachable)
}

func TestAProcessThatIsAloneSharesTheDatabaseWithNobody(t *testing.T) {
	d := newDatabase(t)
	alone := must(OpenDatabase(t.Context(), d, "", true))(t)
	_, err := OpenDatabase(t.Context(), d, "", false)
	require.ErrorIs(t, err, ErrLocked)
	require.NoError(t, alone.Close())

	require.Eventually(t, func() bool {
		a, err := OpenDatabase(t.Context(), d, "", false)
		if err == nil {
			t.Cleanup(func() { _ = a.Close() })
		}
		return err == nil
	}, time.Minute, 10*time.Millisecond)
	_, err = OpenDatabase(t.Context(), d, "", true)
	require.ErrorIs(t, err, ErrLocked)
}

func TestADatabaseThatCannotBeUsedIsRefusedWithTheCause(t *testing.T) {
	url := server.NewDatabase(t)
	other := path.Base(url) + "_other"
	server.SQL(t, "postgres", "CREATE DATABASE "+other+";"+
		"CREATE DATABASE "+other+"_latin OWNER roundhouse ENCODING LATIN1 LOCALE_PROVIDER libc TEMPLATE template0")
	pooled := server.NewDatabase(t) // Every connection to it seems to have the same session.
	server.SQL(t, path.Base(pooled), "CREATE FUNCTION public.pg_backend_pid() RETURNS int RETURN 7;"+
		"ALTER DATABASE "+path.Base(pooled)+" SET search_path = public, pg_catalog")
	for cause, d := range map[string]*Database{
		"ROUNDHOUSE_ARCHIVE_PASSWORD": must(ParseDatabase(url, password("hunter2")))(t),
		"create it first":             databaseAt(t, url+"_missing"),
		"make this user the owner":    databaseAt(t, url+"_other"),
		"pool_mode = session":         databaseAt(t, pooled),
		"its encoding is LATIN1":      databaseAt(t, url+"_other_latin"),
	} {
		_, err := OpenDatabase(t.Context(), d, "", false)
		require.ErrorContains(t, err, cause)
		require.NotErrorIs(t, err, ErrUnreachable)
		require.NotContains(t, err.Error(), "hunter2")
	}
	server.SQL(t, other, "CREATE SCHEMA roundhouse AUTHORIZATION roundhouse")
	add(t, connect(t, databaseAt(t, url+"_other")), won(1, "ana"))
}

func TestNoPasswordIsRepeated(t *testing.T) {
	for url, valid := range map[string]bool{
		"postgres://u:hunter2@127.0.0.1/db":                                               true,
		" postgresql://u@127.0.0.1/db?password=hunter2\n":                                 true,
		"postgres://u:hunter2@127.0.0.1/db?sslmode=perhaps":                               false,
		"postgres://u:hunter2@127.0.0.1:port/db":                                          false,
		"postgres://u:hunter2%@127.0.0.1/db":                                              false,
		"postgres://u:12/hunter2@127.0.0.1/db":                                            false,
		"postgres://u:12#hunter2@127.0.0.1/db":                                            false,
		"postgres://u:12?hunter2@127.0.0.1/db":                                            false,
		"postgres://u:a@hunter2?b@127.0.0.1/db":                                           false,
		"postgres://u:hunter2@127.0.0.1:1,127.0.0.1:2/db?target_session_attrs=read-write": true,
		"mysql://u:hunter2@127.0.0.1/db":                                                  false,
		"host=127.0.0.1 password=hunter2":                                                 false,
		"postgres://u@127.0.0.1/db?password=hunter2&port=no":                              false,
	} {
		d, err := ParseDatabase(url, nil)
		require.Equal(t, valid, err == nil, "%s: %v", url, err)
		require.NotContains(t, fmt.Sprint(d, err), "hunter2")
	}
}

func TestTextThatPostgreSQLRefusesHoldsUpNoResult(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		r := won(1, "a\x00b", "Éva")
		r.Reason = "\x00 \\u0000"
		add(t, a, r)
		require.Equal(t, []stats.Result{r}, must(a.Rounds(t.Context(), Filter{ByEnd: true, Modes: []string{""}, Limit: 1}))(t))
		require.Equal(t, idOf("Éva"), must(a.Named(t.Context(), "ÉVA"))(t))
		_, err := a.Named(t.Context(), "\x00\xff")
		require.ErrorIs(t, err, ErrNotFound)
	})
}

func TestRoundsArePagedByTheirEnds(t *testing.T) {
	eachStorage(t, func(t *testing.T, a *Archive, _ Storage) {
		for round, end := range []time.Duration{time.Second, 1500 * time.Millisecond, time.Second, 10 * time.Millisecond} {
			r := won(int64(round+1), "ana")
			r.Ended = noon.Add(end)
			add(t, a, r)
		}
		require.Equal(t, []int64{2, 3, 1, 4}, numbers(t, a, Filter{ByEnd: true, Game: "mace"}))
		require.Equal(t, []int64{1, 4}, numbers(t, a, Filter{ByEnd: true, Player: idOf("ana"), Before: 3, Ended: noon.Add(time.Second)}))
	})
}

func TestEveryTableIsCopiedByAMove(t *testing.T) {
	want := []string{"state"}
	for _, table := range contentTables {
		want = append(want, table.name)
	}
	tables := func(a *Archive, query string) []string {
		return must(collect(t.Context(), a.readers, column[string], query))(t)
	}
	require.ElementsMatch(t, append(want, "unfiled"), tables(open(t, t.TempDir(), SQLite), "SELECT name FROM sqlite_schema WHERE type = 'table'"))
	require.ElementsMatch(t, append(want, "format", "actions", "files"),
		tables(connect(t, newDatabase(t)), "SELECT tablename FROM pg_tables WHERE schemaname = 'roundhouse'"))
}
