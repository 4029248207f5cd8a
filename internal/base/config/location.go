package config

import (
	"errors"
	"fmt"
	"math"
	"strconv"
	"strings"
	"unicode"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Location is a place, spelt as keys, as words or as a list. A world's name may come with it, and is ignored.
type Location geom.Location

var errLocation = errors.New(`expected a location, such as {x: 0.5, y: 70, z: 0.5} or "world, 0.5, 70, 0.5"; yaw and pitch may follow`)

// UnmarshalConfig reads any of the spellings.
func (l *Location) UnmarshalConfig(decode func(any) error) error {
	var shape any
	if err := decode(&shape); err != nil {
		return err
	}
	switch shape := shape.(type) {
	case string:
		return l.parse(strings.FieldsFunc(shape, func(r rune) bool { return r == ',' || r == ';' || unicode.IsSpace(r) }))
	case []any:
		var words []string
		if err := decode(&words); err != nil {
			return err
		}
		return l.parse(words)
	}
	var keys struct {
		Class   string `yaml:"=="` // Bukkit writes this into every location that it saves
		World   string
		X, Y, Z *float64
		Yaw     float64
		Pitch   float64 `min:"-90" max:"90"`
	}
	if err := decode(&keys); err != nil {
		return err
	}
	if keys.X == nil || keys.Y == nil || keys.Z == nil {
		return errors.New("a location needs all of x, y and z")
	}
	*l = Location{Vec: geom.V(*keys.X, *keys.Y, *keys.Z), Yaw: math.Mod(keys.Yaw, 360), Pitch: keys.Pitch}
	return nil
}

func (l *Location) parse(words []string) error {
	if len(words) > 0 {
		if _, err := strconv.ParseFloat(words[0], 64); err != nil {
			words = words[1:] // the world
		}
	}
	var n [5]float64
	if len(words) < 3 || len(words) > len(n) {
		return errLocation
	}
	for i, word := range words {
		x, err := strconv.ParseFloat(word, 64)
		if err != nil || math.IsNaN(x) || math.IsInf(x, 0) {
			return fmt.Errorf("%.40q is not a number; %w", word, errLocation)
		}
		n[i] = x
	}
	if math.Abs(n[4]) > 90 {
		return fmt.Errorf("a pitch of %v is out of range; it must be from -90 to 90", n[4])
	}
	*l = Location{Vec: geom.V(n[0], n[1], n[2]), Yaw: math.Mod(n[3], 360), Pitch: n[4]}
	return nil
}

// MarshalConfig returns the location as a printed config shows it.
func (l *Location) MarshalConfig() any {
	return struct{ X, Y, Z, Yaw, Pitch float64 }{l.X, l.Y, l.Z, l.Yaw, l.Pitch}
}
