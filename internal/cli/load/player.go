package load

import (
	"context"
	"math"
	"math/rand/v2"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

const (
	// lobbyWorld starts the name that a lobby gives its world. What players read
	// there is up to the config, so it cannot tell a bot where it is.
	lobbyWorld = "roundhouse:lobby"

	thinkEvery = 250 * time.Millisecond
	// askAgain is how often a waiting bot repeats /play. That keeps its place in
	// the queue, and makes up for a ticket that a fault has cost it.
	askAgain = 5 * time.Second
	reach    = 2.8
	// near is a distance within which a server tells of every step at once.
	near = 16
)

type place int

const (
	nowhere place = iota
	inLobby
	inMatch
)

// player is one bot, through all its connections.
type player struct {
	*run
	game  string
	trail *trail

	// The rest is touched only while the bot holds still for See or Wait.
	place            place
	queuedAt, asked  time.Time
	joins, teleports int
	peer             peer
}

// play returns why the connection ended.
func (p *player) play(ctx context.Context, b *bot.Bot) error {
	p.joins = 0
	ended := make(chan error, 1)
	go func() { ended <- b.Wait(ctx, func(v *bot.View) bool { p.observe(v, time.Now()); return false }) }()
	ticker := time.NewTicker(thinkEvery)
	defer ticker.Stop()
	for {
		var act func(*bot.Bot)
		b.See(func(v *bot.View) { act = p.decide(v, time.Now()) })
		if act != nil {
			act(b)
		}
		select {
		case err := <-ended:
			b.Close()
			p.goTo(nowhere)
			return err
		case <-ticker.C:
		}
	}
}

func (p *player) goTo(to place) {
	p.tally.move(p.place, to)
	p.place, p.peer = to, peer{}
}

// observe runs after each burst of packets and each tick.
func (p *player) observe(v *bot.View, now time.Time) {
	if !v.Loaded {
		return
	}
	if v.Joins != p.joins {
		p.joins, p.asked = v.Joins, time.Time{}
		if strings.HasPrefix(v.Dimension, lobbyWorld) {
			p.goTo(inLobby)
		} else {
			p.goTo(inMatch)
			if !p.queuedAt.IsZero() {
				p.tally.time(&p.tally.queue, now.Sub(p.queuedAt))
			}
			p.queuedAt = time.Time{}
		}
	}
	if p.place != inMatch {
		return
	}
	p.trail.add(v.Self.At.Vec, now, v.Teleports == p.teleports)
	p.teleports = v.Teleports
	if e := v.Entities[p.peer.entity]; e != nil && p.peer.trail != nil && e.At.Vec != p.peer.at {
		p.peer.at = e.At.Vec
		if sent, ok := p.peer.trail.when(e.At.Vec); ok && sent.Before(now) && e.At.Dist(v.Self.At.Vec) < near {
			p.tally.time(&p.tally.moves, now.Sub(sent))
		}
	}
}

// decide returns what to do next, or nil. It knows no game's rules: a bot roams
// around the nearest player, hits them when it can, and minds the edge.
func (p *player) decide(v *bot.View, now time.Time) func(*bot.Bot) {
	if p.observe(v, now); !v.Loaded || v.Mode == bot.Spectator {
		return nil
	}
	if p.place == inLobby {
		if p.Lobby {
			return roam(v, v.Self.At.Vec)
		}
		if now.Sub(p.asked) < askAgain {
			return nil
		}
		if p.asked = now; p.queuedAt.IsZero() {
			p.queuedAt = now
		}
		return func(b *bot.Bot) { b.Say("/play " + p.game) }
	}

	here := v.Self.At.Vec
	around, target, away := here, int32(0), math.Inf(1)
	for _, e := range v.Entities {
		if v.Players[e.UUID] == nil {
			continue
		}
		if d := e.At.Dist(here); d < away {
			around, target, away = e.At.Vec, e.ID, d
		}
		if trail := p.trails[e.Name]; trail != nil && (p.peer.trail == nil || v.Entities[p.peer.entity] == nil) {
			p.peer = peer{entity: e.ID, trail: trail, at: e.At.Vec}
		}
	}
	walk := roam(v, around)
	if away >= reach || rand.IntN(3) > 0 {
		return walk
	}
	return func(b *bot.Bot) {
		b.Attack(target)
		walk(b)
	}
}

// roam heads for a spot near a point, or failing that near the bot, if there is a safe way.
func roam(v *bot.View, around geom.Vec) func(*bot.Bot) {
	here := v.Self.At.Vec
	for range 8 {
		if goal := around.Add(geom.Heading(360 * rand.Float64()).Mul(3)); hasFloor(v, here, goal) {
			return func(b *bot.Bot) { b.Head(goal, false) }
		}
		around = here
	}
	return (*bot.Bot).Halt
}

// hasFloor reports whether there is ground under the first steps of a walk.
func hasFloor(v *bot.View, from, to geom.Vec) bool {
	way := to.Sub(from).Flat().Unit()
	for step := 1.0; step <= 2; step++ {
		at := from.Add(way.Mul(step)).Block()
		if v.Block(at.Up(-1)).Lava() || !v.Block(at.Up(-1)).Solid() && !v.Block(at.Up(-2)).Solid() && !v.Block(at.Up(-3)).Solid() {
			return false
		}
	}
	return true
}
