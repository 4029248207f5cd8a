package api

import (
	"bytes"
	"encoding/json"
	"image/png"
	"net/http"
	"os"
	"testing"

	"github.com/Tnze/go-mc/nbt"
	"github.com/stretchr/testify/require"
)

// floorFile is a structure file: a floor of 12 by 12 blocks, one of which no release has.
func floorFile(t *testing.T) []byte {
	type obj = map[string]any
	var blocks []obj
	for n := range int32(12 * 12) {
		blocks = append(blocks, obj{"pos": []int32{n % 12, 0, n / 12}, "state": min(n, 1)})
	}
	data, err := nbt.Marshal(obj{
		"DataVersion": int32(4671), "size": []int32{12, 1, 12}, "blocks": blocks, "palette": []obj{{"Name": "mod:marble"}, {"Name": "gold_block"}},
	})
	require.NoError(t, err)
	return data
}

func asBody(t *testing.T, v any) string {
	body, err := json.Marshal(v)
	require.NoError(t, err)
	return string(body)
}

func (r *rig) preview(body previewBody) (item previewItem) {
	r.t.Helper()
	w := r.admin(http.MethodPost, "admin/map-previews/lobby", asBody(r.t, body))
	require.Equal(r.t, http.StatusOK, w.Code, w.Body.String())
	require.NoError(r.t, json.Unmarshal(w.Body.Bytes(), &item))
	return item
}

func TestAPreviewShowsAMapAsItWouldBeStored(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	made := r.preview(previewBody{File: floorFile(t)})
	require.Equal(t, [3]int{12, 1, 12}, made.Size)
	require.Contains(t, made.Markers, markerItem{"spawn", 1, true})
	require.Empty(t, made.Lacks)
	require.Contains(t, made.Notes, `Unknown block "mod:marble": 1 became stone.`)
	picture, err := png.Decode(bytes.NewReader(made.Picture))
	require.NoError(t, err)
	require.Greater(t, picture.Bounds().Dx(), 600)
	require.Contains(t, r.admin(http.MethodGet, "admin/maps", "").Body.String(), `"items":[]`)

	require.Equal(t, [3]int{6, 1, 4}, r.preview(previewBody{File: floorFile(t), Crop: []int32{0, 0, 5, 3}}).Size)
	require.Len(t, r.preview(previewBody{File: made.World.Blocks}).Lacks, 1, "a .rhmap file has no markers of its own")
	windows := append([]byte("\uFEFF"), bytes.ReplaceAll([]byte(made.World.Markers), []byte("\n"), []byte("\r\n"))...)
	require.Equal(t, made.World, r.preview(previewBody{File: made.World.Blocks, YAML: windows}).World)

	require.Equal(t, http.StatusOK, r.admin(http.MethodPut, "admin/maps/lobby/floor", asBody(t, mapBody{Worlds: []mapWorld{made.World}})).Code)
	require.JSONEq(t, asBody(t, map[string][]byte{"picture": made.Picture}), r.admin(http.MethodGet, "admin/maps/lobby/floor/picture", "").Body.String())
	require.Equal(t, http.StatusNotFound, r.admin(http.MethodGet, "admin/maps/lobby/floor/picture?world=2", "").Code)
}

func TestAFileThatIsNoMapIsRefusedByItsOwnName(t *testing.T) {
	t.Parallel()
	r := start(t, embedded(t), Options{Data: t.TempDir()}, "")
	floor := floorFile(t)
	for want, body := range map[string]previewBody{
		"hub.zip is empty":               {},
		"hub.zip: the zip is cut short":  {File: []byte("PK\x03\x04")},
		"hub.zip: it is an archive":      {File: []byte("Rar!....")},
		"hub.zip: ":                      {File: floor[:len(floor)/2]},
		"the world is 2":                 {File: floor, World: 2},
		"the part to keep has 2 numbers": {File: floor, Crop: []int32{1, 2}},
		"this is neither":                {File: floor, YAML: []byte("a: b")},
	} {
		body.FileName = "hub.zip"
		w := r.admin(http.MethodPost, "admin/map-previews/lobby", asBody(t, body))
		require.Contains(t, []int{http.StatusBadRequest, http.StatusUnprocessableEntity}, w.Code, want)
		require.Contains(t, w.Body.String(), want)
		require.NotContains(t, w.Body.String(), os.TempDir())
	}
	require.Equal(t, http.StatusNotFound, r.admin(http.MethodPost, "admin/map-previews/chess", "").Code)
}
