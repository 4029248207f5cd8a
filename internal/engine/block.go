package engine

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// blockBehaviours says what blocks do. Each behaviour has a file of its own, and
// implements some of the interfaces below. For each interface, the first row that fits counts.
var blockBehaviours = table[block.State]{
	{anyStateOf(block.EnderChest), enderChest{}},
	{IsChest, chestBlock{}},
	{tagged("wooden_doors", "wooden_trapdoors", "fence_gates"), door{}},
	{tagged("beds"), bed{}},
	{anyStateOf(block.RespawnAnchor), anchor{}},
	{anyStateOf(block.Tnt), tntBlock{}},
	{anyStateOf(block.Fire), fireBlock{}},
	{anyStateOf(block.SlimeBlock), softBlock{harm: 0}},
	{anyStateOf(block.HayBlock, block.HoneyBlock), softBlock{harm: 0.2}},
	{tagged("beds", "doors", "stairs", "fence_gates"), facesAway{}},
	{anyStateOf(block.Ladder), onWall{}},
	{anyStateOf(block.Water), water},
	{anyStateOf(block.Lava), lava},
	{anyStateOf(block.Sponge), sponge{}},
	{falls, loose{}},
	{hangsOnWall, attached{behind}},
	{standsOnFloor, attached{below}},
	{tagged("buttons"), attached{mounted}},
	{anyStateOf(block.Lever), attached{mounted}},
	{tagged("beds"), attached{}},
}

func tagged(tags ...string) func(block.State) bool {
	return func(s block.State) bool { return slices.ContainsFunc(tags, s.Tagged) }
}

func anyStateOf(blocks ...block.State) func(block.State) bool {
	return func(s block.State) bool { return slices.ContainsFunc(blocks, s.Is) }
}

// openable is a block that a right click opens or shuts, under [UseBlocks].
type openable interface {
	// open is told who is to count as having placed the block afterwards.
	open(p *Player, pos geom.Pos, placer *Player)
}

// activatable is any other block that a right click does something to.
type activatable interface {
	// activate reports whether it took the click, which otherwise goes on to the held item.
	activate(p *Player, pos geom.Pos, held *item.Stack) bool
}

// replaceable is a block that has something to do when another takes its place.
type replaceable interface {
	replaced(w *World, pos geom.Pos)
}

// updating is a block that answers changes to itself and to its neighbours, some ticks later.
type updating interface {
	rule() Rule
	// delay returns in how many ticks it wants an update after a block has changed, or 0 for none.
	delay(w *World, pos geom.Pos, state block.State, changed geom.Pos) int
	update(w *World, pos geom.Pos, state block.State)
}

// attachable is a block that is placed on another.
type attachable interface {
	// attach returns the form that it takes after a click on a face, and whether anything holds it there.
	attach(w *World, pos geom.Pos, state block.State, clicked geom.Face) (block.State, bool)
}

// settling is a block that has something to do once a player has placed it.
type settling interface {
	placed(p *Player, pos geom.Pos)
}

// blastable is a block that has something to do once an explosion has broken it.
type blastable interface {
	blasted(w *World, pos geom.Pos, by *Player)
}

// breakable is a block that other rules than [BreakBlocks] may let a player break.
type breakable interface {
	// breakRules returns the rules of which any one allows it.
	breakRules(placer *Player) Rule
}

// orientable is a block that does not turn to face whoever places it.
type orientable interface {
	facing(look, clicked geom.Face) geom.Face
}

// cushion is a block that softens a fall onto it.
type cushion interface {
	// soften returns how much of a fall's height counts, and the share of its harm that is left.
	soften(height float64) (counts, harm float64)
}

// respawnPoint is a block that a player can make their home.
type respawnPoint interface {
	// respawn reports whether it can bring a player back, and takes what that costs.
	respawn(w *World, pos geom.Pos) bool
}
