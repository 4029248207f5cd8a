package gamesrv

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/community/replays"
	"github.com/roundhouse-mc/roundhouse/internal/community/social"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/maps/editor"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
)

// Sections are the parts of the config that a shard reads, beside its games' own.
var Sections = slices.Concat([]config.Section{recoveryKey, watchdog.Section, hosting.Section, backend.Section, replays.Section, editor.Section}, console.Sections, social.Sections)

type recovery struct {
	Enabled       bool `doc:"Whether shards take over the matches of one that dies or migrates. If not, a dead shard's matches are aborted."`
	MigrateOnStop bool `doc:"Whether a shard that gets SIGTERM hands its matches to shards that have room. If not, it plays them to their end."`
}

var recoveryKey = config.Define("recovery", recovery{Enabled: true, MigrateOnStop: true})
