package backend

import (
	"sync"

	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Locales are what a player's language is decided by. Each is empty or such as "pt_br".
type Locales struct {
	// Chosen comes first: the player asked for it.
	Chosen string
	// Client is what the client is set to.
	Client string
	// Former is what it was set to on an earlier visit. It stands in during the login, before the client has said.
	Former string
}

// languageChoice is a session's locales, and the languages among which they were last looked up.
type languageChoice struct {
	mu      sync.Mutex
	locales Locales
	set     *language.Set
}

// Locales returns the player's.
func (s *Session) Locales() Locales {
	s.choice.mu.Lock()
	defer s.choice.mu.Unlock()
	return s.choice.locales
}

// ChangeLocales changes the language of what is sent from now on.
func (s *Session) ChangeLocales(change func(*Locales)) {
	s.choice.mu.Lock()
	defer s.choice.mu.Unlock()
	change(&s.choice.locales)
	s.chooseLanguage(s.server.Language())
}

// Language returns the lines that the player reads, or nil for the config's own. After
// a reload it looks them up anew. The pointer stays the same for as long as they do.
func (s *Session) Language() *text.Language {
	s.choice.mu.Lock()
	defer s.choice.mu.Unlock()
	if set := s.server.Language(); set != s.choice.set {
		s.chooseLanguage(set)
	}
	return s.language.Load()
}

func (s *Session) chooseLanguage(set *language.Set) {
	l := s.choice.locales
	if l.Client != "" {
		l.Former = ""
	}
	s.choice.set = set
	s.language.Store(set.For(l.Chosen, l.Client, l.Former).Lines)
}

// Translate puts a text in the player's language, for what reaches them other than by Send or Post.
func (s *Session) Translate(t text.Text) text.Text {
	if lines := s.Language(); lines != nil {
		return t.In(*lines)
	}
	return t
}
