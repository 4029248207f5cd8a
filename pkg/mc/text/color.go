package text

import (
	"fmt"
	"strconv"
	"strings"
)

// Color is one of the sixteen named colours, or any RGB value. Zero is none.
type Color uint32

const (
	rgbBit   = 1 << 24
	namedBit = 1 << 25
)

// The named colours, in the order of their codes &0 to &f.
const (
	Black Color = namedBit + iota
	DarkBlue
	DarkGreen
	DarkAqua
	DarkRed
	DarkPurple
	Gold
	Gray
	DarkGray
	Blue
	Green
	Aqua
	Red
	LightPurple
	Yellow
	White
)

var palette = [16]struct {
	name string
	rgb  uint32
}{
	{"black", 0x000000}, {"dark_blue", 0x0000aa}, {"dark_green", 0x00aa00}, {"dark_aqua", 0x00aaaa},
	{"dark_red", 0xaa0000}, {"dark_purple", 0xaa00aa}, {"gold", 0xffaa00}, {"gray", 0xaaaaaa},
	{"dark_gray", 0x555555}, {"blue", 0x5555ff}, {"green", 0x55ff55}, {"aqua", 0x55ffff},
	{"red", 0xff5555}, {"light_purple", 0xff55ff}, {"yellow", 0xffff55}, {"white", 0xffffff},
}

// RGB returns the colour 0xRRGGBB.
func RGB(rgb uint32) Color { return Color(rgb&0xffffff | rgbBit) }

// Named returns the index, 0 to 15, of a named colour.
func (c Color) Named() (index int, ok bool) {
	if c < Black || c > White {
		return 0, false
	}
	return int(c - Black), true
}

// RGB returns the colour as 0xRRGGBB.
func (c Color) RGB() uint32 {
	if i, ok := c.Named(); ok {
		return palette[i].rgb
	}
	return uint32(c) & 0xffffff
}

// String returns the spelling that a client reads, "red" or "#ffaa00", and ""
// for no colour.
func (c Color) String() string {
	if i, ok := c.Named(); ok {
		return palette[i].name
	}
	if c == 0 {
		return ""
	}
	return fmt.Sprintf("#%06x", c.RGB())
}

// MarshalText spells the colour as String does.
func (c Color) MarshalText() ([]byte, error) { return []byte(c.String()), nil }

// UnmarshalText reads a name, in any case, or #RRGGBB.
func (c *Color) UnmarshalText(b []byte) error {
	name := strings.ToLower(strings.TrimSpace(string(b)))
	name = strings.NewReplacer(" ", "_", "-", "_", "grey", "gray").Replace(name)
	if name == "" {
		*c = 0
		return nil
	}
	if rgb, ok := hexColor(name[1:]); ok && name[0] == '#' {
		*c = rgb
		return nil
	}
	names := make([]string, len(palette))
	for i, p := range palette {
		if names[i] = p.name; p.name == name {
			*c = Black + Color(i)
			return nil
		}
	}
	return fmt.Errorf("unknown colour %q: use #RRGGBB or one of %s", b, strings.Join(names, ", "))
}

// hexColor reads exactly six hexadecimal digits.
func hexColor(digits string) (Color, bool) {
	rgb, err := strconv.ParseUint(digits, 16, 24)
	return RGB(uint32(rgb)), err == nil && len(digits) == 6
}
