package replay

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/json"
	"fmt"
	"image/png"
	"math"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/maps/render"
	"github.com/roundhouse-mc/roundhouse/internal/play/inspect"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

const (
	trackVersion = 1
	frameTicks   = 5
)

// Track is a round as seen from above. It needs no rules to be played. Its JSON
// names are part of the archive's format and of the API: add fields, never rename one.
type Track struct {
	Version int    `json:"version"`
	Game    string `json:"game"`
	// Rules is the rules version that the round was played under.
	Rules string `json:"rules"`
	// Interval is the milliseconds between frames. The first is the start of play.
	Interval int      `json:"interval"`
	Frames   int      `json:"frames"`
	Maps     []Ground `json:"maps"`
	Players  []Trail  `json:"players"`
	Deaths   []Death  `json:"deaths"`
	Teams    []Side   `json:"teams,omitempty"`
}

// Ground is a map, whose picture has a pixel for each block from X and Z on.
type Ground struct {
	Name   string `json:"name"`
	Digest string `json:"digest"`
	X      int    `json:"x"`
	Z      int    `json:"z"`
	// Changes has, in order, a frame, a block's x and z, and the colour 0xRRGGBBAA that its pixel has from then on.
	Changes [][4]int64 `json:"changes,omitempty"`
}

// Trail is where one player went.
type Trail struct {
	Name string `json:"name"`
	Team string `json:"team,omitempty"`
	// Path has for each frame the map's index, x and z in tenths of a block, the
	// yaw in degrees and the health in percent; or nothing, while they are dead or gone.
	Path [][]int `json:"path"`
}

// Death is a line of the kill feed.
type Death struct {
	// Frame is the first that comes at or after the death.
	Frame  int    `json:"frame"`
	Victim string `json:"victim"`
	Killer string `json:"killer,omitempty"`
	Cause  string `json:"cause"`
	// Place is the map's index, and x and z in tenths of a block.
	Place []int `json:"place"`
}

// Trace runs a journal again, and returns its track and the maps that it was played on.
func Trace(ctx context.Context, book *journal.Rulebook, j *journal.Journal) (*Track, []*world.Map, error) {
	var t *Track
	var maps []*world.Map
	err := rerun(book, j, patience, func(run *journal.Rerun, w *watchdog.Watch) (err error) {
		t, maps, err = trace(ctx, j, run, w)
		return err
	})
	return t, maps, err
}

func trace(ctx context.Context, j *journal.Journal, run *journal.Rerun, watch *watchdog.Watch) (*Track, []*world.Map, error) {
	inside, err := inspect.Runner(run.Runner)
	if err == nil {
		run.Runner = watch.Runner(run.Runner)
		err = skipToStart(run)
	}
	if err != nil {
		return nil, nil, err
	}
	m, sim := inside.Match(), inside.Sim()
	t := &Track{
		Version: trackVersion, Game: j.Game, Rules: j.Version, Interval: frameTicks * int(match.Tick.Milliseconds()),
		Players: []Trail{}, Deaths: []Death{},
	}
	var maps []*world.Map
	worlds, players := m.Worlds(), m.Players()
	for _, w := range worlds {
		low, _ := w.Map().Bounds()
		maps = append(maps, w.Map())
		t.Maps = append(t.Maps, Ground{Name: w.Map().Name(), Digest: fmt.Sprintf("%016x", w.Map().Digest()), X: low.X, Z: low.Z})
	}
	for _, p := range players {
		t.Players = append(t.Players, Trail{Name: p.Name()})
	}
	// First in line, since the death that ends the round silences every later listener.
	sim.On.Death = slices.Insert(sim.On.Death, 0, func(d engine.Death) {
		death := Death{
			Frame: t.Frames, Victim: d.Victim.Name(), Cause: strings.TrimPrefix(d.Cause.String(), "minecraft:"),
			Place: []int{slices.Index(worlds, inspect.World(d.World)), tenths(d.At.X), tenths(d.At.Z)},
		}
		if m.Left(inspect.Player(d.Victim)) {
			death.Cause = "left"
		}
		if d.Killer != nil {
			death.Killer = d.Killer.Name()
		}
		t.Deaths = append(t.Deaths, death)
	})

	t.addTeams(m, sim, players)
	var grounds []*groundWatch
	for _, w := range sim.Worlds() {
		grounds = append(grounds, watchGround(w))
	}
	addFrame := func() {
		for i, g := range grounds {
			g.addFrame(t.Frames, &t.Maps[i])
		}
		t.checkBeds(m)
		t.addFrame(m, players)
	}

	start := run.Tick()
	addFrame()
	err = playOut(ctx, run, func() {
		if (run.Tick()-start)%frameTicks == 0 {
			addFrame()
		}
	})
	if (run.Tick()-start)%frameTicks != 0 {
		addFrame()
	}
	return t, maps, err
}

func (t *Track) addFrame(m *game.Match, players []*game.Player) {
	present, worlds := m.Players(), m.Worlds()
	for i, p := range players {
		pose := []int{}
		if at := p.Location(); p.Alive() && slices.Contains(present, p) {
			pose = []int{
				slices.Index(worlds, p.World()), tenths(at.X), tenths(at.Z),
				int(math.Mod(at.Yaw, 360)), int(math.Ceil(100 * p.Health() / p.MaxHealth())),
			}
		}
		t.Players[i].Path = append(t.Players[i].Path, pose)
	}
	t.Frames++
}

func tenths(v float64) int { return int(math.Round(v * 10)) }

// Encode returns the track as it is stored: JSON, gzipped.
func (t *Track) Encode() ([]byte, error) {
	var data bytes.Buffer
	w := gzip.NewWriter(&data)
	if err := json.NewEncoder(w).Encode(t); err != nil {
		return nil, err
	}
	err := w.Close()
	return data.Bytes(), err
}

// Stored is a track that has been read only far enough to pass it on.
type Stored struct {
	Game, Rules string
	JSON        json.RawMessage
}

// ReadTrack reads what Encode wrote.
func ReadTrack(data []byte) (s Stored, err error) {
	var head struct {
		Version     int
		Game, Rules string
	}
	r, err := gzip.NewReader(bytes.NewReader(data))
	if err == nil {
		err = json.NewDecoder(r).Decode(&s.JSON)
	}
	if err == nil {
		err = json.Unmarshal(s.JSON, &head)
	}
	switch {
	case err != nil:
		return Stored{}, fmt.Errorf("the track is damaged: %w", err)
	case head.Version != trackVersion:
		return Stored{}, fmt.Errorf("the track has format %d, and this build reads format %d", head.Version, trackVersion)
	}
	s.Game, s.Rules = head.Game, head.Rules
	return s, nil
}

// Picture returns a map from above as a PNG, with a pixel for each block.
func Picture(m *world.Map) ([]byte, error) {
	var data bytes.Buffer
	err := png.Encode(&data, render.Above(m, 1))
	return data.Bytes(), err
}
