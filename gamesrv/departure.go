package gamesrv

import (
	"cmp"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/hosting"
)

const (
	// A proxy ignores a Connect that it cannot follow, so it is repeated. After
	// the last try the link is closed, and the proxy falls back on any lobby.
	lobbyTries, lobbyRetry = 3, 2 * time.Second
	// releaseWait bounds how long a player is kept for Redis to free their seat.
	releaseWait = 2 * time.Second
)

// turnAway ends a connection whose seat went between its login and its first tick.
// Just after an outage Redis may still hold the seat, and a lobby would send the
// player straight back, so it first leaves the writer time to free it.
func (s *shard) turnAway(p *player) {
	p.GiveBack()
	time.AfterFunc(slowestRetry, func() { p.Close(hosting.Section.In(s.env.Config()).NoSeat.With()) })
}

// sendToLobby sees a released player off the shard.
func (s *shard) sendToLobby(p *player, saved <-chan struct{}) {
	select {
	case <-saved:
	case <-time.After(releaseWait):
	case <-p.Done():
		return
	}
	say, began := hosting.Section.In(s.env.Config()), time.Now()
	for try := range lobbyTries {
		if lobby := s.lobby(try); lobby != "" && !closed(s.abort) {
			p.Visit().Connect(lobby)
		}
		select {
		case <-p.Done():
			s.metrics.MoveTime.WithLabelValues(hosting.ToLobby).Observe(time.Since(began).Seconds())
			return
		case <-s.abort:
			p.Close(say.Stopped.With())
			return
		case <-time.After(lobbyRetry):
		}
	}
	s.metrics.FailedMoves.WithLabelValues(hosting.ToLobby).Inc()
	p.Close(say.NoLobby.With())
}

// lobby names the lobby with the fewest players, or on a later try the next one.
func (s *shard) lobby(try int) string {
	network := s.network.Load()
	if network == nil {
		return ""
	}
	lobbies := slices.DeleteFunc(network.Of(cluster.Lobby), func(l cluster.Server) bool { return l.State != cluster.Ready })
	if len(lobbies) == 0 {
		return ""
	}
	slices.SortStableFunc(lobbies, func(a, b cluster.Server) int { return cmp.Compare(a.Players, b.Players) })
	return lobbies[try%len(lobbies)].ID
}
