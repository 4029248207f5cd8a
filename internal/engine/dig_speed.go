package engine

import (
	"math"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// fatigue is the share of their speed that a digger keeps, by the level of Mining Fatigue.
var fatigue = [...]float64{1, 0.3, 0.09, 0.0027, 0.00081}

// DigTicks returns how long a client needs to break a block with what the player holds, where
// they are: 0 is at once, -1 never.
func (s *Sim) DigTicks(p *Player, state block.State) int {
	const hindered = 5
	rate := p.digRate(state)
	if !p.onGround {
		rate /= hindered
	}
	if p.world.Block(p.Eyes().Block()).Water() {
		rate /= hindered
	}
	switch {
	case rate <= 0:
		return -1
	case rate >= 1:
		return 0
	}
	return int(math.Ceil(1/rate - 1e-9))
}

// digRate returns the share of a block that the player breaks in a tick. A client
// is slower in the air or under water, but is not held to that.
func (p *Player) digRate(state block.State) float64 {
	if state.Hardness() < 0 || state.IsAir() || state.Is(block.Water) || state.Lava() {
		return 0
	}
	held := p.Held()
	speed, ticks := toolSpeed(held.Type, state), 30.0
	if speed > 1 {
		speed += efficiencyBonus(&held)
	}
	if !harvests(held.Type, state) {
		ticks = 100
	}
	haste := max(p.EffectLevel(effect.Haste), p.EffectLevel(effect.ConduitPower))
	tired := min(p.EffectLevel(effect.MiningFatigue), len(fatigue)-1)
	return speed * (1 + float64(0.2*float64(haste))) * fatigue[tired] / state.Hardness() / ticks
}

// toolSpeed returns how many times faster than a hand an item digs a block.
func toolSpeed(t item.Type, state block.State) float64 {
	switch w, shears := weaponOf(t), t == item.Shears; {
	case state.Is(block.Cobweb) && (w.tool == "sword" || shears), shears && state.Tagged("leaves"):
		return 15
	case shears && state.Tagged("wool"):
		return 5
	case shears && (state.Is(block.Vine) || state.Is(block.GlowLichen)):
		return 2
	case w.tool == "sword" && state.Tagged("sword_instantly_mines"):
		return math.MaxFloat32
	case w.tool == "sword" && state.Tagged("sword_efficient"):
		return 1.5
	case w.tool != "" && state.Tagged("mineable/"+w.tool):
		return w.digging
	}
	return 1
}

// needsNoPickaxe has parts of the names of the blocks that a pickaxe digs faster, but that any item harvests.
var needsNoPickaxe = strings.Fields(`rail piston _pressure_plate _door _button packed_mud infested_ brewing_stand ender_chest
	shulker_box conduit bell lantern amethyst_cluster amethyst_bud _statue pointed_dripstone sulfur_spike crafter heavy_core`)

// harvests reports whether an item is good enough for a block. One that is not digs at 30% of its speed.
func harvests(t item.Type, state block.State) bool {
	switch tool := weaponOf(t).tool; {
	case state.Is(block.Cobweb):
		return tool == "sword" || t == item.Shears
	case state.Is(block.Snow) || state.Is(block.SnowBlock):
		return tool == "shovel"
	case !state.Tagged("mineable/pickaxe") || state.Tagged("ice"):
		return true
	case tool == "pickaxe":
		material := strings.Replace(strings.TrimSuffix(t.String(), "_pickaxe"), "golden", "gold", 1)
		return !state.Tagged("incorrect_for_" + material + "_tool")
	}
	return slices.ContainsFunc(needsNoPickaxe, func(part string) bool { return strings.Contains(state.Name(), part) })
}

// efficiencyBonus returns what Efficiency adds to a tool's speed on the blocks that suit it.
func efficiencyBonus(tool *item.Stack) float64 {
	if level := tool.Enchants.Level(enchant.Efficiency); level > 0 {
		return float64(level*level + 1)
	}
	return 0
}
