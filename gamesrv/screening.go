package gamesrv

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/console"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/play/replay"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	// noGame stands for a screening's game, where commands are looked up.
	noGame = ""
	// journalWait bounds the wait for the api to send a journal.
	journalWait = 15 * time.Second
	// lingerTicks is how long the viewer stays once the round is over.
	lingerTicks = 60
	// barTicks is how often the action bar is renewed, and seatTicks how often
	// the record is read even though no change was announced.
	barTicks, seatTicks = 10, 100
)

// The viewer's commands, as letters.
type (
	togglePause struct{}
	setSpeed    float64
	follow      string
)

// screeningCommands returns what the viewer of a replay can type.
func (s *shard) screeningCommands() *command.Set[*player] {
	commands := []command.Command[*player]{
		{
			Usage: "leave", Aliases: []string{"lobby", "hub"},
			Help: func(cfg *config.Config) text.Template { return replay.Section.In(cfg).LeaveHelp },
			Run:  always(func(c *call) { c.Player.host.post(c.Player, leave{}) }),
		},
		{
			Usage: "replay pause",
			Help:  func(cfg *config.Config) text.Template { return replay.Section.In(cfg).PauseHelp },
			Run:   always(func(c *call) { c.Player.host.post(c.Player, togglePause{}) }),
		},
		{
			Usage:   "replay speed <speed>",
			Help:    func(cfg *config.Config) text.Template { return replay.Section.In(cfg).SpeedHelp },
			Suggest: func(*player, string) []string { return []string{"0.25", "0.5", "1", "2", "4", "8"} },
			Run: always(func(c *call) {
				if speed, err := strconv.ParseFloat(c.Arg("speed"), 64); err == nil && speed >= replay.MinSpeed && speed <= replay.MaxSpeed {
					c.Player.host.post(c.Player, setSpeed(speed))
				} else {
					c.Reply(replay.Section.In(c.Config).BadSpeed.With("min", fmt.Sprint(replay.MinSpeed), "max", fmt.Sprint(replay.MaxSpeed)))
				}
			}),
		},
		{
			Usage: "replay follow <player>",
			Help:  func(cfg *config.Config) text.Template { return replay.Section.In(cfg).FollowHelp },
			Run:   always(func(c *call) { c.Player.host.post(c.Player, follow(c.Arg("player"))) }),
		},
		// A round's last lines offer /play, to click.
		{Usage: "play [game...]", Hidden: true, Run: s.playNext},
	}
	shared := console.Commands(s.console, console.Place[*player]{Nearby: (*player).neighbours})
	return command.NewSet(s.env, slices.Concat(commands, s.desk.Commands(), shared)...)
}

// booth shows a stored round to one viewer. It takes the place of a match's table
// and its clerk: there is no result and no journal to write, and nobody else to hold up.
type booth struct {
	*host
	record    cluster.Match
	screening *replay.Screening
	viewer    *player
	// fault is what the viewer is told, in place of the replay, if it did not load.
	fault  error
	linger int
	done   bool
}

// screen runs a replay's booth until the viewer has gone.
func (h *host) screen(record cluster.Match) {
	b := &booth{host: h, record: record}
	defer b.close()
	close(h.ready)
	if fault, _ := h.watched("the replay", b.play); fault != journal.NoFault {
		b.say(b.lines().Broken)
	}
}

func (b *booth) play() {
	h, record := b.host, b.record
	if len(record.Seats) == 0 {
		return
	}
	if b.fault = b.load(); b.fault != nil {
		h.log.Warn("cannot show a replay", "error", b.fault)
	}
	ticker := time.NewTicker(match.Tick)
	defer ticker.Stop()
	for n := 1; !b.done; {
		select {
		case <-ticker.C:
			b.tick(n)
			n++
		case <-h.errand:
			b.checkSeat()
		case <-h.shard.abort:
			return
		case <-h.shard.life.Done():
			return
		}
	}
}

// awaitScreening stands in for the clerk.
func (h *host) awaitScreening(ctx context.Context) {
	select {
	case <-h.over:
	case <-ctx.Done():
	}
}

func (b *booth) load() error {
	ctx, cancel := context.WithTimeout(b.shard.life, journalWait)
	defer cancel()
	data, err := b.shard.store.Journals.Archived(ctx, b.record.Round)
	if err != nil {
		return err
	}
	j, err := journal.Parse(data)
	if err != nil {
		return err
	}
	var screening *replay.Screening
	book, viewer := b.shard.games.current()[b.record.Game], b.record.Seats[0].Player
	b.watch.Load(func() { screening, err = replay.Screen(book, j, viewer) })
	b.screening = screening
	return err
}

// checkSeat ends the screening if its viewer never came, or its slot is wanted.
func (b *booth) checkSeat() {
	record, found, err := b.shard.store.Matches.Get(b.shard.life, b.record.ID)
	switch {
	case err != nil: // It plays on without Redis.
	case !found || record.Fence != b.record.Fence || record.Yielding:
		b.say(b.lines().Interrupted)
		b.done = true
	case len(record.Seats) == 0:
		b.done = true
	}
}

func (b *booth) tick(n int) {
	for _, l := range b.collect(nil, false) {
		b.read(l)
	}
	if n%seatTicks == 0 {
		b.checkSeat()
	}
	if b.viewer == nil || b.done {
		return
	}
	defer b.viewer.Flush()
	var err error
	if b.watch.Call(func() { err = b.screening.Step() }); err != nil {
		b.log.Warn("a replay failed", "error", err)
		b.say(b.lines().Why(err))
		b.done = true
	} else if b.screening.Over() {
		if b.linger++; b.linger == 1 {
			b.say(b.lines().Over)
		}
		b.done = b.linger >= lingerTicks
	} else if n%barTicks == 0 {
		b.showPosition()
	}
}

func (b *booth) read(l letter) {
	switch body := l.body.(type) {
	case release:
		close(body.saved)
		return
	case match.Abort:
		b.done = true
	case arrival:
		b.admit(l.from)
	case mc.Action:
		<-l.from.backlog
	}
	if l.from == nil || l.from != b.viewer {
		return
	}
	switch body := l.body.(type) {
	case match.Drop, leave:
		b.done = true
	case togglePause:
		b.screening.Paused = !b.screening.Paused
	case setSpeed:
		b.screening.Speed, b.screening.Paused = float64(body), false
	case follow:
		if !b.screening.Follow(string(body)) {
			b.say(b.lines().NoPlayer, "player", string(body))
		}
	case mc.Action:
		b.screening.Act(body)
	}
}

func (b *booth) admit(p *player) {
	if b.fault != nil {
		p.Close(b.lines().Why(b.fault).With("round", b.record.Round))
		b.done = true
		return
	}
	b.viewer = p
	b.mu.Lock()
	b.audience = []*player{p}
	b.mu.Unlock()
	b.screening.Admit(p.Profile(), p.settings, screen{p})
	b.say(b.lines().Welcome)
	b.done = b.done || closed(p.Done())
}

func (b *booth) lines() replay.Messages { return replay.Section.In(b.shard.env.Config()) }

func (b *booth) say(line text.Template, pairs ...any) {
	if b.viewer != nil {
		command.Tell(b.viewer, line.With(append(pairs, "round", b.record.Round)...))
	}
}

func (b *booth) showPosition() {
	line := b.lines().Playing
	if b.screening.Paused {
		line = b.lines().Paused
	}
	clock := func(d time.Duration) string { return fmt.Sprintf("%d:%02d", int(d.Minutes()), int(d.Seconds())%60) }
	at, length := b.screening.Position()
	if bar := line.With("at", clock(at), "length", clock(length), "speed", fmt.Sprint(b.screening.Speed)); len(bar) > 0 {
		b.viewer.Post(&mc.ActionBar{Text: bar})
	}
}

// close gives back the slot and the seat, and sends the viewer to a lobby.
func (b *booth) close() {
	s := b.shard
	for _, l := range b.collect(nil, true) {
		if _, ok := l.body.(arrival); ok {
			l.from.turnAway()
		}
	}
	saved := make(chan struct{})
	if b.viewer != nil {
		b.viewer.Flush()
		go s.sendToLobby(b.viewer, saved)
	}
	for s.store.Matches.Finish(s.life, b.record) != nil && s.life.Err() == nil && !closed(s.abort) {
		time.Sleep(slowestRetry)
	}
	close(saved)
	close(b.over)
}
