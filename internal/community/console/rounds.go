package console

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type roundMessages struct {
	Starting       text.Template
	Hurrying       text.Template `doc:"The answer to /round start for a queue."`
	Stopping       text.Template
	NothingToStart text.Template
	NothingToStop  text.Template
	NotLive        text.Template
	Which          text.Template `doc:"The answer to /round stop when several rounds are being played."`
	Choice         text.Template `doc:"A line of that list; a click on it stops the round."`
	OnlyInMatch    text.Template `doc:"For a game's own command, typed elsewhere."`
	HelpStart      text.Template
	HelpStop       text.Template
}

var roundsKey = config.Define("messages.round-control", roundMessages{
	Starting:       "&aStarting round {round} of {game}.",
	Hurrying:       "&aThe queue for {game} waits no longer. &7It starts if it has players enough, or bots may fill it.",
	Stopping:       "&aStopping round {round} of {game}.",
	NothingToStart: "&cNo round is waiting to start, and nobody is in the queue.",
	NothingToStop:  "&cThere is no round to stop.",
	NotLive:        "&cRound {round} is not being played.",
	Which:          "&7Several rounds are being played. Click one, or add its number to the command:",
	Choice:         "&8 » &e{round} &7{game}: &f{players}",
	OnlyInMatch:    "&cThat works only in a match of {game}.",
	HelpStart:      "Start a round now",
	HelpStop:       "End a round with no winner",
})

// rounds returns /round start and /round stop for a game, or with "" for any.
func (m builder[P]) rounds(game string) []command.Command[P] {
	own := game != "" && game == m.Game
	return []command.Command[P]{{
		Usage: "round start", Permission: permission.StartRound, Timeout: orderTimeout,
		Help: help(roundsKey, func(r roundMessages) text.Template { return r.HelpStart }),
		Run: func(ctx context.Context, call *command.Call[P]) error {
			if own {
				m.noteRound(ctx, call.Player, moderation.RoundStart, game, m.Begin(call.Player))
				return nil
			}
			return m.start(ctx, call, game)
		},
	}, {
		Usage: "round stop [round]", Permission: permission.StopRound, Timeout: orderTimeout,
		Help: help(roundsKey, func(r roundMessages) text.Template { return r.HelpStop }),
		Run: func(ctx context.Context, call *command.Call[P]) error {
			switch named := call.Arg("round") != ""; {
			case named:
				return m.stop(ctx, call, "")
			case own:
				m.noteRound(ctx, call.Player, moderation.RoundStop, game, m.Stop(call.Player))
				return nil
			}
			return m.stop(ctx, call, game)
		},
	}}
}

// isOf reports whether a queue is one of a game's. All are, of "".
func isOf(queue, game string) bool {
	of, _ := stats.SplitQueue(queue)
	return game == "" || of == game
}

// live returns the matches of a game, or of any, that are in one of the states, oldest first.
func (c *Console) live(ctx context.Context, game string, states ...match.State) ([]cluster.Match, error) {
	matches, err := c.store.Matches.Live(ctx)
	matches = slices.DeleteFunc(matches, func(m cluster.Match) bool {
		return !isOf(m.Game, game) || !slices.ContainsFunc(states, func(s match.State) bool { return s.String() == m.State })
	})
	slices.SortFunc(matches, func(a, b cluster.Match) int { return cmp.Compare(a.Round, b.Round) })
	return matches, err
}

// start ends the wait of a game's queue, and of its matches that are counting down.
func (m builder[P]) start(ctx context.Context, call *command.Call[P], game string) error {
	say, idle := roundsKey.In(call.Config), true
	// A match that is not yet counting down is waiting for its players to arrive, and would leave them out.
	counting, err := m.live(ctx, game, match.Countdown)
	if err != nil {
		return err
	}
	queued, err := m.store.Queues.Queued(ctx)
	if err != nil {
		return err
	}
	for _, one := range counting {
		if err := control.Begin(ctx, m.store.Bus, one); err != nil {
			return err
		}
		idle = false
		call.Reply(say.Starting.With("round", one.Round, "game", m.title(one.Game)))
		m.noteRound(ctx, call.Player, moderation.RoundStart, one.Game, one.Round)
	}
	for name, players := range queued {
		if players == 0 || !isOf(name, game) {
			continue
		}
		if err := control.SkipWait(ctx, m.store.Bus, name); err != nil {
			return err
		}
		idle = false
		call.Reply(say.Hurrying.With("game", m.title(name)))
		m.note(ctx, call.Player, moderation.RoundStart, name)
	}
	if idle {
		call.Reply(say.NothingToStart.With())
	}
	return nil
}

// stop ends the round that was named, or the only one that there is.
func (m builder[P]) stop(ctx context.Context, call *command.Call[P], game string) error {
	say, number := roundsKey.In(call.Config), call.Arg("round")
	matches, err := m.live(ctx, game, match.Lobby, match.Countdown, match.Active, match.Endgame)
	if number != "" {
		matches = slices.DeleteFunc(matches, func(one cluster.Match) bool { return strconv.FormatInt(one.Round, 10) != number })
	}
	switch {
	case err != nil:
		return err
	case len(matches) == 0 && number != "":
		call.Reply(say.NotLive.With("round", number))
	case len(matches) == 0:
		call.Reply(say.NothingToStop.With())
	case len(matches) > 1:
		call.Reply(say.Which.With())
		for _, one := range matches[:min(len(matches), chatPage)] {
			line := say.Choice.With("round", one.Round, "game", m.title(one.Game), "players", strings.Join(one.Names(), ", "))
			call.Reply(line.Clickable(fmt.Sprint("/round stop ", one.Round)))
		}
		if hidden := len(matches) - chatPage; hidden > 0 {
			call.Reply(answersKey.In(call.Config).More.With("count", hidden))
		}
	default:
		one := matches[0]
		if err := control.Stop(ctx, m.store.Bus, one, call.Player.Profile().Name); err != nil {
			return err
		}
		call.Reply(say.Stopping.With("round", one.Round, "game", m.title(one.Game)))
		m.noteRound(ctx, call.Player, moderation.RoundStop, one.Game, one.Round)
	}
	return nil
}

func (c *Console) noteRound(ctx context.Context, by command.Player, kind moderation.Kind, game string, round int64) {
	c.note(ctx, by, kind, fmt.Sprintf("%s, round %d", game, round))
}
