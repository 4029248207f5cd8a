package match

import "github.com/roundhouse-mc/roundhouse/internal/base/permission"

// Permit is the input that tells a match what a player's groups allow in its game.
// It comes ahead of each Join, and again whenever their groups change.
type Permit struct{ Rules []permission.Rule }

// PermitOf returns the part of a player's rights that a game can ask about.
func PermitOf(rights *permission.Rights, game string) Permit {
	return Permit{rights.RulesFor(permission.OfGame.Of(game, "*"), permission.Kit.Of(game, "*"))}
}

// PermissionsOf lists what a game may ask about under the rules of one mode.
func PermissionsOf(rules Rules) []permission.Permission {
	if asking, ok := rules.(interface {
		Permissions() []permission.Permission
	}); ok {
		return asking.Permissions()
	}
	return nil
}
