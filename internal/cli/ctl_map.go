package cli

import (
	"cmp"
	"encoding/base64"
	"errors"
	"fmt"
	"io/fs"
	"net/http"
	"net/url"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cli/ctl"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
)

// storedMapCommands work on the maps that the api stores for every host.
type storedMapCommands struct {
	List   listMapsCommand  `cmd:"" default:"1" help:"List the stored maps."`
	Import storeMapCommand  `cmd:"" help:"Import a schematic or a world, for every host."`
	Add    addMapsCommand   `cmd:"" help:"Store .rhmap files with their markers, or a whole folder of maps."`
	Get    getMapCommand    `cmd:"" help:"Save a stored map's files, to edit or to keep."`
	Remove removeMapCommand `cmd:"" help:"Remove a stored map."`
}

type mapArgs struct {
	Game string `arg:"" help:"The game, or lobby."`
	Name string `arg:"" help:"The map."`
}

func mapRoute(game, name string) string {
	return "admin/maps/" + url.PathEscape(game) + "/" + url.PathEscape(name)
}

// fullName spells out a game that this build knows. The api may know others.
func (p *program) fullName(game string) string {
	if g, err := p.gameCalled(game); err == nil && !strings.EqualFold(game, lobbyName) {
		return g.Info().Name
	}
	return strings.ToLower(game)
}

// upload is one world of a map, on its way to the api.
type upload struct {
	game, name      string
	world           int // from 0
	blocks, markers []byte
}

// store sends a world, and returns the api's answer and the same in words.
func (o *operator) store(u upload, force bool, by string) (ctl.Record, string, error) {
	if len(u.blocks) > mapstore.MaxFileSize {
		return nil, "", fmt.Errorf("%s is larger than %d MiB, which is the most that the api stores: choose a part with --crop", u.name, mapstore.MaxFileSize>>20)
	}
	worlds := append(slices.Repeat([]map[string]any{{}}, u.world), map[string]any{"blocks": u.blocks, "markers": string(u.markers)})
	answer, err := o.client.CallSlowly(o.ctx, http.MethodPut, mapRoute(u.game, u.name), map[string]any{"worlds": worlds, "force": force, "by": by})
	if refusal, ok := errors.AsType[*ctl.Refusal](err); ok && refusal.Status == http.StatusConflict {
		return nil, "", fmt.Errorf("%w with --force", err)
	} else if err != nil {
		return nil, "", o.explain(err)
	}
	answer["game"], answer["name"] = u.game, u.name
	words := fmt.Sprintf("Stored %s/%s. %s", u.game, u.name, reach(answer))
	if answer["changed"] != true {
		words = fmt.Sprintf("%s/%s was stored like this already.", u.game, u.name)
	}
	if lacks := answer.Text("lacks"); lacks != "" {
		words += fmt.Sprintf("\nIt is not played until it has %s. In the game, type: /map edit %s %s", lacks, u.game, u.name)
	}
	return answer, words, nil
}

func reach(answer ctl.Record) string {
	words := fmt.Sprintf("Processes that have the change: %d.", answer.Int("processes"))
	if silent := answer.Int("silent"); silent > 0 {
		words += fmt.Sprintf(" Those that will fetch it when they can: %d.", silent)
	}
	return words
}

type listMapsCommand struct{}

func (listMapsCommand) Run(o *operator) error {
	return o.list("admin/maps", "The api stores no maps.", "game", "name", "at", "by", "lacks")
}

type storeMapCommand struct {
	Import importCommand `embed:""`
	byFlag
}

func (c *storeMapCommand) Run(o *operator) error {
	report := *o.program
	if o.json {
		report.stdout = report.stderr
	}
	c.Import.store = func(u upload) error {
		answer, words, err := o.store(u, c.Import.Force, c.By)
		if err != nil {
			return err
		}
		return o.print(answer, words)
	}
	return c.Import.Run(&report)
}

type addMapsCommand struct {
	Paths []string `arg:"" name:"path" help:"A .rhmap file, a game's folder of them, or the whole folder of maps."`
	Game  string   `env:"-" placeholder:"GAME" help:"The game that they are for. Without it: the name of each file's folder."`
	Force bool     `env:"-" help:"Replace stored maps of the same names."`
	byFlag
}

// Run goes on after a map that is refused, and fails at the end.
func (c *addMapsCommand) Run(o *operator) error {
	files, err := ownMapFiles(c.Paths)
	if err != nil {
		return err
	}
	answers, lines, failed := []ctl.Record{}, []string{}, error(nil)
	for _, path := range files {
		u, err := c.read(o.program, path)
		var answer ctl.Record
		var words string
		if err == nil {
			answer, words, err = o.store(u, c.Force, c.By)
		}
		if err != nil {
			o.complain(fmt.Errorf("%s: %w", path, err))
			failed = errReported
		} else {
			answers, lines = append(answers, answer), append(lines, words)
		}
	}
	if len(answers) > 0 {
		failed = cmp.Or(failed, o.print(map[string]any{"items": answers}, strings.Join(lines, "\n")))
	}
	return failed
}

// ownMapFiles returns the .rhmap files at or under some paths.
func ownMapFiles(paths []string) (files []string, err error) {
	for _, root := range paths {
		before := len(files)
		if info, err := os.Stat(root); err == nil && info.IsDir() {
			root += string(filepath.Separator) // which follows a link
		}
		err := filepath.WalkDir(root, func(path string, entry fs.DirEntry, err error) error {
			if err == nil && filepath.Ext(path) == mapfile.Extension && !strings.HasPrefix(entry.Name(), ".") {
				files = append(files, path)
			}
			return err
		})
		if err != nil {
			return nil, err
		}
		if len(files) == before {
			return nil, fmt.Errorf("found no %s file at %s: for a world or a schematic, use ctl map import", mapfile.Extension, root)
		}
	}
	return files, nil
}

func (c *addMapsCommand) read(p *program, path string) (u upload, err error) {
	full, err := filepath.Abs(path)
	if err != nil {
		return u, err
	}
	name, number, several := strings.Cut(strings.TrimSuffix(filepath.Base(path), mapfile.Extension), ".")
	u.game, u.name = p.fullName(cmp.Or(c.Game, filepath.Base(filepath.Dir(full)))), name
	if several {
		if u.world, err = strconv.Atoi(number); err != nil || u.world < 2 || u.world > mapstore.MaxWorlds {
			return u, fmt.Errorf("after a map's name there may only be a world's number, as in %s", mapfile.FileName(name, 1))
		}
		u.world--
	}
	if _, err := mapfile.Open(path); err != nil { // whose errors name this machine's files
		return u, err
	}
	if u.markers, err = os.ReadFile(mapfile.SettingPath(path)); err != nil && !errors.Is(err, fs.ErrNotExist) {
		return u, err
	}
	u.markers = []byte(config.Text(u.markers))
	u.blocks, err = os.ReadFile(path)
	return u, err
}

type getMapCommand struct {
	mapArgs
	Out   string `short:"o" env:"-" default:"." placeholder:"DIR" help:"The folder in which to make one for the game (default: ${default})."`
	Force bool   `env:"-" help:"Replace files of the same names."`
}

func (c *getMapCommand) Run(o *operator) error {
	game := o.fullName(c.Game)
	answer, err := o.client.CallSlowly(o.ctx, http.MethodGet, mapRoute(game, c.Name), nil)
	if err != nil {
		return o.explain(err)
	}
	var written []string
	for i, w := range answer.Records("worlds") {
		encoded, _ := w["blocks"].(string)
		markers, _ := w["markers"].(string)
		blocks, err := base64.StdEncoding.DecodeString(encoded)
		path := filepath.Join(c.Out, game, mapfile.FileName(c.Name, i))
		if err != nil {
			return fmt.Errorf("reading the api's answer: %w", err)
		} else if len(blocks) == 0 {
			continue
		}
		for _, file := range []string{path, mapfile.SettingPath(path)} {
			if _, err := os.Stat(file); err == nil && !c.Force {
				return fmt.Errorf("%s exists, and was left alone: give another --out, or --force", file)
			}
			written = append(written, file)
		}
		if err := writeMapFiles(path, blocks, []byte(markers)); err != nil {
			return err
		}
	}
	return o.print(map[string]any{"files": written}, "Wrote "+strings.Join(written, ", "))
}

type removeMapCommand struct{ mapArgs }

func (c *removeMapCommand) Run(o *operator) error {
	game := o.fullName(c.Game)
	answer, err := o.client.CallSlowly(o.ctx, http.MethodDelete, mapRoute(game, c.Name), nil)
	if err != nil {
		return o.explain(err)
	}
	return o.print(answer, fmt.Sprintf("Removed %s/%s. %s", game, c.Name, reach(answer)))
}
