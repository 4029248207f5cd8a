// Package view decides what each client is shown of a simulation, and is the only
// part of the engine that makes packets.
//
// The simulation tells a [Scene] what has happened, and lets it read where things
// are through [Body] and [Player]. Nothing here answers the simulation or changes
// it, so a match plays out the same whoever watches. A Scene and all that is in
// it belong to the simulation's goroutine.
package view

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// Client receives what a player is shown. The packet is valid during the call.
type Client interface {
	Send(*mc.Outgoing)
}

// Scene is all that the players of one simulation can be shown. The zero value is empty.
type Scene struct {
	// MaxSeen bounds how many other players each one sees, nearest first. Zero is no bound.
	MaxSeen int
	// SwordsBlock has clients raise a sword at a right click.
	SwordsBlock bool

	shows   int // calls of Show, which go on while a match is paused
	worlds  []*World
	viewers []*Viewer

	teams   []team
	bars    []*Bar
	lastBar uint32
	sidebar sidebar
	tabList *mc.TabList

	// Reused, so that a tick in which players only move allocates nothing.
	out       mc.Outgoing
	moveOut   mc.MoveEntity
	headOut   mc.HeadYaw
	syncOut   mc.SyncEntity
	centerOut mc.CenterChunk
	forgetOut mc.ForgetChunk
	stampOut  mc.Stamp
	crowdBuf  []float64
}

// Show sends each client what has changed since the last call. now is the simulation's tick.
func (s *Scene) Show(now int) {
	if s.shows++; s.shows%PingEvery == 0 {
		s.showPings()
	}
	// With no client, as in a re-run, nobody sees an entity. One who comes is shown each where it then is.
	watched := slices.ContainsFunc(s.viewers, func(v *Viewer) bool { return v.client != nil })
	for _, w := range s.worlds {
		w.showBlocks()
		for i := 0; watched && i < len(w.entities); i++ {
			w.entities[i].Placement = w.entities[i].body.Placement()
		}
	}
	for _, v := range s.viewers {
		v.followLanguage()
		v.showSelf()
	}
	for _, w := range s.worlds {
		for _, e := range w.entities {
			if watched {
				e.showChanges()
			} else if e.changedMeta != nil {
				e.changedMeta = nil
			}
		}
		w.showArrivals()
	}
	for _, v := range s.viewers {
		v.showSurroundings(now)
		v.showStamp(now)
	}
}

func (s *Scene) broadcast(packet mc.Packet) { s.send(s.viewers, packet) }

// send encodes a packet at most once for each format among its readers.
func (s *Scene) send(to []*Viewer, packet mc.Packet) {
	s.out.Reset(packet)
	for _, v := range to {
		if v.client != nil {
			v.client.Send(&s.out)
		}
	}
}

// without removes v from a list and keeps its order.
func without[T comparable](list []T, v T) []T {
	if i := slices.Index(list, v); i >= 0 {
		return slices.Delete(list, i, i+1)
	}
	return list
}
