// Package language gathers the languages of a config, from the files that come with
// Roundhouse, with games and from the owner, and finds the one for a client's locale.
//
// A line is put in a player's language when its packet is encoded, so no match
// ever sees a language. A [Set] may be used from any goroutine.
package language

import (
	"slices"
	"strings"
	"unicode"

	bcp47 "golang.org/x/text/language"
	"golang.org/x/text/unicode/norm"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Settings say which languages there are.
type Settings struct {
	Folder   string `doc:"Holds a file for each language that you add or change, named for its locale, such as fr.yml or pt_br.yml."`
	Shipped  bool   `doc:"Whether the translations that come with Roundhouse and with games are used."`
	Fallback string `doc:"The language for a client whose own is not on offer, or not yet known. en is the config's own lines."`
}

const defaultFolder = "languages"

// Section is the languages part of the config. A config that is loaded without it has no languages.
var Section = config.Define("languages", Settings{Folder: defaultFolder, Shipped: true, Fallback: "en"}).
	Doc("Lines for players whose clients are set to other languages.")

// Language is one that players can read.
type Language struct {
	// Locale is spelt as a client would, as in pt_br.
	Locale string
	// Name is what its speakers call it.
	Name string
	// Lines is nil for the config's own.
	Lines *text.Language

	tag bcp47.Tag
}

// Set is the languages of one config. A nil Set has only the config's own lines.
type Set struct {
	languages []Language // in the matcher's order
	fallback  Language
	matcher   bcp47.Matcher
}

var english = Language{Locale: "en", Name: "English", tag: bcp47.English}

// Load reads the files that a config points to, and gives its lines their keys.
// Call it on a new config before anything else reads that; later calls return the same.
func Load(cfg *config.Config) (*Set, error) { return config.Derive(cfg, Section, load) }

// Of returns a function that gives the languages of whichever config is then in force.
func Of(current func() *config.Config) func() *Set {
	return func() *Set {
		set, _ := Load(current()) // A config whose languages have a fault never comes into force.
		return set
	}
}

// All lists the languages, English first.
func (s *Set) All() []Language {
	if s == nil {
		return []Language{english}
	}
	return slices.Clone(s.languages)
}

// For returns the language of the first locale, such as "es_mx", that has one, or else the fallback.
func (s *Set) For(locales ...string) Language {
	if s == nil {
		return english
	}
	for _, locale := range locales {
		if l, ok := s.nearest(locale); ok {
			return l
		}
	}
	return s.fallback
}

func (s *Set) nearest(locale string) (Language, bool) {
	tag, err := bcp47.Parse(locale)
	if err != nil || tag == bcp47.Und {
		return Language{}, false
	}
	if _, i, confidence := s.matcher.Match(tag); confidence >= bcp47.High {
		return s.languages[i], true
	}
	// The matcher is less sure of a far-off dialect, such as Pirate Speak, than its speakers are.
	if i := slices.IndexFunc(s.languages, func(l Language) bool { return related(l.tag, tag) }); i >= 0 {
		return s.languages[i], true
	}
	return Language{}, false
}

// Find returns the language that a player means by a locale, or by the start of its name.
func (s *Set) Find(typed string) (Language, bool) {
	all, folded := s.All(), fold(typed)
	if i := slices.IndexFunc(all, func(l Language) bool {
		return l.Locale == folded || len(folded) > 3 && (strings.HasPrefix(fold(l.Name), folded) || englishNames[folded] == baseOf(l.tag))
	}); i >= 0 {
		return all[i], true
	}
	if s == nil {
		return Language{}, false
	}
	return s.nearest(typed)
}

// englishNames are what the shipped languages may be asked for by, besides their own names.
var englishNames = map[string]string{"english": "en", "spanish": "es", "portuguese": "pt", "german": "de"}

// related reports whether two tags differ only in their regions.
func related(a, b bcp47.Tag) bool {
	first, _ := a.Script()
	second, _ := b.Script()
	return baseOf(a) == baseOf(b) && first == second
}

func baseOf(tag bcp47.Tag) string {
	base, _ := tag.Base()
	return base.String()
}

// fold leaves out what a player may not bother to type: capitals and accents.
func fold(s string) string {
	return strings.Map(func(r rune) rune {
		if unicode.Is(unicode.Mn, r) {
			return -1
		}
		return unicode.ToLower(r)
	}, norm.NFD.String(strings.ReplaceAll(s, "-", "_")))
}
