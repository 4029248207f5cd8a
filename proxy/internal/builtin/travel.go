package builtin

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"time"

	"golang.org/x/time/rate"

	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

const (
	// A player may fall to a lobby maxFalls times in a row, and once more for
	// each fallEvery. That ends the bouncing between lobbies that take a player
	// only to drop them.
	maxFalls  = 5
	fallEvery = 5 * time.Second
	// Lobbies that do not answer are tried again after firstRetry, and then at
	// doubling intervals up to lastRetry.
	firstRetry = 100 * time.Millisecond
	lastRetry  = 2 * time.Second
)

// travel takes the player from server to server, and returns why that ended.
func (pl *player) travel() error {
	metrics := pl.proxy.Metrics
	falls := rate.NewLimiter(rate.Every(fallEvery), maxFalls)
	var arrived func()
	var err error
	next := pl.resume()
	if next == nil {
		next, err = pl.findLobby("", nil)
	}
	for err == nil {
		go pl.recallLanguage()
		s := &downstream{player: pl, on: next, arrived: arrived}
		ended := s.run()
		if m := s.on.move; m != nil {
			if <-m.done; m.link != nil {
				next, arrived = m.link, func() {
					metrics.Moves.WithLabelValues(door.Arrived).Inc()
					metrics.MoveTime.Observe(time.Since(m.began).Seconds())
				}
				continue
			}
		}
		if pl.transferred.Load() != nil {
			return errHandedOver
		}
		if pl.ctx.Err() != nil {
			break
		}
		if next, err = pl.fallBack(s.on.server, ended, falls); err != nil {
			metrics.Failovers.WithLabelValues(door.Failed).Inc()
		}
		arrived = metrics.Failovers.WithLabelValues(door.Arrived).Inc
	}
	return err
}

// recallLanguage has the proxy's own lines follow what the player has chosen on any server.
func (pl *player) recallLanguage() {
	if chosen := pl.proxy.Chosen; chosen != nil {
		pl.client.reader.ChooseLocale(chosen(pl.ctx, pl.profile.ID))
	}
}

// fallBack finds a lobby for a player whose link to a server ended.
func (pl *player) fallBack(server door.Server, ended error, falls *rate.Limiter) (*link, error) {
	p := pl.proxy
	p.Log.Info("player lost their server", "player", pl.profile.Name, "server", server.Name, "cause", ended)
	var line []byte
	if !server.Foreign || server.ToVisit { // Of a foreign shard's loss the lobby tells.
		line = pl.nbt(p.Messages().ServerLost.With())
	}
	sentAway, _ := errors.AsType[*serverKick](ended)
	if sentAway != nil {
		line = sentAway.reason
	}
	if !falls.Allow() {
		return nil, pl.giveUp(sentAway)
	}
	pl.client.tellOnArrival(line)
	// If the client is the one that stalls, no other lobby need wait for it.
	if err := errors.Join(pl.sent(pl.client.keepAlive()), pl.settle()); err != nil {
		return nil, err
	}
	return pl.findLobby(server.Name, sentAway)
}

// findLobby logs in to a lobby. The server that the player has just left comes
// last, and not at all if it sent them away. A lobby that refuses is not asked
// again, and those that do not answer are tried until LobbyWait is over.
func (pl *player) findLobby(left string, sentAway *serverKick) (*link, error) {
	p := pl.proxy
	giveUpAt := time.Now().Add(p.Settings().LobbyWait)
	refused := map[string]bool{left: sentAway != nil}
	servers := p.Registry.Servers()
	for pause := firstRetry; ; pause = min(2*pause, lastRetry) {
		lobbies := p.roster.lobbies(servers)
		if i := slices.IndexFunc(lobbies, func(s door.Server) bool { return s.Name == left }); i >= 0 {
			lobbies = append(slices.Concat(lobbies[:i], lobbies[i+1:]), lobbies[i])
		}
		allRefused := len(lobbies) > 0
		for _, lobby := range lobbies {
			if refused[lobby.Name] {
				continue
			}
			l, err := pl.dial(lobby)
			if err == nil || pl.ctx.Err() != nil {
				return l, err
			}
			p.Log.Info("a lobby did not take a player", "player", pl.profile.Name, "server", lobby.Name, "error", err)
			if refusal, ok := errors.AsType[*serverKick](err); ok {
				refused[lobby.Name], sentAway = true, refusal
				continue
			}
			allRefused = false
			if err := pl.sent(pl.client.keepAlive()); err != nil {
				return nil, err
			}
		}
		if allRefused || time.Now().After(giveUpAt) {
			return nil, pl.giveUp(sentAway)
		}

		select {
		case <-time.After(min(pause, time.Until(giveUpAt))):
		case <-pl.ctx.Done():
			return nil, context.Cause(pl.ctx)
		}
		if err := pl.sent(pl.client.keepAlive()); err != nil {
			return nil, err
		}
		servers = p.Registry.Servers()
	}
}

// giveUp returns the disconnectReason of a player for whom there is no lobby: the last
// reason that a server gave, if any did.
func (pl *player) giveUp(last *serverKick) error {
	if last != nil {
		return fmt.Errorf("no lobby took the player: %w", disconnectReason(last.reason))
	}
	return pl.kickError(pl.proxy.Messages().NoLobby.With())
}
