package main

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"io/fs"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
)

// Only this machine's target is built, since any other takes minutes to compile.
func TestTheArchiveUnpacksToABinaryThatKnowsItsVersion(t *testing.T) {
	r := release{root: testenv.Root(t), version: "v1.2.3-rc.1", out: t.TempDir()}
	require.NoError(t, r.write([]string{runtime.GOOS + "/" + runtime.GOARCH}))

	folder := "roundhouse-v1.2.3-rc.1-" + runtime.GOOS + "-" + runtime.GOARCH
	archive, err := os.ReadFile(filepath.Join(r.out, folder+".tar.gz"))
	require.NoError(t, err)
	sums, err := os.ReadFile(filepath.Join(r.out, "SHA256SUMS"))
	require.NoError(t, err)
	require.Equal(t, fmt.Sprintf("%x  %s.tar.gz\n", sha256.Sum256(archive), folder), string(sums))

	out, err := exec.Command(testenv.Need(t, "tar"), "-xzf", filepath.Join(r.out, folder+".tar.gz"), "-C", r.out).CombinedOutput()
	require.NoError(t, err, "%s", out)
	folder = filepath.Join(r.out, folder)
	out, err = exec.Command(filepath.Join(folder, "roundhouse"), "version").CombinedOutput()
	require.NoError(t, err, "%s", out)
	require.Contains(t, string(out), "roundhouse v1.2.3-rc.1 (")
	for _, name := range []string{"README.md", "LICENSE", "docs/operations.md", "licenses/modernc.org/sqlite/LICENSE"} {
		require.FileExists(t, filepath.Join(folder, name))
	}
	info, err := os.Stat(folder)
	require.NoError(t, err)
	require.NotZero(t, info.Mode()&0o200, "up makes its data folder here")
}

func TestWindowsGetsAnExeInAZipAndOnlyLinuxTheUnit(t *testing.T) {
	r, binary := release{root: testenv.Root(t)}, filepath.Join(t.TempDir(), "binary")
	require.NoError(t, os.WriteFile(binary, []byte("MZ"), 0o600))
	files, err := r.contents("linux", binary, "")
	require.NoError(t, err)
	require.NotNil(t, files["roundhouse.service"])

	files, err = r.contents("windows", binary, "")
	require.NoError(t, err)
	require.Nil(t, files["roundhouse.service"])
	name, archive, err := pack("top", "windows", files)
	require.NoError(t, err)
	require.Equal(t, "top.zip", name)
	unpacked, err := zip.NewReader(bytes.NewReader(archive), int64(len(archive)))
	require.NoError(t, err)
	exe, err := fs.ReadFile(unpacked, "top/roundhouse.exe")
	require.NoError(t, err)
	require.Equal(t, "MZ", string(exe))
}

func TestAWrongVersionOrTargetIsNamed(t *testing.T) {
	for _, version := range []string{"", "v1 beta", "../v1"} {
		require.ErrorContains(t, release{version: version}.write(nil), "make dist VERSION=")
	}
	require.ErrorContains(t, release{version: "v1", out: t.TempDir()}.write([]string{"linux"}), "linux: write a target as")
}
