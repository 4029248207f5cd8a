package game

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

// This package declares its own constants, and converts them.
func TestEachConstantEqualsTheOneThatItStandsFor(t *testing.T) {
	for ours, theirs := range map[any]any{
		Knockback: engine.Knockback, Combat: engine.Combat, FriendlyFire: engine.FriendlyFire, UseItems: engine.UseItems,
		DropItems: engine.DropItems, PickUpItems: engine.PickUpItems, DeathDrops: engine.DeathDrops, BreakBlocks: engine.BreakBlocks,
		PlaceBlocks: engine.PlaceBlocks, UseBlocks: engine.UseBlocks, SetSpawn: engine.SetSpawn, FallDamage: engine.FallDamage,
		FireDamage: engine.FireDamage, Drowning: engine.Drowning, Hunger: engine.Hunger, Regeneration: engine.Regeneration,
		Explosives: engine.Explosives, BlastBlocks: engine.BlastBlocks, BlockUpdates: engine.BlockUpdates, FlowingLiquids: engine.FlowingLiquids,
		FallingBlocks: engine.FallingBlocks, DoubleChests: engine.DoubleChests, EnderChests: engine.EnderChests,
		Lobby: match.Lobby, Countdown: match.Countdown, Active: match.Active, Endgame: match.Endgame, Finished: match.Finished,
		InTheMiddle: match.InTheMiddle, InARing: match.InARing, Scattered: match.Scattered,
		MiddleChests: match.MiddleChests, OuterChests: match.OuterChests,
		Tick: match.Tick, Forever: engine.Forever, BuiltInArena: mapfile.BuiltIn,
	} {
		require.EqualValues(t, theirs, ours)
	}
}
