package cli

import (
	"cmp"
	"fmt"
	"io"
	"os"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/atomicfile"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/maps/foreign"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/lobby"
)

type importCommand struct {
	File  string `arg:"" help:"A schematic, litematic, structure file or Nucleoid template, or a world as a folder or a zip."`
	Game  string `required:"" placeholder:"GAME" help:"The game that it is for, or lobby."`
	Name  string `placeholder:"NAME" help:"What players call it. Without it: the file's name."`
	World int    `default:"1" placeholder:"N" help:"Which of the arena's worlds it is, for a game that has several."`
	Arena string `placeholder:"FILE" help:"The world's arena file from BedWars1058, whose places become the markers."`
	Force bool   `help:"Replace a map of that name, and its markers."`
	cropFlag
	configFlag

	store func(upload) error // if set, it takes the map in place of the folder
}

func (c *importCommand) Run(p *program) error {
	// The games are not loaded: this may be the import that their maps lack.
	cfg, err := config.Load(c.file(), p.sections()...)
	if err != nil {
		return err
	}
	game, needs := lobbyName, lobby.Markers
	check := func() error {
		_, err := lobby.Map(cfg)
		return err
	}
	if !strings.EqualFold(c.Game, lobbyName) {
		g, err := p.gameCalled(c.Game)
		if err != nil {
			return err
		}
		game, needs = g.Info().Name, g.Info().Markers
		check = func() error { return checkGame(g, cfg, false) }
	}
	var arena *foreign.Arena
	if c.Arena != "" {
		if !slices.ContainsFunc(needs, func(n match.Marker) bool { return n.Name == "bed" }) {
			return fmt.Errorf("--arena reads an arena of Bed Wars, and %s has no beds: give --game bed-wars", game)
		}
		if arena, err = foreign.ReadArena(c.Arena); err != nil {
			return err
		}
	}
	name := cmp.Or(c.Name, nameOf(cmp.Or(c.Arena, c.File)))
	path := mapfile.Path(cfg, game, name, c.World-1)
	switch _, err := os.Stat(path); {
	case !mapfile.ValidName.MatchString(name) || name == mapfile.BuiltIn:
		return fmt.Errorf("a map cannot be called %q: give --name up to 32 lower-case letters, digits, - and _", name)
	case c.World < 1 || c.World > mapfile.Worlds(needs):
		return fmt.Errorf("--world is %d, but an arena of %s has %d", c.World, game, mapfile.Worlds(needs))
	case err == nil && !c.Force && c.store == nil:
		return fmt.Errorf("%s exists, and was left alone: give another --name, or --force", path)
	}

	source, err := c.readWithArena(p, c.File, arena)
	if err != nil {
		return err
	}
	if source.Map.Count() == 0 && c.Crop == "" {
		return fmt.Errorf("%s has nothing but air: if it is a copy, check that no region file is missing", c.File)
	} else if source.Map.Count() == 0 {
		return fmt.Errorf("%s has no blocks in the part that was asked for", c.File)
	}
	made := source.Prepare(needs, c.World-1)
	lacking := made.Setting.Lacks(needs, c.World-1)
	blocks, err := mapfile.Encode(made.Map)
	if err != nil {
		return err
	}
	if c.store != nil {
		p.say("Read %s (%d × %d × %d, %d blocks)", c.File, source.Size.X, source.Size.Y, source.Size.Z, made.Map.Count())
		report(p, made, needs, c.World-1)
		for _, warning := range made.Warnings {
			p.say("Warning: %s", warning)
		}
		return c.store(upload{game, name, c.World - 1, blocks, made.Setting.YAML(lacking)})
	}
	if err := writeMapFiles(path, blocks, made.Setting.YAML(lacking)); err != nil {
		return err
	}
	if slices.Contains(p.mapsOnDisk(cfg).Index().Names(game), name) {
		p.say("The api stores a map of that name, which is played in its place. Replace that with: roundhouse ctl map add --force %s", path)
	}
	p.say("Wrote %s (%d × %d × %d, %d blocks) and %s", path, source.Size.X, source.Size.Y, source.Size.Z, made.Map.Count(), mapfile.SettingPath(path))
	report(p, made, needs, c.World-1)
	if arena != nil && arena.TeamSize > 0 {
		p.say("The arena file has %d teams of %d. Here the mode sets the size of a team.", arena.Teams, arena.TeamSize)
	}
	unplayable := check()
	for _, warning := range cfg.Warnings() {
		if strings.Contains(warning.Cause, "map "+name+" ") { // the rest are for roundhouse check
			made.Warnings = append(made.Warnings, warning.Error())
		}
	}
	for _, warning := range made.Warnings {
		p.say("Warning: %s", warning)
	}
	for _, lack := range lacking {
		p.say("%s still needs %s: add signs to the build or lines to the YAML, or type /map edit %[1]s %[3]s in the game.", game, lack, name)
	}
	switch {
	case lacking != nil:
	case unplayable != nil:
		p.say("Not playable yet: %v", unplayable)
	case made.Warnings != nil:
		p.say("It can be played, but mind the warnings. Look at it with: roundhouse map render %s", path)
	default:
		p.say("It is ready. Look at it with: roundhouse map render %s", path)
	}
	return nil
}

func nameOf(file string) string {
	if full, err := filepath.Abs(file); err == nil {
		file = full
	}
	stem := filepath.Base(file)
	if info, err := os.Stat(file); err != nil || !info.IsDir() {
		stem = strings.TrimSuffix(stem, filepath.Ext(file))
	}
	return strings.Trim(fmt.Sprintf("%.32s", regexp.MustCompile(`[^a-z0-9_]+`).ReplaceAllString(strings.ToLower(stem), "-")), "-_")
}

// writeMapFiles writes the markers first, since a server that reloads meanwhile goes by the blocks' file.
func writeMapFiles(path string, blocks, markers []byte) error {
	write := func(path string, data []byte) error {
		return atomicfile.Write(path, 0o644, func(w io.Writer) error {
			_, err := w.Write(data)
			return err
		})
	}
	if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
		return err
	}
	if err := write(mapfile.SettingPath(path), markers); err != nil {
		return err
	}
	return write(path, blocks)
}
