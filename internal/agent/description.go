package agent

import (
	"cmp"
	"fmt"
	"slices"
	"unicode/utf8"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// The limits of a description.
const (
	maxCapacity = 1000
	maxPlayers  = 100
	maxGames    = 27
	maxListed   = 64 // protocols, maps or aliases
	maxText     = 64 // characters in a title or an id
)

// description is the body of PUT /v1/server.
type description struct {
	Capacity       *int   `json:"capacity"`
	Protocols      []int  `json:"protocols"`
	Games          []game `json:"games"`
	Instance       string `json:"instance"`
	ConfirmsLogins bool   `json:"confirmsLogins"`
	ReportsStates  bool   `json:"reportsStates"`
	Draining       bool   `json:"draining"`
}

type game struct {
	mode
	Aliases []string       `json:"aliases"`
	Stats   []catalog.Stat `json:"stats"`
	Modes   []mode         `json:"modes"`
}

// mode takes what it leaves out from its game.
type mode struct {
	Name       string   `json:"name"`
	Title      string   `json:"title"`
	Icon       string   `json:"icon"`
	MinPlayers *int     `json:"minPlayers"`
	MaxPlayers *int     `json:"maxPlayers"`
	TeamSize   *int     `json:"teamSize"`
	Rated      *bool    `json:"rated"`
	Maps       []string `json:"maps"`
}

func (d description) capacity() int { return valueOf(d.Capacity) }

func valueOf[T any](p *T) (value T) {
	if p != nil {
		value = *p
	}
	return value
}

// check returns the games that a description has, or its first fault. known are the network's.
func (d description) check(known catalog.Games) (catalog.Games, error) {
	err := cmp.Or(
		required("capacity", d.Capacity, 0, maxCapacity), counted("protocols", len(d.Protocols), 1, maxListed),
		counted("games", len(d.Games), 1, maxGames), oneLine("instance", d.Instance, maxText))
	for i, protocol := range d.Protocols {
		err = cmp.Or(err, within(fmt.Sprintf("protocols[%d]", i), protocol, 1, 1<<31-1))
	}
	if err != nil {
		return nil, err
	}
	if !slices.ContainsFunc(d.Protocols, func(p int) bool { return mc.VersionFor(int32(p)) != nil }) {
		all := mc.Versions()
		return nil, invalid("protocols", "has none that this network speaks, which are %d to %d (Minecraft %s)", all[0].Protocol, all[len(all)-1].Protocol, mc.VersionRange())
	}
	var games catalog.Games
	for i, g := range d.Games {
		at := fmt.Sprintf("games[%d].", i)
		described, err := g.check(at)
		if err != nil {
			return nil, err
		}
		if _, twice := games.Named(g.Name); twice {
			return nil, invalid(at+"name", "is %q, as is an earlier game's", g.Name)
		}
		games = append(games, described)
	}
	return games, checkGameNames(games, known)
}

func (g game) check(at string) (catalog.Game, error) {
	described := catalog.Game{Name: g.Name, Title: cmp.Or(g.Title, g.Name), Icon: g.Icon, Aliases: g.Aliases, Stats: g.Stats}
	err := cmp.Or(g.checkNames(at), words(at+"aliases", g.Aliases),
		counted(at+"stats", len(g.Stats), 0, stats.MaxOwnStats), counted(at+"modes", len(g.Modes), 0, config.MaxModes))
	for i, s := range g.Stats {
		field := fmt.Sprintf("%sstats[%d].", at, i)
		err = cmp.Or(err, statName(field+"name", s.Name), oneLine(field+"title", s.Title, maxText))
		if slices.Index(described.StatNames(), s.Name) < i {
			err = cmp.Or(err, invalid(field+"name", "is %q, as is an earlier stat's", s.Name))
		}
	}
	if len(g.Modes) == 0 {
		only, fault := mode{}.under(g.mode, at, at)
		described.Modes, err = []catalog.Mode{only}, cmp.Or(err, fault)
	}
	for i, m := range g.Modes {
		field := fmt.Sprintf("%smodes[%d].", at, i)
		complete, fault := m.under(g.mode, field, at)
		if err = cmp.Or(err, m.checkNames(field), fault); slices.ContainsFunc(g.Modes[:i], func(o mode) bool { return o.Name == m.Name }) {
			err = cmp.Or(err, invalid(field+"name", "is %q, as is an earlier mode's", m.Name))
		}
		described.Modes = append(described.Modes, complete)
	}
	first := described.Modes[0]
	described.MinPlayers, described.MaxPlayers, described.Arenas = first.MinPlayers, first.MaxPlayers, first.Arenas
	return described, err
}

func (m mode) checkNames(at string) error {
	err := cmp.Or(word(at+"name", m.Name), oneLine(at+"title", m.Title, maxText), words(at+"maps", m.Maps))
	if err == nil {
		err = checkMapNames(at+"maps", m.Maps)
	}
	if _, unknown := item.Parse(m.Icon); m.Icon != "" && unknown != nil {
		err = cmp.Or(err, invalid(at+"icon", "is no item: %v", unknown))
	}
	return err
}

// under returns the mode with its game's values where it has none. An error names the field that the value came from.
func (m mode) under(g mode, at, gameAt string) (catalog.Mode, error) {
	field := func(name string, inherited bool) string {
		if inherited {
			return gameAt + name
		}
		return at + name
	}
	least, most := cmp.Or(m.MinPlayers, g.MinPlayers), cmp.Or(m.MaxPlayers, g.MaxPlayers)
	c := catalog.Mode{
		Name: m.Name, Title: cmp.Or(m.Title, m.Name), Icon: m.Icon, MinPlayers: valueOf(least), MaxPlayers: valueOf(most),
		TeamSize: valueOf(cmp.Or(m.TeamSize, g.TeamSize)), Rated: valueOf(cmp.Or(m.Rated, g.Rated)), Arenas: m.Maps,
	}
	if m.Maps == nil {
		c.Arenas = g.Maps
	}
	err := cmp.Or(
		required(field("minPlayers", least != m.MinPlayers), least, 1, maxPlayers),
		required(field("maxPlayers", most != m.MaxPlayers), most, c.MinPlayers, maxPlayers),
		within(field("teamSize", m.TeamSize == nil), c.TeamSize, 0, c.MaxPlayers))
	if c.Rated && (c.MinPlayers < 2 || c.TeamSize == c.MaxPlayers) {
		err = cmp.Or(err, invalid(field("rated", m.Rated == nil), "needs two sides: a minPlayers of 2 or more, and a teamSize under maxPlayers"))
	}
	return c, err
}

func required(field string, n *int, least, most int) error {
	if n == nil {
		return invalid(field, "is missing: give a number from %d to %d", least, most)
	}
	return within(field, *n, least, most)
}

func within(field string, n, least, most int) error {
	if n < least || n > most {
		return invalid(field, "is %d, and must be from %d to %d", n, least, most)
	}
	return nil
}

func counted(field string, n, least, most int) error {
	if n < least || n > most {
		return invalid(field, "has %d entries, and must have from %d to %d", n, least, most)
	}
	return nil
}

func word(field, s string) error {
	if !config.ModeName.MatchString(s) {
		return invalid(field, "is %.40q, and must be 1 to 32 lower-case letters, digits, - and _", s)
	}
	return nil
}

func words(field string, all []string) error {
	err := counted(field, len(all), 0, maxListed)
	for i, s := range all {
		err = cmp.Or(err, word(fmt.Sprintf("%s[%d]", field, i), s))
	}
	return err
}

func oneLine(field, s string, most int) error {
	switch n := utf8.RuneCountInString(s); {
	case n > most:
		return invalid(field, "has %d characters, and may have %d", n, most)
	case chat.Clean(s) != s:
		return invalid(field, "must be one line, with no control characters and no spaces at its ends")
	}
	return nil
}

func statName(field, name string) error {
	if err := stats.CheckOwnStat(name); err != nil {
		return invalid(field, "is refused: %v", err)
	}
	return nil
}
