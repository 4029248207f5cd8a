package replay

import (
	"fmt"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Side is a team that had players at the start.
type Side struct {
	Name  string `json:"name"`
	Title string `json:"title"`
	// Color is written as #rrggbb.
	Color string `json:"color"`
	Bed   *Bed   `json:"bed,omitempty"`
}

// Bed is the one that stood at a team's "bed" marker at the start.
type Bed struct {
	// Place is as in a Death.
	Place []int `json:"place"`
	// Gone is the first frame without it, or 0 if it stood to the end.
	Gone int `json:"gone,omitempty"`
	// BrokenBy is empty for one that went by the rules.
	BrokenBy string `json:"brokenBy,omitempty"`

	pos     geom.Pos
	breaker string // who has broken it, or tried to, since the last frame
}

// addTeams lists the teams and their beds, and has the beds' breakers noted.
func (t *Track) addTeams(m *game.Match, sim *engine.Sim, players []*game.Player) {
	for _, team := range m.Teams() {
		if len(team.Players()) == 0 {
			continue
		}
		side := Side{Name: team.Name(), Title: team.Title().String(), Color: fmt.Sprintf("#%06x", team.Color().RGB())}
		if pos, ok := bedOf(m, team); ok {
			side.Bed = &Bed{Place: []int{0, tenths(pos.Center().X), tenths(pos.Center().Z)}, pos: pos}
		}
		t.Teams = append(t.Teams, side)
		for i, p := range players {
			if team.Has(p) {
				t.Players[i].Team = team.Name()
			}
		}
	}
	sim.On.Break = slices.Insert(sim.On.Break, 0, func(a *engine.BlockAction) {
		for _, side := range t.Teams {
			if b := side.Bed; b != nil && a.Block.Tagged("beds") && a.Pos.Center().Dist(b.pos.Center()) <= 1 {
				b.breaker = a.Player.Name()
			}
		}
	})
}

// bedOf finds the block of a bed that is nearest to a team's marker, which may be a little off on an imported map.
func bedOf(m *game.Match, team *game.Team) (nearest geom.Pos, found bool) {
	if len(team.Markers("bed")) == 0 {
		return nearest, false
	}
	marker := team.Marker("bed").Block()
	away := func(pos geom.Pos) float64 { return pos.Center().Dist(marker.Center()) }
	for pos := range geom.Span(marker.Add(geom.P(-2, -1, -2)), marker.Add(geom.P(2, 1, 2))) {
		if m.World().Block(pos).Tagged("beds") && (!found || away(pos) < away(nearest)) {
			nearest, found = pos, true
		}
	}
	return nearest, found
}

// checkBeds notes the beds that the next frame is the first to lack.
func (t *Track) checkBeds(m *game.Match) {
	for _, side := range t.Teams {
		if b := side.Bed; b != nil && b.Gone == 0 {
			if !m.World().Block(b.pos).Tagged("beds") {
				b.Gone, b.BrokenBy = t.Frames, b.breaker
			}
			b.breaker = ""
		}
	}
}
