package cli

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// gameFamilies are the permissions whose names go on with a game's.
var gameFamilies = []permission.Family{permission.OfGame, permission.Kit, permission.GameCommand, permission.AdminCommand}

// checkPermissions refuses a group's permission that names a group, a server, a game, a kit
// or a command that does not exist. It lets pass those of games that other programs may host.
func (p *program) checkPermissions(cfg *config.Config) error {
	if len(permission.Section.In(cfg)) == 0 {
		return nil
	}
	var known []permission.Permission
	var games []string
	for _, g := range p.games {
		games, known = append(games, g.Info().Name), append(known, permissionsOf(g, cfg)...)
	}
	faults := config.Review(cfg, func(r permission.Rule) error {
		if r.Validate() != nil { // The file's own check has said so.
			return nil
		}
		i := slices.IndexFunc(gameFamilies, r.In)
		if i < 0 {
			return r.Check(cfg)
		}
		game := r.FirstPart(gameFamilies[i])
		_, misspelt := config.Nearest(game, games)
		ours := slices.Contains(games, game)
		if game == "" || slices.ContainsFunc(known, r.Matches) || ours && r.Matches(gameFamilies[i].Of(game, "*")) || !ours && !misspelt && !p.alone {
			return nil
		}
		return r.Unknown(known)
	})
	if len(faults) == 0 {
		return nil
	}
	return faults
}

// permissionsOf lists what a game has in any of its modes.
func permissionsOf(g match.Game, cfg *config.Config) (all []permission.Permission) {
	for _, c := range g.Info().Commands {
		all = append(all, command.OfGame(g.Info().Name, c.Name, c.Admin))
	}
	rules, err := g.Load(cfg)
	if err != nil {
		return all
	}
	for _, mode := range match.Modes(rules) {
		all = append(all, match.PermissionsOf(mode.Rules)...)
	}
	return all
}
