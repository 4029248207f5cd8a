package cli

import (
	"bytes"
	"context"
	"image/png"
	"io"
	"net"
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games/maceroulette"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
)

const anyPort = "127.0.0.1:0"

type output struct {
	mu  sync.Mutex
	buf bytes.Buffer
}

func (o *output) Write(b []byte) (int, error) {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.Write(b)
}

func (o *output) String() string {
	o.mu.Lock()
	defer o.mu.Unlock()
	return o.buf.String()
}

// invocation is one command line, run in this process.
type invocation struct {
	stdout, stderr output
	cancel         context.CancelFunc
	wait           func() int
}

// sandbox gives a test an empty working folder, and none of our variables.
func sandbox(t *testing.T) {
	t.Chdir(t.TempDir())
	for _, entry := range os.Environ() {
		if name, _, _ := strings.Cut(entry, "="); strings.HasPrefix(name, "ROUNDHOUSE_") && !strings.HasPrefix(name, "ROUNDHOUSE_TEST_") {
			t.Setenv(name, "")
		}
	}
}

func launch(t *testing.T, line string) *invocation {
	ctx, cancel := context.WithCancel(t.Context())
	status := make(chan int, 1)
	in := &invocation{cancel: cancel, wait: sync.OnceValue(func() int { return <-status })}
	p := &program{games: match.AllOf([]game.Game{maceroulette.Game}), stdout: &in.stdout, stderr: &in.stderr}
	go func() { status <- p.run(ctx, strings.Fields(line)) }()
	t.Cleanup(func() { in.wait() })
	return in
}

func succeed(t *testing.T, line string) string {
	t.Helper()
	in := launch(t, line)
	require.Zero(t, in.wait(), in.stderr.String())
	return in.stdout.String()
}

// await returns the first group of a pattern, once it shows in the output.
func (in *invocation) await(t *testing.T, pattern string) string {
	t.Helper()
	re := regexp.MustCompile(pattern)
	for deadline := time.Now().Add(time.Minute); ; time.Sleep(5 * time.Millisecond) {
		all := in.stdout.String() + in.stderr.String()
		if found := re.FindStringSubmatch(all); found != nil {
			return found[1]
		}
		require.True(t, time.Now().Before(deadline), "no %s in:\n%s", pattern, all)
	}
}

func (in *invocation) http(t *testing.T) string {
	return "http://" + in.await(t, `msg=ready .*http=(\S+)`)
}

func (in *invocation) stop(t *testing.T) {
	t.Helper()
	in.cancel()
	require.Zero(t, in.wait(), in.stderr.String())
}

func get(t *testing.T, url string, status int) string {
	t.Helper()
	response, err := http.Get(url)
	require.NoError(t, err)
	defer response.Body.Close()
	body, err := io.ReadAll(response.Body)
	require.NoError(t, err)
	require.Equal(t, status, response.StatusCode, string(body))
	return string(body)
}

func TestAMistakeCostsOneClearLineAndChangesNothing(t *testing.T) {
	sandbox(t)
	taken, err := net.Listen("tcp", anyPort)
	require.NoError(t, err)
	defer taken.Close()
	require.NoError(t, os.WriteFile("bad.yml", []byte("admins: []\nstats:\n  storage-type: csv\n  histroy: 1\n"), 0o600))
	const up = "up --offline --listen " + anyPort + " --http " + anyPort
	nobody := testenv.FreeAddr(t)
	role := " --redis redis://:hunter2@" + nobody + " --http " + anyPort

	for line, want := range map[string]string{
		"up --offline --http " + anyPort + " --listen " + taken.Addr().String(): "address already in use; stop what is using it, or choose another with --listen",
		"up --offline --listen " + anyPort + " --http " + taken.Addr().String(): "choose another with --http",

		"up --listen 25565":                    `--listen "25565" is not an address`,
		up + " --config bad.yml":               "bad.yml:3",
		up + " --config absent.yml":            "absent.yml",
		up + " --data bad.yml/data":            "choose another with --data",
		up + " --gate ./absent":                "--gate needs the path",
		up + " --shards 0":                     "--shards is 0",
		up + " --max-matches 0":                "--max-matches is 0",
		up + " --redis redis://" + nobody:      "cannot reach Redis at " + nobody,
		"api --data data" + role:               "cannot reach Redis at " + nobody,
		"proxy --listen " + anyPort + role:     "ROUNDHOUSE_SECRET is not set",
		"lobby --listen " + anyPort + role:     "ROUNDHOUSE_SECRET is not set",
		"gamesrv --listen " + anyPort + role:   "ROUNDHOUSE_SECRET is not set",
		"lobby":                                "--redis=URL",
		"upp":                                  `"up"`,
		"init bad.yml":                         "bad.yml exists, and was left alone",
		"map render chess":                     "choose from mace-roulette, lobby",
		"map render mace-roulette --arena zoo": `no arena "zoo"`,
	} {
		in := launch(t, line)
		require.NotZero(t, in.wait(), line)
		complaint := in.stderr.String()
		require.Contains(t, complaint, want, line)
		require.Equal(t, 1, strings.Count(complaint, "\n"), complaint)
		require.NotContains(t, complaint, "hunter2")
		require.Empty(t, in.stdout.String(), line)
	}
	require.NoDirExists(t, "data")

	in := launch(t, "check bad.yml")
	require.Equal(t, exitFailure, in.wait())
	require.Regexp(t, `^bad.yml:3.*\nbad.yml:4.*\n$`, in.stderr.String())
}

func TestWhatInitWritesPassesCheckAndMeansTheDefaults(t *testing.T) {
	sandbox(t)
	require.NoError(t, os.WriteFile("empty.yml", nil, 0o600))
	succeed(t, "init")
	require.FileExists(t, "config.schema.json")
	require.Equal(t, "config.yml is good\n", succeed(t, "check"))
	defaults := succeed(t, "check empty.yml --print")
	require.Contains(t, defaults, "round-history-limit: 10000")
	require.Equal(t, defaults, succeed(t, "check config.yml --print"))
}

func TestHelpAndVersionSayWhatThereIs(t *testing.T) {
	sandbox(t)
	require.Contains(t, succeed(t, ""), "gamesrv")
	require.Contains(t, succeed(t, "help gamesrv"), "ROUNDHOUSE_MAX_MATCHES")
	require.Contains(t, succeed(t, "version"), "Games: mace-roulette")
}

func TestRenderDrawsAnArenaAndTheLobby(t *testing.T) {
	sandbox(t)
	for file, line := range map[string]string{"mace-roulette.png": "map render mace-roulette --scale 1", "hub.png": "map render lobby --view above -o hub.png"} {
		succeed(t, line)
		data, err := os.ReadFile(file)
		require.NoError(t, err)
		picture, err := png.DecodeConfig(bytes.NewReader(data))
		require.NoError(t, err)
		require.Greater(t, picture.Width, 100)
	}
}

func TestOfflineListensOnLoopbackUnlessToldOtherwise(t *testing.T) {
	require.Equal(t, ":25565", doorFlags{}.address())
	require.Equal(t, "127.0.0.1:25565", doorFlags{Offline: true}.address())
	require.Equal(t, ":7", doorFlags{Offline: true, Listen: ":7"}.address())
}

func TestABackendAdvertisesAnAddressThatCanBeDialled(t *testing.T) {
	for flag, want := range map[string]string{
		"": "127.0.0.1:7", "shard": "shard:7", "shard:9": "shard:9", "::1": "[::1]:7",
		"0.0.0.0:7": "", ":7": "", "shard:0": "", "tcp://shard": "",
	} {
		got, err := advertised(t.Context(), flag, "[::]:7", "redis://127.0.0.1:1")
		require.Equal(t, want, got, flag)
		require.Equal(t, want == "", err != nil, flag)
	}
}

func TestUpNeedsNothingAndKeepsItsSecrets(t *testing.T) {
	sandbox(t)
	public := testenv.FreeAddr(t)
	t.Setenv("ROUNDHOUSE_SHARDS", "2")
	t.Setenv("ROUNDHOUSE_MAX_MATCHES", "")
	const line = "up --offline --listen " + anyPort + " --http " + anyPort
	in := launch(t, line+" --public-http "+public)
	door, err := net.Dial("tcp", in.await(t, `Join at (\S+)`))
	require.NoError(t, err)
	require.NoError(t, door.Close())
	get(t, in.http(t)+"/readyz", http.StatusOK)
	require.Equal(t, 2, strings.Count(get(t, in.http(t)+"/api/v1/shards", http.StatusOK), `"ready"`))
	require.Contains(t, get(t, in.http(t)+"/metrics", http.StatusOK), `roundhouse_results_waiting{role="api"`)
	get(t, "http://"+public+"/api/v1/rounds", http.StatusOK)
	get(t, "http://"+public+"/metrics", http.StatusNotFound)

	second := launch(t, line)
	require.Equal(t, exitFailure, second.wait())
	require.Contains(t, second.stderr.String(), "another process has it open")
	in.stop(t)

	secrets := func() (all []string) {
		for _, name := range []string{"secret", "admin-token"} {
			info, err := os.Stat(filepath.Join("data", name))
			require.NoError(t, err)
			require.EqualValues(t, 0o600, info.Mode().Perm())
			secret, err := os.ReadFile(filepath.Join("data", name))
			require.NoError(t, err)
			require.NotContains(t, in.stderr.String()+in.stdout.String(), strings.TrimSpace(string(secret)))
			all = append(all, string(secret))
		}
		return all
	}
	before := secrets()
	require.NotEqual(t, before[0], before[1])
	in = launch(t, line)
	in.http(t)
	in.stop(t)
	require.Equal(t, before, secrets())
}

func TestAStopStoresTheRoundThatItAbortsAndTheNumbersCarryOn(t *testing.T) {
	sandbox(t)
	require.NoError(t, os.WriteFile("config.yml", []byte("recovery: {enabled: false}\ngames: {mace-roulette: {max-players: 2, countdown-duration: 300, modes: {a: {}, b: {}}}}"), 0o600))
	// The stop may put the first players back in their queue, so the second start has other players and another queue.
	for i, round := range []string{`"round":1,`, `"round":2,`} {
		mode := []string{"a", "b"}[i]
		in := launch(t, "up --offline --listen "+anyPort+" --http "+anyPort)
		for _, name := range []string{"ana", "ben"} {
			b, err := bot.Dial(t.Context(), in.await(t, `Join at (\S+)`), bot.Options{Name: name + "_" + mode, SkipChunks: true})
			require.NoError(t, err)
			defer b.Close()
			b.Say("/play mace-roulette " + mode)
		}
		for deadline := time.Now().Add(time.Minute); ; time.Sleep(20 * time.Millisecond) {
			if matches := get(t, in.http(t)+"/api/v1/matches", http.StatusOK); strings.Contains(matches, "COUNTDOWN") {
				require.Contains(t, matches, round, in.stderr.String())
				break
			}
			require.True(t, time.Now().Before(deadline), "no countdown:\n%s", in.stderr.String())
		}
		in.stop(t)
	}

	in := launch(t, "up --offline --listen "+anyPort+" --http "+anyPort)
	require.Equal(t, 2, strings.Count(get(t, in.http(t)+"/api/v1/rounds", http.StatusOK), `"outcome":"aborted"`))
}

func TestSeparateRolesFindEachOtherThroughRedis(t *testing.T) {
	url := testenv.Redis(t)
	sandbox(t)
	t.Setenv("ROUNDHOUSE_REDIS", url)
	t.Setenv("ROUNDHOUSE_SECRET", "shared")
	t.Setenv("ROUNDHOUSE_LISTEN", anyPort)
	t.Setenv("ROUNDHOUSE_HTTP", anyPort)
	roles := []*invocation{launch(t, "proxy --offline"), launch(t, "gamesrv --max-matches 3"), launch(t, "lobby"), launch(t, "api --data data")}
	for _, in := range roles {
		get(t, in.http(t)+"/readyz", http.StatusOK)
	}
	require.Contains(t, get(t, roles[3].http(t)+"/api/v1/shards", http.StatusOK), `"capacity":3`)
	for _, in := range roles {
		in.stop(t)
	}
}
