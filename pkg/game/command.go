package game

import (
	"cmp"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Command names a command that a game handles with [Match.OnCommand].
type Command struct {
	Name  string // may be several words, as in "hg stuck"
	Admin bool   // only admins may use it
	// NotChat says that the game never shows its arguments to other players. Otherwise
	// they count as chat: mutes, ignores and the limits on chat apply to them.
	NotChat bool
	// BeforePlay lets players use it during the countdown too.
	BeforePlay bool
	// Argument is one word that names what follows the command, such as "colour". /help shows it, and Help.
	Argument string
	Help     text.Template
}

func (c Command) hosted() match.CommandInfo {
	info := match.CommandInfo{
		Name: c.Name, Admin: c.Admin, NotChat: c.NotChat, BeforePlay: c.BeforePlay,
		Argument: cmp.Or(strings.Join(strings.Fields(strings.Trim(c.Argument, "<>[].")), "-"), "arguments"),
	}
	if c == kitCommand {
		info.Help = func(cfg *config.Config) text.Template { return kitLinesKey.In(cfg).CommandHelp }
	} else if c.Help != "" {
		info.Help = func(*config.Config) text.Template { return c.Help }
	}
	return info
}

func (m *Match) command(p *Player, line string) {
	for _, c := range m.rules.info.Commands {
		args, ok := strings.CutPrefix(line+" ", c.Name+" ")
		if !ok {
			continue
		}
		inTime := m.Playing() || c.BeforePlay && m.state < Active
		// A spectator who came to watch must not be able to change how the match plays out.
		if run := m.commands[c.Name]; run != nil && inTime && !m.pause.on && m.seatOf(p).player != nil {
			run(p, strings.TrimSpace(args))
		} else {
			p.Tell(m.rules.notices.NotNow.With())
		}
		return
	}
}
