package view

import (
	"unsafe"

	"github.com/roundhouse-mc/roundhouse/internal/base/prefetch"
)

// Prefetch has the processor load what Show reads of every viewer and entity. It changes nothing.
func (s *Scene) Prefetch() {
	for _, v := range s.viewers {
		prefetch.Value(v)
	}
	for _, w := range s.worlds {
		for _, e := range w.entities {
			prefetch.Head(e, unsafe.Offsetof(e.gear))
		}
	}
	for _, v := range s.viewers {
		prefetch.Slice(v.viewers)
	}
}
