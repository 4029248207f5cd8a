package replay

import (
	"context"
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
)

// Render runs a journal again. It returns the track as it is stored, and by
// digest the pictures of those of its maps that are wanted.
func Render(ctx context.Context, book *journal.Rulebook, j *journal.Journal, wanted []uint64) (track []byte, pictures map[uint64][]byte, err error) {
	t, maps, err := Trace(ctx, book, j)
	if err != nil {
		return nil, nil, err
	}
	pictures = map[uint64][]byte{}
	for _, m := range maps {
		if slices.Contains(wanted, m.Digest()) {
			if pictures[m.Digest()], err = Picture(m); err != nil {
				return nil, nil, err
			}
		}
	}
	track, err = t.Encode()
	return track, pictures, err
}
