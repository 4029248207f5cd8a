package cli

import (
	"fmt"
	"regexp"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// shippedLanguages returns the default config, and the translations that come with it.
func shippedLanguages(t *testing.T) (*config.Config, []language.Language) {
	t.Helper()
	p := &program{games: match.AllOf(games.BuiltIn())}
	cfg, err := config.Parse("config.yml", fmt.Appendf(nil, "languages: {folder: %q}", t.TempDir()), p.sections()...)
	require.NoError(t, err)
	set, err := language.Load(cfg)
	require.NoError(t, err)
	require.Equal(t, []string{"en", "de", "es", "pt_br"}, set.Locales())
	return cfg, set.All()[1:]
}

var (
	// sameEverywhere is what a line may have without needing a translation: placeholders, commands and the product's name.
	sameEverywhere = regexp.MustCompile(`\{[\w-]+\}|%\w+%|/\w+|Roundhouse`)
	twoLetters     = regexp.MustCompile(`\pL{2}`)
	typedCommand   = regexp.MustCompile(`(?:^|[ (]|&.)(/[a-z]+)`)
)

func hasWords(line text.Template) bool {
	return twoLetters.MatchString(sameEverywhere.ReplaceAllString(line.With().String(), " "))
}

// shownWords lists what players read of the built-in games and the moderation log that is no line of the config.
func shownWords(t *testing.T, cfg *config.Config) (words []string) {
	described, err := catalog.Describe(match.AllOf(games.BuiltIn()), cfg)
	require.NoError(t, err)
	for _, g := range described {
		words = append(words, g.Title)
		for _, m := range g.Modes {
			words = append(words, m.Title)
		}
		for _, s := range g.Stats {
			words = append(words, s.Title)
		}
	}
	words = append(words, moderation.Automatic, moderation.Operator)
	for _, kind := range moderation.Kinds {
		words = append(words, string(kind))
	}
	written, err := config.Parse("printed", []byte(config.Print(cfg)), (&program{games: match.AllOf(games.BuiltIn())}).sections()...)
	require.NoError(t, err)
	note := func(shown ...string) error { words = append(words, shown...); return nil }
	require.Empty(t, config.Review(written, func(k game.Kit) error { return note(k.Title, k.About) }))
	require.Empty(t, config.Review(written, func(w game.Ware) error { return note(w.About) }))
	require.Empty(t, config.Review(written, func(p game.StockPage) error { return note(p.Title) }))
	require.Empty(t, config.Review(written, func(l game.Loot) error { return note(l.Stack.Name, l.Stack.Lore) }))
	return words
}

// translated reports whether a language has some words, with or without the colour before them.
func translated(l text.Language, words string) bool {
	return l["words."+words] != "" || l["words."+text.Parse(words).String()] != ""
}

func TestShippedLanguagesHaveNoFault(t *testing.T) {
	cfg, languages := shippedLanguages(t)
	require.NoError(t, language.CheckShipped(cfg))
	commands := func(line text.Template) (found []string) {
		for _, match := range typedCommand.FindAllStringSubmatch(string(line), -1) {
			found = append(found, match[1])
		}
		slices.Sort(found)
		return found
	}
	for _, l := range languages {
		for _, line := range cfg.Lines() {
			if own, ok := (*l.Lines)[line.Key]; ok {
				assert.ElementsMatch(t, line.Text.Placeholders(), own.Placeholders(), "%s: the placeholders of %s", l.Locale, line.Key)
				assert.Equal(t, commands(line.Text), commands(own), "%s: the commands in %s", l.Locale, line.Key)
			}
		}
	}
}

func TestShippedLanguagesAreComplete(t *testing.T) {
	cfg, languages := shippedLanguages(t)
	words := shownWords(t, cfg)
	var missing []string
	lack := func(key string, english text.Template, has func(text.Language) bool) {
		var locales []string
		for _, l := range languages {
			if hasWords(english) && !has(*l.Lines) {
				locales = append(locales, l.Locale)
			}
		}
		if entry := fmt.Sprintf("%s: %q  # %s", key, english, strings.Join(locales, ", ")); len(locales) > 0 && !slices.Contains(missing, entry) {
			missing = append(missing, entry)
		}
	}
	for _, line := range cfg.Lines() {
		if strings.HasPrefix(line.Key, "words.") {
			words = append(words, string(line.Text))
		} else if line.Shares == "" {
			lack(line.Key, line.Text, func(l text.Language) bool { return l[line.Key] != "" })
		}
	}
	for _, shown := range words {
		lack("words", text.Template(shown), func(l text.Language) bool { return translated(l, shown) })
	}
	if len(missing) > 0 {
		t.Errorf("add these to internal/base/language/shipped, or to their game's languages folder:\n%s", strings.Join(missing, "\n"))
	}
}
