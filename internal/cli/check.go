package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

type checkCommand struct {
	File  string `arg:"" optional:"" default:"config.yml" help:"The file (default: ${default})."`
	Print bool   `help:"Print the config as it was understood, with every default filled in."`
	Data  string `default:"data" placeholder:"DIR" help:"Folder whose archive has the stored maps. Without one there, maps.cache is read (default: ${default})."`
}

func (c *checkCommand) Run(p *program) error {
	p.data = c.Data
	cfg, err := p.loadConfig(c.File)
	if faults, ok := errors.AsType[config.Errors](err); ok {
		p.warn("%s", faults)
		return errReported
	} else if err != nil {
		return err
	}
	if unread := cfg.Unread(); len(unread) > 0 {
		p.warn("%s", unread)
	}
	if inert := config.Review(cfg, engine.Inert); len(inert) > 0 {
		p.warn("%s", inert)
	}
	for _, g := range p.games {
		for _, file := range mapfile.Hidden(cfg, g.Info().Name) {
			p.warn("%s is not played, since the api stores a map of that name: see roundhouse ctl map", file)
		}
		for _, file := range unusedMaps(g, cfg) {
			p.warn("%s is played in no mode of %s: it is left out of their maps, or has spawns for fewer teams than they have", file, g.Info().Name)
		}
	}
	warnings := cfg.Warnings()
	for _, warning := range warnings {
		p.warn("Warning: %s", warning)
	}
	if c.Print {
		p.say("%s", strings.TrimSuffix(config.Print(cfg), "\n"))
	} else if len(warnings) > 0 {
		p.say("%s can be used, but mind the warnings", c.File)
	} else {
		p.say("%s is good", c.File)
	}
	return nil
}

// unusedMaps returns the files of those of a game's maps that none of its modes is played on. The config has loaded.
func unusedMaps(g match.Game, cfg *config.Config) (files []string) {
	rules, _ := g.Load(cfg)
	pool, _ := mapfile.Pool(cfg, g.Info().Name, g.Info().Markers)
	for _, owned := range pool {
		if !slices.ContainsFunc(match.Modes(rules), func(m match.Mode) bool { return slices.Contains(m.Rules.Arenas(), owned.Name) }) {
			files = append(files, owned.Worlds[0].Path)
		}
	}
	return files
}
