package console

import (
	"context"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

const (
	// readAfter is how long a player must have been on a server for a warning to count as read. One who
	// is sent on sooner, as from a full lobby, is shown it again.
	readAfter = 2 * time.Second
	// freshFor is how long a warning is shown without its date.
	freshFor = time.Minute
)

// showWarnings shows the player each that they have not read, once in this stay. It does not wait.
func (g *Guest) showWarnings() {
	for _, w := range g.console.replica.Standing().Unread(account(g.player)) {
		if _, shown := g.warned.LoadOrStore(w.Number, true); shown {
			continue
		}
		say := staffToolsKey.In(g.console.env.Config())
		line := say.Warned
		if time.Since(w.At) > freshFor {
			line = say.WarnedEarlier
		}
		command.Tell(g.player, line.With("reason", w.Reason, "by", actor(w.By), "date", date(w.At)))
		if title := say.WarnedTitle.With(); len(title) > 0 {
			g.player.Post(&mc.Title{Title: title, FadeIn: 2, Stay: 40, FadeOut: 8})
		}
		go g.markRead(w.Number)
	}
}

// markRead tries until the api has heard, or the player has left.
func (g *Guest) markRead(warning int64) {
	for wait := readAfter - time.Since(g.entered); ; wait = readAfter {
		select {
		case <-g.stay.Done():
			return
		case <-time.After(wait):
		}
		if g.console.moderator.MarkRead(g.stay, warning) == nil {
			return
		}
	}
}

func (m builder[P]) sayIfOffline(ctx context.Context, call *command.Call[P], warned moderation.Account) {
	if now, err := m.store.Presence.Players(ctx, warned.ID); err == nil && now[0].Server == "" {
		call.Reply(staffToolsKey.In(call.Config).WarningWaits.With("player", warned.Name))
	}
}
