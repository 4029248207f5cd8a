package catalog

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// format rises only when a description could be misread by a build that ignores unknown fields.
const format = 1

// Game describes a game to the roles that do not run it. Its JSON is what shards
// publish, and docs/redis.md specifies it: add fields, never rename one.
type Game struct {
	Format  int      `json:"format"`
	Name    string   `json:"name"`
	Title   string   `json:"title"`
	Aliases []string `json:"aliases,omitempty"`
	// Icon is an item's name.
	Icon string `json:"icon,omitempty"`
	// Order is the game's place among its shard's.
	Order      int      `json:"order"`
	MinPlayers int      `json:"minPlayers"`
	MaxPlayers int      `json:"maxPlayers"`
	Arenas     []string `json:"arenas,omitempty"`
	// Rules is the rules version.
	Rules    string    `json:"rules,omitempty"`
	Commands []Command `json:"commands,omitempty"`
	// Modes has the default first, whose limits and arenas are also those above. A
	// description may leave them out: it then has one, without a name.
	Modes []Mode `json:"modes,omitempty"`
	// Stats are the game's own.
	Stats []Stat `json:"stats,omitempty"`
	// Foreign says that other software hosts it, so it has no bots, replays or stored maps.
	Foreign bool `json:"foreign,omitempty"`
	// Objectives names what a result's objectives count.
	Objectives string `json:"objectives,omitempty"`
}

// Stat is a figure that a game counts for each player.
type Stat struct {
	Name  string `json:"name"`
	Title string `json:"title"`
}

// StatNames lists the game's own stats.
func (g Game) StatNames() (names []string) {
	for _, s := range g.Stats {
		names = append(names, s.Name)
	}
	return names
}

// StatTitle returns what players call one of the game's own stats, or its name if it is not described.
func (g Game) StatTitle(name string) string {
	if i := slices.Index(g.StatNames(), name); i >= 0 {
		return cmp.Or(g.Stats[i].Title, name)
	}
	return name
}

// Command is one that a game handles within its matches.
type Command struct {
	Name  string `json:"name"`
	Admin bool   `json:"admin,omitempty"`
}

// Describe returns the descriptions of some games under a config.
func Describe(games []match.Game, cfg *config.Config) (Games, error) {
	all := make(Games, len(games))
	for i, g := range games {
		info := g.Info()
		rules, err := g.Load(cfg)
		if err != nil {
			return nil, fmt.Errorf("loading %s: %w", info.Name, err)
		}
		all[i] = Game{
			Format: format, Name: info.Name, Title: info.Title, Aliases: info.Aliases, Order: i, Rules: info.Version,
			MinPlayers: rules.Limits().MinPlayers, MaxPlayers: rules.Limits().MaxPlayers, Arenas: rules.Arenas(),
			Modes: describeModes(rules), Objectives: info.Objectives,
		}
		if info.Icon != 0 {
			all[i].Icon = info.Icon.String()
		}
		for _, s := range info.Stats {
			all[i].Stats = append(all[i].Stats, Stat(s))
		}
		for _, c := range info.Commands {
			all[i].Commands = append(all[i].Commands, Command{Name: c.Name, Admin: c.Admin})
		}
	}
	return all, nil
}

// parse reads the description that is stored under a name.
func parse(name, document string) (Game, error) {
	var g Game
	err := json.Unmarshal([]byte(document), &g)
	switch {
	case g.Format > format:
		return g, fmt.Errorf("it has format %d, and this build reads format %d", g.Format, format)
	case err != nil:
		return g, err
	case g.Format != format:
		return g, errors.New("it has no format")
	case g.Name != name:
		return g, fmt.Errorf("it is named %q", g.Name)
	case name == "" || strings.ContainsAny(name, " <>[]/:"):
		return g, errors.New("its name cannot be typed as one word")
	case g.MinPlayers < 1 || g.MaxPlayers < g.MinPlayers:
		return g, fmt.Errorf("no match has from %d to %d players", g.MinPlayers, g.MaxPlayers)
	}
	for _, s := range g.Stats {
		if err := stats.CheckOwnStat(s.Name); err != nil {
			return g, err
		}
	}
	g.Title = cmp.Or(g.Title, name)
	return g, g.completeModes()
}

// Games are descriptions, in the order that players see them. They are shared, and must not be changed.
type Games []Game

// Named returns the game with exactly this name.
func (all Games) Named(name string) (Game, bool) {
	return all.at(slices.IndexFunc(all, func(g Game) bool { return g.Name == name }))
}

// Find returns the game that a player means by its name, title or an alias.
func (all Games) Find(typed string) (Game, bool) {
	return all.at(match.Choose(len(all), func(i int) []string {
		return append([]string{all[i].Name, all[i].Title}, all[i].Aliases...)
	}, typed))
}

func (all Games) at(i int) (Game, bool) {
	if i < 0 {
		return Game{}, false
	}
	return all[i], true
}

// Title returns what players call a game or a queue, or its name if it is not described.
func (all Games) Title(id string) string {
	name, mode := stats.SplitQueue(id)
	g, known := all.Named(name)
	if q, ok := g.Mode(mode); ok && mode != "" {
		return q.Title
	}
	if known {
		name = g.Title
	}
	return match.Title(name, mode)
}

// Names lists the games, as /play takes them.
func (all Games) Names() []string {
	names := make([]string, len(all))
	for i, g := range all {
		names[i] = g.Name
	}
	return names
}

func (all Games) documents() map[string]string {
	documents := map[string]string{}
	for _, g := range all {
		document, _ := json.Marshal(g) // Strings and numbers always encode.
		documents[g.Name] = string(document)
	}
	return documents
}
