package moderation

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
)

// Several apis may share one log. Each has it in memory, reads what the others have
// added before it acts, and decides again if one of them was first to write.

// errOvertaken never reaches a client.
const errOvertaken Refusal = "another api has added to the log"

// CatchUp reads what other apis have added to the log.
func (r *Server) CatchUp(ctx context.Context) error {
	r.mu.Lock()
	defer r.mu.Unlock()
	return r.catchUp(ctx)
}

func (r *Server) catchUp(ctx context.Context) error {
	err := r.journal.ReadNewActions(ctx, r.read)
	if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	// Kept, the lost entries would hold here and in no api that starts later.
	r.logger.Error("the database has lost its latest changes, as when a standby that was behind takes over; repeat any bans and grants that are missing",
		"lastActionBefore", r.lastNumber())
	r.log, r.standing, r.version, r.revisions = nil, Standing{}, "", [2]int64{-1, -1}
	return r.journal.ReadNewActions(ctx, r.read)
}

func (r *Server) read(entry []byte) error {
	var a Action
	err := json.Unmarshal(entry, &a)
	if err == nil {
		r.remember(a)
	}
	if a.Kind == Warn { // Its record may have been read before it.
		r.revisions[0] = -1
	}
	return err
}
