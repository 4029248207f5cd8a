// Package app is the way into the roundhouse command line, for a program that
// offers games of its own:
//
//	func main() { app.Main(append(games.BuiltIn(), myGame)...) }
package app

import (
	"github.com/roundhouse-mc/roundhouse/internal/cli"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
)

// Main runs the command that the process's arguments name, with these games,
// and exits. It owns the process: its flags, signals, log, listeners and exit
// status. Call it once, from main.
func Main(games ...game.Game) { cli.Main(match.AllOf(games)) }
