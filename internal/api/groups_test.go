package api

import (
	"archive/tar"
	"compress/gzip"
	"encoding/json"
	"fmt"
	"io"
	"net/http"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

const month = 30 * 24 * time.Hour

// seenByAServer returns the grants that a lobby would find for a player.
func (r *rig) seenByAServer(who moderation.Account) []groups.Grant {
	var replica groups.Replica
	assert.NoError(r.t, replica.Refresh(r.t.Context(), r.store.Standing))
	return replica.Of(who, time.Now())
}

func TestAStoreMayRepeatACallAndANewPurchaseExtends(t *testing.T) {
	eachStore(t, func(t *testing.T, store *cluster.Stores) {
		r := start(t, store, Options{Data: t.TempDir()}, someGroups)
		shop, buy := r.key("shop", "groups.grant.vip"), func(id string) string { return `{"group": "VIP", "for": "30d", "id": "` + id + `"}` }
		var retries sync.WaitGroup
		for range 4 {
			retries.Go(func() { assert.Equal(t, http.StatusOK, shop.do("POST admin/players/ana/groups", buy("order-1")).Code) })
		}
		retries.Wait()
		first := shop.grant("ANA", buy("order-1"))
		require.True(t, first.Repeated)
		require.Equal(t, month, first.Until.Sub(first.At))
		require.Equal(t, first.Until, r.seenByAServer(moderation.Account{Name: "Ana", ID: uuid.New()})[0].Until, "in force before the answer")

		second := shop.with("Idempotency-Key", "order-2").grant("ana", `{"group": "vip", "for": "30d"}`)
		require.Equal(t, first.Until.Add(month), second.Until)
		unnamed := shop.grant("ana", `{"group": "vip", "for": "30d"}`)
		require.False(t, unnamed.Changed, "without an id it neither adds nor shortens")
		require.Equal(t, second.Until, unnamed.Until)
		shop.gets(http.StatusConflict, "POST admin/players/ben/groups", buy("order-1"), "another player")
		shop.gets(http.StatusConflict, "POST admin/players/ana/groups", `{"group": "vip", "for": "1y", "id": "order-1"}`)

		require.Zero(t, shop.grant("ana", `{"group": "vip"}`).Until)
		require.Zero(t, shop.grant("ana", buy("order-3")).Until, "a purchase does not cut short a grant for good")
		shop.gets(http.StatusOK, "DELETE admin/players/ana/groups/vip?reason=refund", "", `"changed":true`)
		shop.gets(http.StatusOK, "DELETE admin/players/ana/groups/vip", "", `"changed":false`)
		require.True(t, shop.grant("ana", buy("order-1")).Repeated)
		require.Empty(t, r.seenByAServer(moderation.Account{Name: "ana"}), "a late retry does not undo a refund")
		require.Equal(t, []string{
			"key shop: group-remove ana vip refund", "key shop: group-add ana vip", "key shop: group-add ana vip", "key shop: group-add ana vip",
		}, r.log("player=ana"))
	})
}

func TestABadGrantGetsItsCauseAndChangesNothing(t *testing.T) {
	t.Parallel()
	c := start(t, embedded(t), Options{Data: t.TempDir()}, someGroups).operator()
	for body, cause := range map[string]string{
		`{}`: "name a group", `{"group": "default"}`: "always", `{"group": "vip", "for": "30"}`: "is not a time",
		`{"group": "vip", "for": "2001-01-01"}`: "has passed", `{"group": "vip", "days": 3}`: "unknown field",
	} {
		c.gets(http.StatusBadRequest, "POST admin/players/ana/groups", body, cause)
	}
	c.gets(http.StatusNotFound, "POST admin/players/ana/groups", `{"group": "vpi"}`, `did you mean \"vip\"`)
	c.gets(http.StatusNotFound, "DELETE admin/players/ana/groups/vpi", "")
	c.gets(http.StatusBadRequest, "POST admin/players/%7Busername%7D/groups", `{"group": "vip"}`, "neither a player's name")
	c.gets(http.StatusBadRequest, "POST admin/grants", `{"grants": [{"player": {"name": "ana"}, "group": "vip"}, {"group": "vip"}]}`)
	c.gets(http.StatusOK, "GET admin/grants", "", `"items":[]`)
}

func TestAStoresMistakeIsNamedAndLeavesItsIDUnused(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, someGroups)
	const grant = "POST admin/players/ana/groups"
	r.operator().gets(http.StatusBadRequest, grant, `{"group": "vip", "for": "1M", "id": "7"}`, "months or minutes")
	r.operator().gets(http.StatusBadRequest, grant, `{"group": "vip", "for": "30d", "id": 7}`, `\"id\" must be text, in quotes`)
	r.operator().gets(http.StatusBadRequest, "POST admin/grants", `{"grants": [{"group": "vip", "for": 30}]}`, `\"for\" must be text`)
	require.True(t, r.operator().grant("ana", `{"group": "vip", "for": "30d", "id": "7"}`).Changed)
}

func TestAGrantEndsAndThatIsLogged(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, someGroups)
	r.operator().grant("ana", `{"group": "vip", "for": "1s"}`)
	r.until("the end is logged", func() bool { return len(r.log("player=ana")) == 2 })
	require.Equal(t, "the server: group-end ana vip", r.log("player=ana")[0])
	r.operator().gets(http.StatusOK, "GET admin/players/ana/groups", "", `"groups":["default"]`, `"grants":[]`)
}

func TestChangesThatACrashKeptFromTheLogAreLoggedOnceAndInOrder(t *testing.T) {
	ana := groups.Grant{Player: moderation.Account{Name: "ana"}, Group: "vip", By: "Sam"}
	orders := []groups.Order{{Grant: ana}, {Grant: ana, Remove: true}, {Grant: ana}}
	for logged := range len(orders) + 1 {
		t.Run(fmt.Sprint(logged, " were logged"), func(t *testing.T) {
			t.Parallel()
			first := start(t, embedded(t), Options{Data: t.TempDir()}, someGroups)
			first.operator().grant("ana", `{"group": "vip", "reason": "earlier"}`)
			first.operator().gets(http.StatusOK, "DELETE admin/players/ana/groups/vip", "")
			time.Sleep(time.Millisecond) // The log's times are no finer.
			changed := time.Now().UTC().Truncate(time.Millisecond)
			for _, kind := range []moderation.Kind{moderation.GroupAdd, moderation.GroupRemove, moderation.GroupAdd}[:logged] {
				require.NoError(t, moderation.NewClient(first.store).Record(t.Context(), false, moderation.Action{Kind: kind, By: ana.By, Player: ana.Player, Group: ana.Group}))
			}
			data := t.TempDir()
			unpack(t, first.operator().gets(http.StatusOK, "GET admin/backup", "").Body, data)
			a, err := archive.Open(t.Context(), filepath.Join(data, "archive"), archive.SQLite)
			require.NoError(t, err)
			require.NoError(t, a.ChangeRecords(t.Context(), func(tx *archive.RecordTx) error {
				_, err := grantChange{tx, changed, map[int]bool{}}.carryOutAll(orders)
				return err
			}))
			require.NoError(t, a.Close())

			r := start(t, embedded(t), Options{Data: data}, someGroups)
			r.until("all is logged", func() bool { return len(r.log("player=ana")) >= 5 })
			require.False(t, r.operator().grant("ana", `{"group": "vip"}`).Changed) // which also logs anything that is left
			require.Equal(t, []string{
				"Sam: group-add ana vip", "Sam: group-remove ana vip", "Sam: group-add ana vip",
				"an operator: group-remove ana vip", "an operator: group-add ana vip earlier",
			}, r.log("player=ana"))
		})
	}
}

func TestChangesOfKeysAndSignInsThatACrashKeptFromTheLogAreLoggedOnce(t *testing.T) {
	t.Parallel()
	first := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	made := time.Now().UTC().Truncate(time.Millisecond)
	require.NoError(t, moderation.NewClient(first.store).Record(t.Context(), false,
		moderation.Action{Kind: moderation.KeyAdd, By: "Sam", Reason: "shop [help]"}, moderation.Action{Kind: moderation.KeyAdd, By: "Sam", Reason: "other [help]"}))
	data := t.TempDir()
	unpack(t, first.operator().gets(http.StatusOK, "GET admin/backup", "").Body, data)
	a, err := archive.Open(t.Context(), filepath.Join(data, "archive"), archive.SQLite)
	require.NoError(t, err)
	for _, name := range []string{"shop", "bot"} {
		require.NoError(t, a.ChangeRecords(t.Context(), func(tx *archive.RecordTx) error {
			return putKey(tx, storedKey{keyItem: keyItem{name, []permission.Rule{"help"}, "Sam", made}})
		}))
	}
	_, err = takeRecord(t.Context(), a, keyKind, "shop", func(key keyItem) moderation.Action {
		return moderation.Action{Kind: moderation.KeyRevoke, By: "Sam", Reason: key.Name}
	})
	require.NoError(t, err)
	require.NoError(t, a.ChangeRecords(t.Context(), func(tx *archive.RecordTx) error {
		return noteForLog(tx, made, moderation.Action{Kind: moderation.SignIn, By: "Mo"},
			moderation.Action{Kind: moderation.SignInRevoke, By: "Sam", Player: moderation.Account{Name: "Mo"}})
	}))
	require.NoError(t, a.Close())

	r := start(t, embedded(t), Options{Data: data}, "")
	r.until("all is logged", func() bool { return len(r.log("")) >= 6 })
	r.operator().gets(http.StatusOK, "DELETE admin/keys/bot", "") // which also logs anything that is left
	require.Equal(t, []string{
		"an operator: key-revoke bot", "Sam: sign-in-revoke Mo", "Mo: sign-in",
		"Sam: key-revoke shop", "Sam: key-add bot [help]", "Sam: key-add other [help]", "Sam: key-add shop [help]",
	}, r.log(""))
}

func TestGrantsToAStrangerFollowTheAccountThatFirstComes(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, someGroups)
	ana, c := moderation.Account{Name: "Ana", ID: uuid.New()}, r.operator()
	byName := c.grant("ana", `{"group": "vip", "for": "30d", "id": "1"}`)
	c.grant(ana.ID.String(), `{"group": "vip", "for": "30d", "id": "2"}`)
	require.NoError(t, groups.NewClient(r.store).Seen(t.Context(), ana))

	held := r.seenByAServer(moderation.Account{Name: "Renamed", ID: ana.ID})
	require.Len(t, held, 1)
	require.WithinDuration(t, byName.Until.Add(month), held[0].Until, time.Minute, "both purchases count")
	require.Empty(t, r.seenByAServer(moderation.Account{Name: "Ana", ID: uuid.New()}), "the name's next holder")
	require.True(t, c.grant(ana.ID.String(), `{"group": "vip", "for": "30d", "id": "1"}`).Repeated)
}

func TestRemovalFromAdminsAlsoEndsWhatCtlAdminGaveAndSaysWhenTheConfigKeepsThem(t *testing.T) {
	t.Parallel()
	c := start(t, embedded(t), Options{Data: t.TempDir()}, someGroups).operator()
	c.gets(http.StatusOK, "POST admin/actions", `{"kind": "admin-add", "player": "cy"}`)
	c.gets(http.StatusOK, "GET admin/players/cy/groups", "", `["admins","moderators","default"]`)
	c.gets(http.StatusOK, "DELETE admin/players/cy/groups/admins", "", `"changed":true`, `"still":false`)
	c.gets(http.StatusOK, "DELETE admin/players/root/groups/admins", "", `"changed":false`, `"still":true`)
}

func TestGrantsKeysAndReceiptsOutliveRedisAndTravelInABackup(t *testing.T) {
	for _, storage := range []string{"sqlite", "yaml"} {
		t.Run(storage, func(t *testing.T) {
			t.Parallel()
			yaml := someGroups + "stats: {storage-type: " + storage + "}"
			r := start(t, embedded(t), Options{Data: t.TempDir()}, yaml)
			shop, purchase := r.key("shop", "groups.grant.vip"), `{"group": "vip", "for": "30d", "id": "1"}`
			bought := shop.grant("ana", purchase)
			restored := t.TempDir()
			unpack(t, r.operator().gets(http.StatusOK, "GET admin/backup", "").Body, restored)

			r = start(t, embedded(t), Options{Data: restored}, yaml)
			r.until("Redis has the grant", func() bool { return len(r.seenByAServer(bought.Player)) == 1 })
			shop.rig, shop.mux = r, r.server.Mux
			again := shop.grant("ana", purchase)
			require.True(t, again.Repeated)
			require.Equal(t, bought.Until, again.Until)
		})
	}
}

func unpack(t *testing.T, backup io.Reader, dir string) {
	unzipped, err := gzip.NewReader(backup)
	require.NoError(t, err)
	for files := tar.NewReader(unzipped); ; {
		header, err := files.Next()
		if err != nil {
			require.ErrorIs(t, err, io.EOF)
			return
		}
		if header.Typeflag == tar.TypeReg {
			content, err := io.ReadAll(files)
			require.NoError(t, err)
			require.NoError(t, os.MkdirAll(filepath.Dir(filepath.Join(dir, header.Name)), 0o700))
			require.NoError(t, os.WriteFile(filepath.Join(dir, header.Name), content, 0o600))
		}
	}
}

// filesWith names the files under a folder that hold a text.
func filesWith(t *testing.T, dir, text string) (names []string) {
	require.NoError(t, filepath.WalkDir(dir, func(path string, _ os.DirEntry, _ error) error {
		if content, _ := os.ReadFile(path); strings.Contains(strings.ToLower(string(content)), strings.ToLower(text)) {
			names = append(names, path)
		}
		return nil
	}))
	return names
}

func TestAnErasureTakesAPlayersGrantsReceiptsAndTheirNameFromTheLog(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	r := start(t, embedded(t), Options{Data: data}, someGroups)
	c, seen := r.operator(), moderation.Account{Name: "Zebulon", ID: uuid.New()}
	for _, name := range []string{"zebulon", "neverseen", "ben"} {
		c.grant(name, `{"group": "vip", "id": "order-of-`+name+`", "reason": "bought by `+name+`"}`)
	}
	require.NoError(t, groups.NewClient(r.store).Seen(t.Context(), seen))
	for _, name := range []string{"zebulon", "neverseen"} {
		require.NotEmpty(t, filesWith(t, data, name))
		c.gets(http.StatusOK, "DELETE admin/players/"+name, "")
		require.Empty(t, filesWith(t, data, name))
	}
	r.until("servers drop the grant", func() bool { return len(r.seenByAServer(seen)) == 0 })
	require.Equal(t, []string{"an operator: group-add ben vip bought by ben", "an operator: group-add vip", "an operator: group-add vip"}, r.log("kind=group-add"))
}

func TestGrantsArePagedWhole(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, someGroups)
	var many []string
	for i := range 30 {
		many = append(many, fmt.Sprintf(`{"player": {"name": "p%d"}, "group": %q}`, i, []string{"vip", "helper"}[i%2]))
	}
	r.operator().gets(http.StatusOK, "POST admin/grants", `{"grants": [`+strings.Join(many, ",")+`]}`)
	names := map[string]bool{}
	for cursor := new(""); cursor != nil; {
		page := answerOf[list[groups.Grant]](r.operator(), "GET admin/grants?group=vip&limit=4&cursor="+*cursor, "")
		for _, g := range page.Items {
			require.Equal(t, "vip", g.Group)
			names[g.Player.Name] = true
		}
		cursor = page.Next
	}
	require.Len(t, names, 15)
	require.Len(t, r.log("kind=group-add"), 30)
}

func TestTheRecordsOfVersion1AreRead(t *testing.T) {
	t.Parallel()
	sample, err := os.ReadFile("testdata/access-v1.json")
	require.NoError(t, err)
	var records []archive.Record
	require.NoError(t, json.Unmarshal(sample, &records))
	data := t.TempDir()
	a, err := archive.Open(t.Context(), filepath.Join(data, "archive"), archive.SQLite)
	require.NoError(t, err)
	for _, record := range records {
		require.NoError(t, a.PutRecord(t.Context(), record))
	}
	require.NoError(t, a.Close())

	r := start(t, embedded(t), Options{Data: data}, someGroups)
	require.True(t, r.bearer("rhk_shop_SAMPLE").grant("ana", `{"group": "vip", "id": "order-1"}`).Repeated)
	r.operator().gets(http.StatusOK, "GET admin/players/ana/groups", "", `"groups":["vip","default"]`, `"by":"key shop"`)
	r.browser().with("Cookie", sessionCookie+"=sample.SECRET").gets(http.StatusOK, "GET admin/session", "", `"name":"mo"`)
	r.browser().gets(http.StatusOK, "POST admin/sign-in", `{"code": "SAMPLE"}`, `"name":"meg"`)
	require.Equal(t, []string{"key shop: group-add ana vip a gift"}, r.log("kind=group-add"))
}

// BenchmarkGrant compares a purchase among few and among many grants, as far as the copy in Redis,
// and the reading of them all that follows in the background.
func BenchmarkGrant(b *testing.B) {
	for _, grants := range []int{100, 10_000} {
		b.Run(fmt.Sprint(grants), func(b *testing.B) {
			redis, err := cluster.StartEmbedded()
			require.NoError(b, err)
			defer redis.Close()
			store, err := cluster.Open(b.Context(), redis.URL(), nil)
			require.NoError(b, err)
			defer store.Close()
			a, err := archive.Open(b.Context(), b.TempDir(), archive.SQLite)
			require.NoError(b, err)
			defer a.Close()
			keeper := &grantKeeper{archive: a, lease: store.Results.NewArchivist()}
			buy := func(from, to int) error {
				return keeper.change(b.Context(), func(c grantChange) (err error) {
					for i := from; i < to && err == nil; i++ {
						who := moderation.Account{Name: fmt.Sprint("player", i), ID: uuid.New()}
						_, err = c.carryOut(groups.Order{Grant: groups.Grant{Player: who, Group: "vip"}, For: month, ID: who.Name})
					}
					return err
				})
			}
			require.NoError(b, buy(0, grants))
			b.Run("change", func(b *testing.B) {
				for ; b.Loop(); grants++ {
					require.NoError(b, buy(grants, grants+1))
				}
			})
			b.Run("read-all", func(b *testing.B) {
				for b.Loop() {
					keeper.loaded = false
					require.NoError(b, keeper.sync(b.Context(), nil))
				}
			})
		})
	}
}
