package hosting

import (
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
func (m *Member) Vet(cfg *config.Config, typed string) (message string, refusal text.Text) {
	if muted := m.guest.Muted(); len(muted) > 0 {
		return "", muted
	}
	return m.speaker.Check(cfg, time.Now(), typed)
}

// Unreachable lists those in the player's match who may not hear them, since the player is out.
func (m *Member) Unreachable() (ids []uuid.UUID) {
	if !m.Out.Load() {
		return nil
	}
	for _, other := range m.match.Members() {
		if !other.hearsThoseOut() {
			ids = append(ids, other.conn.Profile().ID)
		}
	}
	return ids
}

func (m *Member) hearsThoseOut() bool {
	return m.Out.Load() || command.Has(m.env, m.conn, permission.HearAll)
}

// Speech is who spoke, and whether they were out when they did.
type Speech struct {
	from *Member
	Out  bool
}

// Speech returns that of something which the player says now.
func (m *Member) Speech() Speech { return Speech{m, m.Out.Load()} }

// Reaches reports whether a member may hear the speech.
func (s Speech) Reaches(to *Member) bool {
	return to == s.from || !to.visit.Ignores(s.from.visit.Account()) && (!s.Out || to.hearsThoseOut())
}

// Marked returns a line of the speech as it is shown.
func (s Speech) Marked(line text.Text) text.Text {
	if !s.Out {
		return line
	}
	return text.Join(Section.In(s.from.env.Config()).OutMark.With(), line)
}

// Say gives a line of chat to those in the match who may hear it.
func (m *Member) Say(typed string) {
	cfg := m.env.Config()
	if m.unseen() {
		command.Tell(m.conn, Section.In(cfg).UnseenChat.With())
		return
	}
	message, refusal := m.Vet(cfg, typed)
	if command.Tell(m.conn, refusal); message == "" {
		return
	}
	style := chat.StyleOf(command.RightsOf(m.env, m.conn))
	line := style.Line(cfg, m.conn.Profile().Name, m.guest.Record().Level(), message)
	if len(line) == 0 {
		return
	}
	if team := m.Team.Load(); team != nil {
		line = text.Join(Section.In(cfg).TeamMark.With("team", team.Title), line)
	}
	m.Speech().post(line, nil)
	m.guest.Said(typed, message, m.scene())
	if !m.Out.Load() {
		m.Visit().Said(m.match.Record(), style.Plain(cfg, message))
	}
}

// sayToTeam is /team.
func (m *Member) sayToTeam(cfg *config.Config, typed string) {
	say, team := Section.In(cfg), m.Team.Load()
	if team == nil {
		command.Tell(m.conn, say.NoTeam.With())
		return
	}
	message, refusal := m.Vet(cfg, typed)
	if command.Tell(m.conn, refusal); message != "" {
		m.Speech().post(say.TeamChat.With("team", team.Title, "player", m.conn.Profile().Name, "message", message), team)
	}
}

// post gives a line of the speech to those in the match who may hear it, and who are on a team unless that is nil.
func (s Speech) post(line text.Text, team *match.Team) {
	packet := mc.Shared(&mc.Chat{Text: s.Marked(line)})
	for _, other := range s.from.match.Members() {
		if s.Reaches(other) && (team == nil || other.Team.Load() == team) {
			other.conn.Post(packet)
		}
	}
}
