// Package games lists the built-in games, each of which has a package below it.
package games

import (
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/bedwars"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/chronodawn"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/duels"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/hungergames"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/maceroulette"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/slender"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/sulphurcube"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
)

// BuiltIn returns the games of the stock binary, in the order that the lobby shows them.
func BuiltIn() []game.Game {
	return []game.Game{
		maceroulette.Game,
		sulphurcube.Game,
		hungergames.Game,
		slender.Game,
		chronodawn.Game,
		bedwars.Game,
		duels.Game,
	}
}
