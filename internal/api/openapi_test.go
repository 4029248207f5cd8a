package api

import (
	"encoding/json"
	"log/slog"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"

	"github.com/getkin/kin-openapi/openapi3"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/control"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func served(t *testing.T, mux http.Handler) *openapi3.T {
	doc, err := openapi3.NewLoader().LoadFromData(request(mux, http.MethodGet, "openapi.json").Body.Bytes())
	require.NoError(t, err)
	require.NoError(t, doc.Validate(t.Context()))
	return doc
}

func TestTheOpenAPIFileHasExactlyTheRoutesOfItsListener(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	for mux, public := range map[*http.ServeMux]bool{r.server.Mux: false, r.public: true} {
		var have, described []string
		for path, m := range (&routes{public: public}).table() {
			for method := range m {
				have = append(have, method+" "+basePath+path)
			}
		}
		for path, item := range served(t, mux).Paths.Map() {
			for method, op := range item.Operations() {
				described = append(described, method+" "+path)
				require.Equal(t, strings.HasPrefix(path, basePath+adminPath), op.Security != nil, path)
			}
		}
		require.ElementsMatch(t, have, described)
	}
}

// contract checks answers against the OpenAPI file, and notes the operations that succeeded.
type contract struct {
	*rig
	doc  *openapi3.T
	seen map[*openapi3.Operation]bool
}

func (c contract) check(call, body string, status int) {
	c.t.Helper()
	method, path, _ := strings.Cut(call, " ")
	w := c.admin(method, path, body)
	require.Equal(c.t, status, w.Code, "%s: %s", call, w.Body)
	_, pattern := c.server.Mux.Handler(httptest.NewRequest(method, basePath+path, nil))
	op := c.doc.Paths.Value(pattern).GetOperation(method)
	response := op.Responses.Default()
	if status == http.StatusOK {
		response, c.seen[op] = op.Responses.Status(status), true
		if body != "" {
			c.conforms(call, op.RequestBody.Value.Content.Get("application/json").Schema.Value, []byte(body))
		}
	}
	media := response.Value.Content.Get(w.Header().Get("Content-Type"))
	require.NotNil(c.t, media, call)
	if w.Header().Get("Content-Type") == "application/json" {
		c.conforms(call, media.Schema.Value, w.Body.Bytes())
	}
}

func (c contract) conforms(call string, schema *openapi3.Schema, text []byte) {
	c.t.Helper()
	var value any
	require.NoError(c.t, json.Unmarshal(text, &value))
	require.NoError(c.t, schema.VisitJSON(value), call)
	require.Empty(c.t, undescribed(schema, value), "%s has fields that the file lacks", call)
}

// undescribed returns the fields of a value that its schema allows but does not name.
func undescribed(schema *openapi3.Schema, value any) (names []string) {
	if list, ok := value.([]any); ok {
		for _, item := range list {
			names = append(names, undescribed(schema.Items.Value, item)...)
		}
	}
	object, _ := value.(map[string]any)
	for name, field := range object {
		property := schema.AdditionalProperties.Schema
		for _, s := range append(openapi3.SchemaRefs{{Value: schema}}, schema.AllOf...) {
			if p := s.Value.Properties[name]; p != nil {
				property = p
			}
		}
		if property != nil {
			names = append(names, undescribed(property.Value, field)...)
		} else if len(schema.Properties) > 0 {
			names = append(names, name)
		}
	}
	return names
}

// mapOf returns the body that stores a map of one block.
func mapOf(t *testing.T, state block.State) string {
	b := world.NewBuilder("one", world.Day)
	b.Set(geom.Pos{}, state)
	blocks, err := mapfile.Encode(b.Build())
	require.NoError(t, err)
	body, err := json.Marshal(mapBody{Worlds: []mapWorld{{blocks, "markers: {spawn: [[0.5, 1, 0.5]]}"}}})
	require.NoError(t, err)
	return string(body)
}

func TestEveryRouteAnswersAsTheOpenAPIFileSays(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	c := contract{r, served(t, r.server.Mux), map[*openapi3.Operation]bool{}}
	holder := control.NewHolder(nil, func() (*config.Config, error) { return config.Load("", Sections...) }, slog.New(slog.DiscardHandler))
	var serving sync.WaitGroup
	serving.Go(func() { holder.Serve(t.Context(), r.store.Bus) })
	t.Cleanup(serving.Wait)
	r.until("reloads are heard", func() bool { return holder.Ready() == nil })
	shard, live := r.populate()
	result := won(900, "dee", "ana", "eve")
	result.Map, result.Reason, result.Rated = "arena", "one was left", true
	r.record("mace", result)
	r.file(result)
	_, track := r.replay(900)
	for _, path := range []string{"rounds/900/replay", "admin/rounds/900/journal", "pictures/" + track.Maps[0].Digest} {
		c.check("GET "+path, "", http.StatusOK)
	}
	c.check("GET pictures/0", "", http.StatusNotFound)

	c.check("DELETE admin/players/ana", "", http.StatusConflict)
	c.check("GET rounds/x", "", http.StatusBadRequest)
	c.check("POST admin/shards/none/drain", "", http.StatusNotFound)
	for _, kind := range []string{`"ban", "for": "7d", "reason": "cheats", "by": "Sam"`, `"mute"`, `"whitelist-add"`} {
		c.check("POST admin/actions", `{"player": "dee", "kind": `+kind+"}", http.StatusOK)
	}
	c.check("POST admin/import", `{"actions": [{"kind": "ban-address", "address": "192.0.2.1"}, {"kind": "admin-add", "player": {"name": "cy"}}]}`, http.StatusOK)
	c.checkReports()
	c.checkEvents()
	c.check("GET admin/address-bans", "", http.StatusOK)
	c.check("GET admin/admins", "", http.StatusOK)
	c.check("PUT admin/maps/lobby/plaza", mapOf(t, block.Stone), http.StatusOK)
	c.check("PUT admin/maps/lobby/plaza", mapOf(t, block.Dirt), http.StatusConflict)
	c.check("POST admin/map-previews/lobby", asBody(t, map[string][]byte{"file": floorFile(t)}), http.StatusOK)
	c.check("PUT admin/maps/chess/board", mapOf(t, block.Dirt), http.StatusNotFound)
	c.check("PUT admin/maps/lobby/torn", `{"worlds": [{"blocks": "AAAA"}]}`, http.StatusUnprocessableEntity)
	for _, call := range []string{"GET admin/players/dee", "GET admin/maps/lobby/plaza/picture", "GET admin/maps", "GET admin/maps/lobby/plaza", "DELETE admin/maps/lobby/plaza"} {
		c.check(call, "", http.StatusOK)
	}
	c.check("GET admin/maps/lobby/plaza", "", http.StatusNotFound)
	c.check("POST admin/actions", strings.Repeat(" ", maxBodyBytes+1), http.StatusRequestEntityTooLarge)
	for _, call := range []string{
		"DELETE admin/players/eve", "GET openapi.json", "GET network", "GET games?limit=1", "GET shards", "GET queues", "GET matches",
		"GET rounds", "GET rounds/900", "GET players/dee", "GET players/dee/rounds", "GET leaderboards/mace",
		"GET players/dee/ratings", "GET leaderboards/mace?stat=rating",
		"GET admin/status", "GET admin/players", "GET admin/matches", "GET admin/backup",
		"GET admin/actions?player=dee", "GET admin/bans", "GET admin/mutes", "GET admin/whitelist", "POST admin/reload",
		"POST admin/matches/" + live.ID + "/stop", "POST admin/shards/" + shard.ID() + "/drain",
	} {
		c.check(call, "", http.StatusOK)
	}
	c.checkAccess()
	for path, item := range c.doc.Paths.Map() {
		for method, op := range item.Operations() {
			require.True(t, c.seen[op], "this test does not call %s %s", method, path)
		}
	}
}
