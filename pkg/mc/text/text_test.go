package text

import (
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/require"
)

func TestCodesSetTheStyleOfWhatFollows(t *testing.T) {
	for in, want := range map[string]Text{
		"":                    nil,
		"&a":                  nil,
		"&aHi &#FFAA00there":  {{Text: "Hi ", Color: Green}, {Text: "there", Color: RGB(0xffaa00)}},
		"§c§lA&EB&rC":         {{Text: "A", Color: Red, Bold: true}, {Text: "B", Color: Yellow}, {Text: "C"}},
		"&k&m&n&oX":           {{Text: "X", Obfuscated: true, Strikethrough: true, Underlined: true, Italic: true}},
		"&x&0&0&0&0&0&0black": {{Text: "black", Color: RGB(0)}},
		"&7a&7b":              {{Text: "ab", Color: Gray}},
	} {
		require.Equal(t, want, Parse(in), in)
	}
}

func TestWhatIsNotACodeStays(t *testing.T) {
	for _, in := range []string{"this & that", "&", "§", "&z", "&#12", "&#GGGGGG", "&#+12345", "&x", "&🏆", "{player} 100%"} {
		require.Equal(t, Plain(in), Parse(in), in)
	}
}

func TestAValueArrivesAsTyped(t *testing.T) {
	const format Template = "&8(&b%RANK%&8) &f%PLAYER% &7= &f%MESSAGE%"
	for _, typed := range []string{"Hello!", "%j", "&#000000", "&&cc", "§kx", "🏆", "{player} %RANK%", "%s%d"} {
		got := format.With("message", typed, "rank", "Novice", "player", "ana")
		require.Equal(t, "(Novice) ana = "+typed, got.String())
		require.Equal(t, Span{Text: typed, Color: White}, got[len(got)-1])
	}
	require.Equal(t, Plain("&c"), Template("&{x}").With("x", "c"), "a value cannot finish a code")
}

func TestATextValueKeepsItsOwnStyle(t *testing.T) {
	got := Template("&7&l[{name}]").With("name", Parse("a&cb"))
	require.Equal(t, Text{
		{Text: "[a", Color: Gray, Bold: true}, {Text: "b", Color: Red, Bold: true}, {Text: "]", Color: Gray, Bold: true},
	}, got)
}

func TestNumbersAreShort(t *testing.T) {
	got := Template("{a} {b} {c} {d} {e} {missing}").With("a", 3, "b", 2.0/3, "c", 100.0, "d", 1.5, "e", 0.0)
	require.Equal(t, "3 0.67 100 1.5 0 {missing}", got.String())
}

func TestPlaceholdersAreListedOnceInLowerCase(t *testing.T) {
	got := Template("{killer} %VICTIM% {victim} {time-left}% 5%off% {} {1} { x}").Placeholders()
	require.Equal(t, []string{"killer", "victim", "time-left"}, got)
}

func TestAStyleCarriesAcrossLines(t *testing.T) {
	require.Equal(t, []Text{Parse("&aone"), nil, Parse("&atwo &cthree")}, Parse("&aone\n\ntwo &cthree").Lines())
	require.Empty(t, Plain("").Lines())
}

func TestJoinAndClickableLeaveTheirArgumentsAlone(t *testing.T) {
	a := Plain("a")
	require.Equal(t, Plain("ab"), Join(a, nil, Plain("b")))
	require.Equal(t, Text{{Text: "a", Command: "/play"}}, a.Clickable("play"))
	require.True(t, a.Equal(Plain("a")))
}

func TestColoursAreSpelledAsAClientReadsThem(t *testing.T) {
	for want, c := range map[string]Color{"": 0, "black": Black, "light_purple": LightPurple, "#000000": RGB(0), "#ffaa00": RGB(0xffaa00)} {
		require.Equal(t, want, c.String())
		var back Color
		require.NoError(t, back.UnmarshalText([]byte(strings.ToUpper(want))))
		require.Equal(t, c, back)
	}
	require.ErrorContains(t, new(Color).UnmarshalText([]byte("pink")), `unknown colour "pink"`)
}

func FuzzTemplate(f *testing.F) {
	f.Add("&aHi &#FFAA00{v} %V% §l", "&&cc %j 🏆")
	f.Add("&x&1&2&3&4&5&6\n{", "§")
	f.Fuzz(func(t *testing.T, template, value string) {
		if strings.Contains(template, keyStart) {
			t.Skip("FuzzKeyed has these")
		}
		parsed := Parse(template)
		require.LessOrEqual(t, len(parsed.String()), len(template))
		require.True(t, parsed.Equal(Template(template).With()))
		for _, span := range parsed {
			require.NotEmpty(t, span.Text)
			require.True(t, utf8.ValidString(span.Text) || !utf8.ValidString(template))
		}
		got := Template(template+" {v}").With("v", value).String()
		require.True(t, strings.HasSuffix(got, " "+value))
	})
}
