package door

import (
	"bytes"
	"encoding/base64"
	"fmt"
	"image"
	"image/color"
	"image/png"
	"io"
	"math"
	"os"
)

const (
	iconSide = 64
	// maxIconBytes keeps the status, with the icon in base64, within the 32,767
	// characters that a client reads.
	maxIconBytes = 21 << 10
	maxIconFile  = 1 << 20
)

// Icon returns the server list icon as a data URI: the PNG in file, or without
// a file the default one.
func Icon(file string) (string, error) {
	picture := drawRoundhouse()
	if file != "" {
		var err error
		if picture, err = readIcon(file); err != nil {
			return "", err
		}
	}
	// Encoding afresh drops the metadata with which editors swell a file.
	var encoded bytes.Buffer
	if err := png.Encode(&encoded, picture); err != nil {
		return "", fmt.Errorf("encode the icon: %w", err)
	}
	if encoded.Len() > maxIconBytes {
		return "", fmt.Errorf("the icon %s is too large for the server list: save it with 8 bits a channel", file)
	}
	return "data:image/png;base64," + base64.StdEncoding.EncodeToString(encoded.Bytes()), nil
}

func readIcon(file string) (image.Image, error) {
	f, err := os.Open(file)
	if err != nil {
		return nil, fmt.Errorf("read the icon: %w", err)
	}
	defer f.Close()
	data, err := io.ReadAll(io.LimitReader(f, maxIconFile))
	if err != nil {
		return nil, fmt.Errorf("read the icon: %w", err)
	}
	size, err := png.DecodeConfig(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the icon %s is not a PNG: %w", file, err)
	}
	if size.Width != iconSide || size.Height != iconSide {
		return nil, fmt.Errorf("the icon %s is %d by %d pixels: clients show only %d by %d", file, size.Width, size.Height, iconSide, iconSide)
	}
	picture, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return nil, fmt.Errorf("the icon %s is damaged: %w", file, err)
	}
	return picture, nil
}

// drawRoundhouse draws an engine shed from above, in blocks of two pixels: a
// ring of bays around a turntable.
func drawRoundhouse() image.Image {
	picture := image.NewNRGBA(image.Rect(0, 0, iconSide, iconSide))
	for y := range iconSide {
		for x := range iconSide {
			picture.SetNRGBA(x, y, roundhouseAt(float64(x/2)-15.5, float64(y/2)-15.5))
		}
	}
	return picture
}

func roundhouseAt(x, y float64) color.NRGBA {
	rgb := func(c uint32) color.NRGBA {
		return color.NRGBA{R: uint8(c >> 16), G: uint8(c >> 8), B: uint8(c), A: 0xff}
	}
	const night, gold, steel = 0x1d2433, 0xffb62e, 0x566178
	bays := [...]uint32{0xe8503f, 0xf2873a, 0xf7d046, 0x5fc46b, 0x35bdb2, 0x4a8fe7, 0x9166e0, 0xe060a8}

	radius := math.Hypot(x, y)
	bay, within := math.Modf((math.Atan2(y, x)/(2*math.Pi) + 1 + 1.0/16) * float64(len(bays)))
	fromWall := min(within, 1-within) * radius * 2 * math.Pi / float64(len(bays))
	switch {
	case radius > 16:
		return color.NRGBA{}
	case radius > 14.6:
		return rgb(night)
	case radius > 9 && fromWall > 0.6:
		return rgb(bays[int(bay)%len(bays)])
	case radius > 7.6:
		return rgb(night)
	case radius < 1.6:
		return rgb(0xffffff)
	case math.Abs(x+y) < 2.5:
		return rgb(gold)
	case radius > 6.3:
		return rgb(steel)
	}
	return rgb(night)
}
