package moderation

import (
	"fmt"
	"strings"
	"time"
)

// dateLayouts start with the one in Minecraft's own files. A date without a zone is in UTC.
var dateLayouts = []string{
	"2006-01-02 15:04:05 -0700", "2006-01-02 15:04:05 Z07:00", "2006-01-02 15:04:05 UTC", "2006-01-02 15:04:05Z07:00", "2006-01-02 15:04:05",
	"2006-01-02 15:04 -0700", "2006-01-02 15:04 UTC", "2006-01-02 15:04",
	time.RFC3339, "2006-01-02T15:04:05-0700", "2006-01-02T15:04:05", time.DateOnly,
}

// ParseDate reads a moment as banned-players.json has it, as in "2030-01-01 10:00:00 +0000".
// The zone, the seconds or the whole time of day may be left out.
func ParseDate(typed string) (time.Time, error) {
	for _, layout := range dateLayouts {
		if t, err := time.Parse(layout, strings.Join(strings.Fields(typed), " ")); err == nil {
			return t.UTC(), nil
		}
	}
	return time.Time{}, fmt.Errorf("%.40q is not a date like 2030-01-31 10:00:00 +0000", typed)
}

// ParseEnd reads when a ban or a mute ends: after a term, as [ParseTerm] reads it,
// or at a date, as [ParseDate] does. For "forever" both are zero.
func ParseEnd(typed string, now time.Time) (term time.Duration, until time.Time, err error) {
	if until, err = ParseDate(typed); err != nil {
		term, err = ParseTerm(strings.TrimSpace(typed))
		return term, time.Time{}, err
	}
	switch {
	case !until.After(now):
		err = fmt.Errorf("%q has passed: give a later date, or a time such as 7d", typed)
	case until.After(now.Add(maxTerm)):
		err = fmt.Errorf("%q is more than 100 years away: write forever", typed)
	}
	return 0, until, err
}

// JoinDate takes back the time of day and the zone of a date that was typed
// without quotes, and so ran on into the reason.
func JoinDate(end, reason string) (wholeEnd, rest string) {
	words := strings.Fields(reason)
	for n := min(len(words), 2); n > 0; n-- {
		joined := end + " " + strings.Join(words[:n], " ")
		if _, err := ParseDate(joined); err == nil {
			return joined, strings.Join(words[n:], " ")
		}
	}
	return end, reason
}
