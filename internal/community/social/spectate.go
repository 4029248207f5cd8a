package social

import (
	"context"
	"errors"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// mostListed is how many matches /spectate offers.
const mostListed = 8

// Spectate returns /spectate [player], for a lobby. It also takes a bot's name,
// or a round's number after a #, and without either it lists matches.
func (s Service[P]) Spectate() command.Command[P] {
	c := handle(permission.Spectate, "spectate [player]", func(h helpMessages) text.Template { return h.Spectate }, s.spectate)
	c.Aliases, c.Suggest = []string{"watch"}, suggestMembers[P]
	return c
}

func (s Service[P]) spectate(ctx context.Context, c *command.Call[P]) error {
	name, say := c.Arg("player"), spectateKey.In(c.Config)
	if name == "" {
		return s.listMatches(ctx, c, "/spectate", false)
	}
	other, err := s.Presence.Find(ctx, name)
	id := other.Shown().Match
	switch {
	case errors.Is(err, cluster.ErrOffline):
		id, err = s.findMatch(ctx, name)
	case err == nil && other.ID == c.Player.Profile().ID:
		err = cluster.ErrSelf
	case err == nil && id == "":
		c.Reply(say.NotPlaying.With("player", other.Name))
		return nil
	}
	if err != nil {
		return err
	}
	return c.Player.Visit().Spectate(ctx, id)
}

// findMatch returns the match that has a round's number, or a bot of that name.
// Bots' names are unique only among exhibitions, so those come first.
func (s Service[P]) findMatch(ctx context.Context, name string) (id string, err error) {
	round, numbered := strings.CutPrefix(name, "#")
	if !numbered && !strings.Contains(name, "-") {
		return "", unknown(name)
	}
	matches, err := s.Matches.Live(ctx)
	if err != nil {
		return "", err
	}
	for _, m := range matches {
		named := !m.Private && slices.ContainsFunc(m.BotNames(), func(bot string) bool { return strings.EqualFold(bot, name) })
		if numbered && strconv.FormatInt(m.Round, 10) == round || named && (id == "" || m.Exhibition) {
			id = m.ID
		}
	}
	switch {
	case id != "":
		return id, nil
	case numbered:
		return "", cluster.ErrNotPlaying
	}
	return "", unknown(name)
}

func (s Service[P]) listMatches(ctx context.Context, c *command.Call[P], click string, withPrivate bool) error {
	matches, err := s.Matches.Live(ctx)
	if err != nil {
		return err
	}
	matches = slices.DeleteFunc(matches, func(m cluster.Match) bool {
		return m.Private && !withPrivate || m.Foreign || m.Shard == "" || m.State == match.Finished.String()
	})
	say := spectateKey.In(c.Config)
	if len(matches) == 0 {
		c.Reply(say.None.With())
		return nil
	}
	slices.SortStableFunc(matches, func(a, b cluster.Match) int { return len(b.Names()) - len(a.Names()) })
	c.Reply(say.List.With())
	for _, m := range matches[:min(len(matches), mostListed)] {
		line := say.Match.With("game", s.Games.Games().Title(m.Game), "round", m.Round, "players", len(m.Names()), "bots", m.Bots)
		c.Reply(line.Clickable(click + " #" + strconv.FormatInt(m.Round, 10)))
	}
	return nil
}
