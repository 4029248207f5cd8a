package agent

import (
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// shownText is a line in each form that a server may want.
type shownText struct {
	Plain  string `json:"plain"`
	Legacy string `json:"legacy"`
	JSON   string `json:"json"`
}

func (a *agent) translate(line text.Text, l backend.Locales) text.Text {
	if l.Client != "" {
		l.Former = ""
	}
	if lines := language.Of(a.env.Config)().For(l.Chosen, l.Client, l.Former).Lines; lines != nil {
		return line.In(*lines)
	}
	return line
}

// show puts a line in a player's language.
func (a *agent) show(line text.Text, l backend.Locales) *shownText {
	line = a.translate(line, l)
	return &shownText{Plain: line.String(), Legacy: mc.LegacyText(line), JSON: string(mc.ChatJSON(line))}
}

func (p *player) show(line text.Text) *shownText { return p.agent.show(line, p.Locales()) }

// Translate puts a text in the player's language.
func (p *player) Translate(line text.Text) text.Text { return p.agent.translate(line, p.Locales()) }

// Locales returns what the player's language is decided by.
func (p *player) Locales() backend.Locales {
	l := *p.locales.Load()
	l.Client = valueOf(p.login.Load()).Locale
	return l
}

// ChangeLocales changes the language of what is sent from now on.
func (p *player) ChangeLocales(change func(*backend.Locales)) {
	l := p.Locales()
	change(&l)
	p.locales.Store(&l)
}
