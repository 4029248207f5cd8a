package door

import (
	"sync/atomic"

	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Reader knows which language a player reads. It suits any goroutine.
type Reader struct {
	// Languages may be nil, for the config's own alone.
	Languages      func() *language.Set
	chosen, client atomic.Value // locales
}

// ChooseLocale takes the one that the player picked with /language, or "".
func (r *Reader) ChooseLocale(locale string) { r.chosen.Store(locale) }

// NoteSettings takes the locale from a client's settings.
func (r *Reader) NoteSettings(v *mc.Version, settings mc.Frame) {
	var locale mc.Locale
	if settings.Decode(v, &locale) == nil {
		r.client.Store(string(locale))
	}
}

// Language returns nil for the config's own.
func (r *Reader) Language() *text.Language {
	if r.Languages == nil {
		return nil
	}
	chosen, _ := r.chosen.Load().(string)
	client, _ := r.client.Load().(string)
	return r.Languages().For(chosen, client).Lines
}

// Translate returns a line in the player's language.
func (r *Reader) Translate(line text.Text) text.Text {
	if language := r.Language(); language != nil && line.Translatable() {
		return line.In(*language)
	}
	return line
}

// ForAnyone returns a line in the fallback language, for a client whose own is not known.
func (o Options) ForAnyone(line text.Text) text.Text {
	return (&Reader{Languages: o.Languages}).Translate(line)
}
