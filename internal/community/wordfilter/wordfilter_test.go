package wordfilter

import (
	"fmt"
	"strings"
	"testing"
	"unicode/utf8"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

var sample = New(
	[]string{"ass", "hell", "Shit*", "*cunt*", "penis", "whore", "nob", "tit", "raping", "kill yourself", "coño", "ano", "сука", "笨蛋", "1488", "bad-site.com"},
	[]string{"Scunthorpe", "shitake*", "año", "hell yeah"},
)

func TestDisguisesAreSeenThrough(t *testing.T) {
	for typed, shown := range map[string]string{
		"you ASS!":              "you ***!",
		"@ss a55 4$s":           "*** *** ***",
		"a s s":                 "* * *",
		"what a p e n i s lol":  "what a * * * * * lol",
		"h.e.l.l, he_ll h-e-ll": "*******, ***** ******",
		"heeeeeeeeeeeeeelllll":  "********************",
		"he11 hel| hhell":       "**** **** *****",
		"shiit sh!tty sh*t":     "***** ****** ****",
		"ｈｅｌｌ 𝐡𝐞𝐥𝐥 ʜᴇʟʟ ⓗⓔⓛⓛ": "**** **** **** ****",
		"héll he\u0301ll":      "**** ****",
		"h\u200be\u00adll":     "****",
		"hеll":                 "****", // with a Cyrillic letter
		"cyka СУКА":            "**** ****",
		"h&ce&lll":             "********",
		"go to&chell":          "go to&c****",
		"megacunts":            "*********",
		"ass123 hell's":        "***123 ****'s",
		"KILL  yourself":       "****  ********",
		"killyourself":         "************",
		"coño":                 "****",
		"你是笨蛋吗":                "你是**吗",
		"1488":                 "****",
		"visit bad site . com": "visit *** **** * ***",
		"hell yeah, hell no":   "hell yeah, **** no",
		"Scunthorpe cunt":      "Scunthorpe ****",
	} {
		masked, found := sample.Mask(typed)
		assert.True(t, found, typed)
		assert.Equal(t, shown, masked, typed)
	}
}

func TestInnocentWordsPass(t *testing.T) {
	for _, typed := range []string{
		"class pass assassin 4ss4ss1n assist grass cl4ss", "as a bass", "hello shell michelle Hellman", "he'll go, who're you",
		"the pen is mine", "it's hit", "this hit me", "push it", "as soon as", "a s", "noob", "title titan petit", "rapping, scraping",
		"go to 455 717 7", "x=4.55", "cono", "feliz año", "piano", "scunthorpe", "shitakes", "skill yourself up", "14880 points", "he ll", "***", "",
		"it is it", "don't i t", "a * s",
	} {
		masked, found := sample.Mask(typed)
		assert.False(t, found, "%q became %q", typed, masked)
		assert.Equal(t, typed, masked)
	}
}

func TestAnEntryThatCannotWorkIsNamed(t *testing.T) {
	require.ErrorContains(t, Check("f*ck"), `"f*ck" has a * in the middle`)
	require.ErrorContains(t, Check(" * "), "has no letters")
	require.ErrorContains(t, Check(strings.Repeat("word, ", 20)), "an entry of its own")
	require.NoError(t, Check("*word*"))
}

func FuzzMask(f *testing.F) {
	f.Add("h&ce l\u0301l \xff", "*hell*")
	f.Fuzz(func(t *testing.T, line, word string) {
		masked, found := New([]string{word, "ass"}, nil).Mask(line)
		require.LessOrEqual(t, utf8.RuneCountInString(masked), utf8.RuneCountInString(line))
		require.True(t, found || masked == line)
	})
}

// BenchmarkMask sets the line that is hardest to search beside an ordinary one, under 2,000 entries.
func BenchmarkMask(b *testing.B) {
	var words []string
	for i := range 2000 {
		words = append(words, string([]rune{'a' + rune(i%26), 'a' + rune(i/26%26), 'i', 'l', 'a' + rune(i/676)}))
	}
	f := New(words, nil)
	for _, part := range []string{"good game, well played ", "!|", "@*$+!|€"} {
		line := strings.Repeat(part, 256/len(part))
		b.Run(fmt.Sprintf("%.4s", part), func(b *testing.B) {
			for b.Loop() {
				f.Mask(line)
			}
		})
	}
}
