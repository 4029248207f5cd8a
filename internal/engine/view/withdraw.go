package view

import (
	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// Withdraw takes off a client's screen all that would outlast a change of dimension.
// After that the client may be disconnected, and given to a viewer through [Returning].
func (v *Viewer) Withdraw() {
	s := v.scene
	v.Locate()
	for _, t := range s.teams {
		v.send(&mc.TeamRemove{Name: t.name()})
	}
	for _, b := range s.bars {
		v.send(&mc.BossBarRemove{ID: b.id})
	}
	if len(v.sidebar().title) > 0 {
		v.send(&mc.SidebarHide{})
	}
	var others []uuid.UUID
	for _, other := range s.viewers {
		if other.UUID != v.UUID { // A client takes its own game mode from its entry.
			others = append(others, other.UUID)
		}
	}
	v.send(&mc.PlayersRemove{IDs: others})
}

// Returning wraps a client that has been withdrawn, and is to be connected to a viewer with the
// entity id that it had. A proxy takes only one JoinGame from a server, so this one is
// sent through another dimension instead, which makes it forget its world just as well.
func Returning(c Client) Client {
	if r, ok := c.(reader); ok {
		return struct {
			returning
			reader
		}{returning{c}, r}
	}
	return returning{c}
}

type returning struct{ Client }

func (r returning) Send(o *mc.Outgoing) {
	join, ok := o.Packet().(*mc.JoinGame)
	if !ok {
		r.Client.Send(o)
		return
	}
	between := mc.Dimension{Name: join.Dimension.Name + ".between", Sky: join.Dimension.Sky}
	for _, dimension := range []mc.Dimension{between, join.Dimension} {
		var respawn mc.Outgoing
		respawn.Reset(&mc.Respawn{Dimension: dimension, Mode: join.Mode})
		r.Client.Send(&respawn)
	}
}
