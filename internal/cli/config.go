package cli

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"

	"github.com/roundhouse-mc/roundhouse/gamesrv"
	"github.com/roundhouse-mc/roundhouse/internal/agent"
	"github.com/roundhouse-mc/roundhouse/internal/api"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/lobby"
	"github.com/roundhouse-mc/roundhouse/proxy"
)

const defaultConfigFile = "config.yml"

type configFlag struct {
	Config string `placeholder:"FILE" help:"Config file. Without it: config.yml if there is one, else the defaults."`
}

// file returns the file to load, or "" for the defaults.
func (f configFlag) file() string {
	if f.Config != "" {
		return f.Config
	}
	if _, err := os.Stat(defaultConfigFile); errors.Is(err, fs.ErrNotExist) {
		return ""
	}
	return defaultConfigFile
}

// load reads the config, and gives its first fault as one line.
func (f configFlag) load(p *program) (*config.Config, error) {
	cfg, err := p.loadConfig(f.file())
	if faults, ok := errors.AsType[config.Errors](err); ok && len(faults) > 1 {
		return nil, fmt.Errorf("%w (and %d more: run roundhouse check %s)", faults[0], len(faults)-1, f.file())
	}
	return cfg, err
}

// sections are those of every role and game, so that one file serves them all.
func (p *program) sections() []config.Section {
	all := slices.Concat([]config.Section{config.Admins, language.Section, mapstore.Section}, proxy.Sections, lobby.Sections, gamesrv.Sections, agent.Sections, api.Sections)
	for _, g := range p.games {
		all = append(all, g.Sections()...)
	}
	return all
}

// loadConfig reads a config and the languages and maps that it points to. Its error has every fault in them.
func (p *program) loadConfig(file string) (*config.Config, error) {
	return p.loadConfigWith(file, p.mapsOnDisk)
}

func (p *program) loadConfigWith(file string, stored func(*config.Config) mapstore.Library) (*config.Config, error) {
	cfg, err := p.readConfig(file)
	if cfg == nil {
		return nil, err
	}
	cfg.Attach(stored(cfg))
	if err := p.checkConfig(cfg, err); err != nil {
		return nil, err
	}
	return cfg, nil
}

// readConfig reads the file alone.
func (p *program) readConfig(file string) (*config.Config, error) {
	sections := p.sections()
	if !p.alone {
		var aliases []string
		for _, g := range p.games {
			aliases = append(aliases, g.Info().Aliases...)
		}
		sections = append(sections, config.OtherGames(aliases...))
	}
	return config.Load(file, sections...)
}

// checkConfig loads a config's languages and maps, and adds their faults to err, the file's own.
func (p *program) checkConfig(cfg *config.Config, err error) error {
	_, misread := language.Load(cfg)
	faults := []error{err, misread}
	for _, g := range p.games {
		faults = append(faults, checkGame(g, cfg, err != nil))
	}
	if config.Collect(faults...) == nil {
		faults = append(faults, p.checkPermissions(cfg))
	}
	return config.Collect(append(faults, lobby.Check(cfg), p.checkCommands(cfg))...)
}

// checkGame holds a game's settings against its maps. A game may count on its
// settings being valid, so under a faulty config its panic is no news.
func checkGame(g match.Game, cfg *config.Config, faulty bool) (err error) {
	if faulty {
		defer func() { _ = recover() }()
	}
	_, err = g.Load(cfg)
	return err
}
