package hosting

import (
	"context"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/community/places"
	"github.com/roundhouse-mc/roundhouse/internal/community/social"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Services are what a shard answers its players with.
type Services[P Player] struct {
	// Env is the role's, and knows the groups that operators have granted.
	Env     node.Env
	Social  social.Service[P]
	Console *console.Console

	registry cluster.Registry
}

// NewServices returns those of one shard, which must run the Console. find returns
// the shard's match with an id, if it has one, and must not block.
func NewServices[P Player](env node.Env, store *cluster.Stores, games *catalog.Catalog, find func(id string) (Match, bool)) Services[P] {
	c := console.New(env, store, games, func(call control.Call) {
		if m, found := find(call.Begin); found {
			m.Begin()
		}
		if m, found := find(call.Stop); found {
			m.Stop(call.By)
		}
	})
	env.Granted = c.Granted
	return Services[P]{
		Env: env, Console: c, registry: store.Registry,
		Social: social.Service[P]{Presence: store.Presence, Profiles: store.Profiles, Matches: store.Matches, Games: games, Nearby: Neighbours[P], Granted: c.Granted},
	}
}

// Commands returns what players can type in a game's matches, with the game's own.
func (s Services[P]) Commands(game string, own ...command.Command[P]) *command.Set[P] {
	commands := []command.Command[P]{
		{
			Usage: "leave", Permission: permission.Leave, Aliases: []string{"lobby", "hub"},
			Help: func(cfg *config.Config) text.Template { return Section.In(cfg).LeaveHelp },
			Run: func(_ context.Context, c *command.Call[P]) error {
				c.Player.AsMember().conn.Leave()
				return nil
			},
		},
		{
			Usage: "play [game...]", Permission: permission.Queue,
			Help:         func(cfg *config.Config) text.Template { return Section.In(cfg).PlayHelp },
			SuggestAfter: s.Social.SuggestQueue,
			Run:          s.PlayNext,
		},
		{
			Usage: "team <message...>", Permission: permission.TeamChat, Aliases: []string{"tc", "teammsg"}, Yields: true,
			Help: func(cfg *config.Config) text.Template { return Section.In(cfg).TeamHelp },
			Run: func(_ context.Context, c *command.Call[P]) error {
				c.Player.AsMember().sayToTeam(c.Config, c.Arg("message"))
				return nil
			},
		},
		s.Social.Vote(),
		places.Command(s.Env, s.registry, places.Seats[P]{
			Out:   func(ctx context.Context, p P) []uuid.UUID { return p.AsMember().othersOut(ctx) },
			Leave: func(p P) { p.AsMember().conn.Leave() },
		}),
	}
	return command.NewChangingSet(s.Env, s.Social.Games.Revision, func() []command.Command[P] {
		return slices.Concat(commands, own, s.Social.Commands(), s.consoleCommands(game))
	})
}

// consoleCommands returns the commands that every server has, for a game's matches.
func (s Services[P]) consoleCommands(game string) []command.Command[P] {
	return console.Commands(s.Console, console.Place[P]{
		Nearby: Neighbours[P],
		Game:   game,
		Mode: func(p P) string {
			_, mode := stats.SplitQueue(p.AsMember().match.Record().Game)
			return mode
		},
		Begin: func(p P) int64 {
			p.AsMember().match.Begin()
			return p.AsMember().match.Record().Round
		},
		Stop: func(p P) int64 {
			p.AsMember().match.Stop(p.Profile().Name)
			return p.AsMember().match.Record().Round
		},
	})
}

// PlayNext trades a player's seat, and their party's, for a ticket. The match
// lets the others go when it finds their seats gone from its record.
func (s Services[P]) PlayNext(ctx context.Context, c *command.Call[P]) error {
	m, typed := c.Player.AsMember(), c.Arg("game")
	if typed == "" {
		c.Reply(Section.In(c.Config).WhichGame.With("games", strings.Join(s.Social.GameNames(), ", ")))
		return nil
	}
	queued, err := s.Social.Play(ctx, c.Config, c.Player, typed, m.othersOut(ctx)...)
	if queued {
		m.conn.Leave()
	}
	return err
}

// othersOut lists those in the match whom their party's leader may take away.
func (m *Member) othersOut(ctx context.Context) (out []uuid.UUID) {
	if m.visit.Player().Party != nil { // "Play again" can be clicked before Redis knows that the round is over.
		m.match.AwaitSaved(ctx)
		for _, other := range m.match.Members() {
			if other.Out.Load() {
				out = append(out, other.conn.Profile().ID)
			}
		}
	}
	return out
}
