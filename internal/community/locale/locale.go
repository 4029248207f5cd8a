// Package locale remembers which language each player reads, and has /language.
//
// Both the language that a player chose and that of their client are preferences, so they
// are kept in the archive. The second is what lets a refused login be told in it.
package locale

import (
	"context"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/wire/backend"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// The keys of the preferences.
const (
	prefix    = "language/"
	chosenKey = "chosen"
	clientKey = "client"
)

// loginWait bounds how long a login waits to learn its language.
const loginWait = 300 * time.Millisecond

// retries are the pauses after which preferences that did not come in time are asked for again.
var retries = []time.Duration{time.Second, 5 * time.Second, 30 * time.Second}

// Store is where preferences are. A [cluster.ProfileStore] is one.
type Store interface {
	FetchPreferences(ctx context.Context, player uuid.UUID, prefix string) (found map[string]string, sure bool, err error)
	Preferences(ctx context.Context, player uuid.UUID, prefix string) (map[string]string, error)
	Prefer(ctx context.Context, changes ...cluster.Preference) error
}

// Remember returns a server's options, changed so that each session is in its player's
// language before it is admitted or refused. They must have Language and Admit.
func Remember(store Store, o backend.Options) backend.Options {
	admit, play := o.Admit, o.Play
	o.Admit = func(ctx context.Context, s *backend.Session) text.Text {
		if !recall(ctx, store, s) {
			go recallLater(store, s)
		}
		return admit(ctx, s)
	}
	o.Play = func(s *backend.Session) {
		noteClient(store, o.Language(), s)
		defer func() { noteClient(store, o.Language(), s) }() // They may have changed it since.
		play(s)
	}
	return o
}

// Recall returns the locales that are remembered of a player, who need not be online. It waits a
// moment at most. With an error it has none, and unless it is sure, the archive may have others.
func Recall(ctx context.Context, store Store, player uuid.UUID) (l backend.Locales, sure bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, loginWait)
	defer cancel()
	values, sure, err := store.FetchPreferences(ctx, player, prefix)
	return backend.Locales{Chosen: values[chosenKey], Former: values[clientKey]}, sure, err
}

// recall gives a session the locales that are remembered, and reports whether it could be sure of them.
func recall(ctx context.Context, store Store, s *backend.Session) bool {
	before := s.Locales()
	remembered, sure, err := Recall(ctx, store, s.Profile().ID)
	if err == nil {
		s.ChangeLocales(func(l *backend.Locales) {
			if l.Former = remembered.Former; l.Chosen == before.Chosen { // Otherwise they have just typed /language.
				l.Chosen = remembered.Chosen
			}
		})
	}
	return sure
}

// recallLater is for a player who came while Redis or the api was slow. Their arrival asks the api too.
func recallLater(store Store, s *backend.Session) {
	for _, pause := range retries {
		select {
		case <-s.Done():
			return
		case <-time.After(pause):
		}
		if s.Locales().Chosen != "" {
			return
		}
		recall(context.Background(), store, s)
	}
}

// noteClient remembers the language of a player's client, if it is news. Nothing is kept for one that reads the fallback.
func noteClient(store Store, languages *language.Set, s *backend.Session) {
	l := s.Locales()
	now := languages.For(l.Client).Locale
	if now == languages.For().Locale {
		now = ""
	}
	if l.Client == "" || now == l.Former {
		return
	}
	s.ChangeLocales(func(l *backend.Locales) { l.Former = now })
	go func() {
		ctx, cancel := context.WithTimeout(context.Background(), time.Second)
		defer cancel()
		_ = store.Prefer(ctx, cluster.Preference{Player: s.Profile().ID, Key: prefix + clientKey, Value: now}) // The next server tries again.
	}()
}
