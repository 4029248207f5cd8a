package cli

import (
	"bytes"
	"cmp"
	"fmt"
	"image/png"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/maps/render"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/lobby"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const (
	lobbyName = "lobby"
	maxScale  = 16
	// maxPicture bounds the width of a picture in pixels, and so its memory.
	maxPicture = 10000
	// usualPicture is about how wide a picture is without --scale.
	usualPicture = 1600
)

type renderCommand struct {
	Name  string `arg:"" help:"A game, lobby, or a map file of any format."`
	Mode  string `placeholder:"NAME" help:"Which of the game's modes. Without it: the first."`
	Arena string `placeholder:"NAME" help:"Which of the game's arenas. Without it: the first."`
	Out   string `short:"o" placeholder:"FILE" help:"The file to write. Without it: NAME.png. Each further world of an arena gets a file beside it."`
	View  string `default:"isometric" enum:"isometric,above" help:"isometric or above."`
	Scale int    `placeholder:"N" help:"Size of a block, from 1 to 16. Without it: what suits the map."`
	cropFlag
	configFlag
}

func (c *renderCommand) Validate() error {
	if c.Scale < 0 || c.Scale > maxScale {
		return fmt.Errorf("--scale is %d: it must be from 1 to %d", c.Scale, maxScale)
	}
	return nil
}

func (c *renderCommand) Run(p *program) error {
	maps, err := c.maps(p)
	if err != nil {
		return err
	}
	out := cmp.Or(c.Out, nameOf(c.Name)+".png")
	for i, m := range maps {
		file := out
		if ext := filepath.Ext(out); i > 0 {
			file = strings.TrimSuffix(out, ext) + "-" + m.Name() + ext
		}
		if err := c.draw(m, file); err != nil {
			return err
		}
		p.say("Wrote %s", file)
	}
	return nil
}

func (c *renderCommand) maps(p *program) ([]*world.Map, error) {
	g, err := p.gameCalled(c.Name)
	if isLobby := strings.EqualFold(c.Name, lobbyName); err != nil && !isLobby {
		if _, missing := os.Stat(c.Name); missing != nil && !strings.ContainsAny(c.Name, `./\`) {
			return nil, err
		}
		source, err := c.readMap(p, c.Name)
		if err != nil {
			return nil, err
		}
		return []*world.Map{source.Map}, nil
	}
	cfg, err := c.load(p)
	if err != nil {
		return nil, err
	}
	if g == nil {
		return lobbyMap(cfg)
	}
	rules, err := g.Load(cfg)
	if err != nil {
		return nil, err
	}
	rules, known := match.InMode(rules, strings.ToLower(c.Mode))
	if !known {
		return nil, fmt.Errorf("%s has no mode %q: roundhouse check --print lists its modes", g.Info().Name, c.Mode)
	}
	maps := rules.Maps(cmp.Or(c.Arena, rules.Arenas()[0]))
	if maps == nil {
		return nil, fmt.Errorf("%s has no arena %q: choose from %s", g.Info().Name, c.Arena, strings.Join(rules.Arenas(), ", "))
	}
	return maps, nil
}

func lobbyMap(cfg *config.Config) ([]*world.Map, error) {
	build, err := lobby.Map(cfg)
	if err != nil {
		return nil, err
	}
	m, err := build()
	return []*world.Map{m}, err
}

// gameCalled returns the game that has a name or an alias, in any letter case.
func (p *program) gameCalled(typed string) (match.Game, error) {
	name := strings.ToLower(typed)
	for _, g := range p.games {
		if info := g.Info(); name == info.Name || slices.Contains(info.Aliases, name) {
			return g, nil
		}
	}
	return nil, fmt.Errorf("no game %q: choose from %s", typed, strings.Join(append(p.gameNames(), lobbyName), ", "))
}

func (c *renderCommand) draw(m *world.Map, file string) error {
	low, high := m.Bounds()
	x, z := high.X-low.X+1, high.Z-low.Z+1
	draw, width := render.Isometric, 2*(x+z)
	if c.View == "above" {
		draw, width = render.Above, max(x, z)
	}
	scale := cmp.Or(c.Scale, min(max(usualPicture/width, 1), maxScale))
	if scale*width > maxPicture {
		return fmt.Errorf("%s would be %d pixels wide, and the most is %d: lower --scale, or use --view above", file, scale*width, maxPicture)
	}
	var picture bytes.Buffer
	if err := png.Encode(&picture, draw(m, scale)); err != nil {
		return err
	}
	return os.WriteFile(file, picture.Bytes(), 0o644)
}
