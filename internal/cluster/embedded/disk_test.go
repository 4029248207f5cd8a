package embedded

import (
	"bytes"
	"fmt"
	"log/slog"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/redis/go-redis/v9"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func eventually(t testing.TB, what string, holds func() bool) {
	t.Helper()
	require.Eventually(t, holds, time.Minute, 2*time.Millisecond, what)
}

// awaitOnDisk waits until a file of the store holds some bytes.
func (r rig) awaitOnDisk(name, bytes string) {
	eventually(r.t, bytes+" in "+name, func() bool {
		file, _ := os.ReadFile(filepath.Join(r.o.Dir, name))
		return strings.Contains(string(file), bytes)
	})
}

// afterKill starts a second store on the files as they are, which is what a killed process leaves.
func (r rig) afterKill() rig {
	dir := r.t.TempDir()
	for _, name := range []string{logFile, reserveFile} {
		if file, err := os.ReadFile(filepath.Join(r.o.Dir, name)); err == nil {
			require.NoError(r.t, os.WriteFile(filepath.Join(dir, name), file, 0o600))
		}
	}
	return startAt(r.t, Options{Dir: dir}, r.clock)
}

func (r rig) afterStop() rig {
	r.Close()
	return startAt(r.t, Options{Dir: r.o.Dir}, r.clock)
}

func folderWith(t testing.TB, log []byte) string {
	dir := t.TempDir()
	require.NoError(t, os.WriteFile(filepath.Join(dir, logFile), log, 0o600))
	return dir
}

type logBuffer struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (l *logBuffer) Write(p []byte) (int, error) {
	l.mu.Lock()
	defer l.mu.Unlock()
	return l.buf.Write(p)
}

func (l *logBuffer) has(s string) bool {
	l.mu.Lock()
	defer l.mu.Unlock()
	return strings.Contains(l.buf.String(), s)
}

func (l *logBuffer) logger() *slog.Logger { return slog.New(slog.NewTextHandler(l, nil)) }

func TestAnyWritesOutliveAKillAndAStop(t *testing.T) {
	lines := rapid.SampledFrom([]string{
		"SET s%d v", "SET s%d w PX 1500", "INCR n%d", "PEXPIRE h%d 2500", "PERSIST h%d", "HSET h%d a 1 b 2", "HDEL h%d a b", "RPUSH l%d x y",
		"LTRIM l%d 1 -1", "EXPIRE l%d 1", "SADD set%d a", "SREM set%d a", "ZADD z%d 1790000000000123 a 0.1 b", "ZREM z%d a",
		"XADD results * n %d", "XTRIM results MAXLEN %d", "DEL volatile s%d h1", "SET volatile%d v EX 1",
	})
	scripts := rapid.SliceOfN(lines, 200, 200)
	for seed := range 5 {
		r := start(t, Options{Dir: t.TempDir(), CollectAfter: 1})
		r.awaitOnDisk(logFile, magic)
		for i, line := range scripts.Example(seed) {
			r.do(fmt.Sprintf(line, i%3))
			r.wait(20 * time.Millisecond)
		}
		_, err := r.rdb.TxPipelined(t.Context(), func(p redis.Pipeliner) error { return p.Set(t.Context(), "last", "the-end", time.Hour).Err() })
		require.NoError(t, err)
		r.awaitOnDisk(logFile, "the-end")
		r.wait(time.Second) // Keys go on ageing while no store runs.
		killed := r.afterKill()
		want := r.contents()
		require.Equal(t, want, killed.contents())
		stopped := r.afterStop()
		require.Equal(t, want, stopped.contents())
		require.Empty(t, stopped.do("KEYS volatile*"))
		require.Equal(t, r.clock.Load(), stopped.Stopped().UnixMilli())
	}
}

func TestAScriptIsWholeOrAbsentWhereverTheLogIsCut(t *testing.T) {
	r := start(t, Options{Dir: t.TempDir()})
	r.awaitOnDisk(logFile, magic)
	for i := range 3 {
		r.eval(`redis.call('SET', 'a', ARGV[1]) redis.call('SET', 'b', ARGV[1])`, fmt.Sprint("value", i))
	}
	r.awaitOnDisk(logFile, "b\x06value2")
	log, err := os.ReadFile(filepath.Join(r.o.Dir, logFile))
	require.NoError(t, err)
	for cut := range len(log) {
		for _, tail := range [][]byte{nil, make([]byte, 100)} { // A power cut can leave zeros.
			_, err := readChanges(append(log[:cut:cut], tail...), func(_ time.Time, c change) { require.Contains(t, []int{0, 2}, len(c)) })
			if err != nil && cut >= len(header) {
				require.ErrorIs(t, err, errTorn)
			}
		}
	}

	torn := start(t, Options{Dir: folderWith(t, log[:len(log)-3])})
	require.Equal(t, map[string]string{"a": "value1 -1", "b": "value1 -1"}, torn.contents())
	torn.do("SET c later")
	torn.awaitOnDisk(logFile, "later")
	require.Equal(t, "later", torn.afterKill().do("GET c"))
}

func TestAChangeOfManyFramesIsWholeOrAbsent(t *testing.T) {
	var file bytes.Buffer
	file.WriteString(header)
	big := command{"SET", "a", strings.Repeat("x", fullFrame)}
	require.NoError(t, writeChange(&file, time.Now(), change{big, big, {"DEL", "b"}}))
	var read []change
	collect := func(_ time.Time, c change) { read = append(read, c) }
	_, err := readChanges(file.Bytes()[:file.Len()-1], collect)
	require.ErrorIs(t, err, errTorn)
	require.Empty(t, read)
	_, err = readChanges(file.Bytes(), collect)
	require.NoError(t, err)
	require.Len(t, read[0], 3)
}

func readSample(t testing.TB) []byte {
	sample, err := os.ReadFile("testdata/format-1.log")
	require.NoError(t, err)
	return sample
}

func TestFormatOneStillOpens(t *testing.T) {
	require.Equal(t, map[string]string{
		"sent":    "1790000000000-0 600000",
		"match":   "[round 7 state ACTIVE] -1",
		"journal": "[one two] 86400000",
		"matches": "[m7] -1",
		"leases":  "[shard 1790000005000] -1",
		"results": "[[1790000000000-0 [match m6]]] -1",
	}, start(t, Options{Dir: folderWith(t, readSample(t))}).contents())
}

func TestADamagedLogIsKeptAndReadUpToTheDamage(t *testing.T) {
	sample := bytes.Replace(readSample(t), []byte("ACTIVE"), []byte("ACTIVX"), 1)
	var log logBuffer
	r := start(t, Options{Dir: folderWith(t, sample), Log: log.logger()})
	require.Equal(t, "[round 7 state LOBBY] -1", r.contents()["match"])
	require.True(t, log.has("is damaged"))
	kept, err := os.ReadFile(filepath.Join(r.o.Dir, logFile+".damaged"))
	require.NoError(t, err)
	require.Equal(t, sample, kept)
}

func TestANewerFormatAndASecondProcessAreRefused(t *testing.T) {
	newer := []byte(magic + "\x02 and more")
	dir := folderWith(t, newer)
	_, err := Start(Options{Dir: dir})
	require.ErrorContains(t, err, "store.log: it has format 2, and this build reads format 1")
	kept, _ := os.ReadFile(filepath.Join(dir, logFile))
	require.Equal(t, newer, kept)

	_, err = Start(Options{Dir: start(t, Options{Dir: t.TempDir()}).o.Dir})
	require.ErrorContains(t, err, "another process has it open")
}

func TestTheLogDoesNotGrowWithWhatIsDeleted(t *testing.T) {
	r := start(t, Options{Dir: t.TempDir()})
	for range 2 * rewriteAfterBytes >> 20 {
		require.NoError(t, r.rdb.Set(t.Context(), "big", make([]byte, 1<<20), 0).Err())
		r.do("DEL big")
	}
	r.do("SET last the-end")
	r.awaitOnDisk(logFile, "the-end")
	eventually(t, "a shorter log", func() bool {
		info, err := os.Stat(filepath.Join(r.o.Dir, logFile))
		return err == nil && info.Size() < rewriteAfterBytes+3<<20
	})
}

func TestResultsGoToTheReserveWhileTheLogCannotBeWritten(t *testing.T) {
	first := start(t, Options{Dir: t.TempDir()})
	first.do("XADD results * match before")
	first.Close()
	obstacle := filepath.Join(first.o.Dir, logFile+".partial")
	require.NoError(t, os.MkdirAll(filepath.Join(obstacle, "full"), 0o700))

	var log logBuffer
	var r rig
	for _, match := range []string{"during-one", "during-two"} { // The second start finds the disk still full.
		first.wait(time.Second)
		r = startAt(t, Options{Dir: first.o.Dir, Log: log.logger()}, first.clock)
		r.do("XADD results * match " + match)
		r.awaitOnDisk(reserveFile, match)
		require.Equal(t, r.contents(), r.afterKill().contents())
		r.Close()
	}
	require.True(t, log.has("cannot write the embedded store to disk"))

	r = startAt(t, Options{Dir: first.o.Dir, Log: log.logger()}, first.clock)
	require.EqualValues(t, 3, r.do("XLEN results"))
	r.do("SET other value")
	require.NoError(t, os.RemoveAll(obstacle))
	r.awaitOnDisk(logFile, "other")
	r.do("XTRIM results MAXLEN 0")
	require.Equal(t, map[string]string{"other": "value -1"}, r.afterStop().contents(), "the reserve was emptied")
}

func FuzzReadChanges(f *testing.F) {
	f.Add(readSample(f))
	f.Fuzz(func(t *testing.T, file []byte) {
		end, _ := readChanges(file, func(time.Time, change) {})
		require.LessOrEqual(t, end, len(file))
		// Few files get past a checksum, so the bytes also serve as a payload.
		if at, c, ok := parsePayload(file); ok {
			again := bytes.NewBufferString(header)
			require.NoError(t, writeChange(again, at, c))
			_, err := readChanges(again.Bytes(), func(_ time.Time, read change) { require.Equal(t, c, read) })
			require.NoError(t, err)
		}
	})
}
