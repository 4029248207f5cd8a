// Package foreign reads the maps that other tools save: Sponge and MCEdit
// schematics, litematics, structure files and Anvil worlds. It goes by a file's
// contents, not its name, and takes bounded memory whatever a file claims.
//
// Any goroutine may call it.
package foreign

import (
	"archive/zip"
	"bytes"
	"errors"
	"fmt"
	"os"
	"path/filepath"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

var errNotAMap = errors.New("it is not a map: expected a .schem, .schematic, .litematic, .nbt or .rhmap file, or a world as a folder or a .zip")

// Options say how to read a map.
type Options struct {
	// Crop, if set, is the corners of the only part that is wanted, in the file's own coordinates.
	Crop *[2]geom.Pos
	// Progress, if set, hears how many of a world's region files have been read.
	Progress func(done, total int)
}

// Source is a map as another tool saved it.
type Source struct {
	Format string
	// Size is that which the file states, or for a world or a crop that of its blocks.
	Size geom.Pos
	Map  *world.Map
	// Unknown counts the blocks of each name that no release has. They are stone in Map.
	Unknown map[string]int
	// Notes are what else the owner should know.
	Notes []string
}

// Read reads a file or a world's folder. A schematic's lowest corner is put at
// 0, 0, 0, or lower if it is too tall for that; a world keeps its coordinates.
func Read(path string, o Options) (*Source, error) {
	c := newCanvas(o)
	if err := c.readPath(path); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	return c.finish(), nil
}

func (c *canvas) readPath(path string) error {
	file, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	if info.IsDir() {
		return c.readWorld(os.DirFS(path), "")
	}
	if strings.HasSuffix(path, ".mca") {
		return c.readWorld(os.DirFS(filepath.Dir(path)), filepath.Base(path))
	}
	start := make([]byte, 2)
	if _, err := file.ReadAt(start, 0); err == nil && string(start) == "PK" {
		archive, err := zip.NewReader(file, info.Size())
		if err != nil {
			return fmt.Errorf("the zip is cut short or damaged: %w", err)
		}
		return c.readWorld(archive, "")
	}
	data, err := mapfile.ReadAll(file, "it")
	if err != nil {
		return err
	}
	return c.readFile(data)
}

func (c *canvas) readFile(data []byte) error {
	if bytes.HasPrefix(data, []byte(mapfile.Magic)) {
		return errors.New("it is a Roundhouse map already")
	}
	root, err := parseNBT(data, mapfile.MaxFileSize)
	if err != nil {
		return err
	}
	if nested := root.get("Schematic"); nested.kind == tagCompound {
		root = nested
	}
	switch blocks := root.get("Blocks"); {
	case blocks.kind == tagBytes:
		return c.readMCEdit(root)
	case blocks.kind == tagCompound, root.get("BlockData").present():
		return c.readSponge(root)
	case root.get("Regions").present():
		return c.readLitematic(root)
	case root.get("blocks").present() && root.get("size").present():
		return c.readStructure(root)
	case root.get("Data").get("LevelName").present():
		return errors.New("it is a world's level.dat: name the folder that holds it")
	}
	return errNotAMap
}
