//go:build linux

package bench

import (
	"flag"
	"fmt"
	"math"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

const fewPlayers, manyPlayers = 60, 600

var warmUp = flag.Duration("warm-up", time.Minute, "how long a shard and Minestom carry 600 walking players before they are measured")

// walkingLoad is a server under a crowd.
type walkingLoad struct {
	cpu     float64 // ms/s
	packets float64 // sent to each player a second
	// In MB: all that is resident, and the part that is not mapped from files.
	resident, own float64
}

// crowded is a server and those who walk on it.
type crowded struct {
	server *harness.Process
	crowds []walkers
}

// watchWalking measures servers over one window.
func watchWalking(b *testing.B, all ...crowded) (loads []walkingLoad) {
	var pids []int
	var packets []func() float64
	for _, c := range all {
		pids, packets = append(pids, c.server.PID()), append(packets, followCrowds(b, c.crowds...))
	}
	for i, used := range watch(b, pids...) {
		loads = append(loads, walkingLoad{used, packets[i](), wholeResident(b, pids[i]) / 1000, resident(b, pids[i]) / 1000})
	}
	return loads
}

// flatArena writes the world of java/baseline as a map, and returns the folder of maps.
func flatArena(b *testing.B) string {
	const reach = 16 * (crowdViewDistance + 1) // Both servers send one ring more than is asked for.
	ground := world.NewBuilder("flat", world.Nether)
	ground.Fill(geom.P(-reach, 60, -reach), geom.P(reach+15, 63, reach+15), block.Stone)
	blocks, err := mapfile.Encode(ground.Build())
	require.NoError(b, err)
	setting := mapfile.Setting{Sky: world.Nether, Biome: "plains", Markers: map[string][]geom.Location{"center": {{Vec: ringCenter}}}}
	for i := range matchSize {
		setting.Markers["spawn"] = append(setting.Markers["spawn"], geom.Location{Vec: onRing(2 * math.Pi * float64(i) / matchSize)})
	}
	folder := b.TempDir()
	path := filepath.Join(folder, cube, mapfile.FileName("flat", 0))
	require.NoError(b, os.Mkdir(filepath.Dir(path), 0o700))
	require.NoError(b, os.WriteFile(path, blocks, 0o600))
	require.NoError(b, os.WriteFile(mapfile.SettingPath(path), setting.YAML(nil), 0o600))
	return folder
}

// crowdShard starts a network, and returns once so many players walk on its shard.
func crowdShard(b *testing.B, players int) crowded {
	n := harness.Deploy(b, harness.BuiltIn, endless(matchSize, harness.Config{"maps.folder": flatArena(b)}), 1, 1)
	walking := crowd{Addr: n.Proxy.Addr, Count: players, Game: cube}.start(b)
	awaitMatches(b, n, players/matchSize)
	return crowded{n.Shards[0], []walkers{walking}}
}

// crowdMinestom starts java/baseline on the JVM's usual compilers and collector. Its first crowd is the few.
func crowdMinestom(b *testing.B) crowded {
	addr := testenv.FreeAddr(b)
	java := testenv.JavaWith(b, []string{"-Dminestom.new-socket-write-lock=true"}, "baseline", "dev.roundhouse.baseline.MoveRelay", addr)
	server := harness.StartProgram(b, java.Path, nil, java.Args[1:]...)
	harness.Eventually(b, "Minestom to listen", func() bool {
		require.True(b, server.Running(), "Minestom exited")
		return strings.Contains(server.Output(), "listening\n")
	})
	return crowded{server, []walkers{
		crowd{Addr: addr, Count: fewPlayers}.start(b),
		crowd{Addr: addr, First: fewPlayers, Count: manyPlayers - fewPlayers}.start(b),
	}}
}

// liveHeap returns the MB that a full collection leaves in a JVM.
func liveHeap(b *testing.B, jvm *harness.Process) float64 {
	histogram, err := exec.Command(filepath.Join(testenv.JavaHome(b), "bin", "jcmd"), fmt.Sprint(jvm.PID()), "GC.class_histogram").CombinedOutput()
	require.NoError(b, err, "%s", histogram)
	total := regexp.MustCompile(`(?m)^Total +\d+ +(\d+)`).FindSubmatch(histogram)
	require.NotNil(b, total, "%s", histogram)
	bytes, _ := strconv.ParseFloat(string(total[1]), 64)
	return bytes / 1e6
}

// BenchmarkTableMinestom has the same crowds walk on a shard and on Minestom.
func BenchmarkTableMinestom(b *testing.B) {
	var few, many, theirFew, theirMany walkingLoad
	var carried traffic
	var bare, heap float64
	stage(b, "shard", func(b *testing.B) {
		shard := crowdShard(b, manyPlayers)
		time.Sleep(*warmUp - settle) // A shard has nothing to compile, but its heap gets as long to grow.
		changed := follow(shard.server)
		many, carried = watchWalking(b, shard)[0], changed().traffic()
	})
	stage(b, "floor", func(b *testing.B) { bare = floorOf(carried, manyPlayers).measure(b) })
	stage(b, "minestom", func(b *testing.B) {
		minestom := crowdMinestom(b)
		time.Sleep(*warmUp)
		theirMany, heap = watchWalking(b, minestom)[0], liveHeap(b, minestom.server)

		// The same warm-up serves the few. They fit beside a shard's, so both meet the machine in one mood.
		minestom.crowds[1].Kill()
		minestom.crowds = minestom.crowds[:1]
		shard := crowdShard(b, fewPlayers)
		time.Sleep(2 * settle) // The leaving undoes some of the compiler's work.
		both := watchWalking(b, shard, minestom)
		few, theirFew = both[0], both[1]
	})
	const them = "Minestom"
	report(b,
		testenv.Row{What: "Shard CPU, 600 walking players in matches of 12", Figure: many.cpu, Unit: "ms/s", Baseline: theirMany.cpu, Against: them, Most: 0.33},
		testenv.Row{What: "The same", Figure: many.cpu, Unit: "ms/s", Baseline: bare, Against: "the floor", Most: floorTarget},
		testenv.Row{What: "Packets a second that each of them is sent", Figure: many.packets, Unit: "packets", Baseline: theirMany.packets, Against: them, Most: testenv.NoTarget},
		testenv.Row{What: "Shard CPU, 60 walking players", Figure: few.cpu, Unit: "ms/s", Baseline: theirFew.cpu, Against: them, Most: 0.2},
		testenv.Row{What: "Packets a second that each of them is sent", Figure: few.packets, Unit: "packets", Baseline: theirFew.packets, Against: them, Most: testenv.NoTarget},
		testenv.Row{What: "Shard's resident memory, 600 walking players", Figure: many.resident, Unit: "MB", Baseline: theirMany.resident, Against: them, Most: 0.1},
		testenv.Row{What: "The same, without either's program files", Figure: many.own, Unit: "MB", Baseline: theirMany.own, Against: them, Most: 0.1},
		testenv.Row{What: "The same", Figure: many.own, Unit: "MB", Baseline: heap, Against: "the JVM's live heap", Most: testenv.NoTarget},
	)
}
