package gamesrv

import (
	"errors"
	"fmt"
	"slices"
	"sync"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// hostedGames is the games that a shard hosts, bound to the config in force.
type hostedGames struct {
	env     node.Env
	metrics *metrics
	games   []match.Game
	// commands gives each game's set. One takes 350 KB, so it is kept only from its first player on.
	commands map[string]func() *command.Set[*player]

	mu     sync.Mutex
	config *config.Config
	rules  map[string]*journal.Rulebook // replaced, never changed
}

func newHostedGames(s *shard, games []match.Game) (*hostedGames, error) {
	if len(games) == 0 {
		return nil, errors.New("a shard needs at least one game")
	}
	c := &hostedGames{env: s.env, metrics: s.metrics, games: games, config: s.env.Config(), commands: map[string]func() *command.Set[*player]{}}
	for _, g := range games {
		s.commandsOf(g.Info()) // Commands that clash must stop the shard now.
		c.commands[g.Info().Name] = sync.OnceValue(func() *command.Set[*player] { return s.commandsOf(g.Info()) })
	}
	c.commands[noGame] = sync.OnceValue(s.replayCommands)
	var err error
	c.rules, err = c.load()
	return c, err
}

func (c *hostedGames) load() (map[string]*journal.Rulebook, error) {
	all := map[string]*journal.Rulebook{}
	for _, g := range c.games {
		rules, err := journal.Bind(g, c.config)
		if err != nil {
			return nil, fmt.Errorf("loading %s: %w", g.Info().Name, err)
		}
		all[g.Info().Name] = rules
		for _, mode := range match.Modes(rules.Rules) {
			if mode.Enabled {
				c.metrics.expect(g.Info().Name, mode.Name)
			}
		}
	}
	go c.unpack(all)
	return all, nil
}

// unpack builds the owner's maps ahead of their first match. A large one takes seconds.
func (c *hostedGames) unpack(books map[string]*journal.Rulebook) {
	defer func() {
		if fault := recover(); fault != nil {
			c.env.Log.Error("a map cannot be unpacked", "error", fault)
		}
	}()
	for _, book := range books {
		for _, mode := range match.Modes(book.Rules) {
			for _, arena := range mode.Rules.Arenas() {
				if mode.Enabled && arena != mapfile.BuiltIn {
					mode.Rules.Maps(arena)
				}
			}
		}
	}
}

// current returns the rules that a new match gets. Running ones keep theirs.
func (c *hostedGames) current() map[string]*journal.Rulebook {
	c.mu.Lock()
	defer c.mu.Unlock()
	if now := c.env.Config(); now != c.config {
		c.config = now
		if rules, err := c.load(); err != nil {
			c.env.Log.Error("the games keep their previous config", "error", err)
		} else {
			c.rules = rules
		}
	}
	return c.rules
}

// bookFor returns the rules of the game that a match is of, in whichever mode.
func (c *hostedGames) bookFor(record cluster.Match) *journal.Rulebook {
	game, _ := stats.SplitQueue(record.Game)
	return c.current()[game]
}

// arenas returns those of each queue. A game's own name has those of all its
// modes, since a match is resumed or replayed under its journal's config.
func (c *hostedGames) arenas() map[string][]string {
	all := map[string][]string{}
	for name, book := range c.current() {
		for _, mode := range match.Modes(book.Rules) {
			for _, arena := range mode.Rules.Arenas() {
				if !slices.Contains(all[name], arena) {
					all[name] = append(all[name], arena)
				}
			}
			all[stats.QueueID(name, mode.Name)] = mode.Rules.Arenas()
		}
	}
	return all
}

// resumes returns the rules version of each game whose matches the shard takes over.
func (c *hostedGames) resumes() map[string]string {
	all := map[string]string{}
	if recoveryKey.In(c.env.Config()).Enabled {
		for _, g := range c.games {
			all[g.Info().Name] = g.Info().Version
		}
	}
	return all
}
