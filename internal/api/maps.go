package api

import (
	"errors"
	"net/http"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/community/mapsync"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/internal/maps/mapstore"
)

// maxMapBytes leaves room for the largest file in base64, and its markers.
const maxMapBytes = mapstore.MaxFileSize * 3 / 2

type mapItem struct {
	Game     string    `json:"game"`
	Name     string    `json:"name"`
	Revision string    `json:"revision"`
	By       string    `json:"by"`
	At       time.Time `json:"at"`
	// Lacks is empty for a map that has all that its game needs, or whose game this build lacks.
	Lacks []string `json:"lacks"`
}

// mapWorld is the contents of one world's files. It is empty for a world that is left out.
type mapWorld struct {
	Blocks  []byte `json:"blocks,omitempty"`
	Markers string `json:"markers,omitempty"`
}

type mapBody struct {
	Worlds []mapWorld `json:"worlds"`
	Force  bool       `json:"force,omitempty"`
	By     string     `json:"by,omitempty"`
}

type mapChange struct {
	mapsync.Done
	Lacks []string `json:"lacks"`
}

// lacks describes what keeps a stored map from being played.
func (s *routes) lacks(game, name string) []string {
	needs, _ := s.markersOf(game)
	lacking := []string{}
	for _, arena := range mapstore.In(s.env.Config()).Arenas(game) {
		if arena.Name == name {
			lacking = append(lacking, arena.Lacks(needs)...)
		}
	}
	return lacking
}

func (s *routes) listMaps(r *http.Request, _ *archive.Archive) (any, error) {
	index, err := s.writer.maps.Index()
	if err != nil {
		return nil, err
	}
	var items []mapItem
	for _, e := range index {
		items = append(items, mapItem{e.Game, e.Name, e.Revision(), e.By, e.At, s.lacks(e.Game, e.Name)})
	}
	return pageOf(r, items, func(m mapItem) string { return m.Game + "/" + m.Name }, strings.Compare)
}

// storedMap returns the map in the path.
func (s *routes) storedMap(r *http.Request) (e mapstore.Entry, err error) {
	index, err := s.writer.maps.Index()
	if err != nil {
		return e, err
	}
	e, stored := index.Find(r.PathValue("game"), r.PathValue("name"))
	if !stored {
		return e, notFound("the api stores no map %.40q of %.70s", r.PathValue("name"), r.PathValue("game"))
	}
	return e, nil
}

func (s *routes) getMap(r *http.Request, _ *archive.Archive) (any, error) {
	e, err := s.storedMap(r)
	if err != nil {
		return nil, err
	}
	_, files, err := mapstore.Read(e, s.writer.maps.File)
	body := mapBody{By: e.By}
	for _, w := range e.Worlds {
		body.Worlds = append(body.Worlds, mapWorld{files[w.Blocks], string(files[w.Markers])})
	}
	return body, err
}

func (s *routes) putMap(r *http.Request, _ *archive.Archive) (any, error) {
	game := r.PathValue("game")
	if _, known := s.games.Games().Named(game); !known && game != mapfile.Lobby {
		return nil, notFound("there is no game %.70q: use lobby or one of %s", game, strings.Join(s.games.Games().Names(), ", "))
	}
	node.AllowUpload(r, maxMapBytes, slowTimeout)
	body, err := readBody[mapBody](r)
	if err != nil {
		return nil, err
	}
	change, files := mapsync.Change{Force: body.Force}, mapstore.Files{}
	change.By = callerOf(r).by(body.By)
	for _, w := range body.Worlds {
		var stored mapstore.World
		if len(w.Blocks) > 0 || w.Markers != "" {
			stored = files.Add(w.Blocks, []byte(w.Markers))
		}
		change.Worlds = append(change.Worlds, stored)
	}
	return s.changeMap(r, change, files)
}

func (s *routes) removeMap(r *http.Request, _ *archive.Archive) (any, error) {
	return s.changeMap(r, mapsync.Change{Entry: mapstore.Entry{By: callerOf(r).Name}, Remove: true}, nil)
}

func (s *routes) changeMap(r *http.Request, c mapsync.Change, files mapstore.Files) (any, error) {
	c.Game, c.Name = r.PathValue("game"), r.PathValue("name")
	done, err := s.writer.changeMap(r.Context(), c, files)
	switch refusal, refused := errors.AsType[*mapsync.Refusal](err); {
	case err == nil:
		return mapChange{done, s.lacks(c.Game, c.Name)}, nil
	case !refused:
		return nil, unavailable("the api that holds the lease did not answer: try again in a few seconds, which is safe")
	case refusal.Cause == mapsync.NotStored:
		return nil, notFound("%v", refusal)
	case refusal.Cause == mapsync.Conflict:
		return nil, conflict("%v, which was left alone: choose another name, or force it", refusal)
	case refusal.Cause == mapsync.NotWritten:
		return nil, unavailable("%v", refusal)
	default:
		return nil, problem{http.StatusUnprocessableEntity, "bad_map", "nothing was changed: " + refusal.Text}
	}
}
