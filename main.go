// Roundhouse is a Minecraft Java minigame network in one program.
package main

import (
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/maceroulette"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/slender"
	"github.com/roundhouse-mc/roundhouse/gamesrv/games/sulphurcube"
	"github.com/roundhouse-mc/roundhouse/pkg/app"
)

func main() {
	app.Main(
		maceroulette.Game,
		sulphurcube.Game,
		slender.Game,
	)
}
