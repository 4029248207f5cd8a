package engine

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

func TestDigTimesGoByTheToolHasteAndFatigue(t *testing.T) {
	diamond := item.DiamondPickaxe.Stack(1)
	for _, c := range []struct {
		state                block.State
		held                 item.Stack
		haste, fatigue, want int
	}{
		{block.WhiteWool, item.Stack{}, 0, 0, 24},
		{block.WhiteWool, item.Shears.Stack(1), 0, 0, 5},
		{block.WhiteWool, item.Stack{}, 1, 0, 20},
		{block.WhiteWool, item.Stack{}, 0, 1, 80},
		{block.WhiteWool, item.Stack{}, 1, 2, 223},
		{block.EndStone, item.Stack{}, 0, 0, 300},
		{block.EndStone, item.WoodenPickaxe.Stack(1), 0, 0, 45},
		{block.Obsidian, item.IronPickaxe.Stack(1), 0, 0, 834},
		{block.Obsidian, diamond, 0, 0, 188},
		{block.Stone, diamond.Enchanted(enchant.Efficiency, 5), 2, 0, 0},
		{block.Terracotta, diamond.Enchanted(enchant.Efficiency, 2), 0, 0, 3},
		{block.Bedrock, diamond, 2, 0, -1},
	} {
		r, ana := solo(t, BreakBlocks, c.held)
		for kind, level := range map[effect.Type]int{effect.Haste: c.haste, effect.MiningFatigue: c.fatigue} {
			if level > 0 {
				ana.AddEffect(kind, level, time.Hour)
				require.Equal(t, level, last[*mc.AddEffect](ana).Level, "a client works its own time out from that")
			}
		}
		require.Equal(t, c.want, r.DigTicks(ana.Player, c.state), "%+v", c)
	}
}

func TestDiggingInTheAirTakesFiveTimesAsLong(t *testing.T) {
	r, ana := solo(t, BreakBlocks, item.Stack{})
	ana.keys.Jump = true
	r.run(3)
	require.Equal(t, 120, r.DigTicks(ana.Player, block.WhiteWool))
}

func TestAClientThatIgnoresFatigueWaitsTheWholeTime(t *testing.T) {
	r, ana := solo(t, BreakBlocks, item.Stack{})
	wool := cell(1, 0, 0)
	r.w.SetBlock(wool, block.WhiteWool)
	ana.AddEffect(effect.MiningFatigue, 1, time.Hour)
	ana.do(mc.Dig{Stage: mc.DigStart, Pos: wool})
	r.run(24)
	ana.do(mc.Dig{Stage: mc.DigFinish, Pos: wool})
	r.run(54)
	require.Equal(t, block.WhiteWool, r.w.Block(wool))
	r.run(3)
	require.Equal(t, block.Air, r.w.Block(wool))
}

func TestFatigueThatBeginsMidDigSlowsOnlyWhatIsLeft(t *testing.T) {
	r, ana := solo(t, BreakBlocks, item.Stack{})
	wool := cell(1, 0, 0)
	r.w.SetBlock(wool, block.WhiteWool)
	ana.do(mc.Dig{Stage: mc.DigStart, Pos: wool})
	r.run(18)
	ana.AddEffect(effect.MiningFatigue, 1, time.Hour)
	r.run(20)
	ana.do(mc.Dig{Stage: mc.DigFinish, Pos: wool})
	require.Equal(t, block.Air, r.w.Block(wool))
}
