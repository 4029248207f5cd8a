package cli

import (
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
)

// checkCommands holds the owner's commands against the network's and those of this program's games.
func (p *program) checkCommands(cfg *config.Config) error {
	ofGames := map[string]string{}
	for _, g := range p.games {
		info := g.Info()
		for _, name := range append([]string{info.Name}, info.Aliases...) {
			ofGames[strings.ToLower(name)] = info.Title
		}
		for _, c := range info.Commands {
			first, _, _ := strings.Cut(c.Name, " ")
			ofGames[first] = info.Title
		}
	}
	return command.CheckCustom(cfg, ofGames)
}
