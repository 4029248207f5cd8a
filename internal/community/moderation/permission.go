package moderation

import "github.com/roundhouse-mc/roundhouse/internal/base/permission"

// Permissions has what it takes to order each kind of action, in the game and through
// the API alike. A kind that is missing cannot be ordered through the API.
var Permissions = map[Kind]permission.Permission{
	Report:          permission.Report,
	Kick:            permission.Kick,
	Ban:             permission.Ban,
	Unban:           permission.Unban,
	Mute:            permission.Mute,
	Unmute:          permission.Unmute,
	BanAddress:      permission.BanAddresses,
	UnbanAddress:    permission.BanAddresses,
	Announce:        permission.Announce,
	WhitelistAdd:    permission.Whitelist,
	WhitelistRemove: permission.Whitelist,
	WhitelistOn:     permission.Whitelist,
	WhitelistOff:    permission.Whitelist,
	MaintenanceOn:   permission.Maintenance,
	MaintenanceOff:  permission.Maintenance,
	AdminAdd:        permission.GrantGroup.Of(permission.AdminsGroup),
	AdminRemove:     permission.GrantGroup.Of(permission.AdminsGroup),
}
