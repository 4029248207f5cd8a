package chronodawn

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	stabilizerType = item.Clock
	siteRange      = 3
)

// materialTypes are what the sites give, in the order of their markers.
var materialTypes = [...]item.Type{item.BlazePowder, item.HeartOfTheSea, item.NetherStar}

// site gives one material to each player who lacks it, as often as they do.
type site struct {
	at       geom.Vec
	name     text.Text
	material item.Stack
	waited   map[*game.Player]time.Duration
	served   map[*game.Player]bool
}

// Pos returns the middle of the site.
func (s *site) Pos() geom.Vec { return s.at }

func (r *round) prepareTheSites() {
	r.stabilizer = item.Stack{Type: stabilizerType, Count: 1, Name: string(r.say.StabilizerName), Lore: string(r.say.StabilizerLore), Glint: true}
	recipe, places := game.Recipe{Result: r.stabilizer}, r.dawn.Markers("site")
	for i, name := range []text.Template{r.say.SandName, r.say.FrostName, r.say.SparkName} {
		s := &site{
			at: places[i].Vec, name: name.With(), waited: map[*game.Player]time.Duration{}, served: map[*game.Player]bool{},
			material: item.Stack{Type: materialTypes[i], Count: 1, Name: string(name), Lore: string(r.say.MaterialLore), Glint: true},
		}
		r.dawn.AddExhibit(geom.Location{Vec: s.at.Up(3.4), Yaw: places[i].Yaw}, s.material, 1.5)
		r.dawn.AddLabel(s.at.Up(2), r.say.SiteLabel.With("material", s.name))
		r.sites, recipe.Ingredients = append(r.sites, s), append(recipe.Ingredients, s.material)
	}
	r.AddRecipe(recipe)
}

// lacking returns the sites whose material a player does not have, loose or in a Stabilizer.
func (r *round) lacking(p *game.Player) []*site {
	if p.Count(stabilizerType) > 0 {
		return nil
	}
	return slices.DeleteFunc(slices.Clone(r.sites), func(s *site) bool { return p.Count(s.material.Type) > 0 })
}

// siteFor returns the site at which a player is fetching, or nil.
func (r *round) siteFor(p *game.Player) *site {
	for _, s := range r.sites {
		if p.World() == r.dawn && p.Pos().Dist(s.at) <= siteRange && slices.Contains(r.lacking(p), s) {
			return s
		}
	}
	return nil
}

// fetch keeps the time that a player has stood at a site, so being knocked out of it loses nothing.
func (r *round) fetch(p *game.Player) {
	s := r.siteFor(p)
	if s == nil {
		return
	}
	if s.waited[p] += game.Tick; s.waited[p] < r.FetchTime {
		return
	}
	if !s.served[p] {
		r.Achieve(p)
	}
	s.waited[p], s.served[p] = 0, true
	p.Give(s.material)
	p.Tell(r.say.Fetched.With("material", s.name))
	p.Sound(sound.BlockBeaconPowerSelect, 1, 1.4)
	if !r.stable && len(r.lacking(p)) == 0 {
		p.Tell(r.say.CraftNow.With())
	}
}
