package game

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Price is a number of items, such as 4 iron ingots. A game's settings spell it
// "4 iron_ingot" or "iron_ingot 4". The zero value, spelt "free", costs nothing.
type Price struct {
	Amount int
	Item   item.Type
}

// Pay takes the price from the player, and reports whether they had it. Otherwise it takes nothing.
func (p *Player) Pay(price Price) bool {
	if price.lacking(p) > 0 {
		return false
	}
	p.Take(price.Item, price.Amount)
	return true
}

func (price Price) lacking(p *Player) int { return max(0, price.Amount-p.Count(price.Item)) }

// UnmarshalConfig reads either spelling.
func (price *Price) UnmarshalConfig(decode func(any) error) error {
	var spelt string
	if err := decode(&spelt); err != nil {
		return err
	}
	words := strings.Fields(spelt)
	if len(words) == 1 && strings.EqualFold(words[0], "free") {
		*price = Price{}
		return nil
	}
	if len(words) < 2 {
		return fmt.Errorf(`expected an amount and an item, as in "4 iron_ingot", or "free"; not %.40q`, spelt)
	}
	number, name := words[0], words[1:]
	if last := len(words) - 1; !strings.ContainsAny(number[:1], "-0123456789") {
		number, name = words[last], words[:last]
	}
	amount, err := strconv.Atoi(number)
	if err != nil || amount < 1 || amount > mostLoot {
		return fmt.Errorf(`expected a whole amount from 1 to %d, as in "4 iron_ingot"; not %.40q`, mostLoot, spelt)
	}
	t, err := item.Parse(strings.Join(name, " "))
	if err == nil && t == item.Air {
		err = errors.New(`nobody can pay in air; write "free"`)
	}
	*price = Price{amount, t}
	return err
}

// MarshalConfig returns the first spelling.
func (price Price) MarshalConfig() any {
	if price.Amount == 0 {
		return "free"
	}
	return fmt.Sprint(price.Amount, " ", price.Item)
}
