package tables_test

import (
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc/tables"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

func TestEveryReleaseHasATable(t *testing.T) {
	for i, table := range tables.All() {
		require.Equal(t, int32(769+i), table.Protocol)
		require.Same(t, table, tables.For(table.Protocol))
		require.Contains(t, table.Packets("play", "clientbound"), "add_entity")
	}
	require.Equal(t, []string{"1.21.4"}, tables.For(769).Releases)
	require.Equal(t, []string{"26.3"}, tables.For(777).Releases)
	require.Nil(t, tables.For(768))
}

// sameNames checks that each value has an id in range, and keeps its name
// wherever the release has it.
func sameNames[T interface {
	~uint8 | ~uint16
	String() string
}](t *testing.T, names []string, id func(T) int32) {
	t.Helper()
	for v := T(0); !strings.HasPrefix(v.String(), "invalid_"); v++ {
		if got := names[id(v)]; got != v.String() && slices.Contains(names, v.String()) {
			t.Fatalf("%v is sent as %s", v, got)
		}
	}
}

func TestEveryValueKeepsItsNameWhereTheReleaseHasIt(t *testing.T) {
	for _, table := range tables.All() {
		sameNames(t, table.Entries("item"), table.Item)
		sameNames(t, table.Entries("sound_event"), table.Sound)
		sameNames(t, table.Entries("particle_type"), table.Particle)
		sameNames(t, table.Entries("mob_effect"), table.Effect)
		sameNames(t, table.Entries("potion"), table.Potion)
		sameNames(t, table.Entries("enchantment"), table.Enchant)
		sameNames(t, table.Entries("entity_type"), table.Entity)
		sameNames(t, table.Entries("damage_type"), table.Damage)
	}
}

func TestWhatAReleaseLacksBecomesItsNearestKin(t *testing.T) {
	old := tables.For(769)
	require.Equal(t, old.Block(block.SandstoneStairs.With("facing", "west")), old.Block(block.SulfurStairs.With("facing", "west")))
	require.Equal(t, old.Block(block.Lantern.With("hanging", "true")), old.Block(block.WaxedCopperLantern.With("hanging", "true")))
	require.Equal(t, "chain", old.Entries("item")[old.Item(item.IronChain)])
	require.Equal(t, old.Item(item.StoneSword), old.Item(item.CopperSpear))
	require.Equal(t, old.Sound(sound.EntitySkeletonHurt), old.Sound(sound.EntityParchedHurt))
	require.Equal(t, old.Particle(particle.Flame), old.Particle(particle.CopperFireFlame))
	require.Equal(t, "potion", old.Entries("entity_type")[old.Entity(entity.SplashPotion)])
}

func TestEveryBlockEntityTypeHasABlock(t *testing.T) {
	for _, table := range tables.All() {
		used := map[string]bool{}
		for s := range block.State(block.States) {
			if id, ok := table.BlockEntity(s); ok {
				used[table.Entries("block_entity_type")[id]] = true
			}
		}
		for _, name := range table.Entries("block_entity_type") {
			require.True(t, used[name], "%s in %v", name, table.Releases)
		}
		_, ok := table.BlockEntity(block.PistonHead)
		require.False(t, ok)
	}
}

func TestTagsAreFlatAndNameOnlyRegistriesThatAClientHas(t *testing.T) {
	for _, table := range tables.All() {
		members := map[string][]string{}
		for _, set := range table.Tags() {
			names := table.Entries(set.Registry)
			require.NotEmpty(t, names, set.Registry)
			for _, tag := range set.Tags {
				for _, id := range tag.IDs {
					members[set.Registry+" "+tag.Name] = append(members[set.Registry+" "+tag.Name], names[id])
				}
			}
		}
		require.ElementsMatch(t, []string{"water", "flowing_water"}, members["fluid water"])
		require.Contains(t, members["block mineable/axe"], "stripped_oak_log")
		require.Contains(t, members["worldgen/biome is_jungle"], "jungle")
		require.Subset(t, table.Synced(), []string{"worldgen/biome", "damage_type", "dimension_type", "wolf_variant"})
	}
	require.Subset(t, tables.For(777).Synced(), []string{"decorated_pot_pattern", "block_transformer", "worldgen/block_state_provider"})
}
