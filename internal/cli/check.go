package cli

import (
	"errors"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

type checkCommand struct {
	File  string `arg:"" optional:"" default:"config.yml" help:"The file (default: ${default})."`
	Print bool   `help:"Print the config as it was understood, with every default filled in."`
}

func (c *checkCommand) Run(p *program) error {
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
	if c.Print {
		p.say("%s", strings.TrimSuffix(config.Print(cfg), "\n"))
	} else {
		p.say("%s is good", c.File)
	}
	return nil
}
