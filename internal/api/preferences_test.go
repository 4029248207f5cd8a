package api

import (
	"maps"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

func TestPreferencesOutliveRedisAndChangesWaitForTheAPI(t *testing.T) {
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		ctx, o, ana := t.Context(), Options{Data: t.TempDir()}, idOf("ana")
		prefer := func(store *cluster.Stores, key, value string) {
			require.NoError(t, store.Profiles.Prefer(ctx, cluster.Preference{Player: ana, Key: key, Value: value}))
		}
		r := start(t, embedded(t), o, "")
		prefer(r.store, "sumo/kit", "tank")
		prefer(r.store, "sumo/hat", "red")
		prefer(r.store, "sumo/cape", "blue")
		prefer(r.store, "tag/kit", "runner")
		r.stop()

		visit(t, store, "ana") // on an empty Redis, before any api
		prefer(store, "sumo/kit", "archer")
		prefer(store, "sumo/hat", "")
		for _, store := range []*cluster.Stores{store, embedded(t)} {
			r = start(t, store, o, "")
			visit(t, store, "ana")
			r.until("the stored ones and the changes are both there", func() bool {
				got, _ := store.Profiles.Preferences(ctx, ana, "sumo/")
				return maps.Equal(got, map[string]string{"kit": "archer", "cape": "blue"})
			})
			r.stop()
		}
	})
}
