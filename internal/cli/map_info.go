package cli

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

type infoCommand struct {
	File string `arg:"" help:"A schematic, litematic, structure, template or .rhmap file, or a world as a folder or a zip."`
	JSON bool   `name:"json" help:"Print JSON."`
	cropFlag
}

func (c *infoCommand) Run(p *program) error {
	source, err := c.readMap(p, c.File)
	if err != nil {
		return err
	}
	m := source.Map
	low, high := m.Bounds()
	markers := map[string]int{}
	for _, name := range m.MarkerNames() {
		markers[name] = len(m.Markers(name))
	}
	for _, place := range source.Places {
		markers[place.Name]++
	}
	if c.JSON {
		list := func(p geom.Pos) [3]int { return [3]int{p.X, p.Y, p.Z} }
		return json.NewEncoder(p.stdout).Encode(struct {
			Size    [3]int         `json:"size"`
			Blocks  int            `json:"blocks"`
			Format  string         `json:"format"`
			From    [3]int         `json:"from"`
			To      [3]int         `json:"to"`
			Unknown map[string]int `json:"unknown,omitempty"`
			Markers map[string]int `json:"markers,omitempty"`
		}{list(source.Size), m.Count(), source.Format, list(low), list(high), source.Unknown, markers})
	}
	p.say("Format:  %s\nSize:    %d × %d × %d", source.Format, source.Size.X, source.Size.Y, source.Size.Z)
	p.say("Blocks:  %d, from %d,%d,%d to %d,%d,%d", m.Count(), low.X, low.Y, low.Z, high.X, high.Y, high.Z)
	for _, name := range slices.Sorted(maps.Keys(markers)) {
		p.say("Marker:  %s × %d", name, markers[name])
	}
	return nil
}
