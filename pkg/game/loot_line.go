package game

import (
	"cmp"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
)

const mostWeight = 1_000_000

// PickLoot draws one entry of a table, by the entries' weights. An empty table gives the zero Loot.
func PickLoot(m *Match, table []Loot) Loot {
	total := 0
	for _, l := range table {
		total += max(l.Weight, 1)
	}
	if total == 0 {
		return Loot{}
	}
	left := m.Rand.IntN(total)
	return table[slices.IndexFunc(table, func(l Loot) bool {
		left -= max(l.Weight, 1)
		return left < 0
	})]
}

// lootOption is a word such as x:4, but not minecraft:bow.
var lootOption = regexp.MustCompile(`^[A-Za-z_-]+:`)

// parseLine reads an item and its amount, among options such as plugins have.
func (l *Loot) parseLine(line string) error {
	var plain, options []string
	for i, word := range strings.Fields(line) {
		if i > 0 && lootOption.MatchString(word) {
			options = append(options, word)
		} else {
			plain = append(plain, word)
		}
	}
	if err := l.parse(strings.Join(plain, " ")); err != nil {
		return err
	}
	for _, option := range options {
		key, value, _ := strings.Cut(option, ":")
		if err := l.setOption(strings.ToLower(key), value); err != nil {
			return fmt.Errorf("%.60s: %w", option, err)
		}
	}
	return nil
}

var lootOptions = []string{"x", "weight", "enchant", "name", "lore", "potion", "color"}

func (l *Loot) setOption(key, value string) (err error) {
	switch key {
	case "x", "weight":
		l.Weight, err = wholeNumber(value, "a weight", mostWeight)
	case "name":
		l.Stack.Name = strings.ReplaceAll(value, "_", " ")
	case "lore":
		l.Stack.Lore = strings.NewReplacer("_", " ", ":", "\n", "|", "\n").Replace(value)
	case "enchant":
		name, level, _ := strings.Cut(strings.TrimPrefix(value, "minecraft:"), ":")
		kind, unknown := enchant.Parse(name)
		n, wrong := wholeNumber(cmp.Or(level, "1"), "a level", 255)
		if err = cmp.Or(unknown, wrong); err == nil {
			l.Stack = l.Stack.Enchanted(kind, n)
		}
	case "potion":
		l.Stack.Potion, err = parseBrew(strings.TrimPrefix(value, "minecraft:"))
	case "color": // A potion has its brew's colour, and leather its wearer's team's.
	default:
		err = fmt.Errorf("unknown option; %s", Suggest(key, lootOptions))
	}
	if len(l.Stack.Name) > 256 || strings.Count(l.Stack.Lore, "\n") >= 32 {
		err = errors.New("a name may have 256 characters, and lore 32 lines")
	}
	return err
}

func wholeNumber(typed, what string, most int) (int, error) {
	n, err := strconv.Atoi(typed)
	if err != nil || n < 1 || n > most {
		return 0, fmt.Errorf("expected %s from 1 to %d", what, most)
	}
	return n, nil
}

// parseBrew reads a potion's name, or EFFECT:TICKS:LEVEL. That stands for
// the vanilla potion with the nearest level, and then the nearest duration.
func parseBrew(typed string) (effect.Potion, error) {
	parts := strings.Split(typed, ":")
	if len(parts) == 1 {
		return effect.ParsePotion(typed)
	}
	kind, unknown := effect.Parse(parts[0])
	ticks, wrongTime := wholeNumber(parts[1], "a number of ticks", 1<<30)
	level, wrongLevel := wholeNumber(cmp.Or(strings.Join(parts[2:], ":"), "1"), "a level", 255)
	if err := cmp.Or(unknown, wrongTime, wrongLevel); err != nil {
		return 0, err
	}
	var nearest effect.Potion
	var least time.Duration
	for n := range 256 {
		effects := effect.Potion(n).Effects()
		if len(effects) != 1 || effects[0].Type != kind {
			continue
		}
		off := (time.Duration(effects[0].Level-level) * time.Hour).Abs() + (effects[0].Duration - time.Duration(ticks)*Tick).Abs()
		if nearest == 0 || off < least {
			nearest, least = effect.Potion(n), off
		}
	}
	if nearest == 0 {
		return 0, fmt.Errorf("no potion gives %s", kind)
	}
	return nearest, nil
}
