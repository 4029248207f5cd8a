package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// storing is a config under which no host has a folder of maps.
func storing(t *testing.T) harness.Config {
	return harness.Config{"admins": []string{"ana"}, "maps.folder": t.TempDir(), "maps.cache": t.TempDir(), "games.slender.countdown-duration": "1s"}
}

// storedMarkers returns the path and the contents of the YAML of a map called patio.
func storedMarkers(t *testing.T, n *harness.Network, game string) (path, yaml string) {
	dir := t.TempDir()
	n.Ctl("map", "get", game, "patio", "--out", dir)
	path = filepath.Join(dir, game, "patio.yml")
	data, err := os.ReadFile(path)
	require.NoError(t, err)
	return path, string(data)
}

func onPatio(v *bot.View) bool { return v.Loaded && v.Block(geom.Pos{}) == block.GoldBlock }

func TestAMapImportedThroughTheAPIReachesEveryHostAndOutlivesTheAPI(t *testing.T) {
	t.Parallel()
	config := storing(t)
	n := harness.Deploy(t, harness.BuiltIn, config, 1, 1)
	ana, ben := n.Join("ana", older), n.Join("ben", newer)
	require.Contains(t, n.Ctl("map", "import", patio(t), "--game", "mace", "--name", "patio"), "Processes that have the change: 4")
	require.Contains(t, n.Ctl("map", "import", patio(t), "--game", "lobby", "--name", "plaza"), "Stored lobby/plaza")
	ana.Await("the new lobby", onPatio)
	require.Contains(t, n.CtlFails("map", "import", patio(t), "--game", "lobby", "--name", "second"), "only one lobby")
	require.Regexp(t, `(?s)lobby +plaza.*mace-roulette +patio`, n.Ctl("map"))

	// A new host's config may name a map that it has yet to fetch.
	config["maps.cache"], config["games.mace-roulette.maps"] = t.TempDir(), []string{"patio"}
	newHost := config.File(t)
	n.Shards[0].Kill()
	first := n.Start("gamesrv", "--config", newHost)
	first.AwaitReady()
	startMatch("mace-roulette", ana, ben)
	ben.Await("the patio", onPatio)

	n.API.Kill()
	n.Start("gamesrv", "--config", newHost).AwaitReady()
	require.Zero(t, harness.Start(t, nil, "check", newHost).Wait())
}

func TestMineflayerSetsUpAMapByWalkingTriesItAndSavesIt(t *testing.T) {
	harness.EachDoor(t, func(t *testing.T, door harness.Door) {
		testenv.Node(t)
		n := harness.Up(t, door, storing(t))
		n.Ctl("map", "import", patio(t), "--game", "slender", "--name", "patio")
		path, yaml := storedMarkers(t, n, "slender")
		require.NoError(t, os.WriteFile(path, regexp.MustCompile(`"page":\n( +- .*\n)+`).ReplaceAll([]byte(yaml), []byte("page: []\n")), 0o600))
		require.Contains(t, n.CtlFails("map", "add", filepath.Dir(path)), "--force")
		require.Contains(t, n.Ctl("map", "add", filepath.Dir(path), "--force"), `It is not played until it has 1 more of the marker "page"`)

		var report struct {
			Stood [2]float64
			Bots  int
			Read  []string
		}
		n.Mineflayer(&report, "map-edit.js", newer)
		t.Log(strings.Join(report.Read, "\n"))
		require.Positive(t, report.Bots)
		_, yaml = storedMarkers(t, n, "slender")
		require.Regexp(t, fmt.Sprintf(`"page":\n +- \[%v, 1, %v, .*\n +- \[6.5, 1, 5.5, `, report.Stood[0], report.Stood[1]), yaml)
		harness.AwaitItems[harness.Round](n, "rounds", 0)
	})
}

func TestAFailedSaveAndADeadShardLoseNoEditsAndTheSaveReachesOtherShards(t *testing.T) {
	t.Parallel()
	config := storing(t)
	importMap(t, config, patio(t), "mace")
	n := harness.Deploy(t, harness.BuiltIn, config, 1, 1)
	ana, ben := n.Join("ana", older), n.Join("ben", newer)
	ben.Ask("/map edit mace gold-patio", "Only admins")
	ana.Ask("/map edit mace nowhere", "gold-patio")
	ana.Ask("/map edit mace gold-patio", "Editing mace-roulette/gold-patio")
	ana.AwaitServer(2)
	ana.Ask("/map remove spawn all", "Removed every spawn")
	ana.Ask("/map save", "players would lose the map")
	spawn := geom.V(5.5, 1, 8.5)
	require.NoError(t, ana.Walk(harness.Context(t), spawn, false))
	ana.Ask("/map add spawn", "Added spawn 1 at 5.5, 1, 8.5")

	n.API.Kill()
	ana.Insist("/map save", "no api holds the archive")
	ana.Ask("/leave", "are not saved")
	ana.AwaitServer(3)
	n.Shards[0].Kill()
	n.Start("api").AwaitReady()
	shards := []*harness.Process{n.Start("gamesrv"), n.Start("gamesrv")}
	for _, shard := range shards {
		shard.AwaitReady()
	}
	harness.AwaitItems[struct{}](n, "shards", 2)
	ana.Ask("/map edit mace gold-patio", "Your unsaved changes are back")
	ana.Ask("/map save", "Processes reached: 5")
	check := harness.Start(t, nil, "check", n.ConfigFile())
	require.Zero(t, check.Wait())
	require.Contains(t, check.Output(), "gold-patio.rhmap is not used, since a stored map has its name")
	ana.Say("/leave")
	ana.AwaitServer(5)

	ana.Say("/play mace")
	ben.Say("/play mace")
	ben.AwaitServer(2)
	require.Less(t, ben.Pos().Dist(spawn), 0.1)
}
