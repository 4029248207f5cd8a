package game

import (
	"cmp"
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// mostLoot is a chest that is full of one item.
const mostLoot = 27 * 64

// Loot is an item in a game's settings, with a range for its amount. The file
// may spell it in these ways, with material or id for item, and quantity or count for amount:
//
//	wooden_sword
//	arrow 4-12
//	{item: arrow, amount: 4-12, stack-limit: 8}
//	{item: bread, min: 1, max: 4}
//	{item: bow, name: "&6Longshot", enchantments: {power: 2}}
//	{item: splash_potion, potion: harming}
//	{item: bow, weight: 3}
//	IRON_AXE 1 x:4 enchant:sharpness:2 name:&6Old_Faithful
type Loot struct {
	Stack    item.Stack // its count is ignored
	Min, Max int        // 0 means 1
	// StackLimit is the most in one stack. 0 leaves that to the item.
	StackLimit int
	// Weight is how likely [PickLoot] is to draw it, against the rest of its table. 0 means 1.
	Weight int
}

// Roll draws an amount, and returns it in as many stacks as that takes.
func (l Loot) Roll(m *Match) (stacks []item.Stack) {
	least, most := l.amounts()
	limit := l.limit()
	for left := least + m.Rand.IntN(most-least+1); left > 0; left -= limit {
		stacks = append(stacks, l.Stack.Times(min(left, limit)))
	}
	return stacks
}

func (l Loot) limit() int {
	return min(cmp.Or(l.StackLimit, mostLoot), max(l.Stack.Type.MaxStack(), 1))
}

func (l Loot) amounts() (least, most int) { return max(l.Min, 1), max(l.Min, l.Max, 1) }

// UnmarshalConfig reads any of the spellings.
func (l *Loot) UnmarshalConfig(decode func(any) error) error {
	*l = Loot{}
	var short string
	if decode(&short) == nil {
		return l.parseLine(short)
	}
	var keys struct {
		Item, Material, ID      *item.Type
		Amount, Quantity, Count string
		Weight                  int                  `min:"1" max:"1000000"`
		Min, Max                int                  `min:"1" max:"1728"`
		StackLimit              int                  `min:"1" max:"64"`
		Enchantments            map[enchant.Type]int `min:"1" max:"255"`
		Potion                  effect.Potion
		Name                    string   `max:"256"`
		Lore                    []string `max:"32"`
	}
	if err := decode(&keys); err != nil {
		return err
	}
	kind, amount := cmp.Or(keys.Item, keys.Material, keys.ID), cmp.Or(keys.Amount, keys.Quantity, keys.Count)
	if given(keys.Item, keys.Material, keys.ID) != 1 {
		return errors.New("name exactly one item, as in {item: bread, amount: 1-4}")
	}
	*l = Loot{Stack: item.Stack{Type: *kind, Name: keys.Name, Potion: keys.Potion}, Min: keys.Min, Max: keys.Max, StackLimit: keys.StackLimit}
	l.Weight, l.Stack.Lore = keys.Weight, strings.Join(keys.Lore, "\n")
	for t, level := range keys.Enchantments { // a set is the same in whatever order it is filled
		l.Stack = l.Stack.Enchanted(t, level)
	}
	switch {
	case amount == "":
	case l.Min+l.Max > 0 || given(keys.Amount, keys.Quantity, keys.Count) > 1:
		return errors.New("the amount is given twice; keep either amount, or min and max")
	default:
		if err := l.parseAmount(amount); err != nil {
			return At("amount", err)
		}
	}
	return l.check()
}

// given counts the values that are not zero.
func given[T comparable](values ...T) (n int) {
	for _, v := range values {
		if v != *new(T) {
			n++
		}
	}
	return n
}

// parse reads a name, which an amount may follow.
func (l *Loot) parse(short string) (err error) {
	l.Stack.Type, err = item.Parse(short)
	if i := strings.IndexAny(short, "0123456789"); err != nil && i > 1 && strings.ContainsAny(short[i-1:i], " :") {
		if l.Stack.Type, err = item.Parse(short[:i-1]); err == nil {
			err = l.parseAmount(short[i:])
		}
	}
	if err != nil {
		return err
	}
	return l.check()
}

func (l *Loot) parseAmount(amount string) error {
	from, to, isRange := strings.Cut(strings.Replace(amount, "..", "-", 1), "-")
	if !isRange {
		to = from
	}
	least, errLeast := strconv.Atoi(strings.TrimSpace(from))
	most, errMost := strconv.Atoi(strings.TrimSpace(to))
	if errLeast != nil || errMost != nil || min(least, most) < 1 || max(least, most) > mostLoot {
		return fmt.Errorf("expected an amount from 1 to %d, or a range such as 4-12, not %.40q", mostLoot, amount)
	}
	l.Min, l.Max = least, most
	return nil
}

func (l Loot) check() error {
	switch {
	case l.Stack.Type == item.Air:
		return errors.New("air is not an item that anyone can hold; remove the entry")
	case l.Max > 0 && l.Min > l.Max:
		return fmt.Errorf("the range %d-%d is inverted: its min is above its max; did you mean %[2]d-%[1]d?", l.Min, l.Max)
	}
	return nil
}

// MarshalConfig returns the shortest spelling.
func (l Loot) MarshalConfig() any {
	least, most := l.amounts()
	amount := strconv.Itoa(least)
	if most > least {
		amount += "-" + strconv.Itoa(most)
	}
	keys, enchantments := map[string]any{}, map[enchant.Type]int{}
	for t, level := range l.Stack.Enchants.All() {
		enchantments[t], keys["enchantments"] = level, enchantments
	}
	if l.Stack.Potion != 0 {
		keys["potion"] = l.Stack.Potion
	}
	if l.Stack.Name != "" {
		keys["name"] = l.Stack.Name
	}
	if l.Stack.Lore != "" {
		keys["lore"] = strings.Split(l.Stack.Lore, "\n")
	}
	if l.Weight > 0 {
		keys["weight"] = l.Weight
	}
	if l.StackLimit > 0 {
		keys["stack-limit"] = l.StackLimit
	}
	if len(keys) == 0 {
		return strings.TrimSuffix(l.Stack.Type.String()+" "+amount, " 1")
	}
	if keys["item"] = l.Stack.Type; most > 1 {
		keys["amount"] = amount
	}
	return keys
}
