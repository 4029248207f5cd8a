package lobby

import (
	"fmt"

	"github.com/roundhouse-mc/roundhouse/internal/config"
	"github.com/roundhouse-mc/roundhouse/internal/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/match"
	"github.com/roundhouse-mc/roundhouse/lobby/internal/hub"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// Markers is what a lobby needs of an owner's map.
var Markers = []match.Marker{
	{Name: "spawn", Least: 1, Guess: match.InTheMiddle},
	{Name: "figure", Guess: match.InARing, Most: 8},
	{Name: "board", Guess: match.InARing, Most: 5},
}

// Map finds the world that a lobby shows under a config: the owner's, if there
// is one. The function that it returns builds it.
func Map(cfg *config.Config) (build func() (*world.Map, error), err error) {
	switch pool, err := mapfile.Pool(cfg, "lobby", Markers); {
	case err != nil:
		return nil, err
	case len(pool) > 1:
		return nil, fmt.Errorf("there can be only one lobby, but there are %s and %s: remove one", pool[0].Worlds[0].Path, pool[1].Worlds[0].Path)
	case len(pool) == 1:
		return pool[0].Worlds[0].Build, nil
	}
	return func() (*world.Map, error) { return hub.Build(), nil }, nil
}
