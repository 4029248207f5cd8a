package bedwars

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// shareRadius is how near a forge team mates must stand to receive what one of them picks up.
const shareRadius = 2.5

// event is something that the sidebar counts down to.
type event struct {
	*game.Timer
	gives item.Type
	tier  int
}

func (r *round) lightForge(b *base) {
	add := func(marker string, gives item.Type, o game.Output, share float64) {
		places := b.Markers(marker)
		if len(places) == 0 {
			places = b.Markers("iron")
		}
		for _, at := range places {
			g := r.AddGenerator(r.World(), at.Vec, gives, o)
			g.Share, b.forge = share, append(b.forge, g)
		}
	}
	add("iron", item.IronIngot, r.Generators.Iron, shareRadius)
	add("gold", item.GoldIngot, r.Generators.Gold, shareRadius)
	add("emerald", item.Emerald, r.Generators.ForgeEmerald, 0)
	r.stoke(b)
}

// stoke sets a forge to its team's level.
func (r *round) stoke(b *base) {
	level := append([]forgeLevel{{}}, r.Upgrades.Forge...)[b.levels[forgeUpgrade]]
	for _, g := range b.forge {
		if g.Speed = 100 + level.Bonus; g.Gives() == item.Emerald && !level.Emeralds {
			g.Speed = 0
		}
	}
}

// openMines starts the generators of one currency that are nobody's.
func (r *round) openMines(marker string, gives, sign item.Type, tiers []tier) {
	w, level := r.World(), 1
	var mines []*game.Generator
	for _, at := range w.Markers(marker) {
		g, label := r.AddGenerator(w, at.Vec, gives, tiers[0].Output), w.AddLabel(at.Up(3.3), r.currency(gives))
		w.AddExhibit(geom.Location{Vec: at.Up(2.6), Yaw: 45}, sign.Stack(1), 0.7)
		r.Every(time.Second, func() {
			label.SetLabel(r.say.GeneratorLabel.With("currency", r.currency(gives), "tier", game.Roman(level), "seconds", game.Seconds(g.Left())))
		})
		mines = append(mines, g)
	}
	r.mines = append(r.mines, mines...)
	for i, t := range tiers[1:] {
		r.events = append(r.events, event{r.After(t.From, func() {
			for _, g := range mines {
				g.Output = t.Output
			}
			level++
			r.Announce(r.say.GeneratorRose, "currency", r.currency(gives), "tier", game.Roman(level))
		}), gives, i + 2})
	}
}
