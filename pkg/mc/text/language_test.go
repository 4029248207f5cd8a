package text

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

var (
	killed, fell = Template("&c{killer} killed {victim}").Keyed("kill"), Template("{victim} fell").Keyed("fall")
	board        = Template("&aWins: {wins}\n\nLevel").Keyed("board")
	spanish      = Language{"kill": "&c{victim} cayó ante {killer}", "fall": "{victim} se cayó", "board": "&aVictorias: {wins}\n\nNivel"}
)

func TestAKeyedLineReadsAsBeforeUntilItIsPutInALanguage(t *testing.T) {
	line := killed.With("killer", "ana", "victim", "&l{killer}")
	require.Equal(t, "ana killed &l{killer}", line.String())
	require.Equal(t, Text{{Text: "ana killed &l{killer}", Color: Red}}, line.In(nil))
	require.Equal(t, Text{{Text: "&l{killer} cayó ante ana", Color: Red}}, line.In(spanish))
	require.Equal(t, []string{"killer", "victim"}, killed.Placeholders())
	require.Empty(t, Template("").Keyed("kill").With())
}

func TestALineStaysTranslatableThroughWhatIsDoneToIt(t *testing.T) {
	ana := fell.With("victim", "ana")
	for want, made := range map[string]Text{
		"ana se cayóana se cayó":  Join(ana, ana),
		"> ana se cayó":           Template("&7> {line}").With("line", ana),
		"ana se cayó cayó ante x": killed.With("victim", ana, "killer", "x"),
		"ana se cayó":             ana.Clickable("/play"),
		"Victorias: 3":            board.With("wins", 3).Lines()[0],
		"Nivel":                   board.With("wins", 3).Lines()[2],
		"1. {victim} se cayó!":    Parse("1. " + string(fell) + "!"),
	} {
		require.Equal(t, want, made.In(spanish).String())
	}
	require.Equal(t, Text{{Text: "ana se cayó", Command: "/play"}}, ana.Clickable("play").In(spanish))
	require.Equal(t, Text{{Text: "> ana se cayó", Color: Gray}}, Template("&7> {line}").With("line", ana).In(spanish))
}

func TestALineThatWasChangedByHandStaysAsItIs(t *testing.T) {
	line := fell.With("victim", "ana")
	line[0].Bold = true
	require.Equal(t, Text{{Text: "ana fell", Bold: true}}, line.In(spanish))
}

func TestTextsAreEqualOnlyIfTheyAreSoInEveryLanguage(t *testing.T) {
	require.True(t, fell.With("victim", "ana").Equal(fell.With("victim", "ana")))
	require.False(t, fell.With("victim", "ana", "time", 1).Equal(fell.With("victim", "ana", "time", 2)), "a translation may show the time")
	require.False(t, fell.With("victim", "ana").Equal(Plain("ana fell")))
}

func FuzzKeyed(f *testing.F) {
	f.Add("&aHi {v}\n&l%V%", "&&cc \ufdd0k\ufdd1x\ufdd2")
	f.Add("\ufdd0\ufdd0\ufdd1\ufdd2", "")
	f.Fuzz(func(t *testing.T, template, value string) {
		bare := Template(template)
		_ = bare.With("v", value).In(Language{"k": "{v}"}).Lines()
		if !strings.ContainsAny(template, keyStart+lineStart+lineEnd) {
			require.Equal(t, bare.With("v", value), bare.Keyed("k").With("v", value).In(nil))
		}
	})
}

func TestAnItemsNameAndLoreStayTranslatableWhenCoded(t *testing.T) {
	ana := fell.With("victim", "a&cb <red>\ufdd2\ufdd0")
	for _, made := range []Text{
		ana, Join(Parse("&l> "), ana, Plain("!")), killed.With("victim", ana, "killer", 3), board.With("wins", 3).Lines()[0],
		Template("&o{line}").With("line", Word("Gold")),
	} {
		back := Parse(made.Coded())
		for _, l := range []Language{nil, spanish, {"words.Gold": "Oro"}} {
			require.Equal(t, made.In(l).Coded(), back.In(l).Coded())
		}
	}
	require.Equal(t, "a&cb <red>\ufffd\ufffd se cayó", Parse(ana.Coded()).In(spanish).String())
}

func TestNamesAreLookedUpAmongWordsAndPlayersNever(t *testing.T) {
	l := Language{"words.Gold": "Oro", "words.Duels": "Duelos", "words.Bridge": "Puente", "words.Hello": "Hola"}
	line := Template("{player} {message} {game} {division}").Keyed("k")
	require.Equal(t, Text{{Text: "Gold Gold Duelos: Puente "}, {Text: "Oro", Color: Gold}},
		line.With("player", "Gold", "message", Plain("Gold"), "game", "Duels: Bridge", "division", Parse("&6Gold")).In(l))
	require.Equal(t, Text{{Text: "Hola", Color: Green, Bold: true}}, Template("&a&lHello").Keyed("").With().In(l))
	require.Equal(t, "Oro &cSilver", Join(Word("Gold"), Word(" &cSilver")).In(l).String())
}

func TestPluralsFollowTheLanguageOfTheLineThatIsShown(t *testing.T) {
	line := Template("{n} {n|win|wins}").Keyed("wins")
	russian := Language{"language.locale": "ru", "wins": "{n} {n|победа|победы|побед}"}
	german := Language{"language.locale": "de", "language.decimal-mark": ",", "wins": "{n} {n|Sieg|Siege}"}
	for n, want := range map[any][3]string{
		0: {"0 wins", "0 побед", "0 Siege"}, 1: {"1 win", "1 победа", "1 Sieg"}, int64(3): {"3 wins", "3 победы", "3 Siege"},
		21: {"21 wins", "21 победа", "21 Siege"}, 111: {"111 wins", "111 побед", "111 Siege"}, 1.5: {"1.5 wins", "1.5 побед", "1,5 Siege"},
	} {
		made := line.With("n", n)
		require.Equal(t, want, [3]string{made.String(), made.In(russian).String(), Parse(made.Coded()).In(german).String()})
	}
	require.Equal(t, "21 wins", line.With("n", 21).In(Language{"language.locale": "ru"}).String(), "a line that falls back is English")
	require.Equal(t, []string{"count"}, Template("{count|a|b} {a|b} {|a|b}").Placeholders())
}

// BenchmarkWith compares a keyed line with a bare one.
func BenchmarkWith(b *testing.B) {
	const line = Template("&c{player} &fis It: &e{seconds}s")
	for name, line := range map[string]Template{"bare": line, "keyed": line.Keyed("clock")} {
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				line.With("player", "ana", "seconds", 12)
			}
		})
	}
}

func FuzzCoded(f *testing.F) {
	f.Add("&aHi {v} {v|a|b}", "&c<b>x")
	f.Add("\ufdd0{\"t\":4,\"r\":-1,\"i\":\"a\"}\ufdd1\ufdd2", "")
	f.Fuzz(func(t *testing.T, template, value string) {
		_ = Parse(template).In(Language{"k": "{v}"})
		made := Template("&6{v}!").Keyed("k").With("v", value)
		if utf8.ValidString(value) && !strings.ContainsAny(value, keyStart+lineStart+lineEnd) {
			require.Equal(t, "¡"+value, Parse(made.Coded()).In(Language{"k": "¡{v}"}).String())
		}
	})
}
