package cli

import (
	"errors"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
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
	if inert := inertItems(cfg); len(inert) > 0 {
		p.warn("%s", inert)
	}
	warnings := cfg.Warnings()
	for _, warning := range warnings {
		p.warn("Warning: %s", warning)
	}
	p.noteHiddenMaps(cfg)
	if c.Print {
		p.say("%s", strings.TrimSuffix(config.Print(cfg), "\n"))
	} else if len(warnings) > 0 {
		p.say("%s can be used, but mind the warnings", c.File)
	} else {
		p.say("%s is good", c.File)
	}
	return nil
}

// noteHiddenMaps names the files that an owner would edit in vain.
func (p *program) noteHiddenMaps(cfg *config.Config) {
	games := []string{mapfile.Lobby}
	for _, g := range p.games {
		games = append(games, g.Info().Name)
	}
	for _, game := range games {
		for _, path := range mapfile.Hidden(cfg, game) {
			p.warn("%s is not used, since a stored map has its name. To store it instead: roundhouse ctl map add %[1]s --force", path)
		}
	}
}

// inertItems finds the items that would disappoint a player, but for wares to which their game gives a use.
func inertItems(cfg *config.Config) config.Errors {
	inert := config.Review(cfg, engine.Inert)
	for _, useful := range config.Review(cfg, func(w game.Ware) error {
		if w.Does == "" {
			return nil
		}
		return errors.New(w.Does)
	}) {
		inert = slices.DeleteFunc(inert, func(e config.Error) bool { return e.Path == useful.Path+".item" })
	}
	return inert
}
