package moderation

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

// Retention is how long players' words and addresses are kept.
type Retention struct {
	RecentChat time.Duration `doc:"How long Redis keeps each of a player's last 20 lines of public chat, in case they are reported; 0 keeps none." min:"0" max:"1d"`
	ReportChat time.Duration `doc:"How long the archive keeps the lines that were attached to a report." min:"1" max:"3650d"`
	Addresses  time.Duration `doc:"How long the archive keeps a player's last address after they were seen, for bans by address." min:"1" max:"3650d"`
}

// RetentionKey is the part of the config that lobbies, shards and the api read it from.
var RetentionKey = config.Define("retention", Retention{RecentChat: time.Hour, ReportChat: 30 * day, Addresses: 30 * day})

// SightEvery is how often the address of a player who stays online is noted again.
func (r Retention) SightEvery() time.Duration { return min(r.Addresses/4, time.Hour) }
