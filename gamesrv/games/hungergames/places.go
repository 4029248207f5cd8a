package hungergames

import (
	"cmp"
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const (
	// farthestFooting is how far to the side a location is moved, at most, to find ground.
	farthestFooting = 48
	// usualSpawnRadius is for those who get no marker, where the owner set none.
	usualSpawnRadius = 20.0
)

// layout is where things are in a match: by the config, or else by the map's markers.
type layout struct {
	center               geom.Vec
	spawnRadius          float64
	spectatorRoom, final geom.Location
}

func layoutOf(m *game.Match, cfg settings) layout {
	w, set := m.World(), cfg.placesOn(m.Arena())
	center := set.CenterLocation.Or(w.Marker("center"))
	return layout{
		center:        center.Vec,
		spawnRadius:   min(*cmp.Or(set.SpawnRadius, new(usualSpawnRadius)), float64(cfg.WorldBorder.InitialSize/2)-1),
		spectatorRoom: set.SpectatorRoomLocation.Or(w.Lookout()),
		final:         set.FinalFourLocation.Or(append(slices.Clone(w.Markers("final")), center)[0]),
	}
}

// startsAt reports whether a spawn marker is used: any inside the border, unless the owner has set
// a radius, or has moved the centre of the built-in arena away from its pedestals.
func (s settings) startsAt(arena string, center, marker geom.Vec) bool {
	set, off := s.placesOn(arena), marker.Sub(center).Flat()
	room := float64(s.WorldBorder.InitialSize/2) - 1
	if set.SpawnRadius == nil && (arena != game.BuiltInArena || set.CenterLocation == nil) {
		return max(math.Abs(off.X), math.Abs(off.Z)) <= room
	}
	radius := min(*cmp.Or(set.SpawnRadius, new(usualSpawnRadius)), room)
	return off.Len() >= radius/2 && off.Len() <= radius
}

// spawn returns a free spawn marker that suits the spawn radius, or else firm ground just inside that radius.
// Team mates start side by side, as far as the markers allow.
func spawn(m *game.Match, cfg settings, who game.Entrant) geom.Location {
	w, l := m.World(), layoutOf(m, cfg)
	free := func(at geom.Vec) bool { return at.Sub(l.center).Flat().Len() <= l.spawnRadius && !m.Occupied(at) }
	markers := w.Markers("spawn")
	if who.Team != nil {
		markers = slices.Concat(who.Team.Spawns(), markers)
	}
	for _, at := range markers {
		if cfg.startsAt(m.Arena(), l.center, at.Vec) && !m.Occupied(at.Vec) {
			return at
		}
	}
	for radius := l.spawnRadius - 1; radius > 0; radius-- {
		for i := range 32 {
			column := l.center.Add(geom.Heading(spread(i)).Mul(radius)).Block()
			if feet, ok := groundAt(w, column); ok && free(feet.Bottom()) {
				return feet.Bottom().Facing(geom.V(l.center.X, float64(feet.Y), l.center.Z))
			}
		}
	}
	return geom.Location{Vec: settle(w, l.center)}
}

// spread returns the yaw of the nth of any number of places in a ring, each in the widest gap left.
func spread(n int) (yaw float64) {
	for step := 180.0; n > 0; n, step = n/2, float64(step/2) {
		if n%2 == 1 {
			yaw += step
		}
	}
	return yaw
}

// settle returns the ground that a location stands for, which may have been given in mid-air or inside a hill.
func settle(w *game.World, at geom.Vec) geom.Vec {
	start := at.Block()
	for ring := range farthestFooting {
		for off := range geom.Span(geom.P(-ring, 0, -ring), geom.P(ring, 0, ring)) {
			if max(off.X, -off.X, off.Z, -off.Z) < ring {
				continue
			}
			if feet, ok := groundAt(w, start.Add(off)); ok {
				return feet.Bottom()
			}
		}
	}
	return at
}

// groundAt returns safe ground in a column: below a position that is in the air, or above one that is buried.
func groundAt(w *game.World, from geom.Pos) (geom.Pos, bool) {
	low, high := w.Map().Bounds()
	step := -1
	if w.Block(from).Solid() || from.Y <= low.Y {
		step = 1
	}
	for feet := from; feet.Y >= low.Y && feet.Y <= max(high.Y+1, from.Y); feet.Y += step {
		// A glass floor counts only if it was meant: nobody should land on the spectators' room.
		glass := w.Block(feet.Up(-1)).Tagged("impermeable") && math.Abs(float64(from.Y-feet.Y)) > 2
		if !glass && safe(w, feet) {
			return feet, true
		}
	}
	return from, false
}

// besides returns safe ground at about the level of a place, up to some distance from it in a direction.
func besides(w *game.World, place, toward geom.Vec, distance int) geom.Vec {
	for ; distance > 0; distance-- {
		for _, dy := range [...]int{0, 1, -1, 2, -2, 3, -3} {
			feet := place.Add(toward.Mul(float64(distance))).Block().Up(dy)
			if safe(w, feet) && w.InsideBorder(feet.Bottom()) {
				return feet.Bottom()
			}
		}
	}
	return place
}

// safe reports whether someone could stand at a position and walk away: it is
// neither a pit nor the top of a wall or a tree.
func safe(w *game.World, feet geom.Pos) bool {
	if !standable(w, feet) {
		return false
	}
	ways := 0
	for side := geom.North; side <= geom.East; side++ {
		if next := feet.Side(side); standable(w, next) || standable(w, next.Up(1)) || standable(w, next.Up(-1)) {
			ways++
		}
	}
	return ways >= 3
}

func standable(w *game.World, feet geom.Pos) bool {
	return world.FootingAt(w, feet) == world.FirmFooting
}
