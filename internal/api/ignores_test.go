package api

import (
	"net/http"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

func account(name string) cluster.Account { return cluster.Account{ID: idOf(name), Name: name} }

// visit logs a player in to a lobby of their own.
func visit(t *testing.T, store *cluster.Stores, name string) (v *cluster.Visit, leave func()) {
	lobby, err := store.Registry.Join(t.Context(), cluster.NodeOptions{Role: cluster.Lobby, Address: "127.0.0.1:2"})
	require.NoError(t, err)
	t.Cleanup(lobby.Close)
	v, err = lobby.Arrive(t.Context(), cluster.Guest{ID: idOf(name), Name: name})
	require.NoError(t, err)
	return v, lobby.Close
}

func (r *rig) untilIgnoring(v *cluster.Visit, want ...string) {
	r.t.Helper()
	r.until("the ignore list is as it should be", func() bool {
		var names []string
		for _, a := range v.Ignored() {
			names = append(names, a.Name)
		}
		slices.Sort(names)
		return slices.Equal(names, want)
	})
}

func TestAnIgnoreListOutlivesRedisAndChangesWaitForTheAPI(t *testing.T) {
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		ctx, o := t.Context(), Options{Data: t.TempDir()}
		r := start(t, embedded(t), o, "")
		ana, _ := visit(t, r.store, "ana")
		for _, other := range []string{"ben", "cy", "di"} {
			require.NoError(t, ana.Ignore(ctx, account(other)))
		}
		require.NoError(t, ana.Unignore(ctx, "di"))
		r.stop()

		ana, _ = visit(t, store, "ana") // on an empty Redis, before any api
		require.NoError(t, ana.Ignore(ctx, account("ed")))
		r = start(t, store, o, "stats: {storage-type: yaml}")
		r.untilIgnoring(ana, "ben", "cy", "ed")
		r.stop()
		require.NoError(t, ana.Unignore(ctx, "ben"))
		start(t, store, o, "").stop()

		r = start(t, embedded(t), o, "")
		ana, _ = visit(t, r.store, "ana")
		r.untilIgnoring(ana, "cy", "ed")
	})
}

func TestIgnoreListsThatOnlyRedisHasAreTakenOver(t *testing.T) {
	t.Parallel()
	ctx, o := t.Context(), Options{Data: t.TempDir()}
	server, store, client := realRedis(t)
	list := "rh:1:ignored:" + idOf("ana").String()
	require.NoError(t, client.HSet(ctx, list, idOf("ben").String(), "ben").Err())
	r := start(t, store, o, "")
	r.until("it is stored, and its copy expires", func() bool {
		return client.TTL(ctx, list).Val() > 0 && client.Exists(ctx, "rh:1:ignores:pending").Val() == 0
	})

	server.Restart()
	ana, _ := visit(t, store, "ana")
	r.untilIgnoring(ana, "ben")
	require.Positive(t, client.TTL(ctx, list).Val())
}

func TestAnErasureCoversTheIgnoreListsOfSomeoneWhoNeverPlayed(t *testing.T) {
	t.Parallel()
	ctx := t.Context()
	_, store, client := realRedis(t)
	r := start(t, store, Options{Data: t.TempDir()}, "")
	ana, leave := visit(t, store, "ana")
	ben, _ := visit(t, store, "ben")
	require.NoError(t, ana.Ignore(ctx, account("cy")))
	require.NoError(t, ben.Ignore(ctx, account("ana")))
	require.NoError(t, ben.Ignore(ctx, account("cy")))
	r.untilIgnoring(ben, "ana", "cy")
	leave()

	w := r.admin(http.MethodDelete, "admin/players/ana", "")
	require.JSONEq(t, `{"name": "ana", "uuid": "`+idOf("ana").String()+`", "rounds": 0}`, w.Body.String())
	r.untilIgnoring(ben, "cy")
	require.Empty(t, client.Keys(ctx, "*"+idOf("ana").String()+"*").Val())
	require.Equal(t, http.StatusNotFound, r.admin(http.MethodDelete, "admin/players/ana", "").Code)
}
