package cli

import (
	"errors"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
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
