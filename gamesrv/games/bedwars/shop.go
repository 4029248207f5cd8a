package bedwars

import (
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// kitTag marks the sword of the kit, which a player has only while they have no other.
const kitTag = ",kit"

func (r *round) currency(t item.Type) text.Text {
	if i := slices.Index(currencies[:], t); i >= 0 {
		return [...]text.Template{r.say.Iron, r.say.Gold, r.say.Diamond, r.say.Emerald}[i].With()
	}
	return text.Plain(strings.ReplaceAll(t.String(), "_", " "))
}

func (r *round) itemShop() *game.Shop {
	return &game.Shop{
		Title: r.say.Shop.With(), Favourites: append([]string{}, r.Shop.Favourites...), Currency: r.currency,
		Pages: func(p *game.Player) (pages []game.ShopPage) {
			i := 0
			for _, page := range r.Shop.Pages {
				shown := game.ShopPage{Icon: page.Icon.Stack(1).Named("&a" + page.Title)}
				for range page.Wares {
					shown.Offers, i = append(shown.Offers, r.offer(r.members[p], i)), i+1
				}
				pages = append(pages, shown)
			}
			return pages
		},
	}
}

// offer returns the i-th ware as it is offered to a player now.
func (r *round) offer(p *member, i int) game.Offer {
	w := r.wares[i]
	name, next := w.tier(min(p.owned[i], len(w.Tiers)))
	o := game.Offer{Name: w.Name, Item: p.made(next.Item), Price: next.Price, Bought: func(*game.Player) { r.deliver(p, i) }}
	if price, set := r.Shop.Prices[name]; set {
		o.Price = price
	}
	if w.About != "" {
		o.About = text.Parse("&7" + w.About)
	}
	if p.owned[i] > len(w.Tiers) {
		o.Refusal = r.say.Owned.With()
	}
	return o
}

func (w *ware) kept() bool { return w.Kept || len(w.Tiers) > 0 || slotOf(w.Item.Stack.Type) != "" }

// slotOf returns where an item is worn, or "".
func slotOf(t item.Type) string {
	for _, slot := range [...]string{"head_armor", "chest_armor", "leg_armor", "foot_armor"} {
		if t.Tagged(slot) {
			return slot
		}
	}
	return ""
}

// made returns an item as the player gets it: in their colour, and never wearing out.
func (p *member) made(l game.Loot) item.Stack {
	s := p.base.Paint(l.Stack.Times(max(l.Min, 1)))
	s.Unbreakable = s.Type.Durability() > 0
	return s
}

func (r *round) deliver(p *member, i int) {
	w := r.wares[i]
	if w.kept() {
		p.owned[i]++
		for lesser, other := range r.wares[:i] {
			if slot := slotOf(w.Item.Stack.Type); slot != "" && slot == slotOf(other.Item.Stack.Type) {
				p.owned[lesser] = 1 + len(other.Tiers)
			}
		}
	}
	r.handOver(p, i)
	r.refit(p)
}

// handOver gives a player the i-th ware, at the tier that they own and in place of the one before.
func (r *round) handOver(p *member, i int) {
	w := r.wares[i]
	_, t := w.tier(max(p.owned[i]-1, 0))
	stack := p.made(t.Item)
	if stack.Bound = w.kept(); w.kept() || w.Effect != nil || w.Does != "" {
		stack.Tag = w.Name
	}
	p.receive(stack, func(old item.Stack) bool {
		return w.kept() && old.Tag == w.Name || old.Tag == kitTag && stack.Type.Tagged("swords")
	})
	for _, extra := range w.With {
		p.receive(p.made(extra), func(item.Stack) bool { return false })
	}
}

// receive puts a stack in the place of one that it replaces, or else wherever there is room. Armour is put on for good.
func (p *member) receive(stack item.Stack, replaces func(item.Stack) bool) {
	slot, placed := slotOf(stack.Type), false
	stack.Bound = stack.Bound || slot != ""
	p.ChangeItems(func(old item.Stack) item.Stack {
		if !placed && (slot == "" && replaces(old) || slot != "" && slotOf(old.Type) == slot) {
			placed = true
			return stack
		}
		return old
	})
	if !placed && slot != "" {
		p.Equip(stack)
	} else if !placed {
		p.Give(stack)
	}
}

func (r *round) loseATier(p *member) {
	for i, w := range r.wares {
		if len(w.Tiers) > 0 && p.owned[i] > 1 {
			p.owned[i]--
		}
	}
}

// outfit gives a player who has nothing the kit, and what they keep from life to life.
func (r *round) outfit(p *member) {
	for _, l := range r.Kit {
		if !l.Stack.Type.Tagged("swords") {
			p.receive(p.made(l), func(item.Stack) bool { return false })
		} else {
			r.refit(p)
		}
	}
	for i, owned := range p.owned {
		if owned > 0 {
			r.handOver(p, i)
		}
	}
	r.refit(p)
}

// refit brings what a player has into line with their team's upgrades, and sees that they have a sword.
func (r *round) refit(p *member) {
	isSword := func(s item.Stack) bool { return s.Type.Tagged("swords") }
	if i := slices.IndexFunc(r.Kit, func(l game.Loot) bool { return isSword(l.Stack) }); i >= 0 && !slices.ContainsFunc(p.Items(), isSword) {
		sword := p.made(r.Kit[i])
		sword.Bound, sword.Tag = true, kitTag
		p.Give(sword)
	}
	levels := p.base.levels
	p.ChangeItems(func(s item.Stack) item.Stack {
		switch {
		case s.Type == item.Bucket || s.Type == item.GlassBottle:
			return item.Stack{}
		case isSword(s) && s.Enchants.Level(enchant.Sharpness) < levels[sharpnessUpgrade]:
			return s.Enchanted(enchant.Sharpness, levels[sharpnessUpgrade])
		case s.Enchants.Level(enchant.Protection) < levels[protectionUpgrade] && slotOf(s.Type) != "":
			return s.Enchanted(enchant.Protection, levels[protectionUpgrade])
		}
		return s
	})
	if p.EffectLevel(effect.Haste) < levels[hasteUpgrade] {
		p.AddEffect(effect.Haste, levels[hasteUpgrade], game.Forever)
	}
	if level := levels[regenerationUpgrade]; p.EffectLevel(effect.Regeneration) < level && r.inBase(p.base, p.Pos()) {
		p.AddEffect(effect.Regeneration, level, 5*time.Second)
	}
}
