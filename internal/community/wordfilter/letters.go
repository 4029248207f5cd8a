package wordfilter

import (
	"strings"
	"unicode"

	"golang.org/x/text/unicode/norm"
)

// longestRun is how many of the same character in a row are told apart. Further ones join the last.
const longestRun = 4

// lookalikes lists, for a character, the letters that it is used in place of.
var lookalikes = func() map[rune]string {
	table := map[rune]string{
		'0': "o", '1': "il", '3': "e", '4': "a", '5': "s", '7': "t", '8': "b", '9': "g",
		'@': "a", '$': "s", '!': "i", '|': "il", '+': "t", '€': "e", '*': "aeiou",
		'ø': "o", 'ł': "l", 'đ': "d", 'ı': "i", 'ƒ': "f",
	}
	// Each pair is a Cyrillic letter, a Greek one or a small capital, and the Latin one that it resembles.
	const pairs = "аa вb сc еe нh іi јj кk мm оo рp ѕs тt хx уy αa βb εe ιi κk νv οo ρp τt υu χx " +
		"ᴀa ʙb ᴄc ᴅd ᴇe ꜰf ɢg ʜh ɪi ᴊj ᴋk ʟl ᴍm ɴn ᴏo ᴘp ʀr ꜱs ᴛt ᴜu ᴠv ᴡw ʏy ᴢz"
	for pair := range strings.FieldsSeq(pairs) {
		r := []rune(pair)
		table[r[0]] += string(r[1])
		table[r[1]] += string(r[0])
	}
	return table
}()

// cell is one character of a line, as a reader sees it.
type cell struct {
	char rune // in lower case, with its accent
	// reads has every letter that it may stand for, itself included.
	reads      string
	start, end int // in the line's bytes
	// afterCode says that a colour code, which is no cell, came just before it.
	afterCode bool
}

func (c cell) is(letter rune) bool { return strings.ContainsRune(c.reads, letter) }

func (c cell) letter() bool { return unicode.IsLetter(c.char) }

func (c cell) space() bool { return unicode.IsSpace(c.char) }

// separator reports whether it can be put between a word's letters without making
// another word of them, as an apostrophe does in "he'll".
func (c cell) separator() bool {
	return !c.letter() && !unicode.IsDigit(c.char) && !strings.ContainsRune("'’`´", c.char)
}

// standIn reports whether it is no letter, but may be read as one in the middle of a word.
func (c cell) standIn() bool { return unicode.IsDigit(c.char) || c.char == '@' || c.char == '$' }

// unspaced reports whether its script is written without spaces, so that a word can start anywhere.
func (c cell) unspaced() bool {
	return unicode.In(c.char, unicode.Han, unicode.Hiragana, unicode.Katakana, unicode.Thai)
}

func invisible(r rune) bool { return unicode.In(r, unicode.Mn, unicode.Me, unicode.Cf) }

// codeAt returns the length of the colour code that s starts with, or 0.
func codeAt(s string) int {
	for _, mark := range []string{"&", "§"} {
		if rest, marked := strings.CutPrefix(s, mark); marked && rest != "" && strings.IndexByte("0123456789abcdefklmnorABCDEFKLMNOR", rest[0]) >= 0 {
			return len(mark) + 1
		}
	}
	return 0
}

// read splits a line into cells. With skipCodes, colour codes are taken to be invisible.
func read(line string, skipCodes bool) (cells []cell) {
	run, afterCode := 0, false
	for at := 0; at < len(line); {
		if size := codeAt(line[at:]); size > 0 && skipCodes {
			at, afterCode = at+size, true
			continue
		}
		end := at + max(norm.NFKC.NextBoundaryInString(line[at:], true), 1)
		for _, char := range strings.ToLower(norm.NFKC.String(line[at:end])) {
			last := len(cells) - 1
			repeats := last >= 0 && cells[last].char == char
			if invisible(char) || repeats && run == longestRun {
				if last >= 0 {
					cells[last].end = end
				}
				continue
			}
			if run++; !repeats {
				run = 1
			}
			bare := []rune(norm.NFD.String(string(char)))[0]
			if unicode.Is(unicode.Hangul, char) { // Its parts are letters, not accents.
				bare = char
			}
			cells = append(cells, cell{char, string(char) + string(bare) + lookalikes[bare], at, end, afterCode})
			afterCode = false
		}
		at = end
	}
	return cells
}
