package api

import (
	"net/http"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// catalog is the games that this build has.
type catalog struct {
	games  []match.Game
	config func() *config.Config
}

func newCatalog(env node.Env, games []match.Game) catalog { return catalog{games, env.Config} }

func (c catalog) names() []string {
	names := make([]string, len(c.games))
	for i, g := range c.games {
		names[i] = g.Info().Name
	}
	return names
}

type gameItem struct {
	Game       string `json:"game"`
	Title      string `json:"title"`
	MinPlayers int    `json:"minPlayers"`
	MaxPlayers int    `json:"maxPlayers"`
}

// items describes the games under the config now in force.
func (c catalog) items() ([]gameItem, error) {
	items := make([]gameItem, len(c.games))
	for i, g := range c.games {
		rules, err := g.Load(c.config())
		if err != nil {
			return nil, err
		}
		info, limits := g.Info(), rules.Limits()
		items[i] = gameItem{Game: info.Name, Title: info.Title, MinPlayers: limits.MinPlayers, MaxPlayers: limits.MaxPlayers}
	}
	return items, nil
}

func (s *routes) listGames(r *http.Request) (any, error) {
	items, err := s.games.items()
	if err != nil {
		return nil, err
	}
	names := s.games.names()
	return pageOf(r, items, func(i gameItem) string { return i.Game }, func(a, b string) int {
		return slices.Index(names, a) - slices.Index(names, b)
	})
}
