package social

import (
	"context"
	"errors"
	"slices"
	"strings"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// GameNames lists the games on offer, as /play takes them.
func (s Service[P]) GameNames() []string { return s.Games.Games().Offered().Names() }

// SuggestQueue lists what may follow some words after /play: the games, a game's modes, or a mode's maps.
func (s Service[P]) SuggestQueue(_ P, typed string) []string {
	if typed == "" {
		return s.GameNames()
	}
	game, rest, found := split(s.Games.Games(), typed)
	if !found {
		return nil
	}
	if modes := catalog.ModeNames(game.Offered()); rest == "" && modes != nil {
		return modes
	}
	if queue, vote, found := splitMode(game, rest); found && vote == "" {
		return queue.Arenas
	}
	return nil
}

// Play queues a player and their party for what they typed: a game, and perhaps
// a mode and a map to vote for. It tells them how that went, and reports whether they queued.
// Members who are among out come along, though their round goes on.
func (s Service[P]) Play(ctx context.Context, cfg *config.Config, p P, typed string, out ...uuid.UUID) (queued bool, err error) {
	say := queueKey.In(cfg)
	game, rest, found := split(s.Games.Games(), typed)
	if !found {
		command.Tell(p, say.UnknownGame.With("name", typed, "games", strings.Join(s.GameNames(), ", ")))
		return false, nil
	}
	queue, vote, found := splitMode(game, rest)
	if !found {
		command.Tell(p, say.UnknownMode.With("game", game.Title, "name", rest, "modes", strings.Join(catalog.ModeNames(game.Offered()), ", ")))
		return false, nil
	}
	arenas := queue.Arenas
	ticket := cluster.Ticket{Game: queue.ID, MaxPlayers: queue.MaxPlayers, Out: out}
	if vote != "" {
		if ticket.Arena = chooseMap(cfg, p, arenas, vote); ticket.Arena == "" {
			return false, nil
		}
	}
	if err := p.Visit().Enqueue(ctx, s.withPerks(cfg, p, ticket)); err != nil {
		return false, explain(cfg, p, err, "game", queue.Title, "max", ticket.MaxPlayers)
	}
	command.Tell(p, say.Joined.With("game", queue.Title))
	if ticket.Arena != "" {
		command.Tell(p, say.Voted.With("map", ticket.Arena))
	} else if len(arenas) > 1 {
		offerMaps(cfg, p, arenas)
	}
	return true, nil
}

// split takes as many of the first words as name a game on offer, and returns the rest.
func split(games catalog.Games, typed string) (game catalog.Game, rest string, found bool) {
	words := strings.Fields(strings.ReplaceAll(typed, "/", " "))
	for n := len(words); n > 0; n-- {
		if game, found := games.Find(strings.Join(words[:n], " ")); found {
			return game, strings.Join(words[n:], " "), len(game.Offered()) > 0
		}
	}
	return catalog.Game{}, "", false
}

// splitMode takes as many of the first words as name a mode on offer, and returns
// the rest. Words that are a map of the default mode need no mode before them.
func splitMode(game catalog.Game, typed string) (queue catalog.Queue, rest string, found bool) {
	usual, words := game.Offered()[0], strings.Fields(strings.ToLower(typed))
	if usual.Name == "" || len(words) == 0 {
		return usual, typed, true
	}
	if _, isMode := game.Mode(words[0]); !isMode && slices.Contains(usual.Arenas, strings.ToLower(typed)) {
		return usual, typed, true
	}
	for n := len(words); n > 0; n-- {
		if queue, found := catalog.FindMode(game.Queues(), strings.Join(words[:n], " ")); found {
			return queue, strings.Join(words[n:], " "), !queue.Disabled
		}
	}
	return usual, typed, findMap(usual.Arenas, typed) >= 0
}

func findMap(arenas []string, typed string) int {
	return match.Choose(len(arenas), func(i int) []string { return arenas[i : i+1] }, typed)
}

// chooseMap returns the arena that a player means, or tells them that there is none.
func chooseMap(cfg *config.Config, p command.Player, arenas []string, typed string) string {
	i := findMap(arenas, typed)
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

// arenasFor returns the arenas of the queue that a ticket waits in, if there is a ticket.
func (s Service[P]) arenasFor(t *cluster.Ticket) []string {
	if t == nil {
		return nil
	}
	queue, _ := s.Games.Games().Queue(t.Game)
	return queue.Arenas
}

// Vote returns /vote [map].
func (s Service[P]) Vote() command.Command[P] {
	vote := handle(permission.Vote, "vote [map...]", func(h helpMessages) text.Template { return h.Vote }, s.vote)
	vote.Suggest = func(p P, _ string) []string { return s.arenasFor(p.Visit().Player().Ticket) }
	return vote
}

func (s Service[P]) vote(ctx context.Context, c *command.Call[P]) error {
	me, err := s.current(ctx, c.Player)
	if err != nil {
		return err
	}
	say, arenas := queueKey.In(c.Config), s.arenasFor(me.Ticket)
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
		err := c.Player.Visit().Enqueue(ctx, s.withPerks(c.Config, c.Player, cluster.Ticket{Game: me.Ticket.Game, Arena: arena}))
		if err != nil && !errors.Is(err, cluster.ErrAlreadyQueued) {
			return err
		}
		c.Reply(say.Voted.With("map", arena))
	}
	return nil
}
