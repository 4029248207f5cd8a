package social

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// GameNames lists the games, as /play takes them.
func (d Desk[P]) GameNames() []string {
	names := make([]string, len(d.Games))
	for i, g := range d.Games {
		names[i] = g.Info().Name
	}
	return names
}

// Play queues a player and their party for what they typed: a game, and perhaps
// a map to vote for. It tells them how that went, and reports whether they queued.
func (d Desk[P]) Play(ctx context.Context, cfg *config.Config, p P, typed string) (queued bool, err error) {
	say := queueKey.In(cfg)
	game, vote := d.split(typed)
	if game == nil {
		command.Tell(p, say.UnknownGame.With("name", typed, "games", strings.Join(d.GameNames(), ", ")))
		return false, nil
	}
	rules, err := game.Load(cfg)
	if err != nil {
		return false, err
	}
	info, arenas := game.Info(), rules.Arenas()
	ticket := cluster.Ticket{Game: info.Name, MaxPlayers: rules.Limits().MaxPlayers}
	if vote != "" {
		if ticket.Arena = chooseMap(cfg, p, arenas, vote); ticket.Arena == "" {
			return false, nil
		}
	}
	if err := p.Visit().Enqueue(ctx, ticket); err != nil {
		return false, explain(cfg, p, err, "game", info.Title, "max", ticket.MaxPlayers)
	}
	command.Tell(p, say.Joined.With("game", info.Title))
	if ticket.Arena != "" {
		command.Tell(p, say.Voted.With("map", ticket.Arena))
	} else if len(arenas) > 1 {
		offerMaps(cfg, p, arenas)
	}
	return true, nil
}

// split takes as many of the first words as name a game, and returns the rest.
func (d Desk[P]) split(typed string) (game match.Game, rest string) {
	words := strings.Fields(typed)
	for n := len(words); n > 0; n-- {
		if game := match.Find(d.Games, strings.Join(words[:n], " ")); game != nil {
			return game, strings.Join(words[n:], " ")
		}
	}
	return nil, ""
}

// chooseMap returns the arena that a player means, or tells them that there is none.
func chooseMap(cfg *config.Config, p command.Player, arenas []string, typed string) string {
	i := match.Choose(len(arenas), func(i int) []string { return arenas[i : i+1] }, typed)
	if i < 0 {
		command.Tell(p, queueKey.In(cfg).UnknownMap.With("name", typed, "maps", strings.Join(arenas, ", ")))
		return ""
	}
	return arenas[i]
}

// offerMaps offers /vote rather than /play, which if clicked too late would give up the match.
func offerMaps(cfg *config.Config, p command.Player, arenas []string) {
	say := queueKey.In(cfg)
	line := say.Vote.With()
	for _, arena := range arenas {
		line = text.Join(line, say.VoteMap.With("map", arena).Clickable("/vote "+arena))
	}
	command.Tell(p, line)
}

// arenasFor returns the arenas of the game that a ticket waits for, if there is a ticket.
func (d Desk[P]) arenasFor(cfg *config.Config, t *cluster.Ticket) []string {
	i := slices.IndexFunc(d.Games, func(g match.Game) bool { return t != nil && g.Info().Name == t.Game })
	if i < 0 {
		return nil
	}
	rules, err := d.Games[i].Load(cfg)
	if err != nil {
		return nil
	}
	return rules.Arenas()
}

// Vote returns /vote [map]. inForce gives the config, for its suggestions.
func (d Desk[P]) Vote(inForce func() *config.Config) command.Command[P] {
	vote := handle("vote [map...]", func(h helpMessages) text.Template { return h.Vote }, d.vote)
	vote.Suggest = func(p P, _ string) []string { return d.arenasFor(inForce(), p.Visit().Player().Ticket) }
	return vote
}

func (d Desk[P]) vote(ctx context.Context, c *command.Call[P]) error {
	me, err := d.current(ctx, c.Player)
	if err != nil {
		return err
	}
	say, arenas := queueKey.In(c.Config), d.arenasFor(c.Config, me.Ticket)
	switch {
	case len(arenas) == 0:
		c.Reply(say.NoVote.With())
	case c.Arg("map") == "":
		offerMaps(c.Config, c.Player, arenas)
	default:
		arena := chooseMap(c.Config, c.Player, arenas, c.Arg("map"))
		if arena == "" {
			return nil
		}
		err := c.Player.Visit().Enqueue(ctx, cluster.Ticket{Game: me.Ticket.Game, Arena: arena})
		if err != nil && !errors.Is(err, cluster.ErrAlreadyQueued) {
			return err
		}
		c.Reply(say.Voted.With("map", arena))
	}
	return nil
}
