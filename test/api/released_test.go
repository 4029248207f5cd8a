// Package api holds the exported Go API against the last release, and against its own rules.
package api

import (
	"bytes"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"
	"golang.org/x/exp/apidiff"
	"golang.org/x/tools/go/packages"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

const (
	module = "github.com/roundhouse-mc/roundhouse"
	// released is the commit that programs written today must keep working from.
	released = "60a1bf921d9c5df5360970a82c57db3a4f5dae34"
)

func run(t *testing.T, dir string, command ...string) string {
	t.Helper()
	var complaints bytes.Buffer
	cmd := exec.Command(command[0], command[1:]...)
	cmd.Dir, cmd.Stderr = dir, &complaints
	out, err := cmd.Output()
	require.NoError(t, err, "%s\n%s%s", command, out, &complaints)
	return string(out)
}

// checkOut returns a folder that holds the released commit.
func checkOut(t *testing.T) string {
	dir, tarball := t.TempDir(), filepath.Join(t.TempDir(), "released.tar")
	run(t, testenv.Commit(t, released), "git", "archive", "-o", tarball, released)
	run(t, dir, "tar", "xf", tarball)
	return dir
}

// exported returns the packages of a checkout that another module can import.
func exported(t *testing.T, dir string, patterns ...string) *apidiff.Module {
	if patterns == nil {
		patterns = []string{"./pkg/...", "./gamesrv/...", "./lobby", "./proxy"}
	}
	loaded, err := packages.Load(&packages.Config{Mode: packages.NeedName | packages.NeedTypes, Dir: dir}, patterns...)
	require.NoError(t, err)
	require.Zero(t, packages.PrintErrors(loaded))
	m := &apidiff.Module{Path: module}
	for _, pkg := range loaded {
		if !strings.Contains(pkg.PkgPath, "/internal/") {
			m.Packages = append(m.Packages, pkg.Types)
		}
	}
	return m
}

var (
	changedType = regexp.MustCompile(`: changed from (.*) to (.*)$`)
	qualifier   = regexp.MustCompile(regexp.QuoteMeta(module) + `/[\w/]+\.`)
)

// onlyMoved reports whether a change is only in the package that declares a type. The released
// SDK's types were aliases of internal ones, and no program could tell where those were declared.
func onlyMoved(change string) bool {
	sides := changedType.FindStringSubmatch(qualifier.ReplaceAllString(change, ""))
	return sides != nil && sides[1] == sides[2]
}

// accepted reads a list in which each paragraph starts with a reason.
func accepted(t *testing.T, file string) (lines []string) {
	list, err := os.ReadFile(filepath.Join("accepted", file))
	require.NoError(t, err)
	for paragraph := range strings.SplitSeq(strings.TrimSpace(string(list)), "\n\n") {
		require.True(t, strings.HasPrefix(paragraph, "# "), "give a reason for:\n%s", paragraph)
		lines = append(lines, slices.DeleteFunc(strings.Split(paragraph, "\n"), func(line string) bool { return line[0] == '#' })...)
	}
	return lines
}

func TestTheAPIDiffersFromTheReleasedOnlyAsListed(t *testing.T) {
	var found []string
	for _, change := range apidiff.ModuleChanges(exported(t, checkOut(t)), exported(t, testenv.Root(t))).Changes {
		if !change.Compatible && !onlyMoved(change.Message) {
			found = append(found, qualifier.ReplaceAllString(change.Message, ""))
		}
	}
	found = slices.Compact(slices.Sorted(slices.Values(found))) // A type's changes come once for each package that uses it.

	require.ElementsMatch(t, accepted(t, "differences.txt"), found, "keep what was released, and mark it deprecated if there is a better way")
}

// The released games and example use only the public packages, so in a module of their own they are an author's program.
func TestTheReleasedGamesPassTheirOwnTestsOnTodaysSDK(t *testing.T) {
	root, old, program := testenv.Root(t), checkOut(t), t.TempDir()
	for _, folder := range []string{"gamesrv/games", "examples"} {
		require.NoError(t, os.CopyFS(filepath.Join(program, folder), os.DirFS(filepath.Join(old, folder))))
	}
	require.NoError(t, filepath.WalkDir(program, func(path string, _ fs.DirEntry, _ error) error {
		if !strings.HasSuffix(path, ".go") {
			return nil
		}
		source, err := os.ReadFile(path)
		if err != nil {
			return err
		}
		if bytes.Contains(source, []byte(module+"/internal/")) { // No author could have written it.
			require.True(t, strings.HasSuffix(path, "_test.go"), path)
			return os.Remove(path)
		}
		return os.WriteFile(path, bytes.ReplaceAll(source, []byte(module+"/gamesrv/games"), []byte("example.com/author/gamesrv/games")), 0o644)
	}))
	for _, file := range []string{"go.mod", "go.sum"} {
		content, err := os.ReadFile(filepath.Join(root, file))
		require.NoError(t, err)
		require.NoError(t, os.WriteFile(filepath.Join(program, file), content, 0o644))
	}
	run(t, program, "go", "mod", "edit", "-module", "example.com/author", "-require", module+"@v0.0.0", "-replace", module+"="+root)
	outdated := "^(" + strings.Join(accepted(t, "tests.txt"), "|") + ")$"
	require.Equal(t, 4, strings.Count("\n"+run(t, program, "go", "test", "-vet=off", "-skip", outdated, "./..."), "\nok "), "all six build, and the tests of four need nothing internal")
}
