// Package chat turns what a player types into the line that others read, and
// owns the table of ranks. Who hears a line is up to the lobby or the shard.
//
// A Speaker belongs to its player's connection goroutine; the rest is safe for any.
package chat

import (
	"strings"
	"time"
	"unicode"
	"unicode/utf8"

	"golang.org/x/time/rate"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Sections are the parts of the config that this package reads.
var Sections = []config.Section{settingsKey, ranksKey, messagesKey, filterKey, filterMessagesKey}

type settings struct {
	Enabled   bool          `doc:"Whether lines have the format below. Otherwise they are as in vanilla, with no rank or level."`
	Format    text.Template `doc:"How a player's line reads. Their group's prefix goes before their name, unless this has a {prefix}. Placeholders in what they type mean nothing, and nor do codes without the permission chat.colors." vars:"prefix"`
	MaxLength int           `doc:"Most characters in a line." min:"1" max:"256"`
	Burst     int           `doc:"Lines that a player may send in quick succession." min:"1" max:"1000"`
	Interval  time.Duration `doc:"How long a player then waits for each further line; 0 lifts the limit." max:"1h"`
}

var settingsKey = config.Define("chat", settings{
	Enabled:   true,
	Format:    "&8(&b%RANK%&8) &f%PLAYER% &8[&eLv. %LEVEL%&8] &7= &f%MESSAGE%",
	MaxLength: 256,
	Burst:     5,
	Interval:  time.Second,
})

type messages struct {
	Unformatted text.Template `doc:"A player's line when chat.enabled is false." vars:"prefix"`
	TooLong     text.Template
	TooFast     text.Template
}

var messagesKey = config.Define("messages.chat", messages{
	Unformatted: "<{player}> {message}",
	TooLong:     "&cThat is too long: a line has at most {limit} characters.",
	TooFast:     "&cYou are chatting too fast. Wait a moment.",
})

// Line is [Style.Line] for a player who is in no group.
func Line(cfg *config.Config, name string, level int, message string) text.Text {
	return Style{}.Line(cfg, name, level, message)
}

// Speaker holds one player's allowance of chat. The zero value is ready to use.
type Speaker struct {
	allowance *rate.Limiter
}

// Check applies the limits and the word filter to anything that a player writes to others. It
// returns the message, which is empty if there is none to pass on, and any refusal.
func (s *Speaker) Check(cfg *config.Config, now time.Time, typed string) (message string, refusal text.Text) {
	set, say := settingsKey.In(cfg), messagesKey.In(cfg)
	message = Clean(typed)
	switch {
	case message == "":
		return "", nil
	case utf8.RuneCountInString(message) > set.MaxLength:
		return "", say.TooLong.With("limit", set.MaxLength)
	}
	if every := rate.Every(set.Interval); s.allowance == nil || s.allowance.Limit() != every || s.allowance.Burst() != set.Burst {
		s.allowance = rate.NewLimiter(every, set.Burst)
	}
	if !s.allowance.AllowN(now, 1) {
		return "", say.TooFast.With()
	}
	return Filter(cfg, message)
}

// Clean returns what somebody typed as one line that is safe to show.
func Clean(typed string) string { return strings.TrimSpace(strings.Map(visible, typed)) }

// visible drops what would let a line pass for another: line breaks, controls,
// and marks that reverse the direction of what follows.
func visible(r rune) rune {
	switch {
	case unicode.IsSpace(r):
		return ' '
	case unicode.IsControl(r), unicode.Is(unicode.Bidi_Control, r):
		return -1
	}
	return r
}
