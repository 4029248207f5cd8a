package item

import (
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Stack is what one slot holds. The zero value is empty. Compare stacks with
// ==, or with Like to leave the count out.
type Stack struct {
	Type  Type
	Count int
	// Name and Lore may hold & colour codes. Newlines split Lore's lines.
	Name, Lore string
	Enchants   enchant.Set
	Potion     effect.Potion
	// Dye colours leather armour, or a potion.
	Dye text.Color
	// Wear is how much of the type's Durability is used up.
	Wear               int
	Glint, Unbreakable bool
	// Charged says that a crossbow is loaded with an arrow.
	Charged bool
	// Bound keeps the stack in its owner's inventory. Clients never see it.
	Bound bool
	// Tag is a game's own mark. Clients never see it.
	Tag string
}

// Empty reports whether the stack holds nothing.
func (s Stack) Empty() bool { return s.Type == Air || s.Count <= 0 }

// Like reports whether the stacks differ at most in their count.
func (s Stack) Like(o Stack) bool {
	s.Count = o.Count
	return s == o
}

// Times returns the stack with a count of n, or the zero Stack if that is empty.
func (s Stack) Times(n int) Stack {
	if s.Count = n; s.Empty() {
		return Stack{}
	}
	return s
}

// Named returns the stack with a name, which may hold & colour codes.
func (s Stack) Named(name string) Stack {
	s.Name = name
	return s
}

// Enchanted returns the stack with an enchantment at a level.
func (s Stack) Enchanted(t enchant.Type, level int) Stack {
	s.Enchants = s.Enchants.With(t, level)
	return s
}
