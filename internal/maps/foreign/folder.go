package foreign

import (
	"errors"
	"fmt"
	"io/fs"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

const (
	// deepestWorld is how many folders down a world is looked for: people zip a world's folder, or a whole server's.
	deepestWorld = 5
	maxFolders   = 20_000
	mostListed   = 20
)

var (
	// overworldFolders are where a world keeps its blocks, from 26.1 and before that.
	overworldFolders = []string{"dimensions/minecraft/overworld/region", "region"}
	// otherDimensions are read only where there is no overworld, as in Bukkit's world_nether.
	otherDimensions = []string{"DIM-1", "DIM1"}
)

var regionName = regexp.MustCompile(`(?i)^r\.(-?\d{1,7})\.(-?\d{1,7})\.mca$`)

// regionFile is a file of 32 by 32 chunks.
type regionFile struct {
	name string
	x, z int
}

func regionCalled(name string) (regionFile, bool) {
	found := regionName.FindStringSubmatch(path.Base(name))
	if found == nil {
		return regionFile{}, false
	}
	x, _ := strconv.Atoi(found[1]) // the pattern allows only numbers
	z, _ := strconv.Atoi(found[2])
	return regionFile{name, x, z}, true
}

func regionsIn(files fs.FS, folder string) (regions []regionFile) {
	entries, _ := fs.ReadDir(files, folder) // most folders that are tried are not there
	for _, e := range entries {
		if region, named := regionCalled(path.Join(folder, e.Name())); named {
			regions = append(regions, region)
		}
	}
	return regions
}

// worldFolder is a world that was found.
type worldFolder struct {
	path    string
	regions []regionFile
}

// finder looks for worlds.
type finder struct {
	files   fs.FS
	folders int
	worlds  []worldFolder
	// unread says why the nearest thing to a world is none.
	unread string
}

// take adds a folder as a world if it has region files in a folder below it, and reports whether it did.
func (f *finder) take(folder, below string) bool {
	regions := regionsIn(f.files, path.Join(folder, below))
	if regions != nil {
		f.worlds = append(f.worlds, worldFolder{folder, regions})
	}
	return regions != nil
}

func (f *finder) search(folder string, depth int) {
	for _, below := range overworldFolders {
		if f.take(folder, below) {
			return
		}
	}
	before := len(f.worlds)
	entries, _ := fs.ReadDir(f.files, folder) // what cannot be listed holds no world that could be read
	for _, e := range entries {
		switch name := e.Name(); {
		case path.Ext(name) == ".mcr":
			f.unread = "it is in the McRegion format of 1.1 and earlier: open it once in 1.12, which converts it"
		case path.Ext(name) == ".linear", path.Ext(name) == ".slime":
			f.unread = "it is in the " + path.Ext(name)[1:] + " format: convert it to Anvil with the tool that wrote it"
		case path.Ext(name) == ".ldb":
			f.unread = "it is a world of the Bedrock edition, not of the Java edition"
		case name == "level.dat" && f.unread == "":
			f.unread = "it has a level.dat, but no region files, which hold the blocks"
		case slices.Contains(otherDimensions, name):
		case e.Type()&(fs.ModeDir|fs.ModeSymlink) != 0 && name[0] != '.' && depth < deepestWorld && f.folders < maxFolders:
			f.folders++
			f.search(path.Join(folder, name), depth+1)
		}
	}
	for _, dimension := range otherDimensions {
		if len(f.worlds) == before {
			f.take(folder, dimension+"/region")
		}
	}
}

// readFolder reads the one world in a folder, which the owner knows by a name.
func (c *canvas) readFolder(files fs.FS, name string) error {
	f := &finder{files: files}
	if !f.take(".", ".") {
		f.search(".", 0)
	}
	if c.Arena != nil && len(f.worlds) > 1 {
		if meant := slices.DeleteFunc(slices.Clone(f.worlds), func(w worldFolder) bool {
			return !strings.EqualFold(path.Base(w.path), c.Arena.World)
		}); len(meant) > 0 {
			f.worlds = meant
		}
	}
	switch {
	case len(f.worlds) == 1:
		w := f.worlds[0]
		return c.readWorld(&anvil{files: files, regions: w.regions, spawn: spawnOf(files, w.path)})
	case len(f.worlds) > 1:
		return whichWorld(f.worlds, name)
	case f.unread != "":
		return errors.New(f.unread)
	}
	return errors.New("it has no region files, so it is not a world of the Java edition")
}

func whichWorld(worlds []worldFolder, name string) error {
	var names []string
	for _, w := range worlds[:min(len(worlds), mostListed)] {
		names = append(names, w.path)
	}
	if len(worlds) > mostListed {
		names = append(names, fmt.Sprintf("and %d more", len(worlds)-mostListed))
	}
	return fmt.Errorf("it holds %d worlds: %s. Which one? Name it, as in %s", len(worlds), strings.Join(names, ", "), filepath.Join(name, worlds[0].path))
}

// spawnOf returns a world's spawn, or nil. It is only a hint, and real worlds load with a damaged level.dat.
func spawnOf(files fs.FS, folder string) *geom.Pos {
	data, err := readNamed(files, path.Join(folder, "level.dat"), maxChunkSize)
	if err != nil {
		return nil
	}
	root, err := parseNBT(data, maxChunkSize)
	if err != nil {
		return nil
	}
	level := root.get("Data")
	if pos := level.get("spawn").get("pos"); pos.present() { // from 1.21.9
		return new(xyz(pos))
	}
	if !level.get("SpawnX").present() {
		return nil
	}
	return new(geom.P(level.get("SpawnX").int(), level.get("SpawnY").int(), level.get("SpawnZ").int()))
}

func readNamed(files fs.FS, name string, limit int) ([]byte, error) {
	f, err := files.Open(name)
	if err != nil {
		return nil, err
	}
	defer f.Close()
	return readWhole(f, limit)
}
