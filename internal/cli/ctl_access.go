package cli

import (
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cli/ctl"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// accessCommands are the subcommands of ctl that say who may do what.
type accessCommands struct {
	Group struct {
		Add     groupAddCommand     `cmd:"" help:"Put a player in a group, for a time or for good."`
		Remove  groupRemoveCommand  `cmd:"" help:"Take a player out of a group."`
		List    groupListCommand    `cmd:"" default:"withargs" help:"List the groups, or one player's."`
		Members groupMembersCommand `cmd:"" help:"List who was put in a group, or in any."`
		Import  groupImportCommand  `cmd:"" help:"Bring the groups and their members from a LuckPerms export."`
	} `cmd:"" help:"Show or change who is in which group."`
	Key struct {
		Add    keyAddCommand    `cmd:"" help:"Make an API key, and print it once."`
		Revoke keyRevokeCommand `cmd:"" aliases:"remove" help:"End an API key."`
		List   keyListCommand   `cmd:"" default:"1" help:"List the API keys."`
	} `cmd:"" help:"Work with the API keys of stores and bots."`
	Console consoleCommand `cmd:"" help:"Print a link that signs a member of staff in to the console, once."`
	SignIn  struct {
		List   signInListCommand   `cmd:"" default:"1" help:"List who is signed in."`
		Revoke signInRevokeCommand `cmd:"" help:"End a sign-in, or all of a player's."`
	} `cmd:"" name:"sign-in" help:"Show or end the sign-ins to the console."`
}

type groupArgs struct {
	Player string   `arg:"" help:"The player's name or UUID. They need not ever have joined."`
	Group  string   `arg:"" help:"One of the config's groups, or moderators or admins."`
	Reason []string `arg:"" optional:"" help:"Why, for the log."`
	byFlag
}

func groupsRoute(player string) string { return "admin/players/" + url.PathEscape(player) + "/groups" }

// checkArguments refuses what would change the route that it is put in.
func checkArguments(args ...string) error {
	for _, arg := range args {
		if strings.Trim(arg, ". /") == "" {
			return fmt.Errorf("%q is not a name", arg)
		}
	}
	return nil
}

type groupAddCommand struct {
	groupArgs
	termFlag
	ID string `name:"id" env:"-" placeholder:"ID" help:"Names a purchase. A new one adds to the time that is left, and a repeat changes nothing."`
}

func (c *groupAddCommand) Validate() error {
	if word, found := c.misplacedIn(c.Reason); found {
		return fmt.Errorf("%q would be the reason for a permanent grant: give the time as in --for 30d, or --for forever", word)
	}
	return nil
}

func (c *groupAddCommand) Run(o *operator) error {
	if err := checkArguments(c.Player); err != nil {
		return err
	}
	term, reason := moderation.JoinDate(c.For, strings.Join(c.Reason, " "))
	body := map[string]any{"group": c.Group, "for": term, "id": c.ID, "reason": reason, "by": c.By}
	return o.call(http.MethodPost, groupsRoute(c.Player), body, func(g ctl.Record) string {
		lasts := "for good"
		if until := g.Text("until"); until != "" {
			lasts = "until " + until
		}
		switch {
		case g["repeated"] == true:
			return fmt.Sprintf("Nothing changed: that id has already put %s in %s %s.", playerOf(g), g.Text("group"), lasts)
		case g["changed"] != true:
			return fmt.Sprintf("Nothing changed: %s is already in %s %s.", playerOf(g), g.Text("group"), lasts)
		}
		return fmt.Sprintf("%s is in %s %s.", playerOf(g), g.Text("group"), lasts)
	})
}

type groupRemoveCommand struct{ groupArgs }

func (c *groupRemoveCommand) Run(o *operator) error {
	if err := checkArguments(c.Player, c.Group); err != nil {
		return err
	}
	query := url.Values{"reason": {strings.Join(c.Reason, " ")}, "by": {c.By}}
	return o.call(http.MethodDelete, groupsRoute(c.Player)+"/"+url.PathEscape(c.Group)+"?"+query.Encode(), nil, func(g ctl.Record) string {
		words := fmt.Sprintf("Took %s out of %s.", playerOf(g), g.Text("group"))
		if g["changed"] != true {
			words = fmt.Sprintf("Nothing changed: %s had no grant of %s.", playerOf(g), g.Text("group"))
		}
		if g["still"] == true {
			words += " They are still in it, through the config or another group."
		}
		return words
	})
}

type groupListCommand struct {
	Player string `arg:"" optional:"" help:"Show this player's groups."`
}

func (c *groupListCommand) Run(o *operator) error {
	if c.Player == "" {
		return o.list("admin/groups", "", "name", "members", "weight", "prefix", "inherits", "permissions")
	} else if err := checkArguments(c.Player); err != nil {
		return err
	}
	return o.call(http.MethodGet, groupsRoute(c.Player), nil, func(m ctl.Record) string {
		words := fmt.Sprintf("%s is in %s.", playerOf(m), m.Text("groups"))
		if grants := m.Records("grants"); len(grants) > 0 {
			words += "\n" + ctl.Table(grants, "group", "until", "at", "by", "reason")
		}
		return words
	})
}

type groupMembersCommand struct {
	Group string `arg:"" optional:"" help:"Only this group."`
}

func (c *groupMembersCommand) Run(o *operator) error {
	return o.actions("admin/grants?group="+url.QueryEscape(c.Group), 0, "There are no such grants.", "player", "group", "until", "at", "by", "reason")
}

type keyAddCommand struct {
	Name   string   `arg:"" help:"What the log will call it, such as store."`
	Scopes []string `arg:"" name:"scope" help:"Its permissions, such as groups.grant.vip. See roundhouse permissions."`
	byFlag
}

func (c *keyAddCommand) Run(o *operator) error {
	scopes := strings.Fields(strings.ReplaceAll(strings.Join(c.Scopes, " "), ",", " "))
	return o.call(http.MethodPost, "admin/keys", map[string]any{"name": c.Name, "scopes": scopes, "by": c.By}, func(key ctl.Record) string {
		o.warn("Keep this key: it is stored hashed, and cannot be shown again.")
		return key.Text("key")
	})
}

type keyRevokeCommand struct {
	Name string `arg:"" help:"The key's name."`
	byFlag
}

func (c *keyRevokeCommand) Run(o *operator) error {
	if err := checkArguments(c.Name); err != nil {
		return err
	}
	return o.call(http.MethodDelete, "admin/keys/"+url.PathEscape(c.Name)+"?by="+url.QueryEscape(c.By), nil, func(key ctl.Record) string {
		return "Revoked the key " + key.Text("name") + "."
	})
}

type keyListCommand struct{}

func (keyListCommand) Run(o *operator) error {
	return o.list("admin/keys", "There are no API keys.", "name", "scopes", "at", "by")
}

type consoleCommand struct {
	Player string `arg:"" help:"The name or UUID of a player who has the permission console.use."`
	byFlag
}

func (c *consoleCommand) Run(o *operator) error {
	return o.call(http.MethodPost, "admin/sign-in-links", map[string]any{"player": c.Player, "by": c.By}, func(link ctl.Record) string {
		o.warn("This link works once, until %s.", link.Text("expires"))
		return link.Text("url")
	})
}

type signInListCommand struct{}

func (signInListCommand) Run(o *operator) error {
	return o.actions("admin/sign-ins", 0, "Nobody is signed in.", "id", "player", "at", "expires", "by")
}

type signInRevokeCommand struct {
	Which string `arg:"" help:"A sign-in's id, or a player's name or UUID."`
	byFlag
}

func (c *signInRevokeCommand) Run(o *operator) error {
	all, err := o.client.List(o.ctx, "admin/sign-ins", 0)
	ended := []ctl.Record{}
	for _, in := range all {
		player, _ := in["player"].(map[string]any)
		if err == nil && (in.Text("id") == c.Which || strings.EqualFold(playerOf(in), c.Which) || player["uuid"] == strings.ToLower(c.Which)) {
			_, err = o.client.Call(o.ctx, http.MethodDelete, "admin/sign-ins/"+in.Text("id")+"?by="+url.QueryEscape(c.By), nil)
			ended = append(ended, in)
		}
	}
	if err != nil {
		return o.explain(err)
	} else if len(ended) == 0 {
		return fmt.Errorf("%q is neither a sign-in's id nor someone who is signed in; see roundhouse ctl sign-in list", c.Which)
	}
	return o.print(map[string]any{"items": ended}, fmt.Sprintf("Ended %d of %s's sign-ins.", len(ended), playerOf(ended[0])))
}

type permissionsCommand struct{}

func (permissionsCommand) Run(p *program) error {
	var rows []ctl.Record
	for _, d := range permission.Definitions() {
		rows = append(rows, ctl.Record{"permission": d.String() + d.Rest, "for": d.Holders().String(), "allows": d.Doc})
	}
	p.say("%s", ctl.Table(rows, "permission", "for", "allows"))
	return nil
}
