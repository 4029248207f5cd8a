package gamesrv

import (
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/hosting"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// spokenCommand is a game's command whose arguments the game may show to others.
// A match knows nothing of mutes and ignores, so its host applies them: mutes and
// limits before the match gets the command, and the rest to what it sends in that tick.
type spokenCommand struct {
	hosting.Speech
	line  string
	words []string // of the arguments, in lower case
}

// passOn gives the match one of its game's commands.
func passOn(own match.CommandInfo, c *call) {
	p, typed := c.Player, c.Arg(own.Argument)
	if typed == "" || own.NotChat {
		p.act(mc.Command{Line: c.Line})
		return
	}
	message, refusal := p.Vet(c.Config, typed)
	if c.Reply(refusal); message != "" {
		p.act(spokenCommand{p.Speech(), own.Name + " " + message, strings.Fields(strings.ToLower(message))})
	}
}

// quotedIn reports whether a text holds any of the command's words. A game may well show only some.
func (c spokenCommand) quotedIn(shown text.Text) bool {
	plain := strings.ToLower(shown.String())
	return slices.ContainsFunc(c.words, func(word string) bool { return strings.Contains(plain, word) })
}

// screen returns what a player gets of a packet that was sent in the tick of some
// commands: the packet, a marked copy, or nil.
func screen(o *mc.Outgoing, to *player, spoken []spokenCommand) *mc.Outgoing {
	var shown text.Text
	switch packet := o.Packet().(type) {
	case *mc.Chat:
		shown = packet.Text
	case *mc.ActionBar:
		shown = packet.Text
	case *mc.Title:
		shown = text.Join(packet.Title, packet.Subtitle)
	default:
		return o
	}
	for _, c := range spoken {
		if !c.quotedIn(shown) {
			continue
		}
		if !c.Reaches(to.Member) {
			return nil
		}
		if _, isChat := o.Packet().(*mc.Chat); isChat && c.Out {
			o = new(mc.Outgoing)
			o.Reset(&mc.Chat{Text: c.Marked(shown)})
		}
	}
	return o
}
