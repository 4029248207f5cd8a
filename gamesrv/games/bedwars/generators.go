package bedwars

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// shareRadius is how near a forge team mates must stand to receive what one of them picks up.
const shareRadius = 2.5

// generator piles up a currency at one place.
type generator struct {
	at    geom.Vec
	gives item.Type
	base  *base // whose forge it is part of, if anyone's
	output
	tier  int
	label *game.Prop

	progress int // towards the next output, in hundredths of a tick
	pile     *game.Drop
	piled    int          // what the pile held after the last tick
	taker    *game.Player // who touched it last
}

// Pos returns where its pile lies.
func (g *generator) Pos() geom.Vec { return g.at }

type tieredKind struct {
	marker      string
	gives, sign item.Type
	tiers       []tier
}

func (r *round) tiered() [2]tieredKind {
	return [2]tieredKind{
		{"diamond", item.Diamond, item.DiamondBlock, r.Generators.Diamond},
		{"emerald", item.Emerald, item.EmeraldBlock, r.Generators.Emerald},
	}
}

func (r *round) startGenerators() {
	w := r.World()
	for _, b := range r.bases {
		forge := func(marker string, gives item.Type, o output) {
			places := b.Markers(marker)
			if len(places) == 0 {
				places = b.Markers("iron")
			}
			for _, at := range places {
				r.generators = append(r.generators, &generator{at: at.Vec, gives: gives, base: b, output: o})
			}
		}
		forge("iron", item.IronIngot, r.Generators.Iron)
		forge("gold", item.GoldIngot, r.Generators.Gold)
		forge("emerald", item.Emerald, r.Generators.ForgeEmerald)
	}
	for _, kind := range r.tiered() {
		for _, at := range w.Markers(kind.marker) {
			w.AddExhibit(geom.Location{Vec: at.Up(2.6), Yaw: 45}, kind.sign.Stack(1), 0.7)
			label := w.AddLabel(at.Up(3.3), r.currency(kind.gives))
			r.generators = append(r.generators, &generator{at: at.Vec, gives: kind.gives, output: kind.tiers[0].output(), label: label})
		}
		for i := 1; i < len(kind.tiers); i++ {
			r.After(kind.tiers[i].From, func() { r.raise(kind, i) })
		}
	}
	r.OnPickup(func(p *game.Pickup) {
		for _, g := range r.generators {
			if g.pile == p.Drop {
				g.taker = p.Player
			}
		}
	})
	r.Every(game.Tick, func() {
		for _, g := range r.generators {
			r.share(g)
			r.generate(g)
		}
	})
}

func (r *round) raise(kind tieredKind, to int) {
	for _, g := range r.generators {
		if g.base == nil && g.gives == kind.gives {
			g.tier, g.output = to, kind.tiers[to].output()
		}
	}
	r.Announce(r.say.GeneratorRose, "currency", r.currency(kind.gives), "tier", roman(to+1))
}

// share gives the iron and gold that someone has just taken from a forge to their team mates who stand on it too.
func (r *round) share(g *generator) {
	taken := g.piled
	if g.piled = 0; g.pile != nil && !g.pile.Gone() {
		g.piled = g.pile.Stack().Count
	}
	if taken -= g.piled; taken == 0 || g.base == nil || g.gives == item.Emerald || g.taker == nil {
		return
	}
	for _, mate := range r.TeamOf(g.taker).Players() {
		if mate != g.taker && mate.Alive() && mate.Pos().Dist(g.at) <= shareRadius {
			mate.Give(g.gives.Stack(taken))
		}
	}
}

func (r *round) generate(g *generator) {
	var forge forgeLevel
	if g.base != nil && g.base.levels[forgeUpgrade] > 0 {
		forge = r.Upgrades.Forge[g.base.levels[forgeUpgrade]-1]
	}
	if g.base != nil && g.gives == item.Emerald && !forge.Emeralds {
		return
	}
	due := 100 * ticks(g.Every)
	if g.progress += 100 + forge.Bonus; g.progress >= due {
		g.progress %= due
		if piled := min(g.piled+g.Amount, g.Pile); piled > g.piled {
			if g.piled > 0 {
				g.pile.Remove()
			}
			g.piled, g.pile = piled, r.World().PinItem(g.at.Up(0.2), g.gives.Stack(piled))
		}
	}
	if g.label != nil && r.Elapsed()%time.Second == 0 {
		left := time.Duration((due-g.progress)/100) * game.Tick
		g.label.SetLabel(r.say.GeneratorLabel.With("currency", r.currency(g.gives), "tier", roman(g.tier+1), "seconds", game.Seconds(left)))
	}
}
