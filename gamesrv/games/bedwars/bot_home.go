package bedwars

import (
	"math"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// Bots know no ware by its name, since owners may change the shop. They go by what its item is.

// blocksToCarry is enough for a bridge to most neighbours.
const blocksToCarry = 64

// collect stands at the forge until the bot can pay for its blocks, and some more.
func (m *mind) collect() {
	forge := m.camp.Marker("iron").Vec
	if gold := m.camp.Markers("gold"); len(gold) > 0 && m.now()/(4*time.Second)%3 == 2 {
		forge = gold[0].Vec
	}
	if !m.BuildTo(forge, 1, m.how) {
		if m.since = m.now(); m.stuck() {
			m.giveUp()
		}
		return
	}
	m.movedAt = m.now()
	enough := 26 + 3*(len(m.home.Players())-1)
	if m.sorties == 0 {
		enough += 6
	}
	if waited := m.now() - m.since; m.Count(item.IronIngot) >= enough && waited > time.Second || waited > 35*time.Second {
		m.begin(shopping)
	}
}

// trade buys from a trader for as long as choose names something, and then goes on to another errand.
func (m *mind) trade(trader *game.Prop, choose func() string, then errand) {
	if trader == nil || m.now()-m.since > 2*patience {
		m.begin(then)
		return
	}
	open := m.Menu() != nil
	if !open {
		m.BuildTo(trader.Pos(), 2, m.how)
	}
	if !m.handsFree() {
		return
	}
	switch name := choose(); {
	case name == "", open && !m.Buy(name):
		m.Arm()
		m.begin(then)
	case !open && trader.Pos().Dist(m.Pos()) < 3.3:
		m.Press(trader)
	}
}

func (m *mind) affords(o game.Offer) bool {
	return len(o.Refusal) == 0 && m.Count(o.Price.Item) >= o.Price.Amount
}

// builds reports whether an item is a block to build with.
func builds(t item.Type) bool {
	s, ok := t.Block()
	return ok && s.Full() && s != block.Tnt && s != block.Sponge
}

// nextPurchase names the ware that the bot needs most among those that it can pay for, or returns "".
func (m *mind) nextPurchase() (name string) {
	most, offers := 0, m.r.store.Offers(m.Player)
	for i, o := range offers {
		if !m.affords(o) {
			continue
		}
		// Of two that it needs alike, the later in the shop is the better.
		if need := m.need(o.Item.Type, offers[i:]); need > 0 && need >= most {
			name, most = o.Name, need
		}
	}
	return name
}

// need ranks an item. rest holds its offer, and those that come after that.
func (m *mind) need(t item.Type, rest []game.Offer) int {
	switch {
	case t == m.wool && m.Count(t) < blocksToCarry:
		return 9
	case isArmour(t):
		return 8
	case t.Tagged("swords") && !slices.ContainsFunc(rest, m.carriesSword):
		return 7
	case t == m.wool && m.Count(t) < blocksToCarry+len(m.coverToDo()):
		return 5
	case m.Skill() == game.Easy:
	case builds(t) && hardness(t) > hardness(m.wool) && m.hardestBlock() == m.wool && m.camp == m.home && m.home.hasBed && len(m.gaps(1)) > 0:
		return 6
	case t.Tagged("pickaxes") && (m.sorties > 0 || m.Skill() == game.Hard) && !m.Has(item.IronPickaxe):
		return 6
	case m.Skill() == game.Hard && (t == item.Tnt || t == item.FireCharge) && !m.Has(t):
		return 4
	case t == item.GoldenApple && m.Count(t) < 1+int(m.Skill()):
		return 3
	case t == item.Shears, t == item.WoodenAxe && m.sorties > 1:
		return 2
	}
	return 0
}

func (m *mind) carriesSword(o game.Offer) bool {
	return o.Item.Type.Tagged("swords") && m.Has(o.Item.Type)
}

func hardness(t item.Type) float64 {
	s, _ := t.Block()
	return s.Hardness()
}

func (m *mind) hardestBlock() item.Type {
	hardest := m.wool
	for _, s := range m.Items() {
		if builds(s.Type) && (hardness(s.Type) > hardness(hardest) || !m.Has(hardest)) {
			hardest = s.Type
		}
	}
	return hardest
}

// nextUpgrade names the first upgrade that the bot can pay for, with traps and healing only from what is left over.
func (m *mind) nextUpgrade() string {
	offers := m.r.upgradesFor(m.home)
	for _, name := range [...]string{"sharpness", "protection", "forge", "haste", "blinding-trap", "regeneration"} {
		if i := slices.IndexFunc(offers, func(o game.Offer) bool { return o.Name == name }); i >= 0 && m.affords(offers[i]) {
			return name
		}
	}
	return ""
}

// gaps returns the open places that are some steps from the bot's bed, lowest first.
func (m *mind) gaps(layer int) (open []geom.Pos) {
	bed, w := m.home.bed, m.World()
	steps := func(a, b geom.Pos) int { return int(math.Abs(float64(a.X-b.X))+math.Abs(float64(a.Z-b.Z))) + a.Y - b.Y }
	for pos := range geom.Span(bed[0].Add(geom.P(-layer-1, 0, -layer-1)), bed[0].Add(geom.P(layer+1, layer, layer+1))) {
		if s := w.Block(pos); min(steps(pos, bed[0]), steps(pos, bed[1])) == layer && (s.IsAir() || s.Tagged("replaceable")) && m.how.MayPlace(pos) {
			open = append(open, pos)
		}
	}
	slices.SortStableFunc(open, func(a, b geom.Pos) int { return a.Y - b.Y })
	return open
}

// coverToDo returns the gaps in the innermost layer that has any. Only the best bots lay a second one at the start.
func (m *mind) coverToDo() []geom.Pos {
	if !m.home.hasBed || m.camp != m.home {
		return nil
	}
	if inner := m.gaps(1); len(inner) > 0 || m.Skill() == game.Easy || m.Skill() == game.Normal && m.sorties == 0 {
		return inner
	}
	return m.gaps(2)
}

// cover walks around the bot's bed, and fills the gaps in what covers it.
func (m *mind) cover() {
	gaps, material := m.coverToDo(), m.hardestBlock()
	if len(gaps) == 0 || m.Count(material) == 0 || m.now()-m.since > 2*patience {
		m.setOut()
		return
	}
	bed := m.home.bed
	middle := bed[0].Bottom().Add(bed[1].Bottom()).Mul(0.5)
	out := gaps[0].Bottom().Sub(middle).Flat().Unit()
	// It circles a little, in case the first place that it tries is a wall or the void.
	side := geom.Heading(geom.Vec{}.Facing(out).Yaw + float64((ticks(m.now()-m.since)/40%3-1)*50))
	there := m.BuildTo(middle.Add(side.Mul(3.4)), 0.8, game.Building{})
	if there && gaps[0].Y > bed[0].Y+1 {
		m.Jump()
	}
	if m.now() < m.handsFreeAt {
		return
	}
	for _, pos := range gaps {
		if m.Place(pos, material) {
			m.handsFree()
			return
		}
	}
}
