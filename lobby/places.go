package lobby

import (
	"slices"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/places"
	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// places returns the servers to visit, as the proxies last saw them.
func (l *lobby) places() []places.Place {
	return places.List(l.env.Config(), l.network.Load().Places)
}

// deliver takes a note to a player. It does not wait.
func (l *lobby) deliver(p *player, n cluster.Note) {
	l.social.Deliver(l.env.Config(), p, n)
	if n.Kind == cluster.SentVisiting {
		select {
		case p.sentOff <- n: // It can come before their arrival is complete.
		default:
		}
	}
}

// placeFigures are the figures of the servers to visit, on the markers that the games leave free.
type placeFigures struct {
	places         []places.Place
	figures, signs []*engine.Prop
	// What they show was made from these.
	cfg     *config.Config
	network *cluster.Network
}

// showPlaces brings those figures up to date.
func (h *hubWorld) showPlaces() {
	f, cfg, network := &h.fixtures.places, h.lobby.env.Config(), h.lobby.network.Load()
	if f.cfg == cfg && f.network == network {
		return
	}
	markers := h.world.Markers("figure")[len(h.fixtures.figures):]
	list := places.List(cfg, network.Places)
	list = list[:min(len(list), len(markers))]
	if !slices.EqualFunc(f.places, list, func(a, b places.Place) bool { return a.Name == b.Name && a.Icon == b.Icon }) {
		f.remove()
		for i, place := range list {
			figure := h.world.AddFigure(entity.Villager, markers[i], place.Icon.Stack(1))
			figure.OnClick(func(body *engine.Player) {
				if p := h.bodies[body.ID()]; h.freshClick(p) {
					p.run("server " + place.Name)
				}
			})
			f.figures, f.signs = append(f.figures, figure), append(f.signs, h.world.AddLabel(markers[i].Add(geom.V(0, 2.2, 0)), nil))
		}
	}
	for i, place := range list {
		f.signs[i].SetLabel(place.Sign(cfg))
	}
	f.places, f.cfg, f.network = list, cfg, network
}

func (f *placeFigures) remove() {
	for _, prop := range slices.Concat(f.figures, f.signs) {
		prop.Remove()
	}
	*f = placeFigures{}
}

// placeEntries returns the menu's items for some servers, as a player sees them.
func (l *lobby) placeEntries(p *player, list []places.Place) (items []item.Stack) {
	for _, place := range list {
		name, lore := place.Entry(l.env.Config(), p.Version())
		entry := place.Icon.Stack(1).Named(name.Coded())
		entry.Lore = lore.Coded()
		items = append(items, entry)
	}
	return items
}
