package text

import (
	"testing"

	"github.com/stretchr/testify/require"
)

func TestTagsAreReadAsMiniMessageReadsThem(t *testing.T) {
	for in, want := range map[string]Text{
		"<gold><bold>Castle</bold></gold> <#FFAA00>games":                       {{Text: "Castle", Color: Gold, Bold: true}, {Text: " "}, {Text: "games", Color: RGB(0xffaa00)}},
		"<b>a<RED>b</red>c<!b>d":                                                {{Text: "a", Bold: true}, {Text: "b", Color: Red, Bold: true}, {Text: "c", Bold: true}, {Text: "d"}},
		"<color:dark_grey><u>a</color>b</u><i><reset><br/>c":                    {{Text: "a", Color: DarkGray, Underlined: true}, {Text: "b\nc"}},
		"&7a<red>b</red>c":                                                      Parse("&7a&cb&7c"),
		"<gradient:#000000:#0000ff>aé<b>c</gradient>d":                          {{Text: "a", Color: RGB(0)}, {Text: "é", Color: RGB(0x80)}, {Text: "c", Color: RGB(0xff), Bold: true}, {Text: "d"}},
		"<click:run_command:/play><hover:show_text:'<red>Go: now'>&aa</click>b": {{Text: "a", Color: Green, Command: "/play", Hover: "Go: now"}, {Text: "b"}},
		"<click:open_url:'https://example.com'>site</click>":                    {{Text: "site", Link: "https://example.com"}},
		`\<red> \<player>`:                                                      Plain(`<red> \<player>`),
	} {
		require.Equal(t, want, Parse(in), in)
	}
	for _, in := range []string{"/msg <player> <message>", "<3", "a < b > c", "<>", "<#12>", "<color>", "<red", "<click>"} {
		require.Equal(t, Plain(in), Parse(in), in)
	}
}

func TestAValueIsNeverReadForTags(t *testing.T) {
	require.Equal(t, Plain("<red>a"), Template("{v}").With("v", "<red>a"))
	require.Equal(t, Plain("<red> hi"), Template("<{v}> hi").With("v", "red"))
	require.Equal(t, Text{{Text: "x", Hover: "'><red>"}}, Template("<hover:show_text:'{v}'>x").With("v", "'><red>"))
}

func TestAGradientAroundATranslatedLineHasRealColours(t *testing.T) {
	line := Template("hello").Keyed("k")
	for _, got := range []Text{("<gradient:red:blue>" + line).With(), Template("<gradient:red:blue>{v}").With("v", line.With())} {
		require.Equal(t, Text{{Text: "hola", Color: Red}}, got.In(Language{"k": "hola"}))
	}
}

func TestPluginsPlaceholdersAreFilled(t *testing.T) {
	const line Template = "%player% %player_name% %Time_Left% 5%off% 50% or 60% %e2%80"
	require.Equal(t, "ana ana 3 5%off% 50% or 60% %e2%80", line.With("player", "ana", "time-left", 3).String())
	require.Equal(t, []string{"player", "time-left"}, line.Placeholders())
}

func FuzzTags(f *testing.F) {
	f.Add("<gradient:red:#00ff00:0.5>a<rainbow>{v}</gradient><hover:show_text:'<b>\\''>c")
	f.Fuzz(func(t *testing.T, line string) {
		for _, span := range Template(line).With("v", Template("&ax").Keyed("k").With()).In(Language{"k": "<rainbow>y"}) {
			require.Zero(t, span.Color&blendBit)
			require.NotEmpty(t, span.Text)
		}
	})
}
