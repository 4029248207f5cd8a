package engine

// Rule is a set of things that may happen. Everything is denied until allowed.
type Rule uint32

// The rules.
const (
	// Knockback lets players hit and push each other, without harm.
	Knockback Rule = 1 << iota
	// Combat lets players hit, push and hurt each other.
	Combat
	// FriendlyFire lets players of one team hit each other.
	FriendlyFire
	// UseItems lets players throw, shoot, eat, drink and raise shields.
	UseItems
	// DropItems lets players throw items away.
	DropItems
	// PickUpItems lets players collect dropped items.
	PickUpItems
	// DeathDrops makes the dead drop all that they carry.
	DeathDrops
	// BreakBlocks lets players break blocks.
	BreakBlocks
	// PlaceBlocks lets players place blocks.
	PlaceBlocks
	// UseBlocks lets players open chests, doors and gates.
	UseBlocks
	// SetSpawn lets players make a bed or a charged anchor their respawn point.
	SetSpawn
	// FallDamage makes falls hurt.
	FallDamage
	// FireDamage makes fire and lava hurt, and lets players light fires.
	FireDamage
	// Drowning makes a lack of air hurt.
	Drowning
	// Hunger drains food and saturation. Without it, food heals instead.
	Hunger
	// Regeneration heals those who are well fed.
	Regeneration
	// Explosives lets players light TNT and, with UseItems, throw fire charges as fireballs.
	Explosives
	// BlastBlocks lets explosions break blocks.
	BlastBlocks
	// FlowingLiquids makes water and lava flow and drain, and sponges soak water up.
	FlowingLiquids
	// FallingBlocks makes sand, gravel and the like fall.
	FallingBlocks
	// BlockSupport makes ladders, torches, plants and the other half of a bed or a door go with what holds them.
	BlockSupport
	// DoubleChests opens both halves of a double chest as one, and joins chests that are placed side by side.
	DoubleChests
	// EnderChests gives each player items of their own in every ender chest. Without it, one is an ordinary chest.
	EnderChests

	// Hazards are all the ways in which the world itself hurts. The void always kills.
	Hazards = FallDamage | FireDamage | Drowning
	// BlockUpdates are all the ways in which a block answers a change beside it.
	BlockUpdates = FlowingLiquids | FallingBlocks | BlockSupport
)

// allows reports whether any of the given rules is in force.
func (s *Sim) allows(r Rule) bool { return s.Rules&r != 0 }
