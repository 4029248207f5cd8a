package web

import (
	"fmt"
	"math"
)

// rgb has each of a colour's parts from 0 to 255.
type rgb [3]float64

func rgbOf(c uint32) rgb { return rgb{float64(c >> 16 & 255), float64(c >> 8 & 255), float64(c & 255)} }

func (c rgb) String() string { return fmt.Sprintf("#%02x%02x%02x", int(c[0]), int(c[1]), int(c[2])) }

// The two inks, and the backgrounds in layout.css that are hardest to read on.
var (
	black, white            = rgbOf(0), rgbOf(0xffffff)
	darkRaised, lightRaised = rgbOf(0x272b35), rgbOf(0xefece4)
)

// linkContrast is above WCAG's 4.5, since a badge tints its own background.
const linkContrast = 5.5

// luminance and contrast are as WCAG 2 defines them.
func (c rgb) luminance() (sum float64) {
	for i, weight := range [3]float64{0.2126, 0.7152, 0.0722} {
		if v := c[i] / 255; v <= 0.04045 {
			sum += weight * v / 12.92
		} else {
			sum += weight * math.Pow((v+0.055)/1.055, 2.4)
		}
	}
	return sum
}

func contrast(a, b rgb) float64 {
	ratio := (a.luminance() + 0.05) / (b.luminance() + 0.05)
	return max(ratio, 1/ratio)
}

// ink returns black or white, whichever is clearer on a colour.
func (c rgb) ink() rgb {
	if contrast(c, black) > contrast(c, white) {
		return black
	}
	return white
}

// on returns the colour, made just so much lighter or darker that it has some contrast with a background.
func (c rgb) on(background rgb, least float64) rgb {
	mixed, ink := c, background.ink()
	for share := 0.0; share <= 1 && contrast(mixed, background) < least; share += 1.0 / 64 {
		for i := range mixed {
			mixed[i] = math.Round(c[i] + (ink[i]-c[i])*share)
		}
	}
	return mixed
}

// theme returns the style sheet that gives the page a colour.
func theme(brand rgb) []byte {
	const fillContrast = 1.5 // so that a white or a black bar still shows
	on := func(background rgb) string {
		fill := brand.on(background, fillContrast)
		return fmt.Sprintf(":root { --brand: %v; --on-brand: %v; --accent: %v; }", fill, fill.ink(), brand.on(background, linkContrast))
	}
	return fmt.Appendf(nil, "%s\n@media (prefers-color-scheme: light) { %s }\n", on(darkRaised), on(lightRaised))
}
