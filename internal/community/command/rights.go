package command

import (
	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
)

// RightsOf returns what a player may do now. It does not wait, and gives the same
// pointer until their groups or the config change.
func RightsOf(env node.Env, p Player) *permission.Rights {
	return permission.OfConnection(env.Config(), member(env, p.Profile().Name, p.Profile().ID), p.Addr(), env.Offline)
}

// Has reports whether a player has a permission now. It does not wait.
func Has(env node.Env, p Player, needed permission.Permission) bool {
	return RightsOf(env, p).Has(needed)
}

// IsStaff reports whether an account, online or not, has any of the powers of staff.
func IsStaff(env node.Env, name string, id uuid.UUID) bool {
	return permission.OfAccount(env.Config(), member(env, name, id)).Staff()
}

func member(env node.Env, name string, id uuid.UUID) permission.Player {
	p := permission.Player{Name: name, ID: id}
	if env.Granted != nil {
		p.Granted = env.Granted(name, id)
	}
	return p
}

// OfGame returns the permission of one of a game's own commands.
func OfGame(game, name string, forAdmins bool) permission.Permission {
	if forAdmins {
		return permission.AdminCommand.Of(game, name)
	}
	return permission.GameCommand.Of(game, name)
}
