package mc

import (
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// The client's limits on a stack.
const (
	maxLoreLines    = 256
	maxEnchantLevel = 255
)

// components counts the components that are added to a stack.
type components struct {
	e     *encoder
	count int // where in the frame the count is
}

// beginStack writes a stack up to its components.
func (e *encoder) beginStack(t item.Type, count int) components {
	e.Count(count)
	e.VarInt(e.table.Item(t))
	c := components{e, len(e.buf)}
	e.Count(0) // added
	e.Count(0) // removed
	return c
}

// add starts a component, for its value to follow.
func (c components) add(name string) *encoder {
	c.e.buf[c.count]++
	c.e.entry("data_component_type", name)
	return c.e
}

func (e *encoder) stack(s item.Stack) { e.weaponStack(s, false) }

// weaponStack writes a stack that may be a sword to block with.
func (e *encoder) weaponStack(s item.Stack, swordsBlock bool) {
	if s.Empty() {
		e.Count(0)
		return
	}
	c := e.beginStack(s.Type, s.Count)
	if s.Name != "" {
		c.add("custom_name").itemText(e.v, e.itemLine(s.Name))
	}
	if s.Lore != "" {
		c.add("lore").lore(e.itemLine(s.Lore).Lines())
	}
	if s.Enchants != (enchant.Set{}) {
		name := "enchantments"
		if s.Type == item.EnchantedBook {
			name = "stored_enchantments"
		}
		c.add(name).enchantments(s.Enchants)
	}
	if s.Glint {
		c.add("enchantment_glint_override").Bool(true)
	}
	tinted := s.Dye != 0 && (s.Type == item.Potion || s.Type == item.SplashPotion)
	if s.Potion != 0 || tinted {
		if c.add("potion_contents").Bool(s.Potion != 0); s.Potion != 0 {
			e.VarInt(e.table.Potion(s.Potion))
		}
		if e.Bool(tinted); tinted {
			e.Int32(int32(s.Dye.RGB()))
		}
		e.Count(0)    // no other effects
		e.Bool(false) // no name of its own
	}
	if s.Dye != 0 && !tinted {
		c.add("dyed_color").Int32(int32(s.Dye.RGB()))
		e.showInTooltip()
	}
	if s.Charged {
		c.add("charged_projectiles").loadedArrow()
	}
	if swordsBlock && s.Type.Tagged("swords") {
		c.add("consumable").blocking()
	}
	if s.Wear > 0 {
		c.add("damage").Count(s.Wear)
	}
	if s.Unbreakable {
		c.add("unbreakable").showInTooltip()
	}
}

// itemLine reads an item's name or lore. What has no key, as from a loot table or a shop's
// list of wares, may be among a language's words: whole, or a row in one style at a time.
func (e *encoder) itemLine(coded string) text.Text {
	if e.translated = true; e.language == nil {
		return text.Parse(coded).In(nil)
	}
	if whole, ok := (*e.language)["words."+coded]; ok {
		return whole.With()
	}
	line := text.Parse(coded)
	for i := range line {
		if !line[i : i+1].Translatable() {
			rows := strings.Split(line[i].Text, "\n")
			for n, row := range rows {
				rows[n] = text.Word(row).In(*e.language).String()
			}
			line[i].Text = strings.Join(rows, "\n")
		}
	}
	return line.In(*e.language)
}

func (e *encoder) lore(lines []text.Text) {
	lines = lines[:min(len(lines), maxLoreLines)]
	e.Count(len(lines))
	for _, line := range lines {
		e.itemText(e.v, line)
	}
}

func (e *encoder) enchantments(set enchant.Set) {
	start, n := len(e.buf), 0
	for kind, level := range set.All() {
		e.VarInt(e.table.Enchant(kind))
		e.Count(min(level, maxEnchantLevel))
		n++
	}
	e.insertCount(start, n)
	e.showInTooltip()
}

func (e *encoder) showInTooltip() {
	if !e.since(v1_21_5) {
		e.Bool(true)
	}
}

// Firework is how a rocket bursts. Shape is small_ball, large_ball, star,
// creeper or burst; anything else is a small ball. Colors are 0xRRGGBB.
type Firework struct {
	Shape  string
	Colors []uint32
}

var fireworkShapes = map[string]int32{"large_ball": 1, "ball_large": 1, "star": 2, "creeper": 3, "burst": 4}

func (e *encoder) rocket(f Firework) {
	e.beginStack(item.FireworkRocket, 1).add("fireworks")
	e.Count(1) // flight duration
	e.Count(1) // bursts
	e.VarInt(fireworkShapes[strings.ToLower(f.Shape)])
	e.Count(len(f.Colors))
	for _, rgb := range f.Colors {
		e.Int32(int32(rgb))
	}
	e.Count(0)    // colours to fade to
	e.Bool(false) // trail
	e.Bool(false) // twinkle
}
