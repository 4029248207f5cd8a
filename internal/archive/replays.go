package archive

import (
	"bytes"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/google/uuid"
)

// Replays are the same files under SQLite and YAML, so a change of type has nothing
// to convert. Each file carries the version of its own format. They are replaced
// and never changed in place, and only while Archive.mu is held.
const (
	replaysDir  = "replays"
	picturesDir = "pictures"
	journalExt  = ".journal"
	trackExt    = ".track"
)

func replayName(round int64, ext string) string { return fmt.Sprintf("%08d%s", round, ext) }
func pictureName(digest uint64) string          { return fmt.Sprintf("%016x.png", digest) }

// AddJournal stores a round's journal. It is on disk on return.
func (a *Archive) AddJournal(round int64, journal []byte) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.store.write(context.Background(), replaysDir, replayName(round, journalExt), journal)
}

// AddTrack stores the track that was made from a round's journal. It does
// nothing if the journal has been pruned or erased meanwhile.
func (a *Archive) AddTrack(round int64, track []byte) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	ctx := context.Background()
	if kept, err := a.store.has(ctx, replaysDir, replayName(round, journalExt)); !kept {
		return err
	}
	return a.store.write(ctx, replaysDir, replayName(round, trackExt), track)
}

// AddPicture stores the picture of the map that has this digest.
func (a *Archive) AddPicture(digest uint64, png []byte) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	return a.store.write(context.Background(), picturesDir, pictureName(digest), png)
}

// Journal returns a round's journal, or [ErrNotFound].
func (a *Archive) Journal(round int64) ([]byte, error) {
	return a.store.read(context.Background(), replaysDir, replayName(round, journalExt))
}

// HasJournal reports whether a round's journal is kept.
func (a *Archive) HasJournal(round int64) bool {
	kept, _ := a.store.has(context.Background(), replaysDir, replayName(round, journalExt)) // One that cannot be found is not.
	return kept
}

// Track returns a round's track, or [ErrNotFound].
func (a *Archive) Track(round int64) ([]byte, error) {
	return a.store.read(context.Background(), replaysDir, replayName(round, trackExt))
}

// Picture returns a map's picture, or [ErrNotFound].
func (a *Archive) Picture(digest uint64) ([]byte, error) {
	return a.store.read(context.Background(), picturesDir, pictureName(digest))
}

// Untracked returns the rounds that have a journal and no track, highest first.
func (a *Archive) Untracked() (rounds []int64, err error) {
	replays, err := a.replays(context.Background())
	for _, r := range replays {
		if r.has(journalExt) && !r.has(trackExt) {
			rounds = append(rounds, r.round)
		}
	}
	return rounds, err
}

// PruneReplays keeps the replays of the highest rounds, up to a number of them
// and a sum of bytes, and none of a round that has itself been pruned.
func (a *Archive) PruneReplays(ctx context.Context, most int, room int64) error {
	replays, err := a.replays(ctx)
	if err != nil {
		return err
	}
	lowest, err := one(ctx, a.readers, column[int64], "SELECT coalesce(min(round), 0) FROM rounds")
	if err != nil {
		return err
	}
	for i, r := range replays {
		if room -= r.size; i < most && room >= 0 && r.round >= lowest {
			continue
		}
		a.mu.Lock()
		err := a.removeReplay(ctx, r)
		a.mu.Unlock()
		if err != nil {
			return fmt.Errorf("prune the replay of round %d: %w", r.round, err)
		}
	}
	return nil
}

// eraseReplays removes each replay in which a player held a seat, even one that
// they left before the start: a journal has the id of each, in plain bytes.
// It also removes what a crash left of a journal, which cannot be searched.
// It skips the rounds in searched, and adds those that it leaves.
func (a *Archive) eraseReplays(ctx context.Context, player uuid.UUID, searched map[int64]bool) error {
	replays, err := a.replays(ctx)
	if err != nil {
		return err
	}
	for _, r := range replays {
		if searched[r.round] {
			continue
		}
		if err := a.eraseReplay(ctx, r, player); err != nil {
			return err
		}
		searched[r.round] = a.HasJournal(r.round)
	}
	return nil
}

func (a *Archive) eraseReplay(ctx context.Context, r replayFiles, player uuid.UUID) error {
	a.mu.Lock()
	defer a.mu.Unlock()
	journal, err := a.Journal(r.round)
	if !errors.Is(err, ErrNotFound) && !bytes.Contains(journal, player[:]) {
		return err
	}
	// Either file may have been written since the folder was listed.
	r.names = append([]string{replayName(r.round, journalExt), replayName(r.round, trackExt)}, r.names...)
	r.names = slices.Compact(slices.Sorted(slices.Values(r.names)))
	return a.removeReplay(ctx, r)
}

// replayFiles is what the folder holds of one round.
type replayFiles struct {
	round int64
	size  int64
	names []string
}

func (r replayFiles) has(ext string) bool {
	return slices.ContainsFunc(r.names, func(name string) bool { return filepath.Ext(name) == ext })
}

// replays lists the folder, highest round first.
func (a *Archive) replays(ctx context.Context) ([]replayFiles, error) {
	files, err := a.store.list(ctx, replaysDir)
	if err != nil {
		return nil, err
	}
	var all []replayFiles
	for _, file := range files { // In order of name, so a round's files are together.
		number, _, _ := strings.Cut(file.name, ".")
		round, _ := strconv.ParseInt(number, 10, 64)
		if round < 1 { // It is not ours.
			continue
		}
		if len(all) == 0 || all[len(all)-1].round != round {
			all = append(all, replayFiles{round: round})
		}
		r := &all[len(all)-1]
		r.size, r.names = r.size+file.size, append(r.names, file.name)
	}
	slices.SortFunc(all, func(a, b replayFiles) int { return int(b.round - a.round) })
	return all, nil
}

// removeReplay removes the journal last, so that an erasure that is cut short finds the rest again.
func (a *Archive) removeReplay(ctx context.Context, r replayFiles) error {
	for _, name := range slices.Backward(r.names) {
		if err := a.store.remove(ctx, replaysDir, name); err != nil {
			return err
		}
	}
	return nil
}
