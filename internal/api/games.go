package api

import (
	"net/http"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

type gameItem struct {
	Game       string `json:"game"`
	Title      string `json:"title"`
	MinPlayers int    `json:"minPlayers"`
	MaxPlayers int    `json:"maxPlayers"`
}

func gameItems(games catalog.Games) []gameItem {
	items := make([]gameItem, len(games))
	for i, g := range games {
		items[i] = gameItem{Game: g.Name, Title: g.Title, MinPlayers: g.MinPlayers, MaxPlayers: g.MaxPlayers}
	}
	return items
}

func (s *routes) listGames(r *http.Request) (any, error) {
	games := s.games.Games()
	items, names := gameItems(games), games.Names()
	return pageOf(r, items, func(i gameItem) string { return i.Game }, func(a, b string) int {
		return slices.Index(names, a) - slices.Index(names, b)
	})
}
