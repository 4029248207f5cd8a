package lobby

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	maxFloating     = 100
	maxFloatingText = 2000 // bytes
)

type floatingSettings struct {
	FloatingText map[string]floatingText `doc:"Text that floats in the lobby, by any name. Each has at, a location, and text." vars:"online,here"`
}

type floatingText struct {
	At   *config.Location
	Text text.Template
}

var floatingKey = config.Define("lobby", floatingSettings{})

// Validate refuses an entry that lacks its place or its text.
func (s floatingSettings) Validate() error {
	var errs []error
	refuse := func(name, format string, args ...any) {
		errs = append(errs, config.At(strings.TrimSuffix("floating-text."+name, "."), fmt.Errorf(format, args...)))
	}
	if len(s.FloatingText) > maxFloating {
		refuse("", "has %d entries; it may have %d", len(s.FloatingText), maxFloating)
	}
	for name, f := range s.FloatingText {
		switch _, bare := f.Text.Key(); {
		case name == "" || strings.Contains(name, "."):
			refuse("", "%.60q cannot be a name here: it needs a letter or more, and no dot", name)
		case f.At == nil:
			refuse(name, "floating text needs a place, as in at: [0.5, 67, -4.5]")
		case bare == "":
			refuse(name, "floating text needs some text")
		case len(bare) > maxFloatingText:
			refuse(name, "its text has %d bytes; it may have %d", len(bare), maxFloatingText)
		}
	}
	return errors.Join(errs...)
}

// Check returns what is wrong with the lobby's map, and warns of floating text that is outside it.
func Check(cfg *config.Config) error {
	build, err := Map(cfg)
	entries := floatingKey.In(cfg).FloatingText
	if err != nil || len(entries) == 0 {
		return err
	}
	m, err := build()
	if err != nil {
		return err
	}
	var warnings []error
	for name, f := range entries {
		if low, high := m.Bounds(); f.At != nil && !above(f.At.Vec, low, high) {
			outside := fmt.Errorf("nobody may see it: the lobby's map runs from %d, %d, %d to %d, %d, %d", low.X, low.Y, low.Z, high.X, high.Y, high.Z)
			warnings = append(warnings, config.At("floating-text."+name+".at", config.Warning(outside)))
		}
	}
	return cfg.Explain(floatingKey, errors.Join(warnings...))
}

// above reports whether a place is within some bounds, or in the sky over them.
func above(at geom.Vec, low, high geom.Pos) bool {
	p := at.Block()
	return low.X <= p.X && p.X <= high.X && low.Z <= p.Z && p.Z <= high.Z && low.Y <= p.Y
}

// floating is the owner's floating text in the hub. Only the hub's goroutine uses it.
type floating struct {
	world  *engine.World
	cfg    *config.Config
	labels []*engine.Prop // in the order of their names
	counts [2]int         // those that the labels show
}

// showFloating puts the owner's text up anew for another config or map, and keeps its counts of players true.
func (h *hubWorld) showFloating() {
	f, cfg := &h.floating, h.lobby.env.Config()
	here := len(h.players)
	counts, entries := [2]int{here, max(here, h.lobby.network.Load().Players)}, floatingKey.In(cfg).FloatingText
	fresh := f.world != h.world || f.cfg != cfg
	if !fresh && counts == f.counts {
		return
	}
	if fresh && f.world == h.world { // Otherwise they went with their world.
		for _, label := range f.labels {
			label.Remove()
		}
	}
	if fresh {
		*f = floating{world: h.world, cfg: cfg}
	}
	f.counts = counts
	for i, name := range slices.Sorted(maps.Keys(entries)) {
		entry := entries[name]
		line := entry.Text.With("here", counts[0], "online", counts[1])
		if fresh {
			f.labels = append(f.labels, h.world.AddLabel(entry.At.Vec, line))
		} else {
			f.labels[i].SetLabel(line)
		}
	}
}
