package api

import (
	"encoding/json"
	"net/http"
	"os"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
)

// circle is players in one lobby, who may each have two friends.
type circle struct {
	t     *testing.T
	lobby *cluster.Node
}

func newCircle(t *testing.T, store *cluster.Stores) circle {
	lobby, err := store.Registry.Join(t.Context(), cluster.NodeOptions{Role: cluster.Lobby})
	require.NoError(t, err)
	t.Cleanup(lobby.Close)
	return circle{t, lobby}
}

// enter logs in the account that was first called account, under a name.
func (c circle) enter(account, name string) *cluster.Visit {
	v, err := c.lobby.Arrive(c.t.Context(), cluster.Guest{ID: idOf(account), Name: name})
	require.NoError(c.t, err)
	return v
}

func (c circle) ask(v *cluster.Visit, name string) error {
	limits := cluster.FriendLimits{MaxFriends: 2, MaxRequests: 9, RequestExpiry: time.Hour}
	_, err := v.ChangeFriends(c.t.Context(), cluster.FriendRequest{Do: cluster.AskFriend, Other: cluster.Account{Name: name}, Limits: limits})
	return err
}

func (c circle) bonds(v *cluster.Visit) map[string]cluster.Bond {
	list, err := v.Contacts(c.t.Context())
	assert.NoError(c.t, err)
	bonds := map[string]cluster.Bond{}
	for _, w := range list {
		bonds[w.Name] = w.Bond
	}
	return bonds
}

func TestFriendshipsOfVersionOneAreReadFollowANewNameAndGoWithAnErasure(t *testing.T) {
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		r, c := start(t, store, Options{Data: t.TempDir()}, ""), newCircle(t, store)
		r.stop()
		ana := c.enter("ana", "ana")
		_, err := ana.Contacts(t.Context())
		require.ErrorIs(t, err, cluster.ErrFriendsDown, "which is not the same as having none")

		data := t.TempDir()
		a, err := archive.Open(t.Context(), data+"/archive", archive.SQLite)
		require.NoError(t, err)
		sample, err := os.ReadFile("testdata/friendships-1.json")
		require.NoError(t, err)
		var records []archive.Record
		require.NoError(t, json.Unmarshal(sample, &records))
		for _, record := range records {
			require.NoError(t, a.PutRecord(t.Context(), record))
		}
		require.NoError(t, a.Close())
		r = start(t, store, Options{Data: data}, "")
		require.Equal(t, map[string]cluster.Bond{"ben": cluster.Friends, "cy": cluster.Incoming}, c.bonds(ana))
		require.ErrorIs(t, c.ask(c.enter("pest", "pest"), "ana"), cluster.ErrAlreadyAsked)

		ben := c.enter("ben", "Benedict")
		require.NoError(t, c.ask(ben, "pest"))
		ben.Leave()
		r.until("his new name is listed while he is offline", func() bool {
			list, _ := ana.Contacts(t.Context())
			return len(list) == 2 && !list[0].Online && !list[1].Online && c.bonds(ana)["Benedict"] == cluster.Friends
		})
		require.Equal(t, http.StatusOK, r.admin(http.MethodDelete, "admin/players/benedict", "").Code)
		require.Equal(t, map[string]cluster.Bond{"cy": cluster.Incoming}, c.bonds(ana))
	})
}

func TestAcceptingAllAtOnceDoesNotPassTheLimit(t *testing.T) {
	t.Parallel()
	store := embedded(t)
	start(t, store, Options{Data: t.TempDir()}, "")
	c := newCircle(t, store)
	star, fans := c.enter("star", "star"), map[string]*cluster.Visit{}
	for _, name := range []string{"a", "b", "c", "d", "e"} {
		fans[name] = c.enter(name, name)
		require.NoError(t, c.ask(star, name))
	}
	var accepting sync.WaitGroup
	for _, fan := range fans {
		accepting.Go(func() {
			if err := c.ask(fan, "star"); err != nil {
				assert.Equal(t, cluster.Refusal{Cause: cluster.ErrFriendsFull.Cause, Player: "star"}, err)
			}
		})
	}
	accepting.Wait()
	counts := map[cluster.Bond]int{}
	for _, bond := range c.bonds(star) {
		counts[bond]++
	}
	require.Equal(t, map[cluster.Bond]int{cluster.Friends: 2, cluster.Outgoing: 3}, counts)
}

func TestFriendsAndWarningsOutliveThePeerThatStoredThem(t *testing.T) {
	postgres := testenv.StartPostgres(t)
	t.Parallel()
	store := embedded(t)
	peers, c := startPeers(t, store, inPostgres(t, postgres), 2), newCircle(t, store)
	ana := c.enter("ana", "ana")
	peers[1].sight("ben", "203.0.113.7", time.Now())
	require.NoError(t, c.ask(ana, "ben"))
	peers[1].order(http.StatusOK, `{"kind": "warn", "player": "ben", "reason": "spam"}`)
	peers[1].order(http.StatusOK, `{"kind": "ban-address", "player": "ben"}`)

	peers[0].stop()
	ben := c.enter("ben", "ben")
	peers[1].until("the other has taken over", func() bool { return c.ask(ben, "ana") == nil })
	require.Equal(t, map[string]cluster.Bond{"ben": cluster.Friends}, c.bonds(ana))
	require.Contains(t, peers[1].adminText("admin/actions?kind=warn&player=ben"), "spam")
	require.Contains(t, peers[1].adminText("admin/address-bans"), "203.0.113.7")
}
