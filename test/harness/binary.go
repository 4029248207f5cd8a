// Package harness runs the real roundhouse binary for end-to-end tests, and
// joins it with strict clients. Everything listens on loopback and ends with
// its test. A data race, a crash or a protocol fault fails the test, and a
// failed test prints every log.
//
// Call it from the test's own goroutine, in a package whose TestMain is Main.
package harness

import (
	"flag"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"runtime/debug"
	"slices"
	"strconv"
	"sync"
	"testing"
)

// binary is built once for all the tests of a package.
var binary struct {
	once sync.Once
	dir  string
	err  error
}

// Main runs a package's tests.
func Main(m *testing.M) {
	// These tests mostly wait for ticks, so more can run than there are cores.
	// A -parallel flag, parsed later, still wins.
	_ = flag.Set("test.parallel", strconv.Itoa(2*runtime.GOMAXPROCS(0)))
	m.Run()
	if binary.dir != "" {
		_ = os.RemoveAll(binary.dir)
	}
}

// Binary returns the path of roundhouse, with the race detector if the test has it.
func Binary(t testing.TB) string {
	t.Helper()
	binary.once.Do(func() {
		if binary.dir, binary.err = os.MkdirTemp("", "roundhouse-e2e"); binary.err != nil {
			return
		}
		args := BuildArgs(filepath.Join(binary.dir, "roundhouse"))
		if out, err := exec.Command("go", append(args, "github.com/roundhouse-mc/roundhouse")...).CombinedOutput(); err != nil {
			binary.err = fmt.Errorf("building roundhouse: %w\n%s", err, out)
		}
	})
	if binary.err != nil {
		t.Fatal(binary.err)
	}
	return filepath.Join(binary.dir, "roundhouse")
}

// BuildArgs returns the arguments of `go` that build a program, with the race detector if the test has it.
func BuildArgs(output string) []string {
	args := []string{"build", "-buildvcs=false", "-o", output}
	if info, ok := debug.ReadBuildInfo(); ok && slices.Contains(info.Settings, debug.BuildSetting{Key: "-race", Value: "true"}) {
		args = append(args, "-race")
	}
	return args
}
