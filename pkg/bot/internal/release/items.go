package release

import (
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/bot/internal/wire"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Stack reads a slot. Its name and lore come back without formatting.
func (g *Registries) Stack(r *wire.Reader) item.Stack {
	count := r.Index("stack size", 100)
	if count == 0 {
		return item.Stack{}
	}
	return g.components(r, item.Stack{Type: Known(item.Parse(g.Entry(r, "item"))), Count: count})
}

// Known returns a parsed name's value. It fails on a name that the release
// has and the value packages lack, which no Roundhouse server can send.
func Known[T any](v T, err error) T {
	if err != nil {
		wire.Failf("%v", err)
	}
	return v
}

func (g *Registries) components(r *wire.Reader, s item.Stack) item.Stack {
	added, removed := r.Count(), r.Count()
	for range added {
		g.component(r, &s)
	}
	for range removed {
		g.Entry(r, "data_component_type")
	}
	return s
}

func (g *Registries) component(r *wire.Reader, s *item.Stack) {
	switch name := g.Entry(r, "data_component_type"); name {
	case "custom_name", "item_name":
		s.Name = g.Text(r).String()
	case "lore":
		lines := make([]string, r.Index("lore length", 257))
		for i := range lines {
			lines[i] = g.Text(r).String()
		}
		s.Lore = strings.Join(lines, "\n")
	case "enchantments", "stored_enchantments":
		for range r.Count() {
			s.Enchants = s.Enchants.With(Known(enchant.Parse(g.Entry(r, "enchantment"))), r.Index("enchantment level", 256))
		}
		g.tooltipFlag(r)
	case "unbreakable":
		s.Unbreakable = true
		g.tooltipFlag(r)
	case "dyed_color":
		r.Int()
		g.tooltipFlag(r)
	case "enchantment_glint_override":
		s.Glint = r.Bool()
	case "damage":
		s.Wear = r.VarInt()
	case "max_stack_size", "max_damage", "rarity", "repair_cost":
		r.VarInt()
	case "custom_data":
		r.NBT()
	case "item_model":
		r.Name()
	case "hide_tooltip", "hide_additional_tooltip":
	case "tooltip_display":
		r.Bool()
		for range r.Count() {
			g.Entry(r, "data_component_type")
		}
	case "potion_contents":
		s.Potion = g.potion(r)
	case "consumable":
		g.consumable(r, s.Type)
	case "charged_projectiles":
		for range r.Count() {
			s.Charged = true
			g.nestedStack(r)
		}
	case "fireworks":
		r.VarInt() // flight duration
		for range r.Count() {
			fireworkBurst(r)
		}
	case "firework_explosion":
		fireworkBurst(r)
	default:
		wire.Failf("this client has no decoder for the item component %s", name)
	}
}

// nestedStack reads a stack within something else, which may not be empty.
func (g *Registries) nestedStack(r *wire.Reader) {
	var s item.Stack
	if g.Version < V26_1 {
		s = g.Stack(r)
	} else {
		s = g.components(r, item.Stack{Type: Known(item.Parse(g.Entry(r, "item"))), Count: r.VarInt()})
	}
	if s.Empty() {
		wire.Failf("an empty stack where there must be an item")
	}
}

func (g *Registries) consumable(r *wire.Reader, t item.Type) {
	const blocking = 3
	r.Float() // seconds
	if r.Index("use animation", 10) == blocking && !slices.Contains(g.Blocking, t) {
		g.Blocking = append(g.Blocking, t)
	}
	g.Sound(r)
	r.Bool() // particles
	if r.Count() > 0 {
		wire.Failf("this client has no decoder for the effects of a consumable")
	}
}

func (g *Registries) tooltipFlag(r *wire.Reader) {
	if g.Version < V1_21_5 {
		r.Bool()
	}
}

func (g *Registries) potion(r *wire.Reader) (p effect.Potion) {
	if r.Bool() {
		p = Known(effect.ParsePotion(g.Entry(r, "potion")))
	}
	if r.Bool() {
		r.Int() // colour
	}
	for range r.Count() {
		g.Entry(r, "mob_effect")
		for hidden := true; hidden; hidden = r.Bool() {
			r.VarInt() // amplifier
			r.VarInt() // duration
			r.Bytes(3) // ambient, particles, icon
		}
	}
	if r.Bool() {
		r.Str()
	}
	return p
}

func fireworkBurst(r *wire.Reader) {
	r.Index("firework shape", 5)
	r.Bytes(4 * r.Count()) // colours
	r.Bytes(4 * r.Count()) // fade colours
	r.Bool()               // trail
	r.Bool()               // twinkle
}

// Particle reads a particle with its options, and returns its name.
func (g *Registries) Particle(r *wire.Reader) string {
	name := g.Entry(r, "particle_type")
	switch name {
	case "block", "block_marker", "falling_dust", "dust_pillar", "block_crumble":
		g.Block(r.VarInt())
	case "dust":
		r.Int()
		r.Float()
	case "dust_color_transition":
		r.Bytes(8)
		r.Float()
	case "entity_effect", "tinted_leaves":
		r.Int()
	case "sculk_charge":
		r.Float()
	case "shriek":
		r.VarInt()
	case "item":
		g.nestedStack(r)
	case "vibration":
		if r.Index("position source", 2) == 0 {
			r.Pos()
		} else {
			r.VarInt()
			r.Float()
		}
		r.VarInt()
	case "trail":
		r.Vec()
		r.Int()
		r.VarInt()
	case "geyser", "geyser_plume":
		r.Int()
	case "geyser_base", "geyser_poof":
		r.Int()
		r.Float()
	}
	if g.Version >= V1_21_9 {
		if name == "flash" || name == "effect" || name == "instant_effect" {
			r.Int() // colour
		}
		if name == "dragon_breath" || name == "effect" || name == "instant_effect" {
			r.Float() // power
		}
	}
	return name
}

// Sound reads a sound, given by id or by name.
func (g *Registries) Sound(r *wire.Reader) string {
	names := g.Entries("sound_event")
	if id := r.Index("sound", len(names)+1); id > 0 {
		return names[id-1]
	}
	name := r.Name()
	if r.Bool() {
		r.Float() // range
	}
	return name
}
