package api

import (
	"cmp"
	"net/http"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

// onlyMode is what the API calls the one mode of a game that has no modes.
const onlyMode = "default"

type gameItem struct {
	Game       string     `json:"game"`
	Title      string     `json:"title"`
	MinPlayers int        `json:"minPlayers"`
	MaxPlayers int        `json:"maxPlayers"`
	Modes      []modeItem `json:"modes"`
	Stats      []statItem `json:"stats"`
	Objectives string     `json:"objectives,omitempty"`
}

type modeItem struct {
	Mode       string   `json:"mode"`
	Title      string   `json:"title"`
	MinPlayers int      `json:"minPlayers"`
	MaxPlayers int      `json:"maxPlayers"`
	TeamSize   int      `json:"teamSize"`
	Rated      bool     `json:"rated"`
	Maps       []string `json:"maps"`
}

type statItem struct {
	Stat  string `json:"stat"`
	Title string `json:"title"`
}

// newGameItem describes a game that is on offer.
func newGameItem(g catalog.Game) gameItem {
	usual := g.Offered()[0]
	item := gameItem{Game: g.Name, Title: g.Title, MinPlayers: usual.MinPlayers, MaxPlayers: usual.MaxPlayers, Stats: []statItem{}, Objectives: g.Objectives}
	for _, q := range g.Offered() {
		item.Modes = append(item.Modes, modeItem{
			Mode: cmp.Or(q.Name, onlyMode), Title: q.Mode.Title, MinPlayers: q.MinPlayers, MaxPlayers: q.MaxPlayers,
			TeamSize: q.TeamSize, Rated: q.Rated, Maps: append([]string{}, q.Arenas...),
		})
	}
	for _, name := range g.StatNames() {
		item.Stats = append(item.Stats, statItem{name, g.StatTitle(name)})
	}
	return item
}

func (s *routes) listGames(r *http.Request) (any, error) {
	games := s.games.Games()
	var items []gameItem
	for _, g := range games.Offered() {
		items = append(items, newGameItem(g))
	}
	names := games.Names()
	return pageOf(r, items, func(i gameItem) string { return i.Game }, func(a, b string) int {
		return slices.Index(names, a) - slices.Index(names, b)
	})
}

// gameAndMode takes a queue's id apart. What was played without modes is of its game's default.
func (s *routes) gameAndMode(queue string) (game, mode string) {
	game, mode = stats.SplitQueue(queue)
	g, _ := s.games.Games().Named(game)
	first, _ := g.Mode("")
	return game, cmp.Or(mode, first.Name, onlyMode)
}

// storedModes returns the modes under which the archive has the rounds of the one
// that a request names. Those of a default mode include the rounds without any.
func (s *routes) storedModes(game, mode string) []string {
	g, _ := s.games.Games().Named(game)
	first, _ := g.Mode("")
	if _, named := g.Mode(mode); mode != "" && mode != first.Name && (named || mode != onlyMode) {
		return []string{mode}
	}
	return slices.Compact([]string{first.Name, ""})
}
