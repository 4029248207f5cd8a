package bedwars

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// base is a team, with its island.
type base struct {
	*game.Team
	bed    [2]geom.Pos
	hasBed bool
	// shop and upgrades are its traders. A map may have none for upgrades.
	shop, upgrades *game.Prop
	forge          []*game.Generator

	levels    [upgradeKinds]int
	traps     []int          // the next to go off is first
	intruders []*game.Player // those who have had their trap, until they leave
}

func prepare(m *game.Match, _ settings, _ messages) {
	if void := m.World().Markers("void"); len(void) > 0 {
		m.World().SetVoidLevel(void[0].Y)
	}
}

func waitingPlace(m *game.Match, _ settings, e game.Entrant) geom.Location {
	if waiting := m.World().Markers("waiting"); len(waiting) > 0 {
		return game.Pick(m, waiting)
	}
	return e.Team.Spawn()
}

// settleBases gives each team that has players its bed, and takes all other beds and the waiting platform away.
func (r *round) settleBases() {
	w := r.World()
	if corners := w.Markers("waiting-corner"); len(corners) >= 2 {
		low, high := w.Map().Bounds()
		inMap := geom.Box{Min: low.Vec(), Max: high.Vec()}
		platform := geom.Box{Min: corners[0].Vec, Max: corners[0].Vec}.Stretch(corners[1].Sub(corners[0].Vec))
		for pos := range geom.Span(inMap.Nearest(platform.Min).Block(), inMap.Nearest(platform.Max).Block()) {
			w.SetBlock(pos, block.Air)
		}
	}
	for _, at := range w.TeamMarkers("bed") {
		for _, half := range r.bedAt(at) {
			w.SetBlock(half, block.Air)
		}
	}
	for _, t := range r.Teams() {
		b := &base{Team: t, bed: r.bedAt(t.Marker("bed")), hasBed: t.Standing()}
		r.bases = append(r.bases, b)
		r.lightForge(b)
		b.shop, b.upgrades = r.addTraders(t.Markers("shop"), &r.store.Shop), r.addTraders(t.Markers("upgrades"), r.upgradeShop())
		if b.hasBed {
			bed := t.PaintBlock(block.RedBed).With("facing", geom.FaceOf(b.bed[0].Vec().Facing(b.bed[1].Vec()).Yaw).String())
			w.SetBlock(b.bed[0], bed.With("part", "foot"))
			w.SetBlock(b.bed[1], bed.With("part", "head"))
		}
		for _, p := range t.Players() {
			if len(w.Markers("waiting")) > 0 {
				p.Teleport(t.Spawn())
			}
			r.outfit(p)
		}
	}
}

// bedAt returns the foot and the head of the map's bed at or beside a marker. Without one, the marker is the foot.
func (r *round) bedAt(at geom.Location) [2]geom.Pos {
	for pos := range geom.Span(at.Block().Add(geom.P(-2, -1, -2)), at.Block().Add(geom.P(2, 1, 2))) {
		s := r.World().Map().Block(pos)
		for way := geom.North; way <= geom.East && s.Get("part") == "foot"; way++ {
			if s.Get("facing") == way.String() && pos.Center().Add(way.Offset().Vec().Mul(0.5)).Dist(at.Block().Center()) < 2 {
				return [2]geom.Pos{pos, pos.Side(way)}
			}
		}
	}
	return [2]geom.Pos{at.Block(), at.Block().Side(geom.FaceOf(at.Yaw))}
}

// addTraders stands a trader at each place, and returns the first.
func (r *round) addTraders(places []geom.Location, shop *game.Shop) (first *game.Prop) {
	for _, at := range slices.Backward(places) {
		first = r.World().AddFigure(entity.Villager, at, item.Stack{})
		first.OnClick(func(p *game.Player) {
			if p.Alive() {
				r.OpenShop(p, shop)
			}
		})
		r.World().AddLabel(at.Up(2.3), text.Template("&e&l{title}").With("title", shop.Title))
	}
	return first
}

func (r *round) baseOf(t *game.Team) *base {
	return r.bases[slices.IndexFunc(r.bases, func(b *base) bool { return b.Team == t })]
}

func (r *round) homeOf(p *game.Player) *base { return r.baseOf(r.TeamOf(p)) }

// Pos returns where the base's bed is.
func (b *base) Pos() geom.Vec { return b.bed[0].Bottom() }

func (r *round) inBase(b *base, at geom.Vec) bool { return at.Dist(b.Pos()) <= r.BaseRadius }

func (r *round) breakBed(b *base, dug *game.BlockAction) {
	if b.Has(dug.Player) {
		dug.Deny()
		dug.Player.ActionBar(r.say.OwnBed.With())
		return
	}
	dug.Allow()
	dug.Drops = nil
	r.AddStat(dug.Player, bedsBroken, 1)
	r.Achieve(dug.Player)
	r.Announce(r.say.BedBroken, "player", r.Label(dug.Player), "team", b.Title())
	r.Sound(sound.EntityEnderDragonGrowl, 0.4, 1)
	r.loseBed(b)
}

func (r *round) loseBed(b *base) {
	if b.hasBed {
		for _, p := range b.Players() {
			p.Title(r.say.BedLostTitle.With(), r.say.BedLost.With(), 3*time.Second)
		}
	}
	r.removeBed(b)
}

func (r *round) removeBed(b *base) {
	if b.hasBed {
		b.hasBed = false
		r.World().SetBlock(b.bed[0], block.Air)
		r.World().SetBlock(b.bed[1], block.Air)
	}
}

// guardChest keeps a chest in a base for its team, until that is out.
func (r *round) guardChest(use *game.BlockAction) {
	if !use.Block.Is(block.Chest) && !use.Block.Is(block.TrappedChest) || use.Player.Sneaking() && !use.Item.Empty() {
		return
	}
	at := use.Pos.Center()
	if b, _ := game.Nearest(at, r.bases); b.Standing() && !b.Has(use.Player) && (r.inBase(b, at) || at.Dist(b.Marker("spawn").Vec) <= r.BaseRadius) {
		use.Deny()
		use.Player.ActionBar(r.say.NotYourChest.With("team", b.Title()))
	}
}
