// Package replays has the /replay command of a lobby, and the lines that players
// read about replays. Any goroutine but a tick's may run the command.
package replays

import (
	"context"
	"errors"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Messages are what players read about replays.
type Messages struct {
	NotANumber  text.Template `doc:"The answer to /replay with something other than a round's number."`
	NoRound     text.Template `doc:"The answer to /replay for a round that the archive does not hold."`
	NotRecorded text.Template `doc:"For a round that was played on other software."`
	NotKept     text.Template `doc:"The answer to /replay for a round whose journal is gone."`
	Private     text.Template `doc:"The answer to /replay for a private round, to someone who did not play in it."`
	OtherRules  text.Template `doc:"The answer to /replay for a round that was played under another rules version."`
	OtherMap    text.Template `doc:"The answer to /replay for a round whose map has changed since."`
	Broken      text.Template `doc:"To the viewer of a replay that cannot be read, or that departs from its round."`
	NoRoom      text.Template `doc:"The answer to /replay when no shard has an empty slot."`
	Busy        text.Template `doc:"The answer to /replay from a player who has a seat, or whose party is queued."`
	Welcome     text.Template `doc:"To the viewer, as a replay begins."`
	Playing     text.Template `doc:"The viewer's action bar."`
	Paused      text.Template `doc:"The viewer's action bar during a pause."`
	BadSpeed    text.Template `doc:"The answer to /replay speed with a speed out of range."`
	BadTime     text.Template `doc:"The answer to a jump with something other than a time."`
	NoPlayer    text.Template `doc:"The answer to /replay follow with a name that is not in the round."`
	Over        text.Template `doc:"To the viewer, when a replay has played to its end."`
	Interrupted text.Template `doc:"To the viewer, when the shard needs a replay's slot or is stopping."`
	Help        text.Template `doc:"What /help says of /replay."`
	PauseHelp   text.Template `doc:"What /help says of /replay pause."`
	SpeedHelp   text.Template `doc:"What /help says of /replay speed."`
	ForwardHelp text.Template `doc:"What /help says of /replay forward."`
	BackHelp    text.Template `doc:"What /help says of /replay back."`
	JumpHelp    text.Template `doc:"What /help says of /replay jump."`
	FollowHelp  text.Template `doc:"What /help says of /replay follow."`
	LeaveHelp   text.Template `doc:"What /help says of /leave in a replay."`
}

// Section is the part of the config that the lobby and the shard read for replays.
var Section = config.Define("messages.replay", Messages{
	NotANumber:  "&cGive a round's number, as in &e/replay 12&c.",
	NoRound:     "&cRound {round} has not finished, or is no longer kept.",
	NotRecorded: "&cRound {round} is of a game that records no replays.",
	NotKept:     "&cRound {round} has no replay any more.",
	Private:     "&cRound {round} was private: only its players can watch it.",
	OtherRules:  "&cRound {round} was played under other rules, so it cannot be shown here. Its web page still opens.",
	OtherMap:    "&cThe map of round {round} has changed, so it cannot be shown here. Its web page still opens.",
	Broken:      "&cThe replay of round {round} cannot be played.",
	NoRoom:      "&cNo server has room for a replay just now.",
	Busy:        "&cYou cannot watch a replay while you or your party wait for a match.",
	Welcome:     "&6Replay of round {round}. &e/replay pause&7, &e/replay speed 2&7, &e/replay back&7, &e/replay forward&7, &e/replay follow <player>&7, &e/leave",
	Playing:     "&6Replay &f{at} / {length} &7at {speed}x",
	Paused:      "&6Paused &f{at} / {length}",
	BadSpeed:    "&cGive a speed from {min} to {max}.",
	BadTime:     "&cGive a time in seconds, or as in &e1:30&c.",
	NoPlayer:    "&cNobody called {player} is in this round.",
	Over:        "&6The replay is over.",
	Interrupted: "&cThe replay was stopped: its server is needed.",
	Help:        "Watch a finished round",
	PauseHelp:   "Pause the replay, or go on with it",
	SpeedHelp:   "Play the replay faster or slower",
	ForwardHelp: "Skip ahead in the replay, by 10 seconds unless you say",
	BackHelp:    "Go back in the replay, by 10 seconds unless you say",
	JumpHelp:    "Go to a time in the replay",
	FollowHelp:  "Go to a player in the replay",
	LeaveHelp:   "Stop watching and go to the lobby",
})

// Why returns the line for an error from reading or running a journal.
func (m Messages) Why(err error) text.Template {
	switch {
	case errors.Is(err, cluster.ErrNoJournal):
		return m.NotKept
	case errors.Is(err, journal.ErrOtherRules):
		return m.OtherRules
	case errors.Is(err, journal.ErrOtherMap):
		return m.OtherMap
	}
	return m.Broken
}

// Viewer is a player in a lobby.
type Viewer interface {
	command.Player
	Visit() *cluster.Visit
}

// Command returns /replay, for a lobby.
func Command[P Viewer](store *cluster.Stores, games *catalog.Catalog) command.Command[P] {
	return command.Command[P]{
		Usage: "replay <round>", Permission: permission.Replay, Background: true,
		Help: func(cfg *config.Config) text.Template { return Section.In(cfg).Help },
		Run: func(ctx context.Context, c *command.Call[P]) error {
			say := Section.In(c.Config)
			round, err := strconv.ParseInt(strings.TrimPrefix(c.Arg("round"), "#"), 10, 64)
			if err != nil || round < 1 {
				c.Reply(say.NotANumber.With())
				return nil
			}
			refusal, err := request(ctx, store, games, c.Player, round, c.Has(permission.Observe), say)
			c.Reply(refusal.With("round", round))
			return err
		},
	}
}

// request sends a player to a replay, or returns the line that says why not.
func request(ctx context.Context, store *cluster.Stores, games *catalog.Catalog, p Viewer, round int64, staff bool, say Messages) (text.Template, error) {
	result, found, err := store.Profiles.Round(ctx, round)
	switch _, played := result.Line(p.Profile().ID); {
	case err != nil:
		return "", err
	case !found:
		return say.NoRound, nil
	case result.Foreign:
		return say.NotRecorded, nil
	case result.Private && !played && !staff:
		return say.Private, nil
	}
	header, err := store.Journals.ArchivedHeader(ctx, round)
	if errors.Is(err, cluster.ErrNoJournal) {
		return say.NotKept, nil
	} else if err != nil {
		return "", err
	}
	j, err := journal.Parse(header)
	if err == nil {
		err = games.CheckRules(j.Game, j.Version)
	}
	if err != nil {
		return say.Why(err), nil
	}
	switch err = p.Visit().Replay(ctx, round, j.Game, j.Version); {
	case errors.Is(err, cluster.ErrNoSlot):
		return say.NoRoom, nil
	case errors.Is(err, cluster.ErrInMatch), errors.Is(err, cluster.ErrPartyQueued):
		return say.Busy, nil
	}
	return "", err
}
