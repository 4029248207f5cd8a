// Package events keeps the log of what happens on the network, and streams it.
//
// The [Log] is in the archive, so every api can read it. The api that holds the
// lease runs a [Collector], which fills it. All are safe for any goroutine.
package events

import (
	"encoding/json"
	"fmt"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// Type says what an event tells of, and so what its data is.
type Type string

// The types. Beside them, each kind of action in the moderation log has one, under Moderation.
const (
	RoundStarted  Type = "round.started"
	RoundFinished Type = "round.finished"
	PlayerJoined  Type = "player.joined"
	PlayerLeft    Type = "player.left"
	ChatMessage   Type = "chat.message"
	ReportCreated Type = "report.created"

	Moderation = "moderation."
)

// ID is an event's place in the log: when it was stored, in Unix microseconds, or one more than
// the ID before it. So an archive that is restored from a backup uses none again.
type ID int64

// String returns the ID's digits.
func (id ID) String() string { return strconv.FormatInt(int64(id), 10) }

// Time returns about when the event was stored.
func (id ID) Time() time.Time { return time.UnixMicro(int64(id)) }

// Event is what streams and webhooks are sent.
type Event struct {
	ID   ID              `json:"id,string"`
	Type Type            `json:"type"`
	At   time.Time       `json:"at"`
	Data json.RawMessage `json:"data"`
}

// Player names an account. Staff may act on one whose id, or name, is not known.
type Player struct {
	Name string    `json:"name,omitempty"`
	ID   uuid.UUID `json:"uuid,omitzero"`
}

// Pattern stands for some types: one by its name, those of a subject as "round.*", or all as "*".
type Pattern string

// UnmarshalText reads a pattern in any letter case. A subject alone stands for all of its types.
func (p *Pattern) UnmarshalText(typed []byte) error {
	word := strings.ToLower(strings.TrimSpace(string(typed)))
	known := []string{"*", Moderation + "*"}
	for _, t := range []Type{RoundStarted, RoundFinished, PlayerJoined, PlayerLeft, ChatMessage, ReportCreated} {
		subject, _, _ := strings.Cut(string(t), ".")
		if known = append(known, string(t)); !slices.Contains(known, subject+".*") {
			known = append(known, subject+".*")
		}
	}
	kind, isAction := strings.CutPrefix(word, Moderation)
	switch {
	case slices.Contains(known, word), isAction && moderation.Kind(kind).Known() && moderation.Kind(kind) != moderation.Report:
		*p = Pattern(word)
	case slices.Contains(known, word+".*"):
		*p = Pattern(word + ".*")
	case strings.Contains(word, "/"): // Perhaps an address in the wrong place, which is not to be repeated.
		return fmt.Errorf("this is no type of event; there are %s", strings.Join(known, ", "))
	default:
		known = append(known, Moderation+string(moderation.Ban))
		if near, alike := config.Nearest(word, known); alike {
			return fmt.Errorf("no event has the type %q; did you mean %s?", word, near)
		}
		return fmt.Errorf("no event has the type %q; there are %s, and the other kinds of action", word, strings.Join(known, ", "))
	}
	return nil
}

// Patterns stand for every type that any of them does.
type Patterns []Pattern

// Match reports whether they stand for a type.
func (ps Patterns) Match(t Type) bool {
	return slices.ContainsFunc(ps, func(p Pattern) bool {
		subject, wild := strings.CutSuffix(string(p), "*")
		return Type(p) == t || wild && strings.HasPrefix(string(t), subject)
	})
}

// Wants is Match for a list that takes every type when it is empty.
func (ps Patterns) Wants(t Type) bool { return len(ps) == 0 || ps.Match(t) }
