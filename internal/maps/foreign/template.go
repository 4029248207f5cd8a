package foreign

import (
	"fmt"
	"math"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/maps/mapfile"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// maxTemplateSections is as many as the largest map has.
const maxTemplateSections = (widestMap + 1) * (widestMap + 1) * mapfile.MaxHeight / 16

// readTemplate reads a map template of Nucleoid's: a list of sections, with named regions.
func (c *canvas) readTemplate(root tag) error {
	c.Format, c.dataVersion = "Nucleoid map template", root.get("data_version").int()
	var s section
	sections := 0
	for t := range root.get("chunks").items() {
		if sections++; sections > maxTemplateSections {
			return fmt.Errorf("it has more than %d sections, which is the limit", maxTemplateSections)
		}
		at := xyz(t.get("pos"))
		wanted, err := c.readSection(&s, t, geom.P(16*at.X, 16*at.Y, 16*at.Z))
		if wanted {
			err = c.paintSection(&s)
		}
		if err != nil {
			return err
		}
	}
	for e := range root.get("block_entities").items() {
		c.decorate(xyz(e), e)
	}
	for region := range root.get("regions").items() {
		if len(c.Places) == maxPlaces {
			return fmt.Errorf("it has more than %d regions, which is the limit", maxPlaces)
		}
		c.Places = append(c.Places, placeOfRegion(region))
	}
	if biome := withoutNamespace(root.get("biome").string()); c.builder != nil && slices.Contains(mapfile.Biomes(), biome) {
		c.builder.Biome(biome)
	}
	return nil
}

// placeOfRegion returns the middle of a region's floor.
func placeOfRegion(region tag) Place {
	from, to, data := xyz(region.get("min")), xyz(region.get("max")), region.get("data")
	low, high := lower(from, to), higher(from, to)
	name := tidyName(fmt.Sprintf("%.64s", region.get("marker").string()))
	p := Place{Name: name, Meanings: meaningsOf(name), Location: geom.Location{Vec: geom.V(float64(low.X+high.X+1)/2, float64(low.Y), float64(low.Z+high.Z+1)/2)}}
	if yaw, facing := compass[strings.ToLower(data.get("direction").string())]; facing {
		p.Yaw = yaw
	} else if yaw := data.get("yaw", "Yaw").float(); data.get("yaw", "Yaw").present() && math.Abs(yaw) < math.MaxInt32 {
		p.Yaw = math.Mod(yaw, 360)
	} else {
		p.unturned = true
	}
	return p
}

// regionMeanings has our markers for the regions of Nucleoid's games, and teamMeanings for those that follow a team's colour.
var (
	regionMeanings = map[string][]string{
		"spawn-chest": {"chest"}, "waiting-spawn": {"waiting", "spectator"}, "center-spawn": {"waiting", "spectator"}, "spectator-spawn": {"spectator"},
		"diamond-spawn": {"diamond"}, "emerald-spawn": {"emerald"},
	}
	teamMeanings = map[string][]string{"spawn": {"spawn", "iron"}, "bed": {"bed"}, "item-shop": {"shop"}, "team-shop": {"upgrades"}}
)

func meaningsOf(region string) []string {
	for _, dye := range dyes {
		if rest, ofTeam := strings.CutPrefix(region, tidyName(dye)+"-"); ofTeam {
			var meanings []string
			for _, marker := range teamMeanings[rest] {
				meanings = append(meanings, marker+"-"+tidyName(dye))
			}
			return meanings
		}
	}
	return regionMeanings[region]
}
