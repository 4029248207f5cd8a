package cli

import (
	"cmp"
	"fmt"
	"net/http"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cli/ctl"
	"github.com/roundhouse-mc/roundhouse/internal/cli/luckperms"
	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
)

type groupImportCommand struct {
	File   string `arg:"" help:"What /lp export wrote, such as luckperms.json.gz."`
	Groups bool   `env:"-" help:"Print its groups for config.yml, and change nothing."`
	DryRun bool   `env:"-" help:"Say what would be done, and change nothing."`
	byFlag
}

func (c *groupImportCommand) Run(o *operator) error {
	file, err := os.ReadFile(c.File)
	if err != nil {
		return err
	}
	export, err := luckperms.Read(file)
	if err != nil {
		return fmt.Errorf("%s: %w", c.File, err)
	}
	if c.Groups {
		o.say("%s", strings.TrimSuffix(export.Config(), "\n"))
		return nil
	}
	members, skipped := export.Memberships(time.Now())
	if members, skipped, err = c.inKnownGroups(o, export, members, skipped); err != nil {
		return err
	}
	verb, added := "Would grant up to", len(members)
	if !c.DryRun {
		if added, err = c.grant(o, members); err != nil {
			return fmt.Errorf("after %d grants: %w; it is safe to import the file again", added, o.explain(err))
		}
		verb = "Granted"
	}
	lines := []string{fmt.Sprintf("%s %d of %d memberships, and skipped %d entries.", verb, added, len(members), len(skipped))}
	for _, line := range skipped[:min(len(skipped), mostSkipsShown)] {
		lines = append(lines, "  "+line)
	}
	if len(skipped) > mostSkipsShown {
		lines = append(lines, "  --json lists the rest.")
	}
	return o.print(map[string]any{"memberships": len(members), "added": added, "skipped": append([]string{}, skipped...)}, strings.Join(lines, "\n"))
}

// inKnownGroups refuses an import whose groups the config lacks. It skips the members of groups that LuckPerms itself had lost.
func (c *groupImportCommand) inKnownGroups(o *operator, export luckperms.Export, members []luckperms.Membership, skipped []string) ([]luckperms.Membership, []string, error) {
	known, err := o.client.List(o.ctx, "admin/groups", 0)
	if err != nil {
		return nil, nil, o.explain(err)
	}
	var missing []string
	members = slices.DeleteFunc(members, func(m luckperms.Membership) bool {
		switch {
		case slices.ContainsFunc(known, func(g ctl.Record) bool { return g.Text("name") == m.Group }):
			return false
		case !export.Has(m.Group):
			skipped = append(skipped, fmt.Sprintf("%s is in %s, which the file has no more", m.Player, m.Group))
		case !slices.Contains(missing, m.Group):
			missing = append(missing, m.Group)
		}
		return true
	})
	if len(missing) > 0 {
		err = fmt.Errorf("nothing was changed, since the config lacks the groups %s: add what --groups prints to it, and run roundhouse ctl reload", strings.Join(missing, ", "))
	}
	return members, skipped, err
}

// grant returns how many memberships were new, or longer than the player had.
func (c *groupImportCommand) grant(o *operator, members []luckperms.Membership) (added int, err error) {
	for some := range slices.Chunk(members, groups.MaxOrders) {
		var orders []map[string]any
		for _, m := range some {
			order := map[string]any{"player": m.Player, "group": m.Group, "by": cmp.Or(c.By, "LuckPerms")}
			if !m.Until.IsZero() {
				order["for"] = m.Until.Format(time.RFC3339)
			}
			orders = append(orders, order)
		}
		answer, err := o.client.Call(o.ctx, http.MethodPost, "admin/grants", map[string]any{"grants": orders})
		if err != nil {
			return added, err
		}
		for _, outcome := range answer.Records("items") {
			if outcome["changed"] == true {
				added++
			}
		}
	}
	return added, nil
}
