package view

import (
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// SetCamera has a spectator see through the eyes of a living entity that is in
// their sight. Their own body stays where it is, so the simulation never knows.
func (v *Viewer) SetCamera(id int32) {
	if v.self.Mode() != Spectating {
		return
	}
	for e := range v.sight.entities {
		if e.ID == id && e.Kind.Living() {
			v.sight.camera = e
			v.send(&mc.Camera{Entity: id})
		}
	}
}

// ResetCamera gives a spectator their own eyes back.
func (v *Viewer) ResetCamera() {
	if v.sight.camera != nil {
		v.sight.camera, v.sight.stale = nil, true
		v.send(&mc.Camera{Entity: v.ID})
	}
}

// followCamera has chunks and entities chosen for where the camera is, while it lasts.
func (v *Viewer) followCamera(mode mc.GameMode) {
	switch e := v.sight.camera; {
	case e == nil:
	case mode == mc.Spectator && v.sight.entities[e]:
		v.At = e.At
	default:
		v.ResetCamera()
	}
}

// viewpoint returns where the player sees and hears from.
func (v *Viewer) viewpoint() geom.Vec {
	if e := v.sight.camera; e != nil {
		return e.body.Pos()
	}
	return v.body.Pos()
}
