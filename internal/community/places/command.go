package places

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Player is a connection to a lobby, a shard or a server to visit.
type Player interface {
	command.Player
	Visit() *cluster.Visit
}

// versionOf returns that of a player's client, or nil if their server does not know it.
func versionOf(p Player) *mc.Version {
	if connection, ok := p.(interface{ Version() *mc.Version }); ok {
		return connection.Version()
	}
	return nil
}

// Seats is what a shard adds to /server. Elsewhere it is empty.
type Seats[P Player] struct {
	// Out lists those in a player's match who may come along, though its round goes on.
	Out func(context.Context, P) []uuid.UUID
	// Leave lets a player go whose seat has been freed.
	Leave func(P)
}

// Open returns those of some servers that a player has the permission to visit.
func Open(env node.Env, p command.Player, all []Place) []Place {
	return slices.DeleteFunc(slices.Clone(all), func(place Place) bool { return !allowed(env, p, place.Name) })
}

func allowed(env node.Env, p command.Player, name string) bool {
	return command.Has(env, p, mayVisit) && command.Has(env, p, mayEnter.Of(name))
}

// Command returns /server.
func Command[P Player](env node.Env, registry cluster.Registry, seats Seats[P]) command.Command[P] {
	return command.Command[P]{
		Usage: "server [name...]", Permission: mayVisit, Yields: true,
		Help:    func(cfg *config.Config) text.Template { return messagesKey.In(cfg).HelpServer },
		Suggest: func(p P, _ string) []string { return names(Open(env, p, List(env.Config(), nil))) },
		Run: func(ctx context.Context, c *command.Call[P]) error {
			network, err := registry.Network(ctx)
			if err != nil {
				return err
			}
			say, all := messagesKey.In(c.Config), List(c.Config, network.Places)
			typed, open := strings.TrimSpace(c.Arg("name")), Open(env, c.Player, all)
			place, found := find(all, typed)
			switch {
			case found && !allowed(env, c.Player, place.Name):
				c.Reply(command.Refusal(c.Config, mayEnter.Of(place.Name)))
			case found:
				var out []uuid.UUID
				if seats.Out != nil {
					out = seats.Out(ctx, c.Player)
				}
				sent, err := send(ctx, c.Config, c.Player, place, out)
				if sent && seats.Leave != nil {
					seats.Leave(c.Player)
				}
				return err
			case len(open) == 0:
				c.Reply(say.None.With())
			case typed != "":
				c.Reply(say.Unknown.With("name", typed, "servers", strings.Join(names(open), ", ")))
			default:
				c.Reply(say.List.With())
				Offer(c.Config, c.Player, open)
			}
			return nil
		},
	}
}

// Offer shows a player a line for each of some servers.
func Offer(cfg *config.Config, p Player, list []Place) {
	for _, place := range list {
		command.Tell(p, messagesKey.In(cfg).Line.With(place.values(cfg, versionOf(p))...).Clickable("/server "+place.Name))
	}
}

func names(list []Place) (names []string) {
	for _, place := range list {
		names = append(names, place.Name)
	}
	return names
}

// find takes a name or a title, in any letter case.
func find(list []Place, typed string) (Place, bool) {
	i := slices.IndexFunc(list, func(p Place) bool { return strings.EqualFold(p.Name, typed) })
	if i < 0 {
		i = slices.IndexFunc(list, func(p Place) bool { return strings.EqualFold(p.Title, typed) })
	}
	if i < 0 {
		return Place{}, false
	}
	return list[i], true
}

// send has a player and their party go to a server, or tells them why not.
func send(ctx context.Context, cfg *config.Config, p Player, to Place, out []uuid.UUID) (sent bool, err error) {
	say, values := messagesKey.In(cfg), to.values(cfg, versionOf(p))
	me := p.Visit().Player()
	var line text.Template
	switch {
	case me.Visiting == to.Name && (me.Party == nil || me.Party.Members[0].ID != me.ID): // A leader fetches the others.
		line = say.AlreadyThere
	case !to.Up:
		line = say.IsDown
	case !to.speaks(versionOf(p)):
		line = say.YourRelease
	case to.full():
		line = say.IsFull
	default:
		err := p.Visit().GoTo(ctx, to.Name, to.PlaceStatus, out)
		if err == nil && me.Visiting == to.Name {
			command.Tell(p, say.AlreadyThere.With(values...))
		}
		refusal, _ := errors.AsType[cluster.Refusal](err)
		var known bool
		if line, known = map[cluster.Refusal]text.Template{
			cluster.ErrNoRoomThere:   say.NoRoom,
			cluster.ErrOtherProtocol: say.TheirRelease,
			cluster.ErrNotLeader:     say.NotLeader,
			cluster.ErrStillPlaying:  say.StillPlaying,
			cluster.ErrInMatch:       say.InMatch,
		}[cluster.Refusal{Cause: refusal.Cause}]; !known {
			return err == nil, err
		}
		if errors.Is(err, cluster.ErrOtherProtocol) && refusal.Player == me.Name {
			line = say.YourRelease
		}
		values = append(values, "player", refusal.Player)
	}
	command.Tell(p, line.With(values...))
	return false, nil
}

// Deliver moves a player who has been sent to a server, and ignores any other note. It does not wait.
func Deliver(env node.Env, p Player, n cluster.Note) {
	if n.Kind != cluster.SentVisiting {
		return
	}
	cfg := env.Config()
	say := messagesKey.In(cfg)
	line := say.PartyGoing
	if n.Player == p.Profile().Name {
		line = say.Going
	}
	if !allowed(env, p, n.Text) {
		command.Tell(p, command.Refusal(cfg, mayEnter.Of(n.Text)))
		return
	}
	command.Tell(p, line.With("server", Title(cfg, n.Text), "player", n.Player))
	p.Visit().Connect(n.Text)
}
