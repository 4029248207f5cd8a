package console

import (
	"context"
	"sync"
	"sync/atomic"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/rating"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	// profileTimeout bounds how long an arrival waits for its level and rank.
	profileTimeout = time.Second
	// profileRetry is when a profile that could not be read is tried again.
	profileRetry = 5 * time.Second
)

type levelMessages struct {
	LevelUp text.Template `doc:"To a player who has reached a level." vars:"rank"`
	NewRank text.Template `doc:"After that, if the level has another rank." vars:"level"`
	Others  text.Template `doc:"To the others in that player's match or lobby." vars:"rank"`
}

var levelsKey = config.Define("messages.levels", levelMessages{
	LevelUp: "&a&lLevel up! &7You are now level &e{level}&7.",
	NewRank: "&7Your new rank is &b{rank}&7.",
	Others:  "&f{player} &7reached level &e{level}&7.",
})

// Host is what a role does for one of its players. Its functions must not
// block, and are called from any goroutine.
type Host struct {
	// Expel takes the player off the network.
	Expel func(reason text.Text)
	// Show is given the player's profile each time that it is read, and whether their level rose.
	Show func(record *stats.Profile, rose bool)
	// TellOthers shows a line to those around the player.
	TellOthers func(text.Text)
}

// Guest is a player's stay on the console's server.
type Guest struct {
	Host
	console *Console
	player  command.Player
	id      string
	record  atomic.Pointer[stats.Profile]
	stop    context.CancelFunc
	stay    context.Context
	entered time.Time
	warned  sync.Map  // the numbers of the warnings that have been shown
	sighted time.Time // when their address was last noted; only keepEvidence uses it

	// The profile is read again on a goroutine that lasts only while there is a reason.
	stale   chan struct{}
	mu      sync.Mutex
	reading bool // that goroutine runs, or Enter is reading
	reader  sync.WaitGroup
}

// Enter takes in a player who was admitted, and reads their profile. Call Leave when they go.
func (c *Console) Enter(ctx context.Context, p command.Player, h Host) *Guest {
	g := &Guest{Host: h, console: c, player: p, id: p.Profile().ID.String(), stale: make(chan struct{}, 1), reading: true}
	g.record.Store(&stats.Profile{})
	ctx, g.stop = context.WithCancel(ctx)
	g.stay, g.entered = ctx, time.Now()
	c.mu.Lock()
	c.guests[g] = struct{}{}
	c.mu.Unlock()
	if refusal := c.bar(p); len(refusal) > 0 { // They may have been banned during their login.
		g.Expel(refusal)
	}
	select {
	case c.arrivals <- struct{}{}:
	default:
	}
	g.showWarnings()
	if fresh := g.read(ctx); !fresh || !g.stopReading() {
		g.reader.Go(g.refresh)
	}
	return g
}

// Leave ends the stay.
func (g *Guest) Leave() {
	g.mu.Lock()
	g.stop()
	g.mu.Unlock()
	g.reader.Wait()
	g.console.mu.Lock()
	defer g.console.mu.Unlock()
	delete(g.console.guests, g)
}

// Muted returns what to tell the player if they may not write to others, or nothing. It does not wait.
func (g *Guest) Muted() text.Text {
	if a, muted := g.console.replica.Standing().Muting(account(g.player), time.Now()); muted {
		return explain(g.console.env.Config(), a)
	}
	return nil
}

// Record returns the player's profile, which is a new player's until it has been
// read. Each read gives a new pointer. The caller must not change it.
func (g *Guest) Record() *stats.Profile { return g.record.Load() }

// touch has the profile read again.
func (g *Guest) touch() {
	g.mu.Lock()
	defer g.mu.Unlock()
	select {
	case g.stale <- struct{}{}:
	default:
	}
	if !g.reading && g.stay.Err() == nil {
		g.reading = true
		g.reader.Go(g.refresh)
	}
}

// stopReading refuses if there has been a touch since the last read began.
func (g *Guest) stopReading() (stopped bool) {
	g.mu.Lock()
	defer g.mu.Unlock()
	g.reading = len(g.stale) > 0
	return !g.reading
}

// refresh follows a touch or a read that failed, and reads until the profile is up to date.
func (g *Guest) refresh() {
	for {
		select {
		case <-g.stay.Done():
			return
		case <-g.stale:
		case <-time.After(profileRetry):
		}
		if g.read(g.stay) && g.stopReading() {
			return
		}
	}
}

// read fetches the profile, and announces a level or a change of rating that no server has yet.
func (g *Guest) read(ctx context.Context) bool {
	ctx, cancel := context.WithTimeout(ctx, profileTimeout)
	defer cancel()
	who, cfg := g.player.Profile(), g.console.env.Config()
	record, before, err := g.console.store.Profiles.Progress(ctx, who.ID)
	if err != nil {
		return false
	}
	g.record.Store(&record)
	changed, _ := g.console.store.Profiles.NewRatings(ctx, record) // After an error, the next read finds them.
	for _, queue := range changed {
		for _, line := range rating.News(cfg, g.console.games.Games().Title(queue), record.Ratings[queue]) {
			command.Tell(g.player, line)
		}
	}
	level := record.Level()
	g.Show(&record, level > before)
	if level > before {
		say, values := levelsKey.In(cfg), []any{"player", who.Name, "level", level, "rank", chat.RankText(cfg, level)}
		command.Tell(g.player, say.LevelUp.With(values...))
		if chat.Rank(cfg, level) != chat.Rank(cfg, before) {
			command.Tell(g.player, say.NewRank.With(values...))
		}
		g.TellOthers(say.Others.With(values...))
	}
	return true
}
