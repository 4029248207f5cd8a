package render

import (
	"image/color"
	"strings"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// paint is how a block is coloured.
type paint struct {
	rgb   uint32
	alpha float64
	fluid bool
}

// over returns the paint, at some brightness, laid over a colour.
func (p paint) over(under color.RGBA, light float64) color.RGBA {
	blend := func(own float64, under uint8) uint8 { return uint8(min(own, 255)*p.alpha + float64(under)*(1-p.alpha)) }
	return color.RGBA{
		R: blend(float64(p.rgb>>16)*light, under.R),
		G: blend(float64(p.rgb>>8&255)*light, under.G),
		B: blend(float64(p.rgb&255)*light, under.B),
		A: blend(255, under.A),
	}
}

// palette remembers the paint of each state that it has met.
type palette map[block.State]paint

func (p palette) of(s block.State) paint {
	found, ok := p[s]
	if !ok {
		found = paintOf(s)
		p[s] = found
	}
	return found
}

func paintOf(s block.State) paint {
	name := s.Name()
	switch {
	case s.IsAir(), s.Is(block.Barrier), s.Is(block.Light), s.Is(block.StructureVoid):
		return paint{}
	case s.Water() && !s.Solid():
		return paint{rgb: 0x3A72D8, alpha: 0.65, fluid: true}
	case s.Lava():
		return paint{rgb: 0xF0741A, alpha: 1, fluid: true}
	case strings.Contains(name, "glass"):
		return paint{rgb: colorOf(name), alpha: 0.5}
	}
	return paint{rgb: colorOf(name), alpha: 1}
}

// colorOf colours a block by the words of its name, so that a new release's
// stairs, slabs and walls need no entry.
func colorOf(name string) uint32 {
	padded := "_" + name + "_"
	for _, m := range materials {
		for word := range strings.FieldsSeq(m.words) {
			if !strings.Contains(padded, "_"+word+"_") {
				continue
			}
			if strings.HasSuffix(name, "_terracotta") {
				return m.rgb>>1&0x7F7F7F + 0x48281C // half dye, half clay
			}
			return m.rgb
		}
	}
	return 0x808082 // stone
}

// materials is searched in order, so the more telling words come first.
var materials = []struct {
	rgb   uint32
	words string
}{
	{0xF0A8CC, "cherry_leaves pink_petals peony"},
	{0x33593B, "spruce_leaves"},
	{0x6E9A45, "birch_leaves"},
	{0x8A9484, "pale_oak_leaves pale_moss pale_hanging"},
	{0x3F7F2E, "leaves vine vines azalea lily_pad cactus dripleaf"},
	{0x8A6F44, "dead dry_grass leaf_litter"},
	{0x6BA644, "grass_block"},
	{0x578F37, "grass fern bush moss sapling sugar_cane carrots potatoes beetroots melon"},
	{0x6FDCE6, "soul_lantern soul_torch soul_wall_torch soul_fire soul_campfire diamond beacon"},
	{0xD2EBE4, "sea_lantern end_rod"},
	{0xFFDD88, "lantern torch glowstone froglight lamp bulb candle"},
	{0xF59A45, "shroomlight fire campfire pumpkin honey honeycomb"},
	{0x9A4218, "magma"},
	{0xB8652A, "red_sand red_sandstone resin"},
	{0x42181C, "nether_brick nether_bricks"},
	{0x92B8F5, "ice"},
	{0x3AAFD9, "light_blue cornflower orchid"},
	{0x9A9A93, "light_gray"},
	{0xECEEEE, "white snow quartz calcite daisy bluet cobweb bone lily_of"},
	{0xE9761A, "orange"},
	{0xBB45B2, "magenta allium lilac"},
	{0xF3C52B, "yellow gold dandelion sunflower bell wildflowers sponge"},
	{0x72BB22, "lime slime emerald"},
	{0xE98CAB, "pink"},
	{0x45494D, "gray anvil cauldron hopper chain bars netherite"},
	{0x1A8892, "cyan warped"},
	{0x792DAC, "purple amethyst chorus portal"},
	{0x353C9E, "blue lapis"},
	{0x6E4728, "brown podzol soul cocoa"},
	{0x3F7A2A, "green"},
	{0xA52824, "red redstone poppy rose tnt wart cinnabar"},
	{0x1C1C21, "black coal obsidian sculk"},
	{0x52A386, "oxidized prismarine"},
	{0x6D9A6E, "weathered"},
	{0xA37E68, "exposed"},
	{0xC26B4E, "copper lightning_rod"},
	{0x352F38, "blackstone"},
	{0x4A4A50, "deepslate basalt bedrock"},
	{0x6B6D65, "tuff"},
	{0x6F7F62, "mossy"},
	{0xDCDFA2, "end_stone"},
	{0xDBCD9C, "sand sandstone"},
	{0xD6CB5A, "sulfur"},
	{0x94704F, "mud_brick mud_bricks packed_mud"},
	{0xA2A2A2, "smooth_stone clay"},
	{0xC2C2C4, "diorite"},
	{0x8C8E8E, "andesite"},
	{0x7D7D7F, "stone cobblestone"},
	{0x9C5440, "brick bricks terracotta pot"},
	{0x9A6B58, "granite dripstone"},
	{0x9A8048, "path"},
	{0x836044, "dirt farmland mud mycelium"},
	{0x8A827F, "gravel"},
	{0x71343A, "netherrack crimson mangrove"},
	{0xA87CA8, "purpur shulker"},
	{0x4B4440, "rail"},
	{0xD9D9DB, "iron"},
	{0xC5E3EE, "glass"},
	{0xB99B2A, "hay wheat bamboo"},
	{0xD8D5CA, "birch_log birch_wood pale_oak"},
	{0x48301A, "dark_oak spruce_log spruce_wood"},
	{0x3F2730, "cherry_log cherry_wood"},
	{0x6B5232, "log wood"},
	{0x775733, "spruce barrel"},
	{0xC6B57C, "birch"},
	{0xAD5E34, "acacia"},
	{0xE2B3AD, "cherry"},
	{0xA5834E, "oak jungle chest table bookshelf ladder lectern composter scaffolding note_block jukebox"},
}
