// Dist writes the archives of a release, and their checksums. It is no part of
// the roundhouse binary. Run it with `make dist`.
package main

import (
	"crypto/sha256"
	"errors"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
)

const (
	everyTarget     = "linux/amd64 linux/arm64 darwin/amd64 darwin/arm64 windows/amd64 windows/arm64"
	versionVariable = "github.com/roundhouse-mc/roundhouse/internal/cli.version"
)

func main() {
	r := release{root: "."}
	flag.StringVar(&r.version, "version", "", "the `name` of the release")
	flag.StringVar(&r.out, "out", "dist", "the `folder` to write to")
	targets := flag.String("targets", "", "the `systems` to build for, in place of "+everyTarget)
	flag.Parse()
	if *targets == "" {
		*targets = everyTarget
	}
	log.SetFlags(0)
	if err := r.write(strings.Fields(*targets)); err != nil {
		log.Fatal("dist: ", err)
	}
}

// release is one version of the module at root.
type release struct{ root, version, out string }

func (r release) write(targets []string) error {
	if !regexp.MustCompile(`^\w[\w.+-]*$`).MatchString(r.version) {
		return fmt.Errorf("%q cannot be a version: name one, as in make dist VERSION=v1.2.0", r.version)
	}
	if err := os.MkdirAll(r.out, 0o755); err != nil {
		return err
	}
	var sums []byte
	for _, target := range targets {
		name, archive, err := r.archive(target)
		if err == nil {
			err = os.WriteFile(filepath.Join(r.out, name), archive, 0o644)
		}
		if err != nil {
			return fmt.Errorf("%s: %w", target, err)
		}
		log.Print(filepath.Join(r.out, name))
		sums = fmt.Appendf(sums, "%x  %s\n", sha256.Sum256(archive), name)
	}
	return os.WriteFile(filepath.Join(r.out, "SHA256SUMS"), sums, 0o644)
}

// archive builds for one target, and returns the archive with its file's name.
func (r release) archive(target string) (name string, archive []byte, err error) {
	system, arch, ok := strings.Cut(target, "/")
	if !ok {
		return "", nil, errors.New("write a target as system/architecture, such as linux/arm64")
	}
	scratch, err := os.MkdirTemp("", "roundhouse-dist")
	if err != nil {
		return "", nil, err
	}
	defer os.RemoveAll(scratch)
	binary := filepath.Join(scratch, "roundhouse")
	if _, err := r.goFor(system, arch, "build", "-trimpath", "-ldflags=-s -w -X "+versionVariable+"="+r.version, "-o", binary, "."); err != nil {
		return "", nil, err
	}
	modules, err := r.goFor(system, arch, "list", "-deps", "-f", "{{with .Module}}{{if not .Main}}{{.Path}} {{.Dir}}{{end}}{{end}}", ".")
	if err != nil {
		return "", nil, err
	}
	goRoot, err := r.goFor(system, arch, "env", "GOROOT")
	if err != nil {
		return "", nil, err
	}
	files, err := r.contents(system, binary, modules+"go "+goRoot)
	if err != nil {
		return "", nil, err
	}
	return pack(strings.Join([]string{"roundhouse", r.version, system, arch}, "-"), system, files)
}

func (r release) goFor(system, arch string, args ...string) (string, error) {
	cmd := exec.Command("go", args...)
	cmd.Dir, cmd.Stderr = r.root, os.Stderr
	cmd.Env = append(os.Environ(), "CGO_ENABLED=0", "GOOS="+system, "GOARCH="+arch)
	out, err := cmd.Output()
	if err != nil {
		return "", fmt.Errorf("go %s: %w", args[0], err)
	}
	return string(out), nil
}
