package luckperms

import (
	"fmt"
	"maps"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// alike has the permissions of vanilla and of EssentialsX that mean much the same as one of ours.
var alike = map[string]permission.Permission{
	"essentials.fly": permission.Fly, "essentials.chat.color": permission.ChatColors,
	"essentials.kick": permission.Kick, "minecraft.command.kick": permission.Kick,
	"essentials.ban": permission.Ban, "minecraft.command.ban": permission.Ban,
	"essentials.unban": permission.Unban, "minecraft.command.pardon": permission.Unban,
	"essentials.mute": permission.Mute, "essentials.msg": permission.Message,
}

// group is what comes along of one of theirs.
type group struct {
	prefix                string
	prefixRank, weight    int
	inherits, permissions []string
	left                  []string // the nodes that do not
}

func (e Export) convert(theirs holder) (g group) {
	for _, n := range theirs.Nodes {
		kind, rest, _ := strings.Cut(n.Key, ".")
		number, after, _ := strings.Cut(rest, ".")
		rank, notNumber := strconv.Atoi(number)
		ours, known := alike[strings.ToLower(n.Key)]
		_, isParent := e.Groups[rest]
		switch plain := n.Expiry == 0 && len(n.Context) == 0; {
		case plain && known && n.allows():
			g.permissions = append(g.permissions, ours.String())
		case plain && known:
			g.permissions = append(g.permissions, "-"+ours.String())
		case !plain || !n.allows():
			g.left = append(g.left, n.Key)
		case kind == "group" && isParent:
			if name := groupName(rest); name != permission.DefaultGroup {
				g.inherits = append(g.inherits, name)
			}
		case kind == "weight" && notNumber == nil:
			g.weight = rank
		case kind == "prefix" && notNumber == nil:
			if g.prefix == "" || rank > g.prefixRank {
				g.prefix, g.prefixRank = strings.ReplaceAll(after, `\.`, "."), rank
			}
		default:
			g.left = append(g.left, n.Key)
		}
	}
	return g
}

// Config returns a groups section for config.yml. Its comments name the nodes that mean nothing here.
func (e Export) Config() string {
	const mostNamed = 8
	var out strings.Builder
	out.WriteString("groups:\n")
	for _, name := range slices.Sorted(maps.Keys(e.Groups)) {
		g := e.convert(e.Groups[name])
		fmt.Fprintf(&out, "  %q:\n", groupName(name))
		if g.prefix != "" {
			fmt.Fprintf(&out, "    prefix: %q\n", g.prefix)
			// In a plugin's chat the prefix's last colour runs on into the name.
			if shown := text.Parse(g.prefix + "x"); len(shown) > 0 && shown[len(shown)-1].Color != 0 {
				fmt.Fprintf(&out, "    color: %q\n", shown[len(shown)-1].Color.String())
			}
		}
		if g.weight != 0 {
			fmt.Fprintf(&out, "    weight: %d\n", g.weight)
		}
		fmt.Fprintf(&out, "    inherits: %s\n    permissions: %s\n", list(g.inherits), list(g.permissions))
		if slices.Contains(g.left, "*") {
			out.WriteString("    # It had every permission. For the same here, add admins to inherits.\n")
		}
		if len(g.left) > 0 {
			fmt.Fprintf(&out, "    # %d left behind, such as %s\n", len(g.left), list(g.left[:min(len(g.left), mostNamed)]))
		}
	}
	return out.String()
}

func list(words []string) string {
	var quoted []string
	for _, word := range slices.Compact(slices.Sorted(slices.Values(words))) {
		quoted = append(quoted, strconv.Quote(word))
	}
	return "[" + strings.Join(quoted, ", ") + "]"
}
