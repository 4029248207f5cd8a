package match

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// TeamColor is one of the sixteen dyes, which teams are named after.
type TeamColor struct {
	Name    string     // "light-blue", as in the marker "spawn-light-blue"
	Text    text.Color // the nearest that a name tag can have
	Leather uint32     // 0xRRGGBB
}

// TeamColors are in the order that teams take them: the easiest to tell apart first.
var TeamColors = []TeamColor{
	{"red", text.Red, 0xb02e26}, {"blue", text.Blue, 0x3c44aa}, {"lime", text.Green, 0x80c71f}, {"yellow", text.Yellow, 0xfed83d},
	{"light-blue", text.Aqua, 0x3ab3da}, {"white", text.White, 0xf9fffe}, {"pink", text.LightPurple, 0xf38baa}, {"gray", text.DarkGray, 0x474f52},
	{"orange", text.Gold, 0xf9801d}, {"purple", text.DarkPurple, 0x8932b8}, {"green", text.DarkGreen, 0x5e7c16}, {"cyan", text.DarkAqua, 0x169c9c},
	{"light-gray", text.Gray, 0x9d9d97}, {"brown", text.DarkRed, 0x835432}, {"magenta", text.LightPurple, 0xc74ebd}, {"black", text.Black, 0x1d1d21},
}

// MarkedTeams returns the colours that a map has a "spawn-COLOR" marker for. has reports whether it has a marker.
func MarkedTeams(has func(marker string) bool) []TeamColor {
	return slices.DeleteFunc(slices.Clone(TeamColors), func(c TeamColor) bool { return !has("spawn-" + c.Name) })
}

// Team is what a host needs of a team, for its chat. Each team of a match has one, which never changes.
type Team struct{ Title text.Text }
