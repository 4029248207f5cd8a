package gate

import (
	"context"
	"errors"
	"maps"
	"net/http"
	"time"

	"github.com/google/uuid"
	"golang.org/x/sync/errgroup"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/proxy/internal/door"
)

const (
	rescuesAtOnce = 32
	// failoverWait is how long Gate's own failover is left alone. A move that is
	// asked for in the middle of one can leave the client between states.
	failoverWait = 5 * time.Second
	// A rescue that leaves players behind is tried again after firstRetry, and
	// then at doubling intervals up to lastRetry.
	firstRetry = 100 * time.Millisecond
	lastRetry  = 2 * time.Second
)

// rescue moves players off a server that has lost its lease. If it hangs, Gate
// would leave them there until its read times out. Those whom no lobby has taken
// once LobbyWait is over are disconnected. If their links are severed, Gate moves
// them itself, and only those whom it leaves behind are offered a lobby.
func (s *Supervisor) rescue(ctx context.Context, a *api, stranded map[string]bool, severed bool) {
	offerAt := time.Now()
	if severed {
		s.Log.Warn("moving players off a server that cannot be reached", "players", len(stranded))
		offerAt = offerAt.Add(failoverWait)
	} else {
		s.Log.Warn("moving players off a server that lost its lease", "players", len(stranded))
	}
	giveUpAt := offerAt.Add(s.Settings().LobbyWait)
	// Each player keeps a number, so that each round offers them the next lobby.
	turns := map[string]int{}
	for id := range stranded {
		turns[id] = len(turns)
	}
	for pause := firstRetry; ; pause = min(2*pause, lastRetry) {
		if !time.Now().Before(offerAt) {
			s.offerLobbies(ctx, a, turns)
		}
		if err := s.strikeOff(ctx, a, turns); err != nil && ctx.Err() == nil {
			s.Log.Warn("cannot ask Gate who has arrived", "error", err)
		}
		if len(turns) == 0 || time.Now().After(giveUpAt) {
			break
		}
		select {
		case <-ctx.Done():
			return
		case <-time.After(pause):
		}
	}
	for id := range turns {
		s.Metrics.Failovers.WithLabelValues(door.Failed).Inc()
		if err := a.disconnect(ctx, id, mc.TextJSON(s.ForAnyone(s.Messages().NoLobby.With()))); err != nil {
			s.Log.Warn("cannot disconnect a player whom no lobby took", "id", id, "error", err)
		}
	}
}

func (s *Supervisor) offerLobbies(ctx context.Context, a *api, turns map[string]int) {
	lobbies := door.Lobbies(s.Registry.Servers())
	if len(lobbies) == 0 {
		return
	}
	var moves errgroup.Group
	moves.SetLimit(rescuesAtOnce)
	for id, turn := range turns {
		turns[id]++
		moves.Go(func() error { return a.connect(ctx, id, lobbies[turn%len(lobbies)].Name) })
	}
	if err := moves.Wait(); err != nil && ctx.Err() == nil {
		s.Log.Info("a lobby did not take a player", "error", err)
	}
}

// strikeOff removes the players who are on a listed server, or have left.
func (s *Supervisor) strikeOff(ctx context.Context, a *api, turns map[string]int) error {
	everyone, settled, err := whereabouts(ctx, a, func(listed) bool { return true })
	if err != nil {
		return err
	}
	maps.DeleteFunc(turns, func(id string, _ int) bool {
		if settled[id] {
			s.Metrics.Failovers.WithLabelValues(door.Arrived).Inc()
		}
		return settled[id] || !everyone[id]
	})
	return nil
}

// dismiss disconnects the players who are not on a shard, and counts the others.
func (s *Supervisor) dismiss(ctx context.Context, a *api) (left int, err error) {
	live := s.Registry.Servers()
	everyone, playing, err := whereabouts(ctx, a, func(entry listed) bool {
		server, _ := door.Find(live, entry.Name)
		return !server.Lobby && !server.ToVisit && !isSlot(entry.Name)
	})
	if err != nil {
		return 0, err
	}
	for id := range everyone {
		if !playing[id] {
			err = errors.Join(err, a.disconnect(ctx, id, mc.TextJSON(s.ForAnyone(s.Messages().Stopping.With()))))
		}
	}
	return len(playing), err
}

// whereabouts returns all of Gate's players, and those on the chosen entries.
func whereabouts(ctx context.Context, a *api, choose func(listed) bool) (everyone, there map[string]bool, err error) {
	entries, err := a.servers(ctx)
	if err != nil {
		return nil, nil, err
	}
	var names []string
	for _, entry := range entries {
		if choose(entry) {
			names = append(names, entry.Name)
		}
	}
	if everyone, err = a.everyone(ctx); err != nil {
		return nil, nil, err
	}
	there, err = a.playersOn(ctx, names)
	return everyone, there, err
}

// FinishKick disconnects a kicked player who is on a foreign server, which may not
// have done so, or whom Gate cannot find by name, as a server's kick needs. Gate
// forgets a name when it refuses a second login under it, in any letter case. One
// whom it does find has been kicked, or is back since. It does not wait.
func (s *Supervisor) FinishKick(id uuid.UUID, name string, reason []byte) {
	_, foreign := s.foreign.Load(id)
	go func() {
		var named struct{ Player struct{ ID string } }
		if a := s.currentAPI(); a != nil && !foreign {
			if err := a.call(context.Background(), "GetPlayer", map[string]string{"username": name}, &named, http.StatusNotFound); err != nil {
				s.Log.Warn("cannot ask Gate for a kicked player", "player", name, "error", err)
				return
			}
		}
		if named.Player.ID != id.String() {
			s.disconnect(id, reason)
		}
	}()
}

// disconnect takes a player off the network, with a JSON text component.
func (s *Supervisor) disconnect(id uuid.UUID, reason []byte) {
	if a := s.currentAPI(); a != nil {
		if err := a.disconnect(context.Background(), id.String(), reason); err != nil {
			s.Log.Warn("cannot have Gate disconnect a kicked player", "id", id, "error", err)
		}
	}
}

// currentAPI returns nil while Gate is down.
func (s *Supervisor) currentAPI() *api {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.api
}
