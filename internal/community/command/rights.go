package command

import (
	"net/netip"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
)

var moderatorsKey = config.Define("moderators", config.Players{}).
	Doc("Names or UUIDs of the players who may kick, ban and mute, and read reports. In offline mode they must connect from the proxy's own machine.")

// Rights is how much a player may do. Each level includes those below it.
type Rights int

// The levels of rights.
const (
	Anyone Rights = iota
	Moderator
	Admin
)

// RightsOf returns a player's rights under the config now in force.
func RightsOf(env node.Env, p Player) Rights {
	return rights(env, p.Profile().Name, p.Profile().ID, p.Addr(), env.Offline)
}

// IsStaff reports whether an account is listed as an admin or a moderator.
func IsStaff(env node.Env, name string, id uuid.UUID) bool {
	return rights(env, name, id, netip.IPv6Loopback(), false) > Anyone
}

func rights(env node.Env, name string, id uuid.UUID, addr netip.Addr, offline bool) Rights {
	switch cfg := env.Config(); {
	case env.MadeAdmin != nil && env.MadeAdmin(name, id) && config.Players{name}.Grants(name, id, addr, offline):
		return Admin
	case config.Admins.In(cfg).Grants(name, id, addr, offline):
		return Admin
	case moderatorsKey.In(cfg).Grants(name, id, addr, offline):
		return Moderator
	}
	return Anyone
}

// needs returns the least rights that may run the command.
func (c *Command[P]) needs() Rights {
	switch {
	case c.Admin:
		return Admin
	case c.Moderator:
		return Moderator
	}
	return Anyone
}
