package lobby

import (
	"context"
	"runtime/debug"
	"slices"
	"sync"
	"sync/atomic"
	"time"

	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// arrivalsPerTick spreads a rush of logins, each of which is sent the world, over several ticks.
const arrivalsPerTick = 20

// hubWorld is the hub world and the players in it. No rule of the engine is allowed
// there, so nobody is hurt and nothing changes.
type hubWorld struct {
	lobby   *lobby
	terrain atomic.Pointer[view.Terrain] // the newest
	wake    chan struct{}

	mu       sync.Mutex
	arriving []*player
	everyone map[*player]struct{} // arriving or inside

	// Only the goroutine of run uses these.
	sim      *engine.Sim
	world    *engine.World
	worlds   int // how many it has had
	players  []*player
	bodies   map[uuid.UUID]*player
	fixtures fixtures
	floating floating
}

func newHubWorld(l *lobby, t *view.Terrain) *hubWorld {
	h := &hubWorld{lobby: l, wake: make(chan struct{}, 1), everyone: map[*player]struct{}{}}
	h.terrain.Store(t)
	h.reset()
	return h
}

func (h *hubWorld) reset() {
	h.sim = engine.New(0)
	h.sim.On.Use.Add(h.useCompass)
	h.bodies = map[uuid.UUID]*player{}
	h.openWorld(h.terrain.Load())
}

// enter has a player put into the world. Closing their inbox takes them out.
func (h *hubWorld) enter(p *player) {
	h.mu.Lock()
	h.arriving = append(h.arriving, p)
	h.everyone[p] = struct{}{}
	h.mu.Unlock()
	select {
	case h.wake <- struct{}{}:
	default:
	}
}

// present lists the players, for any goroutine.
func (h *hubWorld) present() []*player {
	h.mu.Lock()
	defer h.mu.Unlock()
	players := make([]*player, 0, len(h.everyone))
	for p := range h.everyone {
		players = append(players, p)
	}
	return players
}

func (h *hubWorld) names() []string {
	var names []string
	for _, p := range h.present() {
		names = append(names, p.Profile().Name)
	}
	return names
}

func (h *hubWorld) empty() bool {
	h.mu.Lock()
	defer h.mu.Unlock()
	return len(h.everyone) == 0
}

// run ticks until ctx ends. An empty hub sleeps.
func (h *hubWorld) run(ctx context.Context) {
	ticker := time.NewTicker(engine.Tick)
	defer ticker.Stop()
	for {
		ticks, wake := ticker.C, (chan struct{})(nil)
		if h.empty() {
			h.showQueues() // for its metrics, which would otherwise keep their last values
			ticks, wake = nil, h.wake
		}
		select {
		case <-ctx.Done():
			return
		case <-ticks:
		case <-wake:
		}
		began := time.Now()
		h.tick()
		h.lobby.metrics.ticks.Observe(time.Since(began).Seconds())
		h.lobby.metrics.players.Set(float64(len(h.players)))
	}
}

func (h *hubWorld) tick() {
	defer h.recoverTick()
	h.sim.View.MaxSeen = settingsKey.In(h.lobby.env.Config()).VisiblePlayers
	for i := 0; i < len(h.players); {
		if p := h.players[i]; h.applyInputs(p) {
			i++
		} else {
			h.players = slices.Delete(h.players, i, i+1)
			h.release(p)
		}
	}
	h.followMap()
	h.followGames()
	h.admit()
	h.catchFalls()
	h.show()
	h.sim.Step()
	for _, p := range h.players {
		p.Flush()
	}
}

// recoverTick keeps a fault in the world from ending the process, which may host
// matches too. The world starts afresh, and its players have to join again.
func (h *hubWorld) recoverTick() {
	fault := recover()
	if fault == nil {
		return
	}
	h.lobby.env.Log.Error("the lobby's world failed, and starts again", "panic", fault, "stack", string(debug.Stack()))
	for _, p := range h.players {
		p.body = nil
		p.Close(h.lobby.say().Fault.With())
	}
	h.reset()
}

// applyInputs applies what a player did since the last tick, and reports whether they are still here.
func (h *hubWorld) applyInputs(p *player) bool {
	for range inboxSize {
		select {
		case input, open := <-p.inbox:
			if !open {
				return false
			}
			h.apply(p, input)
		default:
			return true
		}
	}
	return true
}

func (h *hubWorld) apply(p *player, input any) {
	if p.body == nil {
		return
	}
	switch input := input.(type) {
	case *mc.Chat:
		h.relay(p, input)
	case mc.Action:
		h.sim.Act(p.body, input)
	}
}

// relay gives a line of chat to everyone who does not ignore its speaker.
func (h *hubWorld) relay(from *player, line *mc.Chat) {
	var out mc.Outgoing
	out.Reset(line)
	for _, p := range h.players {
		if p.body != nil && !p.visit.Ignores(from.visit.Account()) {
			p.Send(&out)
		}
	}
}

func (h *hubWorld) admit() {
	h.mu.Lock()
	n, first := min(len(h.arriving), arrivalsPerTick), len(h.players)
	h.players = append(h.players, h.arriving[:n]...)
	h.arriving = slices.Delete(h.arriving, 0, n)
	h.mu.Unlock()
	for _, p := range h.players[first:] {
		// A client keeps one entry for an account, so the body of an older
		// connection goes now, though that connection is kicked only later.
		if older := h.bodies[p.Profile().ID]; older != nil {
			h.removeBody(older)
		}
		h.bodies[p.Profile().ID] = p
		p.body = h.sim.AddPlayer(p.Profile(), h.world, h.spawn())
		h.sim.Connect(p.body, p.Session, p.Settings())
		h.equip(p)
		h.showRecord(p)
	}
}

func (h *hubWorld) release(p *player) {
	h.mu.Lock()
	delete(h.everyone, p)
	h.mu.Unlock()
	defer close(p.removed)
	h.removeBody(p)
}

func (h *hubWorld) removeBody(p *player) {
	if p.body != nil {
		h.sim.RemovePlayer(p.body)
		delete(h.bodies, p.Profile().ID)
		p.body = nil
	}
}

func (h *hubWorld) spawn() geom.Location {
	spawns := h.world.Markers("spawn")
	if len(spawns) == 0 {
		return h.world.Lookout()
	}
	return spawns[h.sim.Rand.IntN(len(spawns))]
}

// catchFalls puts back whoever is under the map. It comes between their moves
// and the engine's step, in which the void would kill them.
func (h *hubWorld) catchFalls() {
	low, _ := h.world.Map().Bounds()
	for _, body := range h.sim.Players() {
		if !body.Alive() {
			body.Respawn(h.world, h.spawn())
		} else if body.Pos().Y < float64(low.Y) {
			body.Teleport(h.spawn())
		}
	}
}
