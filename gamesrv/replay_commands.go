package gamesrv

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/community/replays"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/play/replay"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// noGame stands for a replay's game, where commands are looked up.
const noGame = ""

// The viewer's commands, as messages.
type (
	togglePause struct{}
	setSpeed    float64
	follow      string
	jump        struct {
		by       time.Duration
		absolute bool // from the start of play
	}
)

// usualJump is how far /replay forward and /replay back go unless they are told.
const usualJump = "10"

// jumpCommand moves the viewer through time: forwards for a direction of 1, and back for -1.
func jumpCommand(usage string, direction int, absolute bool, help func(replays.Messages) text.Template) command.Command[*player] {
	return command.Command[*player]{
		Usage: usage, Permission: permission.Replay,
		Help: func(cfg *config.Config) text.Template { return help(replays.Section.In(cfg)) },
		Run: always(func(c *call) {
			if length, err := replay.ParseTime(cmp.Or(c.Arg("time"), usualJump)); err == nil {
				c.Player.handle.post(c.Player, jump{time.Duration(direction) * length, absolute})
			} else {
				c.Reply(replays.Section.In(c.Config).BadTime.With())
			}
		}),
	}
}

// replayCommands returns what the viewer of a replay can type.
func (s *shard) replayCommands() *command.Set[*player] {
	commands := []command.Command[*player]{
		{
			Usage: "leave", Permission: permission.Leave, Aliases: []string{"lobby", "hub"},
			Help: func(cfg *config.Config) text.Template { return replays.Section.In(cfg).LeaveHelp },
			Run:  always(func(c *call) { c.Player.handle.post(c.Player, leave{}) }),
		},
		{
			Usage: "replay pause", Permission: permission.Replay,
			Help: func(cfg *config.Config) text.Template { return replays.Section.In(cfg).PauseHelp },
			Run:  always(func(c *call) { c.Player.handle.post(c.Player, togglePause{}) }),
		},
		{
			Usage: "replay speed <speed>", Permission: permission.Replay,
			Help:    func(cfg *config.Config) text.Template { return replays.Section.In(cfg).SpeedHelp },
			Suggest: func(*player, string) []string { return []string{"0.25", "0.5", "1", "2", "4", "8"} },
			Run: always(func(c *call) {
				if speed, err := strconv.ParseFloat(c.Arg("speed"), 64); err == nil && speed >= replay.MinSpeed && speed <= replay.MaxSpeed {
					c.Player.handle.post(c.Player, setSpeed(speed))
				} else {
					c.Reply(replays.Section.In(c.Config).BadSpeed.With("min", fmt.Sprint(replay.MinSpeed), "max", fmt.Sprint(replay.MaxSpeed)))
				}
			}),
		},
		{
			Usage: "replay follow <player>", Permission: permission.Replay,
			Help: func(cfg *config.Config) text.Template { return replays.Section.In(cfg).FollowHelp },
			Run:  always(func(c *call) { c.Player.handle.post(c.Player, follow(c.Arg("player"))) }),
		},
		jumpCommand("replay forward [time...]", 1, false, func(m replays.Messages) text.Template { return m.ForwardHelp }),
		jumpCommand("replay back [time...]", -1, false, func(m replays.Messages) text.Template { return m.BackHelp }),
		jumpCommand("replay jump <time...>", 1, true, func(m replays.Messages) text.Template { return m.JumpHelp }),
		// A round's last lines offer /play, to click.
		{Usage: "play [game...]", Permission: permission.Queue, Hidden: true, Run: s.services.PlayNext},
	}
	shared := console.Commands(s.services.Console, console.Place[*player]{Nearby: hosting.Neighbours[*player]})
	return command.NewSet(s.env, slices.Concat(commands, s.services.Social.Commands(), shared)...)
}
