package cli

import (
	"maps"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/maps/foreign"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// report lists the markers of an imported map, and where each kind came from.
func report(p *program, made foreign.Prepared, needs []match.Marker, world int) {
	markers := maps.Clone(made.Setting.Markers)
	var names, absent []string
	for _, need := range needs {
		if need.World != world {
			continue
		}
		name, found := need.Name, len(markers[need.Name]) > 0
		if need.PerTeam {
			var teams []string
			for _, team := range match.TeamColors {
				if own := need.Name + "-" + team.Name; len(markers[own]) > 0 {
					teams = append(teams, team.Name)
					delete(markers, own)
				}
			}
			if name, found = need.Name+"-COLOR", teams != nil; found {
				p.say("  %s: %s, %s", name, strings.Join(teams, ", "), originOf(made, need.Name+"-"+teams[0]))
			}
		}
		if names = append(names, name); need.Least == 0 && !found {
			absent = append(absent, name)
		}
	}
	for _, name := range slices.Sorted(maps.Keys(markers)) {
		p.say("  %s: %d, %s", name, len(markers[name]), originOf(made, name))
	}
	for _, name := range absent {
		p.say("  %s: none, which the game allows", name)
	}
	for _, name := range made.Strange {
		p.say("  [%s] is no marker here, and stays a sign. The markers are %s and spectator.", name, strings.Join(names, ", "))
	}
}

func originOf(made foreign.Prepared, marker string) string {
	switch {
	case slices.Contains(made.Guessed, marker):
		return "guessed"
	case slices.Contains(made.Unused, marker):
		return "from the file, and of no use to this game"
	case slices.Contains(made.Brought, marker):
		return "from the file"
	}
	return "from signs"
}
