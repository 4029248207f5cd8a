package engine

import (
	"maps"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// weapon is what an item is worth in the hand, in vanilla's figures.
type weapon struct {
	damage, speed float64
	classicDamage float64 // 0 where it is the same
	tool          string  // "sword", "axe" and so on
	digging       float64 // how much faster than a hand, on the blocks that suit it
}

// armor is what items are worth when worn.
type armor struct{ points, toughness, steadiness float64 }

var (
	weapons = func() map[item.Type]weapon {
		materials := [7]string{"wooden", "golden", "stone", "copper", "iron", "diamond", "netherite"}
		digging := [7]float64{2, 12, 4, 5, 6, 8, 9}
		all := map[item.Type]weapon{item.Mace: {damage: 6, speed: 0.6}, item.Trident: {damage: 9, speed: 1.1}}
		for tool, figures := range map[string][3][7]float64{ // damage, speed, classic damage
			"sword":   {{4, 4, 5, 5, 6, 7, 8}, {1.6, 1.6, 1.6, 1.6, 1.6, 1.6, 1.6}, {5, 5, 6, 6, 7, 8, 9}},
			"axe":     {{7, 7, 9, 9, 9, 9, 10}, {0.8, 1, 0.8, 0.8, 0.9, 1, 1}, {4, 4, 5, 5, 6, 7, 8}},
			"pickaxe": {{2, 2, 3, 3, 4, 5, 6}, {1.2, 1.2, 1.2, 1.2, 1.2, 1.2, 1.2}, {3, 3, 4, 4, 5, 6, 7}},
			"shovel":  {{2.5, 2.5, 3.5, 3.5, 4.5, 5.5, 6.5}, {1, 1, 1, 1, 1, 1, 1}, {2, 2, 3, 3, 4, 5, 6}},
			"hoe":     {{1, 1, 1, 1, 1, 1, 1}, {1, 1, 2, 2, 3, 4, 4}},
		} {
			for i, material := range materials {
				all[named(material, tool)] = weapon{figures[0][i], figures[1][i], figures[2][i], tool, digging[i]}
			}
		}
		return all
	}()

	armors = func() map[item.Type]armor {
		all := map[item.Type]armor{item.TurtleHelmet: {points: 2}}
		for material, f := range map[string][6]float64{ // points from head to foot, toughness, steadiness
			"leather": {1, 3, 2, 1}, "copper": {2, 4, 3, 1}, "golden": {2, 5, 3, 1}, "chainmail": {2, 5, 4, 1},
			"iron": {2, 6, 5, 2}, "diamond": {3, 8, 6, 3, 2}, "netherite": {3, 8, 6, 3, 3, 0.1},
		} {
			for i, piece := range [4]string{"helmet", "chestplate", "leggings", "boots"} {
				all[named(material, piece)] = armor{f[i], f[4], f[5]}
			}
		}
		return all
	}()

	// Every player's gear is looked up in every tick, which a list makes cheaper than a map.
	weaponList, armorList = byType(weapons), byType(armors)

	armorSlots = [4]int{inventory.Head, inventory.Chest, inventory.Legs, inventory.Feet}
)

func byType[T any](figures map[item.Type]T) []T {
	list := make([]T, slices.Max(slices.Collect(maps.Keys(figures)))+1)
	for t, f := range figures {
		list[t] = f
	}
	return list
}

func named(words ...string) item.Type {
	t, err := item.Parse(strings.Join(words, "_"))
	if err != nil {
		panic(err)
	}
	return t
}

func weaponOf(t item.Type) weapon {
	if int(t) < len(weaponList) && weaponList[t].speed > 0 {
		return weaponList[t]
	}
	return weapon{damage: 1, speed: 4}
}

func (p *Player) armor() (sum armor) {
	for _, slot := range armorSlots {
		if t := p.inv.Slots[slot].Type; int(t) < len(armorList) {
			piece := armorList[t]
			sum = armor{sum.points + piece.points, sum.toughness + piece.toughness, sum.steadiness + piece.steadiness}
		}
	}
	return sum
}

// soften returns what is left of some harm after armour, Resistance and enchantments, in that order.
func (l *living) soften(h Harm, amount float64) float64 {
	p := l.asPlayer
	if p != nil && amount > 0 && !h.Type.Tagged("bypasses_armor") {
		amount = sword{}.parry(p, amount)
		a := p.armor()
		points := min(max(a.points-amount/(2+float64(a.toughness/4)), a.points/5), 20)
		if l.sim.Classic {
			points = min(a.points, 20)
		}
		for _, slot := range armorSlots {
			p.wearOut(&p.inv.Slots[slot], max(1, int(amount/4)))
		}
		amount = float64(amount * (1 - max(0, points/25-h.breach)))
	}
	if !h.Type.Tagged("bypasses_resistance") {
		amount = float64(amount * max(0, 1-float64(0.2*float64(l.EffectLevel(effect.Resistance)))))
	}
	if p != nil && !h.Type.Tagged("bypasses_invulnerability") {
		amount = float64(amount * (1 - float64(min(p.protection(h.Type), 20))/25))
	}
	return amount
}

// protection returns the enchantment protection factor against a type of damage.
func (p *Player) protection(against damage.Type) (factor int) {
	for _, slot := range armorSlots {
		for kind, level := range p.inv.Slots[slot].Enchants.All() {
			switch {
			case kind == enchant.Protection:
				factor += level
			case kind == enchant.FeatherFalling && against.Tagged("is_fall"):
				factor += 3 * level
			case kind == enchant.FireProtection && against.Tagged("is_fire"),
				kind == enchant.BlastProtection && against.Tagged("is_explosion"),
				kind == enchant.ProjectileProtection && against.Tagged("is_projectile"):
				factor += 2 * level
			}
		}
	}
	return factor
}

// prick lets each piece of armour with Thorns hurt an attacker, by chance.
func (l *living) prick(attacker *living) {
	p := l.asPlayer
	if p == nil {
		return
	}
	for _, slot := range armorSlots {
		level := p.inv.Slots[slot].Enchants.Level(enchant.Thorns)
		if _, hurt := p.may(attacker); hurt && level > 0 && !p.dead && p.sim.Rand.IntN(100) < 15*level {
			p.wearOut(&p.inv.Slots[slot], 2)
			attacker.Hurt(Harm{Type: damage.Thorns, Amount: float64(1 + p.sim.Rand.IntN(4)), By: p, Blow: Blow{source: &p.actor}})
		}
	}
}

// wearOut uses up some of an item's durability, and breaks it when none is left.
func (p *Player) wearOut(stack *item.Stack, points int) {
	limit := stack.Type.Durability()
	if limit == 0 || stack.Unbreakable || stack.Bound {
		return
	}
	level := stack.Enchants.Level(enchant.Unbreaking)
	_, worn := armors[stack.Type]
	for range points {
		// Unbreaking spares a tool level times in level+1, and armour two fifths as often.
		if level == 0 || p.sim.Rand.IntN(level+1) == 0 || worn && p.sim.Rand.IntN(5) < 3 {
			stack.Wear++
		}
	}
	if stack.Wear >= limit {
		*stack = item.Stack{}
		p.world.View.Sound(p.at.Vec, sound.EntityItemBreak, 1, 1)
		p.View.ItemsChanged()
	}
	for slot := range p.inv.Slots {
		if &p.inv.Slots[slot] == stack {
			p.View.ItemWorn(slot)
		}
	}
}

// Worth ranks weapons among weapons, and armour among the pieces for the same slot. Anything else is worth 0.
func Worth(t item.Type) float64 {
	if w, ok := weapons[t]; ok {
		return float64(w.damage * min(w.speed, 1.6))
	}
	return armors[t].points + armors[t].toughness
}
