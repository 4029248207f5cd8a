package social

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type duelSettings struct {
	DuelGame   string        `doc:"The game that /duel challenges to. Its unrated modes that two can play are offered."`
	DuelExpiry time.Duration `doc:"How long a challenge may be accepted." min:"1" max:"1h"`
}

var duelSettingsKey = config.Define("matchmaking", duelSettings{DuelGame: "duels", DuelExpiry: 30 * time.Second})

type duelMessages struct {
	Challenged        text.Template `doc:"A click on it accepts."`
	Sent              text.Template
	Accepted          text.Template `doc:"To both players."`
	NoDuels           text.Template
	UnknownMode       text.Template
	AlreadyChallenged text.Template
	NotChallenged     text.Template
	Busy              text.Template
	TheirParty        text.Template
	YourParty         text.Template
}

var duelKey = config.Define("messages.duel", duelMessages{
	Challenged:        "&b{player} &7challenges you to &e{game}&7. &a&l[Accept] &7or type &e/duel accept {player} &7within {seconds}s.",
	Sent:              "&7You challenged &b{player} &7to &e{game}&7. They have {seconds}s to accept.",
	Accepted:          "&aYour duel with {player} is on: &e{game}&a. &7It is private, and changes no rating or stats.",
	NoDuels:           "&cDuels are not on offer here.",
	UnknownMode:       "&cYou cannot duel in {name}. &7Try: &e{modes}",
	AlreadyChallenged: "&7You have already challenged {player}.",
	NotChallenged:     "&cYou have no such challenge. &7It may have expired: send one with &e/duel <player>&7.",
	Busy:              "&c{player} is not in a lobby just now.",
	TheirParty:        "&c{player} is in a party with others.",
	YourParty:         "&cYou are in a party with others. &7Type &e/party leave &7first, or play each other with &e/party private&7.",
})

// duelQueues returns those that a duel can be fought in, the default first.
func (s Service[P]) duelQueues(cfg *config.Config) []catalog.Queue {
	game, _ := s.Games.Games().Named(duelSettingsKey.In(cfg).DuelGame)
	return slices.DeleteFunc(game.Offered(), func(q catalog.Queue) bool {
		return q.Rated || q.MinPlayers > 2 || q.MaxPlayers < 2 || q.TeamSize >= q.MaxPlayers
	})
}

// Duel returns /duel and /duel accept, for a lobby. current gives the config in force.
func (s Service[P]) Duel(current func() *config.Config) []command.Command[P] {
	challenge := handle(permission.Duel, "duel <player> [mode]", func(h helpMessages) text.Template { return h.Duel }, s.challenge)
	challenge.Suggest = func(p P, argument string) []string {
		if argument == "mode" {
			return catalog.ModeNames(s.duelQueues(current()))
		}
		return s.Nearby(p)
	}
	accept := handle(permission.Duel, "duel accept [player]", func(h helpMessages) text.Template { return h.DuelAccept },
		func(ctx context.Context, c *command.Call[P]) error {
			return c.Player.Visit().AcceptDuel(ctx, c.Arg("player"))
		})
	return []command.Command[P]{challenge, accept}
}

func (s Service[P]) challenge(ctx context.Context, c *command.Call[P]) error {
	say, queues, typed := duelKey.In(c.Config), s.duelQueues(c.Config), c.Arg("mode")
	if len(queues) == 0 {
		c.Reply(say.NoDuels.With())
		return nil
	}
	queue, found := queues[0], true
	if typed != "" && queue.Name != "" {
		queue, found = catalog.FindMode(queues, typed)
	}
	if !found {
		c.Reply(say.UnknownMode.With("name", typed, "modes", strings.Join(catalog.ModeNames(queues), ", ")))
		return nil
	}
	return c.Player.Visit().Challenge(ctx, c.Arg("player"), queue.ID, typed != "", duelSettingsKey.In(c.Config).DuelExpiry)
}

// duelNote words a note about a duel. It is empty for any other.
func (s Service[P]) duelNote(cfg *config.Config, n cluster.Note) text.Text {
	say := duelKey.In(cfg)
	line := map[cluster.NoteKind]text.Template{cluster.Challenged: say.Challenged, cluster.ChallengeSent: say.Sent, cluster.DuelAccepted: say.Accepted}[n.Kind].
		With("player", n.Player, "game", s.Games.Games().Title(n.Text), "seconds", int(duelSettingsKey.In(cfg).DuelExpiry.Seconds()))
	if n.Kind == cluster.Challenged {
		return line.Clickable("/duel accept " + n.Player)
	}
	return line
}
