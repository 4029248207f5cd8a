package engine

import (
	"unsafe"

	"github.com/roundhouse-mc/roundhouse/internal/base/prefetch"
)

// Prefetch has the processor load what a tick reads of every player. It changes nothing.
func (s *Sim) Prefetch() {
	for _, p := range s.players {
		prefetch.Head(p, unsafe.Offsetof(p.inv))
		prefetch.Value(&p.inv.Held)
	}
	s.View.Prefetch()
}
