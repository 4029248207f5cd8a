package lobby

import (
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// releasesOf names the releases that speak some protocols, which are in order, as in "1.21.4 - 1.21.8, 26.2".
func releasesOf(protocols []int) string {
	var runs []string
	var first, last string
	for _, v := range append(mc.Versions(), nil) {
		switch {
		case v != nil && slices.Contains(protocols, int(v.Protocol)):
			if last = v.Releases[len(v.Releases)-1]; first == "" {
				first = v.Name()
			}
		case first == "":
		case first == last:
			runs, first = append(runs, first), ""
		default:
			runs, first = append(runs, first+" - "+last), ""
		}
	}
	return strings.Join(runs, ", ")
}
