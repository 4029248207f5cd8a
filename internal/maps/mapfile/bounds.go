package mapfile

import "github.com/roundhouse-mc/roundhouse/pkg/geom"

// MarkerBounds returns where the markers may be of a map whose blocks have these corners.
func MarkerBounds(low, high geom.Pos) geom.Box {
	return geom.Box{Min: low.Up(-markerHeadroom).Vec(), Max: high.Add(geom.P(1, markerHeadroom, 1)).Vec()}
}
