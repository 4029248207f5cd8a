package archive

import (
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/goccy/go-yaml"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/atomicfile"
)

const (
	headerFile = "archive.yml"
	totalsFile = "totals.yml"
	roundsDir  = "rounds"
)

// flatFiles is an archive of the YAML type. Storing a result is one atomic
// write, of its round's file. The totals file sums the rounds up to some moment,
// and is written again only before a later round's file is pruned. So the
// totals, plus the round files that they do not count, are always everything.
type flatFiles struct{ dir string }

type header struct {
	Version  int    `json:"version"`
	ID       string `json:"id"`
	Reserved int64  `json:"reserved"`
}

func (f *flatFiles) path(name string) string { return filepath.Join(f.dir, name) }

func (f *flatFiles) roundPath(round int64) string {
	return filepath.Join(f.dir, roundsDir, fmt.Sprintf("%08d.yml", round))
}

// inUse reports whether the folder holds an archive of the YAML type.
func (f *flatFiles) inUse() (bool, error) {
	entries, err := os.ReadDir(f.dir)
	has := func(names ...string) bool {
		return slices.ContainsFunc(entries, func(e fs.DirEntry) bool { return slices.Contains(names, e.Name()) })
	}
	return !has(databaseFile) && (has(headerFile, totalsFile, roundsDir, recordsDir, indexFile) || has(playerDirs...)), err
}

func (f *flatFiles) readHeader() (h header, err error) {
	if err := readYAML(f.path(headerFile), &h); err != nil {
		return h, err
	}
	if err := checkVersion(h.Version, formatVersion); err != nil {
		return h, fmt.Errorf("%s: %w", headerFile, err)
	}
	if h.ID == "" {
		return h, fmt.Errorf("%s has no id", headerFile)
	}
	return h, nil
}

func (f *flatFiles) writeHeader(s state) error {
	return atomicfile.Write(f.path(headerFile), 0o640, func(w io.Writer) error {
		return writeYAML(w, header{Version: formatVersion, ID: s.id, Reserved: s.reserved})
	})
}

// rounds returns the numbers of the rounds that have a file, lowest first.
func (f *flatFiles) rounds() ([]int64, error) {
	if err := os.MkdirAll(f.path(roundsDir), 0o750); err != nil {
		return nil, err
	}
	entries, err := os.ReadDir(f.path(roundsDir))
	var rounds []int64
	for _, entry := range entries {
		round, _ := strconv.ParseInt(strings.TrimSuffix(entry.Name(), ".yml"), 10, 64)
		if round > 0 && filepath.Base(f.roundPath(round)) == entry.Name() {
			rounds = append(rounds, round)
		}
	}
	slices.Sort(rounds)
	return rounds, err
}

func (f *flatFiles) readRound(round int64) (r stats.Result, err error) {
	path := f.roundPath(round)
	if err := readYAML(path, &r); err != nil {
		return r, err
	}
	if err := r.Validate(); err != nil {
		return r, fmt.Errorf("%s: %w", path, err)
	}
	if r.Round != round {
		return r, fmt.Errorf("%s holds round %d", path, r.Round)
	}
	return r, nil
}

func (f *flatFiles) writeRound(r stats.Result) error {
	return atomicfile.Write(f.roundPath(r.Round), 0o640, func(w io.Writer) error { return writeYAML(w, r) })
}

func readYAML(path string, into any) error {
	data, err := os.ReadFile(path)
	if err != nil {
		return err
	}
	return parseYAML(path, data, into)
}

func parseYAML(path string, data []byte, into any) error {
	if err := yaml.Unmarshal(data, into); err != nil {
		return fmt.Errorf("%s: %s", path, yaml.FormatError(err, false, false))
	}
	return nil
}

// writeYAML quotes every string, so that a player called 1e3 or null keeps
// that name, and writes no float with an exponent, which YAML 1.1 reads as text.
func writeYAML(w io.Writer, v any) error {
	return yaml.NewEncoder(w,
		yaml.CustomMarshaler(func(s string) ([]byte, error) { return []byte(strconv.Quote(s)), nil }),
		yaml.CustomMarshaler(func(f float64) ([]byte, error) { return strconv.AppendFloat(nil, f, 'f', -1, 64), nil }),
	).Encode(v)
}
