package gamesrv

import (
	"slices"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Vet applies the rules of chat and any mute to what the player writes to others.
func (p *player) Vet(cfg *config.Config, typed string) (message string, refusal text.Text) {
	if muted := p.guest.Muted(); len(muted) > 0 {
		return "", muted
	}
	return p.speaker.Check(cfg, time.Now(), typed)
}

// Unreachable lists those in the player's match who may not hear them, since the player is out.
func (p *player) Unreachable() (ids []uuid.UUID) {
	if !p.out.Load() {
		return nil
	}
	for _, other := range p.handle.players() {
		if !other.hearsThoseOut() {
			ids = append(ids, other.Profile().ID)
		}
	}
	return ids
}

func (p *player) hearsThoseOut() bool {
	return p.out.Load() || command.Has(p.env, p, permission.HearAll)
}

// speech is who spoke, and whether they were out when they did.
type speech struct {
	from *player
	out  bool
}

func (p *player) speech() speech { return speech{p, p.out.Load()} }

func (s speech) reaches(to *player) bool {
	return to == s.from || !to.visit.Ignores(s.from.visit.Account()) && (!s.out || to.hearsThoseOut())
}

// marked returns a line of the speech as it is shown.
func (s speech) marked(line text.Text) text.Text {
	if !s.out {
		return line
	}
	return text.Join(messagesKey.In(s.from.env.Config()).OutMark.With(), line)
}

// say gives a line of chat to those in the match who may hear it.
func (p *player) say(typed string) {
	cfg := p.env.Config()
	message, refusal := p.Vet(cfg, typed)
	if command.Tell(p, refusal); message == "" {
		return
	}
	line := chat.Line(cfg, p.Profile().Name, p.guest.Record().Level(), message)
	if len(line) == 0 {
		return
	}
	if team := p.team.Load(); team != nil {
		line = text.Join(messagesKey.In(cfg).TeamMark.With("team", team.Title), line)
	}
	p.speech().post(line, nil)
}

// sayToTeam is /team.
func sayToTeam(c *call) {
	p, say := c.Player, messagesKey.In(c.Config)
	team := p.team.Load()
	if team == nil {
		c.Reply(say.NoTeam.With())
		return
	}
	message, refusal := p.Vet(c.Config, c.Arg("message"))
	if c.Reply(refusal); message != "" {
		p.speech().post(say.TeamChat.With("team", team.Title, "player", p.Profile().Name, "message", message), team)
	}
}

// post gives a line of the speech to those in the match who may hear it, and who are on a team unless that is nil.
func (s speech) post(line text.Text, team *match.Team) {
	packet := mc.Shared(&mc.Chat{Text: s.marked(line)})
	for _, other := range s.from.handle.players() {
		if s.reaches(other) && (team == nil || other.team.Load() == team) {
			other.Post(packet)
		}
	}
}

// spokenCommand is a game's command whose arguments the game may show to others.
// A match knows nothing of mutes and ignores, so its host applies them: mutes and
// limits before the match gets the command, and the rest to what it sends in that tick.
type spokenCommand struct {
	speech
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
		p.act(spokenCommand{p.speech(), own.Name + " " + message, strings.Fields(strings.ToLower(message))})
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
		if !c.reaches(to) {
			return nil
		}
		if _, isChat := o.Packet().(*mc.Chat); isChat && c.out {
			o = new(mc.Outgoing)
			o.Reset(&mc.Chat{Text: c.marked(shown)})
		}
	}
	return o
}
