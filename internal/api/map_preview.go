package api

import (
	"bytes"
	"cmp"
	"context"
	"errors"
	"fmt"
	"image/png"
	"maps"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/maps/foreign"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
	"github.com/roundhouse-mc/roundhouse/internal/maps/render"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func init() {
	addRoutes(func(s *routes) map[string]methods {
		return map[string]methods{
			"admin/map-previews/{game}":        {http.MethodPost: s.needs(permission.EditMaps, s.serveSlowly(s.previewMap))},
			"admin/maps/{game}/{name}/picture": {http.MethodGet: s.needs(permission.ReadMaps, s.serveSlowly(s.reading(s.mapPicture)))},
		}
	})
}

// unpacking lets a process unpack one map at a time, since a large one takes much memory.
var unpacking = make(chan struct{}, 1)

func oneMapAtATime[T any](ctx context.Context, work func() (T, error)) (none T, err error) {
	select {
	case unpacking <- struct{}{}:
		defer func() { <-unpacking }()
		return work()
	case <-ctx.Done():
		return none, ctx.Err()
	}
}

type previewBody struct {
	// File is a map in any format, and FileName what messages call it.
	File     []byte `json:"file"`
	FileName string `json:"fileName"`
	// YAML has the markers of a .rhmap file, or else an arena of BedWars1058.
	YAML  []byte `json:"yaml"`
	World int    `json:"world"`
	// Crop is X1, Z1, X2 and Z2.
	Crop []int32 `json:"crop"`
}

// previewItem is one world of a map, as it would be stored.
type previewItem struct {
	World   mapWorld     `json:"world"`
	Worlds  int          `json:"worlds"`
	Picture []byte       `json:"picture"`
	Size    [3]int       `json:"size"`
	Markers []markerItem `json:"markers"`
	Lacks   []string     `json:"lacks"`
	Notes   []string     `json:"notes"`
}

type markerItem struct {
	Name    string `json:"name"`
	Count   int    `json:"count"`
	Guessed bool   `json:"guessed"`
}

// markersOf returns what a game needs of a map. Only its code knows that.
func (s *routes) markersOf(game string) (needs []match.Marker, known bool) {
	for _, g := range s.writer.replays.compiled {
		if g.Info().Name == game {
			return g.Info().Markers, true
		}
	}
	if game == mapfile.Lobby {
		return mapfile.LobbyMarkers, true
	}
	return nil, false
}

// previewMap converts a file for a game, and stores nothing.
func (s *routes) previewMap(r *http.Request) (any, error) {
	game := r.PathValue("game")
	needs, known := s.markersOf(game)
	if !known {
		return nil, notFound("this api has no game %.70q, so it cannot make a map for it", game)
	}
	node.AllowUpload(r, maxMapBytes, slowTimeout)
	body, err := readBody[previewBody](r)
	body.World, body.FileName = cmp.Or(body.World, 1), cmp.Or(body.FileName, "the file")
	switch {
	case err != nil:
		return nil, err
	case len(body.File) == 0:
		return nil, badRequest("%s is empty", body.FileName)
	case body.World < 1 || body.World > mapfile.Worlds(needs):
		return nil, badRequest("the world is %d, but a map of %s has %d", body.World, game, mapfile.Worlds(needs))
	case len(body.Crop) != 0 && len(body.Crop) != 4:
		return nil, badRequest("the part to keep has %d numbers: give X1, Z1, X2 and Z2", len(body.Crop))
	}
	return oneMapAtATime(r.Context(), func() (any, error) {
		convert := body.convert
		if bytes.HasPrefix(body.File, []byte(mapfile.Magic)) {
			convert = body.readOwn
		}
		made, err := convert(needs)
		if errors.Is(err, errNoScratch) {
			return nil, err
		} else if err != nil {
			return nil, problem{http.StatusUnprocessableEntity, "bad_map", err.Error()}
		}
		return describeMap(made, needs, body.World-1)
	})
}

func (b previewBody) readOwn([]match.Marker) (made foreign.Prepared, err error) {
	if len(b.Crop) > 0 {
		return made, fmt.Errorf("%s is a Roundhouse map, which cannot be cropped: upload the original", b.FileName)
	}
	file, err := mapfile.Parse(b.FileName, b.File, []byte(config.Text(b.YAML)))
	if err != nil {
		return made, err
	}
	made.Setting = file.Setting
	made.Map, err = file.Build()
	return made, err
}

var errNoScratch = errors.New("cannot write an upload to the temporary folder")

// convert reads another tool's file. Those readers take paths, so it passes through a temporary folder.
func (b previewBody) convert(needs []match.Marker) (made foreign.Prepared, err error) {
	dir, err := os.MkdirTemp("", "roundhouse-upload-")
	file, arena := filepath.Join(dir, "map"), filepath.Join(dir, "arena.yml")
	if err == nil {
		defer func() { _ = os.RemoveAll(dir) }() // What stays is in the system's temporary folder.
		err = errors.Join(os.WriteFile(file, b.File, 0o600), os.WriteFile(arena, b.YAML, 0o600))
	}
	if err != nil {
		return made, fmt.Errorf("%w: %w", errNoScratch, err)
	}
	var o foreign.Options
	if c := b.Crop; len(c) > 0 {
		const anyHeight = 1 << 16
		o.Crop = &[2]geom.Pos{geom.P(int(c[0]), -anyHeight, int(c[1])), geom.P(int(c[2]), anyHeight, int(c[3]))}
	}
	if len(b.YAML) > 0 {
		if !slices.ContainsFunc(needs, func(n match.Marker) bool { return n.Name == "bed" }) {
			return made, errors.New("a YAML file goes with a .rhmap file, or is an arena of Bed Wars, and this is neither")
		}
		o.Arena, err = foreign.ReadArena(arena)
	}
	var source *foreign.Source
	if err == nil {
		source, err = foreign.Read(file, o)
	}
	asUploaded := strings.NewReplacer(file, b.FileName, arena, "the arena file")
	if err != nil {
		return made, errors.New(asUploaded.Replace(err.Error()))
	} else if source.Map.Count() == 0 {
		return made, fmt.Errorf("%s has nothing but air, or nothing in the part to keep", b.FileName)
	}
	made = source.Prepare(needs, b.World-1)
	for _, loss := range source.Losses() {
		made.Warnings = append(made.Warnings, asUploaded.Replace(loss))
	}
	for _, name := range made.Strange {
		made.Warnings = append(made.Warnings, fmt.Sprintf("[%s] is no marker in this game, and stays a sign.", name))
	}
	return made, nil
}

func describeMap(made foreign.Prepared, needs []match.Marker, worldIndex int) (item previewItem, err error) {
	low, high := made.Map.Bounds()
	item = previewItem{
		Worlds: mapfile.Worlds(needs), Size: [3]int{high.X - low.X + 1, high.Y - low.Y + 1, high.Z - low.Z + 1}, Markers: []markerItem{},
		Lacks: append([]string{}, made.Setting.Lacks(needs, worldIndex)...), Notes: append([]string{}, made.Warnings...),
	}
	for _, name := range slices.Sorted(maps.Keys(made.Setting.Markers)) {
		item.Markers = append(item.Markers, markerItem{name, len(made.Setting.Markers[name]), slices.Contains(made.Guessed, name)})
	}
	item.World.Markers = string(made.Setting.YAML(item.Lacks))
	if item.World.Blocks, err = mapfile.Encode(made.Map); err != nil {
		return item, problem{http.StatusUnprocessableEntity, "bad_map", err.Error()}
	}
	item.Picture, err = drawMap(made.Map)
	return item, err
}

// drawMap returns a PNG. A map that is too large to be drawn quickly from the side is drawn from above.
func drawMap(m *world.Map) ([]byte, error) {
	const usualWidth, maxScale, maxVolume = 1200, 16, 16 << 20
	low, high := m.Bounds()
	size := high.Add(geom.P(1-low.X, 1-low.Y, 1-low.Z))
	draw, width := render.Isometric, 2*(size.X+size.Z)
	if size.X*size.Y*size.Z > maxVolume || width > 2*usualWidth {
		draw, width = render.Above, max(size.X, size.Z)
	} else {
		width = max(width, size.X+size.Z+2*size.Y)
	}
	var picture bytes.Buffer
	err := png.Encode(&picture, draw(m, min(max(usualWidth/max(width, 1), 1), maxScale)))
	return picture.Bytes(), err
}

// mapPicture draws one world of a stored map.
func (s *routes) mapPicture(r *http.Request, _ *archive.Archive) (any, error) {
	e, err := s.storedMap(r)
	if err != nil {
		return nil, err
	}
	typed := cmp.Or(r.URL.Query().Get("world"), "1")
	number, err := strconv.Atoi(typed)
	if err != nil || number < 1 || number > len(e.Worlds) || e.Worlds[number-1] == (mapstore.World{}) {
		return nil, notFound("%s/%s has no world %.20q", e.Game, e.Name, typed)
	}
	return oneMapAtATime(r.Context(), func() (any, error) {
		arena, _, err := mapstore.Read(e, s.writer.maps.File)
		if err != nil {
			return nil, err
		}
		m, err := arena.Worlds[number-1].Build()
		if err != nil {
			return nil, err
		}
		picture, err := drawMap(m)
		return map[string][]byte{"picture": picture}, err
	})
}
