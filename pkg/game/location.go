package game

import (
	"errors"
	"fmt"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// buildLimit is the highest y of any world.
const buildLimit = 319

// Location is a place in a game's settings. Make the field a pointer, which is
// nil unless the file sets it. The file may spell it in three ways:
//
//	{world: world, x: 0.5, y: 70, z: 0.5, yaw: 90, pitch: 0}
//	"world, 0.5, 70, 0.5, 90, 0"
//	[0.5, 70, 0.5]
//
// The view is optional. So is the world, which is ignored: a match has its own.
type Location geom.Location

// Or returns the location, or another if it is nil.
func (l *Location) Or(otherwise geom.Location) geom.Location {
	if l == nil {
		return otherwise
	}
	return geom.Location(*l)
}

// Within returns an error, for a Validate method, if the location is set and is
// outside a map with these bounds. The sky above a map is part of it.
func (l *Location) Within(low, high geom.Pos) error {
	if l == nil {
		return nil
	}
	check := func(axis string, at float64, from, to int) error {
		if at >= float64(from) && at < float64(to+1) {
			return nil
		}
		return At(axis, fmt.Errorf("%v is outside the map, where %s runs from %d to %d", at, axis, from, to))
	}
	return errors.Join(check("x", l.X, low.X, high.X), check("y", l.Y, low.Y, buildLimit), check("z", l.Z, low.Z, high.Z))
}

// UnmarshalConfig reads any of the spellings.
func (l *Location) UnmarshalConfig(decode func(any) error) error {
	return (*config.Location)(l).UnmarshalConfig(decode)
}

// MarshalConfig returns the location as a printed config shows it.
func (l *Location) MarshalConfig() any { return (*config.Location)(l).MarshalConfig() }
