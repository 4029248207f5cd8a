// Package hosting is what every shard does for its matches, whether the game runs in
// the process or beside an agent: chat, commands, the way back to a lobby, and the
// sending of a result.
//
// A [Member] is vetted and speaks on one goroutine at a time. The rest suits any.
package hosting

import (
	"context"
	"sync/atomic"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/internal/community/social"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Match is a live match, as its members need it. Only AwaitSaved waits.
type Match interface {
	// Record returns the match's record as it was placed.
	Record() cluster.Match
	// Members returns those who are connected.
	Members() []*Member
	// AwaitSaved waits until Redis has heard of all that the players have been shown.
	AwaitSaved(context.Context)
	// Begin starts play at once, and Stop ends it with no winner.
	Begin()
	Stop(by string)
}

// Connection is a host's own side of a player.
type Connection interface {
	command.Player
	// Leave gives up their seat, and has them sent to a lobby.
	Leave()
	// Kick takes them off the network.
	Kick(reason text.Text)
}

// Player is a host's type that embeds a [Member].
type Player interface {
	social.Player
	AsMember() *Member
}

// Member is one connection to a seat in a match.
type Member struct {
	// Out says that they are out of a round that has no result yet, or watch it.
	Out atomic.Bool
	// Team is nil while they are on none.
	Team atomic.Pointer[match.Team]

	env     node.Env
	conn    Connection
	match   Match
	visit   *cluster.Visit
	guest   *console.Guest
	speaker chat.Speaker
}

// NewMember returns a member whose visit has claimed a seat in a match.
func NewMember(env node.Env, conn Connection, in Match, visit *cluster.Visit) *Member {
	return &Member{env: env, conn: conn, match: in, visit: visit}
}

func (m *Member) unseen() bool { return m.visit.Claim().Seat.Unseen }

// scene says where the player is, for a report. A host whose matches have replays adds the moment.
func (m *Member) scene() (s moderation.Scene) {
	if record := m.match.Record(); !record.Replay {
		s.Round = record.Round
	}
	if replayed, is := m.match.(interface{ Moment() time.Duration }); is {
		s.Moment = replayed.Moment().Milliseconds()
	}
	return s
}

// AsMember implements Player.
func (m *Member) AsMember() *Member { return m }

// Visit returns the player's presence in Redis.
func (m *Member) Visit() *cluster.Visit { return m.visit }

// Guest returns their stay on the console, once they have entered it.
func (m *Member) Guest() *console.Guest { return m.guest }

// Enter puts the player under moderation, and has their level followed, until their Guest leaves.
func (m *Member) Enter(ctx context.Context, c *console.Console, p Player) {
	m.guest = c.Enter(ctx, p, console.Host{
		Expel: func(reason text.Text) {
			m.conn.Leave() // Their seat is not kept for a rejoin.
			m.conn.Kick(reason)
		},
		Show: func(record *stats.Profile, _ bool) { m.conn.Post(ExperienceBar(record)) },
		TellOthers: func(line text.Text) {
			for _, other := range m.match.Members() {
				if other != m && !m.unseen() {
					command.Tell(other.conn, line)
				}
			}
		},
	})
	if m.unseen() {
		command.Tell(m.conn, Section.In(m.env.Config()).Unseen.With())
	}
}

// ExperienceBar returns the packet that shows a profile's level.
func ExperienceBar(record *stats.Profile) *mc.Experience {
	return &mc.Experience{Level: record.Level(), Progress: record.Progress()}
}

// Neighbours names everyone who is connected to a player's match, but for those who watch unseen.
func Neighbours[P Player](p P) (names []string) {
	for _, other := range p.AsMember().match.Members() {
		if !other.unseen() {
			names = append(names, other.conn.Profile().Name)
		}
	}
	return names
}
