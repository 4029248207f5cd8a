package bedwars

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// The upgrades, as they index a base's levels.
const (
	sharpnessUpgrade = iota
	protectionUpgrade
	hasteUpgrade
	forgeUpgrade
	regenerationUpgrade
	upgradeKinds
)

// trap is one kind of trap.
type trap struct {
	name         string
	icon         item.Type
	title, about text.Template
	lasts        time.Duration
	// onIntruder and onDefenders are the effects that it gives.
	onIntruder, onDefenders []effect.Type
}

const alarmTrap = 2

func (r *round) traps() [4]trap {
	say, u := &r.say, &r.Upgrades
	return [...]trap{
		{"blinding-trap", item.TripwireHook, say.BlindingTrap, say.BlindingTrapAbout, u.BlindingLasts, []effect.Type{effect.Blindness, effect.Slowness}, nil},
		{"rally-trap", item.Feather, say.RallyTrap, say.RallyTrapAbout, u.RallyLasts, nil, []effect.Type{effect.Speed}},
		alarmTrap: {"alarm-trap", item.RedstoneTorch, say.AlarmTrap, say.AlarmTrapAbout, 0, nil, nil},
		{"fatigue-trap", item.IronPickaxe, say.FatigueTrap, say.FatigueTrapAbout, u.FatigueLasts, []effect.Type{effect.MiningFatigue}, nil},
	}
}

func (r *round) upgradeShop() *game.Shop {
	return &game.Shop{Title: r.say.Upgrades.With(), Currency: r.currency, Pages: func(p *game.Player) []game.ShopPage {
		return []game.ShopPage{{Offers: r.upgradesFor(r.homeOf(p))}}
	}}
}

func (r *round) upgradesFor(b *base) (offers []game.Offer) {
	say, u := &r.say, &r.Upgrades
	sell := func(kind int, name string, icon item.Type, title text.Template, about text.Text, prices []game.Price) {
		if len(prices) == 0 {
			return
		}
		next := min(b.levels[kind], len(prices)-1)
		o := game.Offer{Name: name, Item: icon.Stack(1), Title: title.With("level", game.Roman(next+1)), About: about, Price: prices[next]}
		if b.levels[kind] == len(prices) {
			o.Price, o.Refusal = game.Price{}, say.TopLevel.With()
		}
		o.Bought = func(p *game.Player) {
			b.levels[kind]++
			b.Tell(say.Upgraded.With("player", p, "upgrade", o.Title))
			r.stoke(b)
			r.tendPlayers()
		}
		offers = append(offers, o)
	}
	var forgePrices []game.Price
	var forgeAbout text.Text
	for i, level := range u.Forge {
		about := say.ForgeAbout
		if level.Emeralds {
			about = say.ForgeEmeraldsAbout
		}
		if forgePrices = append(forgePrices, level.Price); i <= b.levels[forgeUpgrade] {
			forgeAbout = about.With("percent", level.Bonus)
		}
	}
	sell(sharpnessUpgrade, "sharpness", item.IronSword, say.Sharpness, say.SharpnessAbout.With(), u.Sharpness)
	sell(protectionUpgrade, "protection", item.IronChestplate, say.Protection, say.ProtectionAbout.With(), u.Protection)
	sell(hasteUpgrade, "haste", item.GoldenPickaxe, say.Haste, say.HasteAbout.With(), u.Haste)
	sell(forgeUpgrade, "forge", item.Furnace, say.Forge, forgeAbout, forgePrices)
	sell(regenerationUpgrade, "regeneration", item.Beacon, say.Regeneration, say.RegenerationAbout.With(), u.Regeneration)
	if len(u.Traps) > 0 {
		for kind := range r.traps() {
			offers = append(offers, r.trapOffer(b, kind))
		}
	}
	return offers
}

func (r *round) trapOffer(b *base, kind int) game.Offer {
	t, prices := r.traps()[kind], r.Upgrades.Traps
	o := game.Offer{Name: t.name, Item: t.icon.Stack(1), Title: t.title.With(), About: text.Join(
		t.about.With("seconds", game.Seconds(t.lasts)), text.Plain("\n"), r.say.TrapsQueued.With("count", len(b.traps), "most", len(prices)),
	)}
	if len(b.traps) < len(prices) {
		o.Price = prices[len(b.traps)]
	} else {
		o.Refusal = r.say.TrapsFull.With()
	}
	o.Bought = func(p *game.Player) {
		b.traps = append(b.traps, kind)
		b.Tell(r.say.Upgraded.With("player", p, "upgrade", o.Title))
	}
	return o
}

// springTraps sets off one trap for each enemy who comes into a base.
func (r *round) springTraps() {
	alive := r.Alive()
	for _, b := range r.bases {
		b.intruders = slices.DeleteFunc(b.intruders, func(p *game.Player) bool { return !p.Alive() || p.Pos().Dist(b.Pos()) > r.BaseRadius+3 })
		for _, p := range alive {
			if len(b.traps) > 0 && b.Standing() && r.inBase(b, p.Pos()) && !b.Has(p) && r.milk[p].Left() == 0 && !slices.Contains(b.intruders, p) {
				r.spring(b, p)
			}
		}
	}
}

func (r *round) spring(b *base, intruder *game.Player) {
	t := r.traps()[b.traps[0]]
	if b.traps[0] == alarmTrap {
		intruder.RemoveEffect(effect.Invisibility)
	}
	b.traps, b.intruders = b.traps[1:], append(b.intruders, intruder)
	for _, e := range t.onIntruder {
		intruder.AddEffect(e, 1, t.lasts)
	}
	line := r.say.TrapSprung.With("player", r.Label(intruder), "trap", t.title.With())
	for _, p := range b.Players() {
		p.Tell(line)
		p.Title(r.say.TrapSprungTitle.With(), line, 2*time.Second)
		p.Sound(sound.BlockBellUse, 1, 1)
		for _, e := range t.onDefenders {
			if p.Alive() && r.inBase(b, p.Pos()) {
				p.AddEffect(e, 2, t.lasts)
			}
		}
	}
}
