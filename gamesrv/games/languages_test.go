package games_test

import (
	"bytes"
	"fmt"
	"testing"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/gamesrv/games"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// reader is a client with a language. It keeps what it was sent in the last tick.
type reader struct {
	language *text.Language
	frames   []byte
}

func (r *reader) Language() *text.Language { return r.language }

func (r *reader) Send(out *mc.Outgoing) {
	r.frames = append(r.frames, out.Frames(mc.Format{Version: mc.Versions()[0], Language: r.language})...)
}

// watched is a match of bots, with a spectator for each of the four shipped languages.
type watched struct {
	match.Runner
	readers []*reader
}

// watch starts one. Without shipped translations no line has a key, and all four read English.
func watch(t testing.TB, g match.Game, shipped bool) watched {
	settings := fmt.Appendf(nil, "languages: {folder: %q, shipped: %t}", t.TempDir(), shipped)
	cfg, err := config.Parse("config.yml", settings, append(g.Sections(), language.Section)...)
	require.NoError(t, err)
	languages, err := language.Load(cfg)
	require.NoError(t, err)
	rules, err := g.Load(cfg)
	require.NoError(t, err)
	setup := match.Setup{Seed: 7}
	for i := range byte(min(rules.Limits().MaxPlayers, 8)) {
		setup.Seats = append(setup.Seats, match.Seat{ID: uuid.UUID{1, i}, Name: fmt.Sprint("bot", i), Bot: true})
	}
	w, inputs := watched{Runner: rules.Start(setup)}, []match.Input{}
	for i, locale := range []string{"en", "es", "pt_br", "de"} {
		r, id := &reader{language: languages.For(locale).Lines}, uuid.UUID{2, byte(i)}
		join := match.Join{Profile: mc.Profile{ID: id, Name: locale}, Settings: mc.Settings{ViewDistance: 4}, Spectator: true, Client: r}
		w.readers, inputs = append(w.readers, r), append(inputs, match.Input{Player: id, Action: join})
	}
	w.Step(append(inputs, match.Input{Action: match.Begin{}}))
	return w
}

func (w watched) tick() {
	for _, r := range w.readers {
		r.frames = r.frames[:0]
	}
	w.Step(nil)
}

func TestAMatchPlaysOutTheSameInAnyLanguage(t *testing.T) {
	for _, g := range match.AllOf(games.BuiltIn()) {
		t.Run(g.Info().Name, func(t *testing.T) {
			t.Parallel()
			bare, keyed := watch(t, g, false), watch(t, g, true)
			english, spanish := keyed.readers[0], keyed.readers[1]
			translated := false
			for tick := 0; tick < 600 && !bare.Done(); tick++ {
				if tick == 300 {
					keyed.readers[2].language = keyed.readers[3].language
				}
				bare.tick()
				keyed.tick()
				require.Equal(t, bare.Hash(), keyed.Hash(), "tick %d", tick)
				require.False(t, bytes.Contains(spanish.frames, []byte("\ufdd0messages")), "a key was shown in tick %d", tick)
				translated = translated || bytes.Contains(spanish.frames, []byte("Tiempo restante"))
				require.False(t, bytes.Contains(english.frames, []byte("Tiempo")))
			}
			require.True(t, translated, "the sidebar was sent in Spanish")
		})
	}
}

// BenchmarkLanguages compares a second of play that is read in four languages with the same second without any.
func BenchmarkLanguages(b *testing.B) {
	for _, g := range match.AllOf(games.BuiltIn()) {
		b.Run(g.Info().Name, func(b *testing.B) {
			ticks := func(w watched) func() {
				return func() {
					for range 20 {
						w.tick()
					}
				}
			}
			bare, keyed := testenv.Medians(21, ticks(watch(b, g, false)), ticks(watch(b, g, true)))
			b.ReportMetric(bare/20, "µs/tick-without")
			b.ReportMetric(keyed/20, "µs/tick-with")
			b.ReportMetric(0, "ns/op")
		})
	}
}
