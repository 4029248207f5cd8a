package main

import (
	"archive/tar"
	"archive/zip"
	"bytes"
	"compress/gzip"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"strings"
	"testing/fstest"
	"time"
)

// legal matches the files that a module's licence asks us to pass on with a binary.
var legal = regexp.MustCompile(`(?i)^((un)?licen[cs]e|copying|notice|patents)`)

// contents gathers an archive's files. Each line of modules has the path of one
// that is linked into the binary, and its folder.
func (r release) contents(system, binary, modules string) (fstest.MapFS, error) {
	files := fstest.MapFS{}
	var faults []error
	add := func(name, from string, mode fs.FileMode) {
		data, err := os.ReadFile(from)
		files[name], faults = &fstest.MapFile{Data: data, Mode: mode}, append(faults, err)
	}
	if system == "windows" {
		add("roundhouse.exe", binary, 0o755)
	} else {
		add("roundhouse", binary, 0o755)
	}
	if system == "linux" {
		add("roundhouse.service", filepath.Join(r.root, "deploy", "systemd", "roundhouse.service"), 0o644)
	}
	for _, top := range []string{"README.md", "LICENSE", "docs"} {
		faults = append(faults, fs.WalkDir(os.DirFS(r.root), top, func(name string, entry fs.DirEntry, err error) error {
			if err == nil && !entry.IsDir() {
				add(name, filepath.Join(r.root, name), 0o644)
			}
			return err
		}))
	}
	for line := range strings.Lines(modules) {
		module, dir, _ := strings.Cut(strings.TrimSpace(line), " ")
		entries, err := os.ReadDir(dir)
		faults = append(faults, err)
		for _, entry := range entries {
			if !entry.IsDir() && legal.MatchString(entry.Name()) {
				add(path.Join("licenses", module, entry.Name()), filepath.Join(dir, entry.Name()), 0o644)
			}
		}
	}
	return files, errors.Join(faults...)
}

// pack puts the files in a folder, in the kind of archive that the system opens by itself.
func pack(folder, system string, files fstest.MapFS) (name string, archive []byte, err error) {
	tree, now := fstest.MapFS{}, time.Now().Truncate(time.Second)
	for name, file := range files {
		name = path.Join(folder, name)
		tree[name] = &fstest.MapFile{Data: file.Data, Mode: file.Mode, ModTime: now}
		// The folders that MapFS makes up are read-only, so nothing could be unpacked into them.
		for dir := path.Dir(name); dir != "."; dir = path.Dir(dir) {
			tree[dir] = &fstest.MapFile{Mode: fs.ModeDir | 0o755, ModTime: now}
		}
	}
	var out bytes.Buffer
	if system == "windows" {
		w := zip.NewWriter(&out)
		err = errors.Join(w.AddFS(tree), w.Close())
		return folder + ".zip", out.Bytes(), err
	}
	compressed := gzip.NewWriter(&out)
	w := tar.NewWriter(compressed)
	err = errors.Join(w.AddFS(tree), w.Close(), compressed.Close())
	return folder + ".tar.gz", out.Bytes(), err
}
