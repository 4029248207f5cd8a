package api

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/base/testenv"
	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// allBut returns rules that allow everything but some permissions.
func allBut(denied ...permission.Permission) []string {
	rules := []string{"*"}
	for _, p := range denied {
		rules = append(rules, "-"+p.Pattern())
	}
	return rules
}

func TestEveryAdminRouteRefusesAKeyOrAPersonWhoHasAllButItsPermission(t *testing.T) {
	t.Parallel()
	type route struct {
		call  string
		rules []string
	}
	var all []route
	yaml := "groups:\n"
	for path, m := range new(routes).table() {
		for method, h := range m {
			if strings.HasPrefix(path, adminPath) && path != signInPath {
				rules := allBut(h.(guarded).anyOf...)
				yaml += fmt.Sprintf("  g%d: {permissions: [\"%s\"]}\n", len(all), strings.Join(rules, `", "`))
				all = append(all, route{method + " " + regexp.MustCompile(`{.*?}`).ReplaceAllString(path, "1"), rules})
			}
		}
	}
	require.Greater(t, len(all), 35)
	r := start(t, embedded(t), Options{Data: t.TempDir()}, yaml)
	for i, route := range all {
		name := fmt.Sprint("g", i)
		r.key(name, route.rules...).gets(http.StatusForbidden, route.call, "{}", `"forbidden"`, "permission")
		if !slices.Contains(route.rules, "-console.use") { // Without that, nobody is signed in.
			r.operator().grant(name, `{"group": "`+name+`"}`)
			r.browser().signedInAs(name).gets(http.StatusForbidden, route.call, "{}", `"forbidden"`, "permission")
		}
	}
}

func TestEachKindOfActionTakesItsOwnPermission(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	for kind, needed := range moderation.Permissions {
		body := fmt.Sprintf(`{"kind": %q, "player": "ana", "address": "192.0.2.1", "reason": "why"}`, kind)
		r.key(string(kind), allBut(needed)...).gets(http.StatusForbidden, "POST admin/actions", body, needed.String())
	}
	for _, kind := range []string{"group-add", "key-add", "sign-in", "drain"} {
		r.operator().gets(http.StatusBadRequest, "POST admin/actions", `{"kind": "`+kind+`", "player": "ana"}`)
	}
}

func TestAKeyIsStoredHashedAndEndsWhenItIsRevoked(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	r := start(t, embedded(t), Options{Data: data}, someGroups)
	bot := r.key("Bot", "moderation.*")
	secret := strings.TrimPrefix(bot.header.Get("Authorization"), "Bearer rhk_bot_")
	require.Len(t, secret, 26)
	require.Empty(t, filesWith(t, data, secret))
	require.NotContains(t, r.operator().gets(http.StatusOK, "GET admin/keys", "", `"name":"bot"`).Body.String(), "sha256")

	bot.gets(http.StatusOK, "POST admin/actions", `{"kind": "mute", "player": "ana", "by": "Sam"}`, `"by":"key bot for Sam"`)
	bot.gets(http.StatusForbidden, "POST admin/actions", `{"kind": "ban", "player": "root"}`, "staff.outrank")
	for _, wrong := range []string{"rhk_", "rhk_bot", "rhk_bot_", "rhk_bot_" + secret[1:], "rhk_other_" + secret, "rhk_\xff_x"} {
		r.bearer(wrong).gets(http.StatusUnauthorized, "GET admin/bans", "")
	}
	r.operator().gets(http.StatusConflict, "POST admin/keys", `{"name": "bot", "scopes": ["help"]}`)
	r.operator().gets(http.StatusOK, "DELETE admin/keys/bot", "")
	bot.gets(http.StatusUnauthorized, "GET admin/bans", "", "revoked")
	r.key("bot", "moderation.*")
	bot.gets(http.StatusUnauthorized, "GET admin/bans", "")
	require.Equal(t, []string{"an operator: key-revoke bot"}, r.log("kind=key-revoke"))

	for body, cause := range map[string]string{
		`{"name": "a b", "scopes": ["help"]}`: "cannot be a key's name", `{"name": "x"}`: "needs from 1",
		`{"name": "x", "scopes": ["groups.grant.vpi"]}`: "groups.grant.vip", `{"name": "x", "scopes": ["moderation.bna"]}`: "moderation.ban",
	} {
		r.operator().gets(http.StatusBadRequest, "POST admin/keys", body, cause)
	}
}

func TestNoKeyCanRaiseItsOwnRights(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, someGroups)
	key := r.key("wide", "groups.*", "keys.manage", "console.*", "archive.import")
	key.grant("mo", `{"group": "vip"}`)
	key.gets(http.StatusForbidden, "POST admin/keys", `{"name": "x", "scopes": ["groups.view"]}`, "cannot make keys")
	key.gets(http.StatusForbidden, "POST admin/sign-in-links", `{"player": "root"}`, "only the admin token")
	for _, group := range []string{"admins", "moderators", "helper", "chief"} {
		key.gets(http.StatusForbidden, "POST admin/players/ana/groups", `{"group": "`+group+`"}`)
		key.gets(http.StatusForbidden, "POST admin/grants", `{"grants": [{"player": {"name": "ana"}, "group": "`+group+`"}]}`)
	}
	key.gets(http.StatusForbidden, "POST admin/actions", `{"kind": "admin-add", "player": "ana"}`)
	key.gets(http.StatusForbidden, "POST admin/import", `{"actions": [{"kind": "admin-add", "player": {"name": "ana"}}]}`)
	key.gets(http.StatusOK, "GET admin/players/ana/groups", "", `"groups":["default"]`)
}

func TestALinkSignsInOnceAndOnlyFromTheConsole(t *testing.T) {
	t.Parallel()
	data := t.TempDir()
	r := start(t, embedded(t), Options{Data: data}, someGroups+`console: {url: "https://example.com/mc/"}`)
	r.operator().gets(http.StatusForbidden, "POST admin/sign-in-links", `{"player": "ana"}`, "console.use")
	link, err := groups.NewClient(r.store).SignInLink(t.Context(), moderation.Account{Name: "mo"})
	require.NoError(t, err)
	require.Regexp(t, `^https://example.com/mc/admin/#/sign-in/\w{26}$`, link.URL)
	replaced, code := `{"code": "`+link.URL[len(link.URL)-26:]+`"}`, r.code("mo")
	r.browser().gets(http.StatusUnauthorized, "POST admin/sign-in", replaced)

	r.browser().gets(http.StatusMethodNotAllowed, "GET admin/sign-in", code)
	r.browser().with("Sec-Fetch-Site", "cross-site").gets(http.StatusForbidden, "POST admin/sign-in", code)
	r.browser().with(consoleHeader, "").gets(http.StatusForbidden, "POST admin/sign-in", code)
	cookie := r.browser().with("Origin", "https://example.com").gets(http.StatusOK, "POST admin/sign-in", code).Header().Get("Set-Cookie")
	require.Regexp(t, `^roundhouse_console=\w+\.\w{26}; Max-Age=43200; HttpOnly; Secure; SameSite=Strict$`, cookie)
	r.browser().gets(http.StatusUnauthorized, "POST admin/sign-in", code, "has been used")
	require.Empty(t, filesWith(t, data, cookie[32:58]))
	require.Equal(t, []string{"mo: sign-in with a link from an operator"}, r.log("kind=sign-in"))

	mo, mute := r.browser().signedInAs("mo"), `{"kind": "mute", "player": "ana", "by": "root"}`
	for _, site := range []string{"cross-site", "same-site"} {
		mo.with("Sec-Fetch-Site", site).gets(http.StatusForbidden, "POST admin/actions", mute)
		mo.with("Sec-Fetch-Site", site).gets(http.StatusForbidden, "GET admin/bans", "")
	}
	mo.with("Sec-Fetch-Site", "").with(consoleHeader, "").gets(http.StatusForbidden, "POST admin/actions", mute)
	require.Empty(t, mo.do("OPTIONS admin/actions", "").Header().Get("Access-Control-Allow-Origin"))
	mo.gets(http.StatusOK, "POST admin/actions", mute, `"by":"mo"`)
}

func TestASignInFollowsItsGroupsAndCanBeEnded(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, someGroups)
	op, ban := r.operator(), `{"kind": "ban", "player": "ben"}`
	op.grant("ana", `{"group": "helper"}`)
	ana := r.browser().signedInAs("ana")
	ana.gets(http.StatusForbidden, "POST admin/actions", ban, "ana lacks the permission moderation.ban")
	op.grant("ana", `{"group": "moderators"}`)
	ana.gets(http.StatusOK, "POST admin/actions", ban)
	op.gets(http.StatusOK, "POST admin/actions", `{"kind": "ban", "player": "ana"}`)
	ana.gets(http.StatusUnauthorized, "GET admin/session", "", "is banned")
	op.gets(http.StatusOK, "POST admin/actions", `{"kind": "unban", "player": "ana"}`)
	op.gets(http.StatusOK, "DELETE admin/players/ana/groups/moderators", "")
	ana.gets(http.StatusForbidden, "GET admin/bans", "")
	op.gets(http.StatusOK, "DELETE admin/players/ana/groups/helper", "")
	ana.gets(http.StatusUnauthorized, "GET admin/session", "")

	first, second, third := r.browser().signedInAs("mo"), r.browser().signedInAs("mo"), r.browser().signedInAs("mo")
	first.gets(http.StatusOK, "DELETE admin/session", "")
	op.gets(http.StatusOK, "DELETE admin/sign-ins/"+answerOf[sessionItem](second, "GET admin/session", "").ID, "")
	first.gets(http.StatusUnauthorized, "GET admin/session", "")
	second.gets(http.StatusUnauthorized, "GET admin/session", "")
	id := answerOf[sessionItem](third, "GET admin/session", "").ID
	third.with("Cookie", sessionCookie+"="+id+".GUESS").gets(http.StatusUnauthorized, "GET admin/session", "")
}

func TestALinkExpiresAfterFiveMinutes(t *testing.T) {
	t.Parallel()
	o := Options{Data: t.TempDir()}
	r := start(t, embedded(t), o, someGroups)
	code := r.code("mo")
	r.stop()

	a, err := archive.Open(t.Context(), filepath.Join(o.Data, "archive"), archive.SQLite)
	require.NoError(t, err)
	require.NoError(t, a.ChangeRecords(t.Context(), func(tx *archive.RecordTx) error {
		links, err := tx.List(archive.RecordQuery{Kind: linkKind})
		require.NoError(t, err)
		require.Len(t, links, 1)
		require.WithinDuration(t, time.Now().Add(5*time.Minute), links[0].Expires, time.Minute)
		links[0].Expires = links[0].Expires.Add(-5 * time.Minute)
		return tx.Put(links[0])
	}))
	require.NoError(t, a.Close())

	start(t, embedded(t), o, someGroups).browser().gets(http.StatusUnauthorized, "POST admin/sign-in", code, "has expired")
}

func TestASignInExpires(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, someGroups+"console: {session-length: 1s}")
	mo := r.browser().signedInAs("mo")
	r.until("it has", func() bool { return mo.do("GET admin/session", "").Code == http.StatusUnauthorized })
}

func TestTheConsoleKeepsTheRulesOfTheGame(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, someGroups)
	r.populate()
	r.operator().grant("chi", `{"group": "chief"}`)
	r.operator().gets(http.StatusOK, "POST admin/actions", `{"kind": "ban-address", "address": "192.0.2.1"}`)
	chief, root := r.browser().signedInAs("chi"), r.browser().signedInAs("root")
	for _, kind := range []string{"kick", "ban", "unban", "mute", "unmute", "warn", "ban-address"} {
		chief.gets(http.StatusForbidden, "POST admin/actions", `{"kind": "`+kind+`", "player": "MEG", "reason": "x"}`, "is staff")
	}
	root.gets(http.StatusOK, "POST admin/actions", `{"kind": "mute", "player": "meg"}`)
	root.gets(http.StatusForbidden, "POST admin/actions", `{"kind": "ban", "player": "root"}`, "themselves")

	chief.grant("ana", `{"group": "helper"}`)
	chief.gets(http.StatusForbidden, "POST admin/players/ben/groups", `{"group": "admins"}`)
	chief.gets(http.StatusForbidden, "POST admin/players/chi/groups", `{"group": "vip"}`, "is staff")
	chief.gets(http.StatusForbidden, "DELETE admin/players/ana/groups/helper", "", "is staff")
	chief.gets(http.StatusForbidden, "POST admin/keys", `{"name": "x", "scopes": ["*"]}`, "cannot give it")
	session := answerOf[sessionItem](chief, "GET admin/session", "")
	require.Contains(t, session.Permissions, "groups.grant.vip")
	require.NotContains(t, session.Permissions, "groups.grant.admins")

	root.gets(http.StatusOK, "GET admin/actions", "", "192.0.2.1")
	for path, m := range new(routes).table() {
		if strings.HasPrefix(path, adminPath) && m[http.MethodGet] != nil {
			require.NotRegexp(t, `192\.0\.2\.1|127\.0\.0\.1`, chief.do("GET "+path, "").Body.String(), path)
		}
	}
}

func TestThePublicListenerHasTheConsoleOnlyIfTheConfigSaysSo(t *testing.T) {
	t.Parallel()
	closed := start(t, embedded(t), Options{Data: t.TempDir()}, someGroups)
	root := closed.browser().signedInAs("root")
	root.mux = closed.public
	root.gets(http.StatusNotFound, "GET admin/session", "")
	root.gets(http.StatusNotFound, "POST admin/sign-in", closed.code("root"))

	open := start(t, embedded(t), Options{Data: t.TempDir()}, someGroups+"console: {public: true}")
	outside := open.browser()
	outside.mux = open.public
	root = outside.signedInAs("root")
	root.gets(http.StatusOK, "GET admin/status", "")
	root.gets(http.StatusNotFound, "GET admin/backup", "")
	root.gets(http.StatusNotFound, "GET admin/keys", "")
	outside.with("Authorization", "Bearer "+token).gets(http.StatusUnauthorized, "GET admin/status", "", "work on --http")
}

func TestALongRequestEndsWithItsKey(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	bot, begun, ended := r.key("bot", "*"), make(chan struct{}), make(chan struct{})
	go func() {
		defer close(ended)
		w, request := httptest.NewRecorder(), httptest.NewRequestWithContext(t.Context(), http.MethodGet, basePath+"admin/events", nil)
		request.Header = bot.header
		r.server.Mux.ServeHTTP(signalling{w, sync.OnceFunc(func() { close(begun) })}, request)
	}()
	<-begun
	r.operator().gets(http.StatusOK, "DELETE admin/keys/bot", "")
	<-ended
}

// signalling says when an answer has begun.
type signalling struct {
	*httptest.ResponseRecorder
	begun func()
}

func (s signalling) Flush() { s.begun() }

func TestEveryPeerObeysAGrantAKeyAndASignInMadeThroughAnother(t *testing.T) {
	t.Parallel()
	peers := startPeers(t, embedded(t), inPostgres(t, testenv.StartPostgres(t)), 2)
	for i, here := range peers {
		there, name := peers[1-i], fmt.Sprint("p", i)
		at := func(r *rig, c client) client { return client{r, r.server.Mux, c.header} }
		shop, purchase := here.key(name, "*"), `{"group": "moderators", "for": "30d", "id": "`+name+`"}`
		require.True(t, shop.grant(name, purchase).Changed)
		require.True(t, at(there, shop).grant(name, purchase).Repeated)
		require.Len(t, there.seenByAServer(moderation.Account{Name: name}), 1)
		require.Len(t, there.log("kind=group-add&player="+name), 1)

		person := at(there, here.browser().signedInAs(name))
		person.gets(http.StatusOK, "GET admin/bans", "")
		shop.gets(http.StatusOK, "DELETE admin/players/"+name+"/groups/moderators", "")
		person.gets(http.StatusUnauthorized, "GET admin/bans", "")
		here.operator().gets(http.StatusOK, "DELETE admin/keys/"+name, "")
		at(there, shop).gets(http.StatusUnauthorized, "GET admin/bans", "")
	}
}
