// Roundhouse is a Minecraft Java minigame network in one program.
package main

import (
	"github.com/roundhouse-mc/roundhouse/gamesrv/games"
	"github.com/roundhouse-mc/roundhouse/pkg/app"
)

func main() {
	app.Main(games.BuiltIn()...)
}
