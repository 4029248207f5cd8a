package cli

import (
	"errors"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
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
	if c.Print {
		p.say("%s", strings.TrimSuffix(config.Print(cfg), "\n"))
	} else if len(warnings) > 0 {
		p.say("%s can be used, but mind the warnings", c.File)
	} else {
		p.say("%s is good", c.File)
	}
	return nil
}
