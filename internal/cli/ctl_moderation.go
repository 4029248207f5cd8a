package cli

import (
	"cmp"
	"fmt"
	"maps"
	"net/http"
	"net/netip"
	"net/url"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/cli/ctl"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// moderationCommands are the subcommands of ctl that add to the moderation log, or read it.
type moderationCommands struct {
	Kick        kickCommand        `cmd:"" help:"Disconnect a player."`
	Warn        warnCommand        `cmd:"" help:"Warn a player. One who is offline reads it at their next login."`
	Ban         banCommand         `cmd:"" help:"Keep a player or an IP address off the network."`
	Unban       unbanCommand       `cmd:"" help:"Lift a ban."`
	Bans        bansCommand        `cmd:"" help:"List the bans in force."`
	Mute        muteCommand        `cmd:"" help:"Keep a player from chatting."`
	Unmute      unmuteCommand      `cmd:"" help:"Lift a mute."`
	Mutes       mutesCommand       `cmd:"" help:"List the mutes in force."`
	Whitelist   whitelistCommand   `cmd:"" help:"Show or change the whitelist, or turn it on or off."`
	Maintenance maintenanceCommand `cmd:"" help:"Close the network to all but staff, or open it again."`
	Admin       adminCommand       `cmd:"" help:"Show or change the admins beside those of the config."`
	Import      importListsCommand `cmd:"" help:"Read another server's bans, whitelist and operators."`
	Announce    announceCommand    `cmd:"" help:"Send a line to every player."`
	Reports     reportsCommand     `cmd:"" help:"List the open reports, show one with its chat, or close it."`
	Log         logCommand         `cmd:"" help:"Show the moderation log, newest first."`
}

type byFlag struct {
	By string `placeholder:"NAME" help:"Who the log says did it."`
}

type termFlag struct {
	For string `env:"-" placeholder:"TIME" help:"How long it lasts, as in 30m, 12h or 7d, or when it ends, as in 2030-01-31 10:00:00 +0000. Without it: for ever."`
}

// misplacedIn returns the first word of a reason if it starts with a digit and the flag is
// missing. In the game, that is where the time goes.
func (f termFlag) misplacedIn(reason []string) (word string, found bool) {
	words := strings.Fields(strings.Join(reason, " "))
	if f.For != "" || len(words) == 0 {
		return "", false
	}
	return words[0], '0' <= words[0][0] && words[0][0] <= '9'
}

// warnIfMisplaced does not refuse, since a ban's reason may start with any word.
func (f termFlag) warnIfMisplaced(o *operator, reason []string) {
	if word, found := f.misplacedIn(reason); found {
		fmt.Fprintf(o.stderr, "Warning: %q is taken as part of the reason, so this is permanent. For a time, run it again with --for.\n", word)
	}
}

type playerArgs struct {
	Player string   `arg:"" help:"The player's name or UUID."`
	Reason []string `arg:"" optional:"" help:"Why, for the log and the player."`
	byFlag
}

// onAddress has the kinds that can be done to an address in place of a player.
var onAddress = map[moderation.Kind]moderation.Kind{moderation.Ban: moderation.BanAddress, moderation.Unban: moderation.UnbanAddress}

// order asks for an action. In done, {player} stands for the player's name.
func (o *operator) order(kind moderation.Kind, a playerArgs, term, done string) error {
	term, reason := moderation.JoinDate(term, strings.Join(a.Reason, " "))
	body := map[string]any{"kind": kind, "reason": reason, "for": term, "by": a.By}
	if isAddress(a.Player) && onAddress[kind] != "" {
		body["kind"], body["address"] = onAddress[kind], a.Player
	} else {
		body["player"] = a.Player
	}
	return o.call(http.MethodPost, "admin/actions", body, func(action ctl.Record) string {
		words := strings.ReplaceAll(done, "{player}", playerOf(action))
		if until := action.Text("until"); until != "" {
			words += " until " + until
		}
		return words + "."
	})
}

func isAddress(typed string) bool {
	_, err := netip.ParseAddr(typed)
	return err == nil
}

func playerOf(action ctl.Record) string {
	player, _ := action["player"].(map[string]any)
	return cmp.Or(ctl.Record(player).Text("name"), ctl.Record(player).Text("uuid"), action.Text("address"))
}

// actions prints a list of actions, as list does.
func (o *operator) actions(route string, limit int, none string, fields ...string) error {
	items, err := o.client.List(o.ctx, route, limit)
	if err != nil {
		return o.explain(err)
	}
	rows := make([]ctl.Record, len(items))
	for i, action := range items {
		rows[i] = maps.Clone(action)
		rows[i]["kind"] = strings.TrimSpace(action.Text("kind") + " " + action.Text("group"))
		if rows[i]["player"] = playerOf(action); action["player"] == nil && fields[0] == "address" {
			delete(rows[i], "player")
		}
	}
	return o.printList(items, rows, none, fields)
}

type (
	kickCommand   struct{ playerArgs }
	warnCommand   struct{ playerArgs }
	unmuteCommand struct{ playerArgs }
	bansCommand   struct {
		Addresses bool `env:"-" help:"List the bans of IP addresses."`
	}
	mutesCommand struct{}

	unbanCommand struct {
		playerArgs
		Address bool `env:"-" help:"Lift the ban on the player's address."`
	}
	banCommand struct {
		playerArgs
		termFlag
		Address bool `env:"-" help:"Ban the address at which the player was last seen, along with the player."`
	}
	muteCommand struct {
		playerArgs
		termFlag
	}
)

func (c *kickCommand) Run(o *operator) error {
	return o.order(moderation.Kick, c.playerArgs, "", "Kicked {player}")
}

func (c *warnCommand) Run(o *operator) error {
	return o.order(moderation.Warn, c.playerArgs, "", "Warned {player}")
}

func (c *banCommand) Run(o *operator) error {
	c.warnIfMisplaced(o, c.Reason)
	if c.Address && !isAddress(c.Player) {
		return o.order(moderation.BanAddress, c.playerArgs, c.For, "Banned {player} and their address")
	}
	return o.order(moderation.Ban, c.playerArgs, c.For, "Banned {player}")
}

func (c *unbanCommand) Run(o *operator) error {
	if c.Address && !isAddress(c.Player) {
		return o.order(moderation.UnbanAddress, c.playerArgs, "", "Unbanned {player} and their address")
	}
	return o.order(moderation.Unban, c.playerArgs, "", "Unbanned {player}")
}

func (c *muteCommand) Run(o *operator) error {
	c.warnIfMisplaced(o, c.Reason)
	return o.order(moderation.Mute, c.playerArgs, c.For, "Muted {player}")
}

func (c *unmuteCommand) Run(o *operator) error {
	return o.order(moderation.Unmute, c.playerArgs, "", "Unmuted {player}")
}

func (c *bansCommand) Run(o *operator) error {
	if c.Addresses {
		return o.actions("admin/address-bans", 0, "No address is banned.", "address", "at", "until", "by", "reason", "player")
	}
	return o.actions("admin/bans", 0, "Nobody is banned, unless by address: --addresses lists those.", "player", "at", "until", "by", "reason")
}

func (mutesCommand) Run(o *operator) error {
	return o.actions("admin/mutes", 0, "Nobody is muted.", "player", "at", "until", "by", "reason")
}

type whitelistCommand struct {
	Change string `arg:"" optional:"" default:"list" enum:"list,add,remove,on,off" help:"list (the default), add, remove, on or off."`
	Player string `arg:"" optional:"" help:"The name or UUID to add or remove."`
	byFlag
}

func (c *whitelistCommand) Validate() error { return checkChange(c.Change, c.Player) }

func checkChange(change, player string) error {
	switch needed := change == "add" || change == "remove"; {
	case needed && player == "":
		return fmt.Errorf("%s needs a player's name or UUID", change)
	case !needed && player != "":
		return fmt.Errorf("%s takes no player", change)
	}
	return nil
}

func (c *whitelistCommand) Run(o *operator) error {
	args := playerArgs{Player: c.Player, byFlag: c.byFlag}
	switch c.Change {
	case "add":
		return o.order(moderation.WhitelistAdd, args, "", "Added {player} to the whitelist")
	case "remove":
		return o.order(moderation.WhitelistRemove, args, "", "Took {player} off the whitelist")
	case "on":
		return o.order(moderation.WhitelistOn, args, "", "The whitelist is on")
	case "off":
		return o.order(moderation.WhitelistOff, args, "", "The whitelist is off")
	default:
		return o.actions("admin/whitelist", 0, "Nobody is on the whitelist.", "player", "at", "by")
	}
}

type adminCommand struct {
	Change string `arg:"" optional:"" default:"list" enum:"list,add,remove" help:"list (the default), add or remove."`
	Player string `arg:"" optional:"" help:"The name or UUID to add or remove."`
	byFlag
}

func (c *adminCommand) Validate() error { return checkChange(c.Change, c.Player) }

func (c *adminCommand) Run(o *operator) error {
	args := playerArgs{Player: c.Player, byFlag: c.byFlag}
	switch c.Change {
	case "add":
		return o.order(moderation.AdminAdd, args, "", "Made {player} an admin")
	case "remove":
		return o.order(moderation.AdminRemove, args, "", "Took {player} off the list of admins")
	default:
		return o.actions("admin/admins", 0, "There are no admins beside those of the config.", "player", "at", "by")
	}
}

type maintenanceCommand struct {
	State  string   `arg:"" enum:"on,off" help:"on or off."`
	Reason []string `arg:"" optional:"" help:"Why, for the log and the players."`
	byFlag
}

func (c *maintenanceCommand) Run(o *operator) error {
	kind := moderation.MaintenanceOff
	if c.State == "on" {
		kind = moderation.MaintenanceOn
	}
	return o.order(kind, playerArgs{Reason: c.Reason, byFlag: c.byFlag}, "", "Maintenance is "+c.State)
}

type announceCommand struct {
	Text []string `arg:"" help:"What to say."`
	byFlag
}

func (c *announceCommand) Run(o *operator) error {
	return o.order(moderation.Announce, playerArgs{Reason: c.Text, byFlag: c.byFlag}, "", "Announced")
}

type logCommand struct {
	Player string `arg:"" optional:"" help:"Only what was done to this player, or by them."`
	Kind   string `help:"Only this kind of entry, such as ban or report."`
	Limit  uint16 `default:"50" placeholder:"N" help:"Most entries to show, or 0 for all (default: ${default})."`
}

func (c *logCommand) Run(o *operator) error {
	query := url.Values{"player": {c.Player}, "kind": {c.Kind}}
	return o.actions("admin/actions?"+query.Encode(), int(c.Limit), "No entries.", "number", "at", "kind", "by", "player", "until", "reason")
}
