// Package prefetch asks the processor to load memory that will soon be needed.
//
// Between two ticks a match leaves the processor's caches, and its next tick would wait for
// each line in turn. Asked for together, the lines arrive together. A request changes no
// result, and does nothing on processors other than amd64.
package prefetch

import "unsafe"

// Value requests all of *p, which may be nil.
func Value[T any](p *T) { lines(unsafe.Pointer(p), unsafe.Sizeof(*p)) }

// Head requests the first size bytes of *p.
func Head[T any](p *T, size uintptr) { lines(unsafe.Pointer(p), size) }

// Slice requests the elements of s.
func Slice[T any](s []T) {
	if len(s) > 0 {
		Head(&s[0], uintptr(len(s))*unsafe.Sizeof(s[0]))
	}
}
