// Package foreign reads the maps that other tools save: Sponge and MCEdit
// schematics, litematics, structure files, Nucleoid's templates, Anvil worlds,
// and the arena files of BedWars1058. It goes by a file's contents, not its
// name, and checks all of a file before its blocks take any memory.
//
// Any goroutine may call it.
package foreign

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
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
	// Arena, if set, gives the map its places. It also tells which of several worlds is meant, and where the build is.
	Arena *Arena
	// Progress, if set, hears what is being done.
	Progress func(doing string)
}

// Source is a map as another tool saved it.
type Source struct {
	Format string
	// Size is that which the file states, or for a world or a crop that of its blocks.
	Size geom.Pos
	Map  *world.Map
	// Places are the markers that came with it.
	Places []Place
	// Unknown counts the blocks of each name that no release has. They are stone in Map.
	Unknown map[string]int
	// Notes are what else the owner should know.
	Notes []string

	// build is the part of a world that someone built, if there is more around it.
	build *area
}

// Losses tells an owner of whatever could not be kept: the Notes, and the commonest unknown blocks.
func (s *Source) Losses() []string {
	const mostListed = 30
	losses := slices.Clone(s.Notes)
	unknown := slices.SortedFunc(maps.Keys(s.Unknown), func(a, b string) int {
		return cmp.Or(cmp.Compare(s.Unknown[b], s.Unknown[a]), cmp.Compare(a, b))
	})
	for _, name := range unknown[:min(len(unknown), mostListed)] {
		losses = append(losses, fmt.Sprintf("Unknown block %.200q: %d became stone.", name, s.Unknown[name]))
	}
	if len(unknown) > mostListed {
		losses = append(losses, fmt.Sprintf("So did %d more kinds, which map info --json lists.", len(unknown)-mostListed))
	}
	return losses
}

// Read reads a file or a world's folder, which may be inside a zip, as in server.zip/lobby.
// A schematic's lowest corner is put at 0, 0, 0, or lower if it is too tall for that;
// a world or a template keeps its coordinates.
func Read(path string, o Options) (*Source, error) {
	c := newCanvas(o)
	if err := c.readPath(path); err != nil {
		return nil, fmt.Errorf("%s: %w", path, err)
	}
	source := c.finish()
	if o.Arena != nil {
		if err := o.Arena.place(source); err != nil {
			return nil, fmt.Errorf("%s: %w", path, err)
		}
	}
	return source, nil
}

// splitAtFile divides a path that goes on past a file into that file and the rest.
func splitAtFile(path string) (file, inside string) {
	for file = filepath.Dir(path); file != filepath.Dir(file); file = filepath.Dir(file) {
		if info, err := os.Stat(file); err == nil && info.Mode().IsRegular() {
			inside, _ = filepath.Rel(file, path)
			return file, filepath.ToSlash(inside)
		}
	}
	return path, "."
}

func (c *canvas) readPath(whole string) error {
	path, inside := splitAtFile(filepath.Clean(whole))
	file, err := os.Open(path)
	if err != nil {
		return errors.Unwrap(err)
	}
	defer file.Close()
	info, err := file.Stat()
	if err != nil {
		return err
	}
	start := make([]byte, 2)
	_, _ = file.ReadAt(start, 0) // what cannot be read is no zip
	switch {
	case info.IsDir():
		return c.readFolder(os.DirFS(path), whole)
	case string(start) == "PK":
		archive, err := zip.NewReader(file, info.Size())
		if err != nil {
			return fmt.Errorf("the zip is cut short or damaged: %w", err)
		}
		if _, err := fs.Stat(archive, inside); err != nil {
			return fmt.Errorf("the zip has no folder %s", inside)
		}
		folder, err := fs.Sub(archive, inside)
		if err != nil {
			return err
		}
		return c.readFolder(folder, whole)
	case inside != ".":
		return fmt.Errorf("%s is neither a folder nor a zip", path)
	case strings.EqualFold(filepath.Ext(path), ".mca"):
		region, named := regionCalled(filepath.Base(path))
		if !named {
			return errors.New("a region file must be named for its place, as in r.0.-1.mca")
		}
		return c.readWorld(&anvil{files: os.DirFS(filepath.Dir(path)), regions: []regionFile{region}})
	}
	data, err := readWhole(file, mapfile.MaxFileSize)
	if err != nil {
		return err
	}
	return c.readFile(data)
}

// readWhole reads a file into as much memory as it needs, and refuses one past the limit unread.
func readWhole(file fs.File, limit int) ([]byte, error) {
	info, err := file.Stat()
	switch {
	case err != nil:
		return nil, err
	case !info.Mode().IsRegular():
		return mapfile.ReadAll(file, "it")
	case uint64(info.Size()) > uint64(limit):
		return nil, fmt.Errorf("it is larger than %d MiB, which is the limit", limit>>20)
	}
	data := make([]byte, info.Size())
	if _, err := io.ReadFull(file, data); err != nil {
		return nil, fmt.Errorf("it is cut short or damaged: %w", err)
	}
	// A zip compares its checksum only when it is read past the end.
	if _, err := file.Read(make([]byte, 1)); err != nil && !errors.Is(err, io.EOF) {
		return nil, fmt.Errorf("it is damaged: %w", err)
	}
	return data, nil
}

func (c *canvas) readFile(data []byte) error {
	if bytes.HasPrefix(data, []byte(mapfile.Magic)) {
		return errors.New("it is a Roundhouse map already")
	}
	if bytes.HasPrefix(data, []byte("Rar!")) || bytes.HasPrefix(data, []byte("7z\xbc\xaf")) {
		return errors.New("it is an archive, but not a zip: unpack it, and name the world's folder")
	}
	root, err := parseNBT(data, mapfile.MaxFileSize)
	if err != nil {
		return err
	}
	if nested := root.get("Schematic"); nested.kind == tagCompound {
		root = nested
	}
	if err := c.trial().readRoot(root); err != nil {
		return err
	}
	c.progress("Reading the blocks")
	return c.readRoot(root)
}

func (c *canvas) readRoot(root tag) error {
	switch blocks := root.get("Blocks"); {
	case blocks.kind == tagBytes:
		return c.readMCEdit(root)
	case blocks.kind == tagCompound, root.get("BlockData").present():
		return c.readSponge(root)
	case root.get("Regions").present():
		return c.readLitematic(root)
	case root.get("blocks").present() && root.get("size").present():
		return c.readStructure(root)
	case root.get("chunks").kind == tagList:
		return c.readTemplate(root)
	case root.get("Data").get("LevelName").present():
		return errors.New("it is a world's level.dat: name the folder that holds it")
	}
	return errNotAMap
}
