package moderation

import (
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/language"
)

const (
	day     = 24 * time.Hour
	maxTerm = 100 * 365 * day
)

var units = map[string]time.Duration{"s": time.Second, "m": time.Minute, "h": time.Hour, "d": day, "w": 7 * day, "y": 365 * day}

// ParseTerm reads how long a ban or a mute lasts, as in 90s, 30m, 1d12h, 2w or 1y.
// "forever" is 0.
func ParseTerm(typed string) (time.Duration, error) {
	rest := strings.ToLower(typed)
	if rest == "forever" {
		return 0, nil
	}
	malformed := fmt.Errorf("%q is not a time from 1s to 100y: write it like 30m, 12h, 7d or forever, or give a date like 2030-01-31", typed)
	var term time.Duration
	for rest != "" {
		digits := len(rest) - len(strings.TrimLeft(rest, "0123456789"))
		count, err := strconv.ParseInt(rest[:digits], 10, 64)
		if err != nil || digits == len(rest) {
			return 0, malformed
		}
		unit := units[rest[digits:digits+1]]
		if unit == 0 || count > int64((maxTerm-term)/unit) {
			return 0, malformed
		}
		term, rest = term+time.Duration(count)*unit, rest[digits+1:]
	}
	if term == 0 {
		return 0, malformed
	}
	return term, nil
}

// FormatTerm gives a time in its largest unit and the next, as in "6d 23h". It is at least "1s".
func FormatTerm(d time.Duration) string { return language.Duration(nil, d).String() }
