// Package command parses, checks, completes and runs what players type after a
// slash, for the lobby and the shard alike, and has the commands that both offer.
//
// A Set never changes, and is shared. A Prompt belongs to its player's
// connection goroutine, and so handlers never run on a tick.
package command

import (
	"context"
	"net/netip"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Player is whoever types commands. A role's own player type embeds its
// backend.Session to be one, and handlers then get that type.
type Player interface {
	Profile() mc.Profile
	Addr() netip.Addr
	Post(mc.Packet)
}

// Command is one thing that players can type.
type Command[P Player] struct {
	// Usage is the syntax, and what players are shown: words, then arguments, as
	// in "party invite <player>". [name] is optional, and a last argument whose
	// name ends in ... takes the rest of the line.
	Usage string
	// Aliases are other spellings of the first word.
	Aliases []string
	// Help, if set, gives the description that /help shows.
	Help func(*config.Config) text.Template
	// Permission is what a player needs to see and run it. Every command has one.
	Permission permission.Permission
	// Hidden keeps it out of /help.
	Hidden bool
	// Yields leaves it out of a set in which another command has the same words.
	Yields bool
	// Timeout, if set, is the handler's deadline in place of the usual few seconds.
	Timeout time.Duration
	// Background runs the handler on a goroutine of its own. Otherwise the
	// player's next packet is not read until it returns, which keeps their
	// commands in order but holds up their movement.
	Background bool
	// Suggest, if set, lists values for an argument. It must not wait. Those
	// that do not fit what has been typed are dropped.
	Suggest func(p P, argument string) []string
	// SuggestAfter is like Suggest, for words whose meaning depends on those before
	// them. It is given the arguments typed so far. The command's name must be one word.
	SuggestAfter func(p P, typed string) []string
	// Run handles the command; ctx has a deadline. It answers a player's mistake
	// itself. An error is logged, and the player is told to try again.
	Run func(ctx context.Context, c *Call[P]) error
}

// Call is one use of a command.
type Call[P Player] struct {
	Player P
	Config *config.Config
	// Line is the command without its slash, spelt as in its Usage.
	Line string

	set  *Set[P]
	args map[string]string
}

// Arg returns an argument by its name in the Usage, or "" if it was left out.
func (c *Call[P]) Arg(name string) string { return c.args[name] }

// Reply sends the player a line of chat, unless the config has made it empty.
func (c *Call[P]) Reply(t text.Text) { Tell(c.Player, t) }

// Tell sends a player a line of chat, unless it is empty.
func Tell(p Player, t text.Text) {
	if len(t) > 0 {
		p.Post(&mc.Chat{Text: t})
	}
}

// term is one word of a Usage.
type term struct {
	name                     string
	argument, optional, rest bool
}

func terms(usage string) []term {
	var out []term
	for word := range strings.FieldsSeq(usage) {
		name, rest := strings.CutSuffix(strings.Trim(word, "<>[]"), "...")
		out = append(out, term{name: name, argument: name != word, optional: word[0] == '[', rest: rest})
	}
	return out
}

// words returns the part of the Usage before its arguments.
func (c *Command[P]) words() string {
	if i := strings.IndexAny(c.Usage, "<["); i >= 0 {
		return strings.TrimSpace(c.Usage[:i])
	}
	return c.Usage
}
