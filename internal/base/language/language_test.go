package language

import (
	"fmt"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type lines struct {
	Hello, Bye, Board text.Template
	Volume            int
}

var messages = config.Define("messages", lines{Hello: "&aHello, {player}", Bye: "Bye", Board: "one\ntwo"})

func loadFiles(t *testing.T, files map[string]string) (*config.Config, *Set, error) {
	folder := t.TempDir()
	for name, content := range files {
		require.NoError(t, os.WriteFile(filepath.Join(folder, name), []byte(content), 0o644))
	}
	cfg, err := config.Parse("config.yml", fmt.Appendf(nil, "languages: {folder: %q}\nmessages: {bye: Farewell}", folder), Section, messages)
	require.NoError(t, err)
	set, err := Load(cfg)
	return cfg, set, err
}

func read(set *Set, locale string, line text.Text) string {
	if lines := set.For(locale).Lines; lines != nil {
		return line.In(*lines).String()
	}
	return line.String()
}

func TestEachLocaleReadsItsNearestLanguageAndMissingLinesFallBack(t *testing.T) {
	cfg, set, err := loadFiles(t, map[string]string{
		"es.yml": "\ufeffmessages:\r\n  hello: '&aHola, {player}'\r\n", "PT_BR.yaml": "messages: {hello: 'Olá', bye: Tchau}", "notes.txt": "?", "._es.yml": "\x00",
	})
	require.NoError(t, err)
	say := messages.In(cfg)
	line := text.Join(say.Hello.With("player", "ana"), text.Plain(" "), say.Bye.With())
	for locale, want := range map[string]string{
		"es_es": "Hola, ana Farewell", "es_mx": "Hola, ana Farewell", "pt_br": "Olá Tchau", "pt_pt": "Olá Tchau",
		"en_us": "Hello, ana Farewell", "de_de": "Hello, ana Farewell", "lol_us": "Hello, ana Farewell", "": "Hello, ana Farewell", "?!": "Hello, ana Farewell",
	} {
		require.Equal(t, want, read(set, locale, line), locale)
	}
	require.Same(t, set.For("es_es").Lines, set.For("es_mx").Lines)
	require.Equal(t, "messages:\n  hello: \"&aHello, {player}\"\n  bye: Farewell\n  board: \"one\\ntwo\"\n  volume: 0\n", config.Excerpt(cfg, messages))
}

func TestAFaultInALanguageFileIsNamedWithItsLine(t *testing.T) {
	for want, files := range map[string]map[string]string{
		"es.yml:2: messages.hello: ":                                      {"es.yml": "messages:\n  hello: Hola {jugador}"},
		`es.yml:1: messages: unknown key "volume"`:                        {"es.yml": "messages: {volume: 3}"},
		"es.yml:1: messages.board: it must have 2 lines, as the config's": {"es.yml": "messages: {board: uno}"},
		`es.yml:2: words.Hi {a}: unknown placeholder "b"`:                 {"es.yml": "words:\n  'Hi {a}': 'Hola {b|x|y}'"},
		"spanish.yml: its name must be a locale":                          {"spanish.yml": ""},
		"es.yml: its name must be a locale that no other file has":        {"es.yaml": "", "es.yml": ""},
	} {
		_, _, err := loadFiles(t, files)
		require.ErrorContains(t, err, want)
	}
}
