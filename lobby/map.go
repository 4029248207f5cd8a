package lobby

import (
	"context"
	"fmt"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/lobby/internal/hub"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// mapCheck is how often a lobby looks whether a reload has brought another map.
const mapCheck = 250 * time.Millisecond

// Markers is what a lobby needs of an owner's map.
var Markers = mapfile.LobbyMarkers

// Map finds the world that a lobby shows under a config: the owner's, if there
// is one. The function that it returns builds it.
func Map(cfg *config.Config) (build func() (*world.Map, error), err error) {
	return config.Derive(cfg, settingsKey, findMap)
}

func findMap(cfg *config.Config) (build func() (*world.Map, error), err error) {
	switch pool, err := mapfile.Pool(cfg, mapfile.Lobby, Markers); {
	case err != nil:
		return nil, err
	case len(pool) > 1:
		return nil, fmt.Errorf("there can be only one lobby, but there are %s and %s: remove one", pool[0].Worlds[0].Path, pool[1].Worlds[0].Path)
	case len(pool) == 1:
		return pool[0].Worlds[0].Build, nil
	}
	return func() (*world.Map, error) { return hub.Build(), nil }, nil
}

func buildTerrain(cfg *config.Config) (*view.Terrain, error) {
	build, err := Map(cfg)
	if err != nil {
		return nil, err
	}
	m, err := build()
	if err != nil {
		return nil, err
	}
	return view.NewTerrain(m), nil
}

// keepMap builds the map of each config after the first, off the tick, and gives
// the hub any that differs from its own.
func (l *lobby) keepMap(ctx context.Context, cfg *config.Config) {
	for {
		select {
		case <-ctx.Done():
			return
		case <-time.After(mapCheck):
		}
		if cfg == l.env.Config() {
			continue
		}
		cfg = l.env.Config()
		if t, err := buildTerrain(cfg); err != nil {
			l.env.Log.Error("the lobby keeps its previous map", "error", err)
		} else if t.Digest() != l.hub.terrain.Load().Digest() {
			l.hub.terrain.Store(t)
		}
	}
}

// followMap moves everyone to the newest map, if they are not on it.
func (h *hubWorld) followMap() {
	old, t := h.world, h.terrain.Load()
	if old.Map() == t.Map {
		return
	}
	h.openWorld(t)
	for _, body := range h.sim.Players() {
		body.TeleportTo(h.world, h.spawn())
	}
	h.sim.RemoveWorld(old)
}

// openWorld furnishes a map, and makes it the one that players arrive in.
func (h *hubWorld) openWorld(t *view.Terrain) {
	// `roundhouse bots` tells a lobby from a match by the start of the name. A
	// client keeps its chunks unless the name changes.
	name := "lobby"
	if h.worlds++; h.worlds > 1 {
		name = fmt.Sprint("lobby_", h.worlds)
	}
	h.world = h.sim.AddWorld(t)
	h.world.View.SetName(name)
	h.placeFixtures()
}
