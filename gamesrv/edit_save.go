package gamesrv

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"sync"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/mapsync"
	"github.com/roundhouse-mc/roundhouse/internal/maps/editor"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	draftVersion = 1
	draftTimeout = 3 * time.Second
)

// draft is an admin's unsaved changes, as Redis keeps them.
type draft struct {
	Version int `json:"version"`
	// Base is the revision of the stored map that they were made to; empty for one from a folder.
	Base string `json:"base"`
	// Markers is each world's YAML.
	Markers []string `json:"markers"`
}

// unsavedWork is how far an editor's changes have got on their way to Redis and the archive.
type unsavedWork struct {
	// opened is the stored revision that the editor last read or wrote, and base the one that its changes were made to.
	opened, base string
	saving       bool
	notes        []text.Text // for an admin who is away

	drafted  int // the editor's revision that Redis has
	drafting bool
	writes   sync.WaitGroup
}

// restoreDraft takes up the admin's unsaved changes, unless they no longer fit the map.
func (l *editLoop) restoreDraft() error {
	document, err := l.shard.store.Matches.Draft(l.shard.life, l.record, l.record.Seats[0].Player)
	var d draft
	if err != nil || json.Unmarshal([]byte(document), &d) != nil || d.Version != draftVersion || len(d.Markers) != len(l.editor.Worlds) {
		return err
	}
	var markers editor.Markers
	for i, world := range l.editor.Worlds {
		file, err := mapfile.Parse(world.Path, world.Bytes(), []byte(d.Markers[i]))
		if err != nil {
			l.handle.log.Warn("unsaved markers no longer fit their map", "error", err)
			return nil
		}
		markers = append(markers, file.Markers)
	}
	if l.editor.Restore(markers); l.editor.Unsaved() {
		l.work.base = d.Base
		l.say(l.lines().Restored)
	}
	return nil
}

func (l *editLoop) draft() string {
	if !l.editor.Unsaved() {
		return ""
	}
	d := draft{Version: draftVersion, Base: l.work.base}
	for _, yaml := range l.editor.YAML() {
		d.Markers = append(d.Markers, string(yaml))
	}
	document, _ := json.Marshal(d) // Strings always encode.
	return string(document)
}

// putDraft may be called from any goroutine.
func (l *editLoop) putDraft(document string) error {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(l.shard.life), draftTimeout)
	defer cancel()
	return l.shard.store.Matches.PutDraft(ctx, l.record, l.record.Seats[0].Player, document)
}

// keepDraft copies each change to Redis, off the tick, so that it outlives this shard.
func (l *editLoop) keepDraft() {
	revision := l.editor.Revision()
	if l.work.drafting || revision == l.work.drafted {
		return
	}
	document := l.draft()
	l.work.drafting = true
	l.work.writes.Go(func() {
		err := l.putDraft(document)
		if err != nil {
			time.Sleep(slowestRetry)
		}
		l.handle.post(nil, editTask(func(l *editLoop) {
			if l.work.drafting = false; err == nil {
				l.work.drafted = revision
			}
		}))
	})
}

// finishWork writes the last draft.
func (l *editLoop) finishWork() {
	if l.work.writes.Wait(); l.editor.Revision() == 0 {
		return
	}
	if err := l.putDraft(l.draft()); err != nil {
		l.handle.log.Warn("cannot keep an admin's unsaved markers", "error", err, "markers", l.draft())
	} else if l.editor.Unsaved() && !l.work.saving {
		l.say(l.lines().LeftUnsaved, "days", int(cluster.DraftLife.Hours()/24))
	}
}

// save sends the map to the api, off the tick. Whatever comes of it, the editor keeps its markers.
func (l *editLoop) save(force bool) {
	say, lacking := l.lines(), strings.Join(l.editor.Lacks(), ", and ")
	switch {
	case !command.Has(l.shard.env, l.admin, permission.EditMaps): // A tool is no command, and rights can be lost.
		l.done = true
		return
	case l.editor.WouldBreak() && !force:
		l.say(say.WouldBreak, "what", lacking)
		return
	}
	if l.say(say.Saving); l.work.saving {
		return
	}
	change, files := mapsync.Change{Base: l.work.base, Force: force}, mapstore.Files{}
	change.Game, change.Name, change.By = l.game, l.name, l.admin.Profile().Name
	markers, settings, worlds := l.editor.Markers(), l.editor.YAML(), l.editor.Worlds
	l.work.saving = true
	go func() {
		for i, world := range worlds {
			change.Worlds = append(change.Worlds, files.Add(world.Bytes(), settings[i]))
		}
		done, err := mapsync.Save(l.shard.life, l.shard.store.Bus, change, files)
		l.handle.post(nil, editTask(func(l *editLoop) {
			if l.work.saving = false; err == nil {
				l.work.opened, l.work.base = done.Revision, done.Revision
				l.editor.Saved(markers)
			}
			l.report(done, err, lacking)
		}))
	}()
}

// report tells the admin how a save went.
func (l *editLoop) report(done mapsync.Done, err error, lacking string) {
	refusal, refused := errors.AsType[*mapsync.Refusal](err)
	switch say := l.lines(); {
	case refused && refusal.Cause == mapsync.Conflict:
		l.say(say.Conflict, "cause", refusal.Text)
	case refused, errors.Is(err, mapsync.ErrNoAPI):
		l.say(say.NotSaved, "cause", fmt.Sprintf("%.600s", err))
	case err != nil:
		l.handle.log.Warn("a map may not have been saved", "map", l.record.Arena, "error", err)
		l.say(say.NotKnown)
	case lacking != "":
		l.say(say.SavedUnfinished, "what", lacking)
	default:
		l.say(say.Saved, "count", done.Processes)
	}
	if done.Silent > 0 {
		l.say(l.lines().SavedSilent, "count", done.Silent)
	}
}
