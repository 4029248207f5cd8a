package editor

import (
	"math"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

const (
	// sight is how far away the admin can point, and armsLength how near a marker is one that they stand at.
	sight, armsLength = 64, 2
	// yawStep is what a marker's direction is rounded to.
	yawStep = 15
)

// containers are marked by their own block, as beds are. Any other block is stood on.
var containers = []block.State{block.Chest, block.TrappedChest, block.EnderChest, block.Barrel}

// spot returns the place for a marker where the admin stands, or where they look. It faces as they do.
func (e *Editor) spot(there bool) (at geom.Location, ok bool) {
	at.Vec = e.underfoot()
	if there {
		if at.Vec, ok = e.inSight(); !ok {
			e.tell(e.say.NothingInSight, "distance", sight)
			return at, false
		}
	}
	// It is rounded as the file will be, but upwards, so that it is never in its floor.
	at.Vec = geom.V(math.Round(at.X*100)/100, math.Ceil(float64(at.Y*100)-0.01)/100, math.Round(at.Z*100)/100)
	at.Yaw = math.Round(math.Remainder(e.admin.Location().Yaw, 360)/yawStep) * yawStep
	if ok = e.bounds().Contains(at.Vec); !ok {
		e.tell(e.say.Outside)
	}
	return at, ok
}

// underfoot is the middle of the admin's block, unless they stand on the edge of another.
func (e *Editor) underfoot() geom.Vec {
	feet := e.admin.Pos()
	middle := feet.Block().Bottom()
	if middle.Y = feet.Y; e.hasFloor(feet) && !e.hasFloor(middle) {
		return feet
	}
	return middle
}

func (e *Editor) hasFloor(feet geom.Vec) bool {
	_, has := physics.Floor(e.admin.World(), geom.Body(feet, 0.6, 1.8))
	return has
}

func (e *Editor) ray() (from, to geom.Vec) {
	return e.admin.Eyes(), e.admin.Eyes().Add(e.admin.Location().Look().Mul(sight))
}

func (e *Editor) inSight() (at geom.Vec, ok bool) {
	from, to := e.ray()
	hit, ok := physics.Trace(e.admin.World(), from, to)
	switch state := e.admin.World().Block(hit.Pos); {
	case !ok:
	case state.Tagged("beds") || slices.ContainsFunc(containers, state.Is):
		at = hit.Pos.Bottom()
	case hit.Face == geom.Up:
		at = hit.Pos.Bottom()
		at.Y = hit.At.Y
	default:
		at = hit.Pos.Side(hit.Face).Bottom()
	}
	return at, ok
}

// target returns the marker that the admin looks at, or else one that they stand at.
func (e *Editor) target() (id markerID, found bool) {
	from, to := e.ray()
	if hit, blocked := physics.Trace(e.admin.World(), from, to); blocked {
		to = hit.At.Add(e.admin.Location().Look().Mul(0.1))
	}
	best := math.Inf(1) // a share of the ray, or past 1 a distance from the feet
	for _, name := range e.markers.names(e.world()) {
		for i, at := range e.markers[e.world()][name] {
			rank, box := 1+at.Dist(e.admin.Pos()), geom.Body(at.Vec, 1, 1.8)
			if share, _, hit := box.Trace(from, to); hit && !box.Contains(from) {
				rank = share
			}
			if rank < min(best, 1+armsLength) {
				id, best, found = markerID{name, i}, rank, true
			}
		}
	}
	if !found {
		e.tell(e.say.NoneNear)
	}
	return id, found
}
