package api

import (
	"encoding/json"
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/community/groups"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

const someGroups = `
admins: [root]
moderators: [mo, meg]
groups:
  vip: {prefix: "&a[VIP] ", permissions: [lobby.fly]}
  helper: {permissions: [moderation.mute, console.use]}
  chief: {inherits: [moderators], permissions: ["groups.grant.*", keys.manage]}
`

// client makes requests as one caller.
type client struct {
	*rig
	mux    http.Handler
	header http.Header
}

func (r *rig) bearer(secret string) client {
	return client{r, r.server.Mux, http.Header{"Authorization": {"Bearer " + secret}}}
}

func (r *rig) operator() client { return r.bearer(token) }

func (c client) with(name, value string) client {
	c.header = c.header.Clone()
	c.header.Set(name, value)
	return c
}

func (c client) do(call, body string) *httptest.ResponseRecorder {
	method, path, _ := strings.Cut(call, " ")
	w, request := httptest.NewRecorder(), httptest.NewRequest(method, basePath+path, strings.NewReader(body))
	request.Header = c.header.Clone()
	c.mux.ServeHTTP(w, request)
	return w
}

// gets requires a status, and that the answer holds some texts.
func (c client) gets(status int, call, body string, texts ...string) *httptest.ResponseRecorder {
	c.t.Helper()
	w := c.do(call, body)
	require.Equal(c.t, status, w.Code, "%s %s: %s", call, body, w.Body)
	for _, text := range texts {
		require.Contains(c.t, w.Body.String(), text, call)
	}
	return w
}

func answerOf[T any](c client, call, body string) (answer T) {
	c.t.Helper()
	require.NoError(c.t, json.Unmarshal(c.gets(http.StatusOK, call, body).Body.Bytes(), &answer))
	return answer
}

func (c client) grant(player, body string) groups.Outcome {
	c.t.Helper()
	return answerOf[groups.Outcome](c, "POST admin/players/"+player+"/groups", body)
}

func (r *rig) key(name string, scopes ...string) client {
	r.t.Helper()
	list, _ := json.Marshal(scopes)
	return r.bearer(answerOf[newKeyItem](r.operator(), "POST admin/keys", fmt.Sprintf(`{"name": %q, "scopes": %s}`, name, list)).Key)
}

// browser has the console's header, and no sign-in.
func (r *rig) browser() client {
	return client{r, r.server.Mux, http.Header{consoleHeader: {"1"}, "Sec-Fetch-Site": {"same-origin"}}}
}

// code returns the body that uses a new link.
func (r *rig) code(player string) string {
	r.t.Helper()
	link := answerOf[groups.Link](r.operator(), "POST admin/sign-in-links", fmt.Sprintf(`{"player": %q}`, player))
	_, code, found := strings.Cut(link.URL, "/admin/#/sign-in/")
	require.True(r.t, found, link.URL)
	return fmt.Sprintf(`{"code": %q}`, code)
}

func (c client) signedInAs(player string) client {
	c.t.Helper()
	cookie, _, _ := strings.Cut(c.gets(http.StatusOK, "POST admin/sign-in", c.code(player)).Header().Get("Set-Cookie"), ";")
	return c.with("Cookie", cookie)
}

// log returns some fields of the entries that a query finds, newest first.
func (r *rig) log(query string) (rows []string) {
	r.t.Helper()
	for _, a := range answerOf[list[moderation.Action]](r.operator(), "GET admin/actions?"+query, "").Items {
		rows = append(rows, strings.Join(strings.Fields(fmt.Sprint(a.By, ": ", a.Kind, " ", a.Player, " ", a.Group, " ", a.Reason)), " "))
	}
	return rows
}

// checkAccess calls the routes of groups, keys and sign-ins.
func (c contract) checkAccess() {
	c.check("POST admin/players/dee/groups", `{"group": "moderators", "for": "30d", "id": "1", "reason": "trial", "by": "Sam"}`, http.StatusOK)
	c.check("POST admin/grants", `{"grants": [{"player": {"name": "zed"}, "group": "admins"}]}`, http.StatusOK)
	c.check("POST admin/keys", `{"name": "shop", "scopes": ["groups.view"]}`, http.StatusOK)
	c.check("POST admin/sign-in-links", `{"player": "zed"}`, http.StatusOK)
	other := answerOf[sessionItem](c.browser().signedInAs("zed"), "GET admin/session", "")
	for _, call := range []string{
		"GET admin/groups", "GET admin/grants", "GET admin/players/dee/groups", "DELETE admin/players/dee/groups/moderators", "GET admin/keys",
		"DELETE admin/keys/shop", "GET admin/sign-ins", "GET admin/session", "DELETE admin/sign-ins/" + other.ID, "GET admin/actions",
	} {
		c.check(call, "", http.StatusOK)
	}
	fromBrowser := func(b client, method, path, body string) {
		op := c.doc.Paths.Value(basePath + path).GetOperation(method)
		schema := op.Responses.Status(http.StatusOK).Value.Content.Get("application/json").Schema.Value
		c.conforms(path, schema, b.gets(http.StatusOK, method+" "+path, body).Body.Bytes())
		c.seen[op] = true
	}
	fromBrowser(c.browser(), http.MethodPost, signInPath, c.code("zed"))
	fromBrowser(c.browser().signedInAs("zed"), http.MethodDelete, "admin/session", "")
}
