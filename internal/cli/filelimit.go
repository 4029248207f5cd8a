package cli

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/proxy"
)

// spareFiles is for listeners, Redis, the archive and HTTP clients.
const spareFiles = 256

// checkFileLimit warns if the process would run out of open files before its
// roles are full. Go has raised the limit as far as it may by then.
func (pr *process) checkFileLimit(stages [][]role) {
	limit, known := openFileLimit()
	players, files := filesNeeded(pr.env.Config(), slices.Concat(stages...))
	if known && limit < uint64(files) {
		pr.env.Log.Warn("the limit on open files is too low for the players allowed; raise the hard limit: ulimit -Hn, LimitNOFILE under systemd, or ulimits under Compose",
			"limit", limit, "needed", files, "players", players)
	}
}

// filesNeeded returns how many players the roles of one process are set up for,
// and how many files those keep open.
func filesNeeded(cfg *config.Config, roles []role) (players, files int) {
	var atProxy, inLobby, inMatches, journals int
	for _, r := range roles {
		switch r.name {
		case "proxy":
			atProxy = proxy.ShownCapacity(cfg)
		case "lobby":
			inLobby = proxy.ShownCapacity(cfg)
		}
		inMatches += r.matches * largestMatch(cfg, r.games)
		journals += r.matches
	}
	// A player has one socket at a server, and two at the proxy.
	players, sockets := max(atProxy, inLobby, inMatches), 0
	if inLobby+inMatches > 0 {
		sockets++
	}
	if atProxy > 0 {
		sockets += 2
	}
	return players, players*sockets + journals + spareFiles
}

func largestMatch(cfg *config.Config, games []match.Game) (players int) {
	for _, g := range games {
		if rules, err := g.Load(cfg); err == nil { // The config's own check reports a fault.
			for _, mode := range match.Modes(rules) {
				players = max(players, mode.Rules.Limits().MaxPlayers)
			}
		}
	}
	return players
}
