package match_test

import (
	"os"
	"os/exec"
	"regexp"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// On arm64 the compiler may turn a*b+c into one instruction that rounds only
// once, so a match would play out differently there. Writing float64(a*b)+c forbids it.
func TestNoArithmeticOfAMatchIsFusedOnArm64(t *testing.T) {
	build := exec.Command("go", "build", "-gcflags=-S",
		"./pkg/geom", "./pkg/world", "./pkg/game", "./internal/engine/...", "./gamesrv/games/...")
	build.Dir, build.Env = testenv.Root(t), append(os.Environ(), "GOARCH=arm64", "CGO_ENABLED=0")
	assembly, err := build.CombinedOutput()
	require.NoError(t, err, "%.2000s", assembly)
	require.Regexp(t, `\tFMULD\t`, string(assembly), "the listing is not what this test reads")

	var places []string
	for _, found := range regexp.MustCompile(`\((\S+:\d+)\)\tFN?M(?:ADD|SUB)[DS]\t`).FindAllSubmatch(assembly, -1) {
		places = append(places, string(found[1]))
	}
	slices.Sort(places)
	require.Empty(t, slices.Compact(places), "wrap the product at each of these places in float64()")
}
