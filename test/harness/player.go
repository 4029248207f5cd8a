package harness

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Player is a strict client whose waits fail the test.
type Player struct {
	*bot.Bot
	t testing.TB
}

// Join connects a player, who is in a lobby on return.
func (n *Network) Join(name, version string) *Player {
	n.t.Helper()
	p, err := Dial(n.t, n.Proxy.Addr, bot.Options{Name: name, Version: version})
	require.NoError(n.t, err, "%s joining on %s", name, version)
	return p
}

// Dial connects a player to any address, for tests that expect a refusal or
// need other options.
func Dial(t testing.TB, addr string, o bot.Options) (*Player, error) {
	t.Helper()
	b, err := bot.Dial(Context(t), addr, o)
	if err != nil {
		return nil, err
	}
	p := &Player{b, t}
	t.Cleanup(func() {
		p.Close()
		if fault, ok := errors.AsType[*bot.Fault](p.Err()); ok {
			t.Errorf("%s: %v", p.Name(), fault)
		}
		if t.Failed() {
			p.See(func(v *bot.View) { t.Logf("%s saw:\n%s", p.Name(), describe(v)) })
		}
	})
	return p, nil
}

// Context ends with the test, or after Patience.
func Context(t testing.TB) context.Context {
	ctx, cancel := context.WithTimeout(t.Context(), Patience)
	t.Cleanup(cancel)
	return ctx
}

func describe(v *bot.View) string {
	var s strings.Builder
	title, lines := v.Sidebar()
	fmt.Fprintf(&s, "server %d, %s, mode %d, at %.2f after %d teleports, holding %v\n", v.Joins, v.Dimension, v.Mode, v.Self.At, v.Teleports, v.Held().Type)
	fmt.Fprintf(&s, "titles %q, action bar %q, sidebar %q %q\n", v.Titles, v.ActionBar, title, lines)
	for _, line := range v.Chat {
		fmt.Fprintf(&s, "> %s\n", line)
	}
	return s.String()
}

// Await waits until the player sees something, under the rules of bot.Bot.Wait.
func (p *Player) Await(what string, sees func(*bot.View) bool) {
	p.t.Helper()
	require.NoError(p.t, p.Wait(Context(p.t), sees), "%s waiting for %s", p.Name(), what)
}

// Hear waits for a line of chat that contains s.
func (p *Player) Hear(s string) {
	p.t.Helper()
	p.Await(fmt.Sprintf("%q in chat", s), func(v *bot.View) bool { return v.Heard(s) })
}

// Ask types a line and waits for a new line of chat that contains the answer.
func (p *Player) Ask(line, answer string) {
	p.t.Helper()
	p.Forget()
	p.Say(line)
	p.Hear(answer)
}

// Insist is Ask for an answer that may take a moment to become true, as one
// does that waits for the archive's copy in Redis. It asks again each second.
func (p *Player) Insist(line, answer string) {
	p.t.Helper()
	p.Forget()
	var asked time.Time
	Eventually(p.t, fmt.Sprintf("%s to read %q", p.Name(), answer), func() bool {
		if time.Since(asked) > time.Second {
			asked = time.Now()
			p.Say(line)
		}
		return Read(p, func(v *bot.View) bool { return v.Heard(answer) })
	})
}

// AwaitServer waits until the player has loaded their nth server: the first
// lobby is 1, so the first match is 2.
func (p *Player) AwaitServer(nth int) {
	p.t.Helper()
	p.Await(fmt.Sprint("server ", nth), func(v *bot.View) bool { return v.Joins == nth && v.Loaded })
}

// AwaitEnd returns why the server ended the connection.
func (p *Player) AwaitEnd() error {
	p.t.Helper()
	Eventually(p.t, p.Name()+" to be disconnected", func() bool { return p.Err() != nil })
	return p.Err()
}

// Pos returns where the player's feet are.
func (p *Player) Pos() geom.Vec { return Read(p, func(v *bot.View) geom.Vec { return v.Self.At.Vec }) }

// Read returns a value from what the player sees.
func Read[T any](p *Player, get func(*bot.View) T) (value T) {
	p.See(func(v *bot.View) { value = get(v) })
	return value
}
