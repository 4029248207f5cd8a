package tables_test

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"os"
	"path"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc/tables"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

type numbered map[string]struct {
	ID int32 `json:"protocol_id"`
}

// reports is what Mojang's data generator wrote for a release.
type reports struct {
	packets    map[string]map[string]numbered
	registries map[string]struct{ Entries numbered }
	blocks     map[string]struct {
		States []struct {
			ID         int32
			Properties map[string]string
		}
	}
}

func readReports(t *testing.T, release string) (r reports) {
	f, err := os.Open(testenv.Shared(t, "vanilla/"+release+".tar.gz"))
	require.NoError(t, err)
	defer f.Close()
	z, err := gzip.NewReader(f)
	require.NoError(t, err)
	wanted := map[string]any{"packets.json": &r.packets, "registries.json": &r.registries, "blocks.json": &r.blocks}
	for archive := tar.NewReader(z); len(wanted) > 0; {
		h, err := archive.Next()
		require.NoError(t, err)
		if dir, name := path.Split(h.Name); strings.HasSuffix(dir, "/reports/") && wanted[name] != nil {
			require.NoError(t, json.NewDecoder(archive).Decode(wanted[name]))
			delete(wanted, name)
		}
	}
	return r
}

func TestTablesAgreeWithMojangsReports(t *testing.T) {
	for _, release := range []string{"1.21.4", "1.21.5", "1.21.6", "1.21.8", "1.21.9", "1.21.11", "26.1", "26.2", "26.3-snapshot-9"} {
		t.Run(release, func(t *testing.T) {
			t.Parallel()
			r := readReports(t, release)
			name, snapshot := strings.CutSuffix(release, "-snapshot-9")
			if snapshot {
				data, err := os.ReadFile(testenv.Shared(t, "vanilla/"+name+"-packets.json"))
				require.NoError(t, err)
				r.packets = nil
				require.NoError(t, json.Unmarshal(data, &r.packets))
			}
			table := tables.All()[slices.IndexFunc(tables.All(), func(t *tables.Table) bool { return slices.Contains(t.Releases, name) })]
			for state, directions := range r.packets {
				for direction, packets := range directions {
					require.Equal(t, packets.ids(), table.Packets(state, direction))
				}
			}
			for _, registry := range []string{"block", "item", "entity_type", "sound_event", "particle_type", "menu", "attribute", "data_component_type"} {
				got := map[string]int32{}
				for id, entry := range table.Entries(registry) {
					got[entry] = int32(id)
				}
				require.Equal(t, r.registries["minecraft:"+registry].Entries.ids(), got, registry)
			}
			checkStates(t, r, table)
		})
	}
}

// The counts are those of the files in the release's own data pack.
func TestTheNewestReleaseHasWhatItsSnapshotLacks(t *testing.T) {
	table, tags := tables.For(777), map[string]int{}
	for _, set := range table.Tags() {
		tags[set.Registry] = len(set.Tags)
	}
	require.Subset(t, tags, map[string]int{"block": 300, "fluid": 10, "item": 236, "entity_type": 49, "damage_type": 36})
	require.Len(t, table.Synced(), 32)
	require.Equal(t, []string{"axe", "hoe", "shovel"}, table.Entries("block_transformer"))
	require.Len(t, table.Entries("worldgen/block_state_provider"), 8)
}

func (n numbered) ids() map[string]int32 {
	ids := map[string]int32{}
	for name, e := range n {
		ids[strings.TrimPrefix(name, "minecraft:")] = e.ID
	}
	return ids
}

func checkStates(t *testing.T, r reports, table *tables.Table) {
	total, checked := 0, 0
	for name, b := range r.blocks {
		total += len(b.States)
		base, err := block.Parse(name)
		if err != nil {
			continue // newer than the value packages
		}
		for _, state := range b.States {
			s, same := base, true
			for property, value := range state.Properties {
				s = s.With(property, value)
				same = same && s.Get(property) == value
			}
			if !same {
				continue
			}
			if checked++; table.Block(s) != state.ID {
				t.Fatalf("%v is sent as %d, not %d", s, table.Block(s), state.ID)
			}
		}
	}
	require.Equal(t, total, table.BlockStates())
	require.Greater(t, checked, min(total, block.States)*99/100)
}
