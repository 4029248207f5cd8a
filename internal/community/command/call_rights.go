package command

import "github.com/roundhouse-mc/roundhouse/internal/base/permission"

// Has reports whether the caller has a permission beside the command's own.
func (c *Call[P]) Has(needed permission.Permission) bool { return Has(c.set.env, c.Player, needed) }
