package gamesrv

import (
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/maps/editor"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// editCommands returns what an admin can type in a map's editor, and in its trials.
func (s *shard) editCommands(m editor.Map, ofGame []match.CommandInfo) *command.Set[*player] {
	type lines = editor.Messages
	help := func(pick func(lines) text.Template) func(*config.Config) text.Template {
		return func(cfg *config.Config) text.Template { return pick(editor.Section.In(cfg)) }
	}
	suggestions := map[string][]string{"marker": m.Kinds(), "where": {"here", "there"}, "force": {"force"}}
	for _, mode := range m.Modes {
		if mode.Name != "" {
			suggestions["mode"] = append(suggestions["mode"], mode.Name)
		}
	}
	var commands []command.Command[*player]
	add := func(usage string, pick func(lines) text.Template, do func(*editLoop, *call)) {
		commands = append(commands, command.Command[*player]{
			Usage: usage, Permission: permission.EditMaps, Help: help(pick),
			Suggest: func(_ *player, argument string) []string { return suggestions[argument] },
			Run: always(func(c *call) {
				c.Player.handle.post(c.Player, editTask(func(l *editLoop) {
					if l.trial != nil {
						l.say(l.lines().InTrial)
					} else {
						do(l, c)
					}
				}))
			}),
		})
	}
	add("map", func(l lines) text.Template { return l.HelpList }, func(l *editLoop, _ *call) { l.editor.List() })
	add("map add <marker> [where]", func(l lines) text.Template { return l.HelpAdd }, func(l *editLoop, c *call) { l.editor.Add(c.Arg("marker"), c.Arg("where")) })
	add("map move <marker> [number] [where]", func(l lines) text.Template { return l.HelpMove }, func(l *editLoop, c *call) {
		l.editor.Move(c.Arg("marker"), c.Arg("number")+" "+c.Arg("where"))
	})
	add("map remove [marker] [number]", func(l lines) text.Template { return l.HelpRemove }, func(l *editLoop, c *call) { l.editor.Remove(c.Arg("marker"), c.Arg("number")) })
	add("map tp <marker> [number]", func(l lines) text.Template { return l.HelpTp }, func(l *editLoop, c *call) { l.editor.Visit(c.Arg("marker"), c.Arg("number")) })
	add("map undo", func(l lines) text.Template { return l.HelpUndo }, func(l *editLoop, _ *call) { l.editor.Undo() })
	add("map world <number>", func(l lines) text.Template { return l.HelpWorld }, func(l *editLoop, c *call) { l.editor.GoToWorld(c.Arg("number")) })
	add("map try [mode]", func(l lines) text.Template { return l.HelpTry }, func(l *editLoop, c *call) { l.try(c.Arg("mode")) })
	add("map save [force]", func(l lines) text.Template { return l.HelpSave }, func(l *editLoop, c *call) { l.save(strings.EqualFold(c.Arg("force"), "force")) })
	add("map discard", func(l lines) text.Template { return l.HelpDiscard }, func(l *editLoop, _ *call) {
		l.editor.Discard()
		l.work.base = l.work.opened
	})
	commands = append(commands,
		command.Command[*player]{
			Usage: "leave", Permission: permission.Leave, Aliases: []string{"lobby", "hub"}, Help: help(func(l lines) text.Template { return l.HelpLeave }),
			Run: always(func(c *call) { c.Player.handle.post(c.Player, editTask((*editLoop).leave)) }),
		},
		// A round's last lines offer /play, to click.
		command.Command[*player]{Usage: "play [game...]", Permission: permission.Queue, Hidden: true, Run: s.services.PlayNext},
	)
	for _, own := range ofGame {
		commands = append(commands, command.Command[*player]{
			Usage: own.Name + " [arguments...]", Permission: permission.EditMaps, Hidden: true, Yields: true,
			Run: always(func(c *call) { c.Player.act(mc.Command{Line: c.Line}) }),
		})
	}
	shared := console.Commands(s.services.Console, console.Place[*player]{Nearby: hosting.Neighbours[*player]})
	return command.NewSet(s.env, slices.Concat(commands, s.services.Social.Commands(), shared)...)
}

// leave ends a trial, or else the editing.
func (l *editLoop) leave() {
	if l.trial != nil {
		l.endTrial()
	} else {
		l.done = true
	}
}
