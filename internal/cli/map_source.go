package cli

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/maps/foreign"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// cropFlag is the part of a map file that a command reads.
type cropFlag struct {
	Crop string `placeholder:"X1,Z1,X2,Z2" help:"Read only this part, in the file's own coordinates. X1,Y1,Z1,X2,Y2,Z2 also limits the height. Write --crop=-64,-64,63,63 if it starts with a minus."`
}

func (f cropFlag) corners() (*[2]geom.Pos, error) {
	var n []int
	for word := range strings.FieldsFuncSeq(f.Crop, func(r rune) bool { return strings.ContainsRune(", :", r) }) {
		number, err := strconv.ParseInt(word, 10, 32)
		if err != nil {
			return nil, fmt.Errorf("--crop has %q, which is not a whole number", word)
		}
		n = append(n, int(number))
	}
	const anyHeight = 1 << 16
	switch len(n) {
	case 0:
		return nil, nil
	case 4:
		return &[2]geom.Pos{geom.P(n[0], -anyHeight, n[1]), geom.P(n[2], anyHeight, n[3])}, nil
	case 6:
		return &[2]geom.Pos{geom.P(n[0], n[1], n[2]), geom.P(n[3], n[4], n[5])}, nil
	}
	return nil, fmt.Errorf("--crop has %d numbers: give X1,Z1,X2,Z2 or X1,Y1,Z1,X2,Y2,Z2", len(n))
}

// readMap reads a map of any format, and warns of whatever could not be kept.
func (f cropFlag) readMap(p *program, path string) (*foreign.Source, error) {
	return f.readWithArena(p, path, nil)
}

// readWithArena is readMap for a map that may have an arena file.
func (f cropFlag) readWithArena(p *program, path string, arena *foreign.Arena) (*foreign.Source, error) {
	crop, err := f.corners()
	if err != nil {
		return nil, err
	}
	if strings.HasSuffix(path, mapfile.Extension) {
		if crop != nil {
			return nil, fmt.Errorf("--crop does not apply to %s: import a part of the original instead", path)
		}
		if arena != nil {
			return nil, fmt.Errorf("--arena does not apply to %s: name the arena's world instead", path)
		}
		return readOwnMap(path)
	}
	shown := time.Now()
	source, err := foreign.Read(path, foreign.Options{Crop: crop, Arena: arena, Progress: func(doing string) {
		if time.Since(shown) > time.Second {
			shown = time.Now()
			p.warn("%s", doing)
		}
	}})
	if err != nil {
		return nil, err
	}
	for _, loss := range source.Losses() {
		p.warn("%s", loss)
	}
	return source, nil
}

func readOwnMap(path string) (*foreign.Source, error) {
	file, err := mapfile.Open(path)
	if err != nil {
		return nil, err
	}
	m, err := file.Build()
	size := file.High.Add(geom.P(1-file.Low.X, 1-file.Low.Y, 1-file.Low.Z))
	return &foreign.Source{Format: "Roundhouse map", Size: size, Map: m}, err
}
