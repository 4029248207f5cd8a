package text

import (
	"strings"
	"testing"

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
