package journal

import (
	"fmt"
	"slices"
	"sync"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// Rulebook is a game's rules with the config that they were loaded from. It
// starts matches that have a journal, and runs them again.
type Rulebook struct {
	Game   match.Game
	Rules  match.Rules
	config string
	keyed  []string // the lines that can be translated, which is no part of a match
	stored any      // the config's attachment, which has the maps that the api stores

	// former is the last other config that a journal asked for. After a reload
	// they all ask for the same one, and so share its arenas.
	mu     sync.Mutex
	former *Rulebook
}

// Bind loads a game's rules from a config.
func Bind(game match.Game, cfg *config.Config) (*Rulebook, error) {
	rules, err := game.Load(cfg)
	if err != nil {
		return nil, err
	}
	return &Rulebook{Game: game, Rules: rules, config: config.Excerpt(cfg, game.Sections()...), keyed: cfg.KeyedLines(), stored: cfg.Attachment()}, nil
}

// Arena returns the arena that a setup names if there is one, and else the one that its seed picks.
func (b *Rulebook) Arena(setup match.Setup) string {
	arenas := b.mode(setup).Arenas()
	if slices.Contains(arenas, setup.Arena) {
		return setup.Arena
	}
	return arenas[setup.Seed%uint64(len(arenas))]
}

func (b *Rulebook) header(setup match.Setup) Header {
	info := b.Game.Info()
	setup.Arena = b.Arena(setup)
	return Header{Game: info.Name, Version: info.Version, Setup: setup, Config: b.config, Maps: digests(b.mode(setup), setup.Arena)}
}

// mode returns the rules of a setup's mode, which the caller knows to be one of the game's.
func (b *Rulebook) mode(setup match.Setup) match.Rules {
	rules, _ := match.InMode(b.Rules, setup.Mode)
	return rules
}

func digests(rules match.Rules, arena string) (digests []uint64) {
	for _, m := range rules.Maps(arena) {
		digests = append(digests, m.Digest())
	}
	return digests
}

// rulesOf returns the rules that a match was played under.
func (b *Rulebook) rulesOf(h Header) (match.Rules, error) {
	if info := b.Game.Info(); h.Game != info.Name || h.Version != info.Version {
		return nil, fmt.Errorf("%w: %s %s, where this build has %s %s", ErrOtherRules, h.Game, h.Version, info.Name, info.Version)
	}
	book, err := b.under(h.Config)
	if err != nil {
		return nil, fmt.Errorf("%w: its config does not load: %w", ErrOtherRules, err)
	}
	rules, known := match.InMode(book.Rules, h.Setup.Mode)
	if pool, ok := rules.(match.Displacing); ok && h.Setup.Arena == match.BuiltInArena && !slices.Contains(rules.Arenas(), h.Setup.Arena) {
		rules = pool.OnBuiltIn()
	}
	switch {
	case !known:
		return nil, fmt.Errorf("%w: its config has no mode %s", ErrOtherRules, h.Setup.Mode)
	case !slices.Contains(rules.Arenas(), h.Setup.Arena):
		return nil, fmt.Errorf("%w: there is no arena %s here", ErrOtherMap, h.Setup.Arena)
	case !slices.Equal(digests(rules, h.Setup.Arena), h.Maps):
		return nil, fmt.Errorf("%w: the arena %s has changed since", ErrOtherMap, h.Setup.Arena)
	}
	return rules, nil
}

func (b *Rulebook) under(yaml string) (*Rulebook, error) {
	if yaml == b.config {
		return b, nil
	}
	b.mu.Lock()
	defer b.mu.Unlock()
	if b.former != nil && b.former.config == yaml {
		return b.former, nil
	}
	book, err := b.load(yaml)
	if err == nil {
		b.former = book
	}
	return book, err
}

func (b *Rulebook) load(yaml string) (*Rulebook, error) {
	cfg, err := config.Parse("journal", []byte(yaml), b.Game.Sections()...)
	if err != nil {
		return nil, err
	}
	cfg.KeyLines(b.keyed)
	cfg.Attach(b.stored)
	rules, err := b.Game.Load(cfg)
	if err != nil {
		return nil, err
	}
	return &Rulebook{Game: b.Game, Rules: rules, config: yaml}, nil
}

// With returns the game's rules under the same config, but with another attachment: see [config.Config.Attach].
func (b *Rulebook) With(attachment any) (match.Rules, error) {
	book, err := (&Rulebook{Game: b.Game, keyed: b.keyed, stored: attachment}).load(b.config)
	if err != nil {
		return nil, err
	}
	return book.Rules, nil
}
