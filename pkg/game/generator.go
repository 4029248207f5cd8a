package game

import (
	"errors"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Output is what a [Generator] gives, in a game's settings.
type Output struct {
	Amount int           `doc:"How many come at a time." min:"1" max:"64"`
	Every  time.Duration `doc:"How often they come."`
	Pile   int           `doc:"No more come while this many lie there." min:"1" max:"64"`
}

// Validate refuses an output that lacks a part.
func (o Output) Validate() error {
	if o.Amount == 0 || o.Pile == 0 || o.Every < Tick {
		return errors.New("a generator needs an amount, a time of at least 0.05 s and a pile, as in {amount: 1, every: 30, pile: 4}")
	}
	return nil
}

// Generator piles up items at one place, for players to take under [PickUpItems]. Its fields may be changed at any time.
type Generator struct {
	Output
	// Speed is in percent of its Output, and starts at 100. At 0 it gives nothing.
	Speed int
	// Share, if above 0, has what a player takes go also to each team mate within that many blocks.
	Share float64

	match    *Match
	world    *World
	at       geom.Vec
	gives    item.Type
	progress int // towards the next output, in hundredths of a tick
	pile     *Drop
	piled    int     // what the pile held after the last tick
	taker    *Player // who touched it last
}

// AddGenerator starts a generator, which runs for the rest of the round.
func (m *Match) AddGenerator(w *World, at geom.Vec, gives item.Type, o Output) *Generator {
	g := &Generator{Output: o, Speed: 100, match: m, world: w, at: at, gives: gives}
	m.sim.On.Pickup.Add(func(p *engine.Pickup) {
		if g.pile != nil && g.pile.drop == p.Drop {
			g.taker = playerOf(p.Player)
		}
	})
	m.Every(Tick, func() {
		g.share()
		g.generate()
	})
	m.HashState(func(h *StateHash) { h.Ints(g.Amount, g.due(), g.Pile, g.Speed, g.progress, g.piled) })
	return g
}

// Pos returns where its pile lies.
func (g *Generator) Pos() geom.Vec { return g.at }

// Gives returns the type of its items.
func (g *Generator) Gives() item.Type { return g.gives }

// Piled returns how many lie there.
func (g *Generator) Piled() int { return g.piled }

// Left returns the time until its next output, at full speed or more.
func (g *Generator) Left() time.Duration {
	return time.Duration(max(g.due()-g.progress, 0)/max(g.Speed, 100)) * Tick
}

func (g *Generator) due() int { return 100 * max(engine.Ticks(g.Every), 1) }

// share goes by what the pile has lost, since one who touches it may have no room.
func (g *Generator) share() {
	taken := g.piled
	if g.piled = 0; g.pile != nil && !g.pile.Gone() {
		g.piled = g.pile.Stack().Count
	}
	if taken -= g.piled; taken == 0 || g.Share <= 0 {
		return
	}
	for _, mate := range g.match.Alive() {
		if mate != g.taker && g.match.Allied(mate, g.taker) && mate.World() == g.world && mate.Pos().Dist(g.at) <= g.Share {
			mate.Give(g.gives.Stack(taken))
		}
	}
}

func (g *Generator) generate() {
	if g.progress += g.Speed; g.progress < g.due() {
		return
	}
	g.progress %= g.due()
	if piled := min(g.piled+g.Amount, g.Pile, g.gives.MaxStack()); piled > g.piled {
		if g.piled > 0 {
			g.pile.Remove()
		}
		g.piled, g.pile = piled, g.world.PinItem(g.at.Up(0.2), g.gives.Stack(piled))
	}
}
