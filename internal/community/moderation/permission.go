package moderation

import "github.com/roundhouse-mc/roundhouse/internal/base/permission"

// What moderators may do beside the permissions that package permission names.
var (
	MayWarn         = permission.Define("moderation.warn", permission.Moderators, "/warn")
	MayBanByAddress = permission.Define("moderation.ban-ip", permission.Moderators, "/banip and /unbanip, which show no address")
	MayCloseReports = permission.Define("moderation.close-report", permission.Moderators, "/reports close")
)

// Permission returns what an order takes, or false if its kind is not in [Permissions].
func (o Order) Permission() (permission.Permission, bool) {
	if (o.Kind == BanAddress || o.Kind == UnbanAddress) && o.Address == "" {
		return MayBanByAddress, true
	}
	needed, known := Permissions[o.Kind]
	return needed, known
}

// Permissions has what it takes to order each kind of action, in the game and through
// the API alike. A kind that is missing cannot be ordered through the API.
var Permissions = map[Kind]permission.Permission{
	Report:          permission.Report,
	Warn:            MayWarn,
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
