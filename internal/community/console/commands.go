package console

import (
	"context"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/locale"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Place is what the commands need to know of the server that offers them.
type Place[P command.Player] struct {
	// Nearby lists the names to suggest. It must not wait.
	Nearby func(P) []string
	// Game names the game whose matches the commands are for. It is empty in a lobby.
	Game string
	// Mode returns the mode of the player's own match. It is set with Game.
	Mode func(P) string
	// Begin and Stop act on the player's own match, and return its round. They are set with Game.
	Begin, Stop func(P) int64
}

// builder makes the commands of one place.
type builder[P command.Player] struct {
	*Console
	Place[P]
}

// Commands returns the commands that every server has. They give way to any of
// the server's own, or of a game's, that has the same words. They are for the games
// as they are described now: see [command.NewChangingSet].
func Commands[P command.Player](c *Console, place Place[P]) []command.Command[P] {
	m := builder[P]{c, place}
	all := slices.Concat([]command.Command[P]{m.stats("")}, m.records(), m.staff(), m.staffTools(), m.groups(), m.rounds(place.Game), []command.Command[P]{m.reload()})
	for _, g := range c.games.Games() {
		all = append(all, m.under(g)...)
	}
	for i := range all {
		all[i].Yields, all[i].Background = true, true
	}
	return append(all, locale.Command[P](c.store.Profiles, c.env.Config))
}

// under returns the commands that start with one of a game's names, as in /hg stats.
func (m builder[P]) under(game catalog.Game) []command.Command[P] {
	var all []command.Command[P]
	for _, name := range append([]string{game.Name}, game.Aliases...) {
		if name = strings.ToLower(name); name == "" || strings.ContainsAny(name, " <>[]") {
			continue // It cannot be typed as one word.
		}
		for _, c := range append(m.rounds(game.Name), m.stats(game.Name), m.reload()) {
			c.Usage, c.Hidden = name+" "+c.Usage, true
			all = append(all, c)
		}
		for _, own := range game.Commands {
			if strings.HasPrefix(own.Name, name+" ") {
				all = append(all, command.Command[P]{
					Usage: own.Name, Permission: command.OfGame(game.Name, own.Name, own.Admin), Hidden: true,
					Run: func(_ context.Context, call *command.Call[P]) error {
						call.Reply(roundsKey.In(call.Config).OnlyInMatch.With("game", game.Title))
						return nil
					},
				})
			}
		}
	}
	return all
}

func (m builder[P]) stats(game string) command.Command[P] {
	return command.Stats(m.store.Profiles, game, m.games.Games(), m.Nearby)
}

// suggestPlayers completes an argument called player.
func (m builder[P]) suggestPlayers(p P, argument string) []string {
	if argument != "player" {
		return nil
	}
	return m.Nearby(p)
}

// help picks a command's description from a section of messages.
func help[T any](key *config.Key[T], pick func(T) text.Template) func(*config.Config) text.Template {
	return func(cfg *config.Config) text.Template { return pick(key.In(cfg)) }
}

func (c *Console) title(game string) string { return c.games.Games().Title(game) }
