// Package testenv finds the programs and files that tests need from outside
// the module, and skips a test that lacks one. Call it from the test's own
// goroutine.
//
// With CI=true a missing program fails the test instead. Gate and the folder
// of reference files are optional everywhere.
package testenv

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
)

// Root returns the folder that holds go.mod.
func Root(t testing.TB) string {
	t.Helper()
	dir, err := os.Getwd()
	if err != nil {
		t.Fatal(err)
	}
	for {
		if _, err := os.Stat(filepath.Join(dir, "go.mod")); err == nil {
			return dir
		}
		parent := filepath.Dir(dir)
		if parent == dir {
			t.Fatal("no go.mod above the working directory")
		}
		dir = parent
	}
}

// Need returns the path of a program on PATH.
func Need(t testing.TB, program string) string {
	t.Helper()
	path, err := exec.LookPath(program)
	if err != nil {
		missing(t, program+" is not on PATH")
	}
	return path
}

// Gate returns the path of the Gate binary that ROUNDHOUSE_GATE names.
func Gate(t testing.TB) string {
	t.Helper()
	name := os.Getenv("ROUNDHOUSE_GATE")
	if name == "" {
		skip(t, "ROUNDHOUSE_GATE does not name a Gate binary")
	}
	path, err := exec.LookPath(name)
	if err != nil {
		t.Fatalf("ROUNDHOUSE_GATE: %v", err)
	}
	return path
}

// Node returns the folder whose node_modules holds mineflayer.
func Node(t testing.TB) string {
	t.Helper()
	Need(t, "node")
	dir := filepath.Join(Root(t), "test")
	if _, err := os.Stat(filepath.Join(dir, "node_modules", "mineflayer")); err != nil {
		missing(t, "the npm packages are not installed (run npm ci in test/)")
	}
	return dir
}

// Shared returns the path of a reference file that may not be redistributed
// and so lives beside the checkout, in ../shared, or in ROUNDHOUSE_SHARED.
func Shared(t testing.TB, path string) string {
	t.Helper()
	dir := os.Getenv("ROUNDHOUSE_SHARED")
	if dir == "" {
		dir = filepath.Join(Root(t), "..", "shared")
	}
	full := filepath.Join(dir, filepath.FromSlash(path))
	if _, err := os.Stat(full); err != nil {
		skip(t, "../shared/"+path+" is absent")
	}
	return full
}

// Commit returns the checkout's root, if its git history has a commit.
func Commit(t testing.TB, commit string) string {
	t.Helper()
	root := Root(t)
	if exec.Command(Need(t, "git"), "-C", root, "cat-file", "-e", commit+"^{commit}").Run() != nil {
		missing(t, "the checkout's history lacks commit "+commit)
	}
	return root
}

func missing(t testing.TB, reason string) {
	t.Helper()
	if os.Getenv("CI") == "true" {
		t.Fatalf("%s, and CI allows no skip for that", reason)
	}
	skip(t, reason)
}

// skip also notes the test in the file that `make test` prints at its end,
// since go test shows skips only when verbose.
func skip(t testing.TB, reason string) {
	t.Helper()
	if name := os.Getenv("ROUNDHOUSE_TEST_SKIPS"); name != "" {
		if err := appendLine(name, reason+": "+t.Name()); err != nil {
			t.Errorf("noting the skip: %v", err)
		}
	}
	t.Skipf("SKIPPED: %s", reason)
}

func appendLine(name, line string) error {
	f, err := os.OpenFile(name, os.O_APPEND|os.O_CREATE|os.O_WRONLY, 0o600)
	if err != nil {
		return err
	}
	if _, err := fmt.Fprintln(f, line); err != nil {
		_ = f.Close()
		return err
	}
	return f.Close()
}
