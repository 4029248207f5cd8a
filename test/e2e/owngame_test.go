package e2e

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

const module = "github.com/roundhouse-mc/roundhouse"

func read(t *testing.T, path string) string {
	data, err := os.ReadFile(filepath.Join(testenv.Root(t), path))
	require.NoError(t, err)
	return string(data)
}

func TestGuideShowsTheExampleAsItIs(t *testing.T) {
	source := read(t, "examples/spleef/main.go")
	require.Less(t, strings.Count(source, "\n"), 120)
	require.Contains(t, read(t, "docs/writing-a-game.md"), source)
}

// buildSpleef builds the example in a module of its own, and returns the program.
func buildSpleef(t *testing.T) string {
	dir := t.TempDir()
	for name, text := range map[string]string{
		"main.go": read(t, "examples/spleef/main.go"),
		"go.sum":  read(t, "go.sum"),
		"go.mod": strings.Replace(read(t, "go.mod"), module, "example.com/spleef", 1) +
			"require " + module + " v0.0.0\nreplace " + module + " => " + testenv.Root(t) + "\n",
	} {
		require.NoError(t, os.WriteFile(filepath.Join(dir, name), []byte(text), 0o644))
	}
	build := exec.Command("go", harness.BuildArgs("spleef")...)
	build.Dir = dir
	out, err := build.CombinedOutput()
	require.NoError(t, err, "%s", out)
	return filepath.Join(dir, "spleef")
}

var spleefConfig = harness.Config{
	"games.spleef.countdown-duration": "1s", "games.spleef.radius": 5, "games.spleef.thaw-after": "9m",
	"messages.spleef.winner": "{player} is the spleef champion",
}

func TestGameInAModuleOfItsOwnIsQueuedForConfiguredPlayedAndCounted(t *testing.T) {
	t.Parallel()
	program := buildSpleef(t)
	t.Run("up", func(t *testing.T) {
		n := harness.New(t, harness.BuiltIn, spleefConfig)
		n.Program = program
		n.Start("up").AwaitReady()
		playSpleef(t, n, n.Join("ana", older), n.Join("ben", newer))
	})
	t.Run("shard", func(t *testing.T) { spleefAsTheOnlyShard(t, program) })
}

// spleefAsTheOnlyShard runs the stock binary for every other role.
func spleefAsTheOnlyShard(t *testing.T, program string) {
	n := harness.Deploy(t, harness.BuiltIn, spleefConfig, 1, 0)
	ana, ben := n.Join("ana", older), n.Join("ben", newer)
	ana.Ask("/play spleef", "There is no game called spleef")
	n.Program = program
	shard := n.Start("gamesrv")
	shard.AwaitReady()
	ana.Insist("/play", "Spleef /play spleef")
	n.Ctl("reload")
	playSpleef(t, n, ana, ben)
	ana.Insist("/spleef stats", "Spleef")

	type game struct{ Game, Title string }
	games := harness.Await(n, "games", "spleef", func(page struct{ Items []game }) bool { return len(page.Items) > 0 }).Items
	require.Equal(t, game{"spleef", "Spleef"}, games[len(games)-1])
	type replay struct {
		State, Notice string
		Track         struct {
			Players []struct{ Name string }
			Maps    []struct{ Digest string }
		}
	}
	made := harness.Await(n, "rounds/1/replay", "the track", func(r replay) bool { return r.State == "ready" })
	require.Empty(t, made.Notice)
	require.Len(t, made.Track.Players, 2)
	_, picture := n.API.Get("/api/v1/pictures/" + made.Track.Maps[0].Digest)
	require.True(t, strings.HasPrefix(picture, "\x89PNG"), "%.200q", picture)

	shard.Signal(os.Interrupt)
	require.Zero(t, shard.Wait())
	ana.Insist("/top spleef", "Spleef")
	ana.Say("/play spleef")
	ben.Say("/play spleef")
	ana.Hear("No server has room")
}

func playSpleef(t *testing.T, n *harness.Network, ana, ben *harness.Player) {
	ana.Say("/play spleef")
	ben.Say("/play SPLEEF")
	ben.Hear("has begun")
	ben.Await("the shovel", func(v *bot.View) bool { return !v.Held().Empty() })

	// A late packet can make a dig look too quick, so it is tried until the block goes.
	floor := ben.Pos().Up(-0.5).Block()
	harness.Eventually(t, "the floor to go", func() bool {
		require.NoError(t, ben.Dig(harness.Context(t), floor, 300*time.Millisecond))
		return harness.Read(ana, func(v *bot.View) bool { return v.Block(floor).IsAir() || v.Heard("champion") })
	})
	ana.Hear("ana is the spleef champion")
	ana.AwaitServer(3)
	require.Equal(t, "spleef", harness.AwaitItems[harness.Round](n, "rounds", 1)[0].Game)
	ana.Insist("/stats", "Spleef")
}
