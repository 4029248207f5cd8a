package bedwars

import (
	"math"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// errand is what a bot is about, between fights.
type errand int

const (
	collecting errand = iota // at its forge
	shopping
	upgrading
	covering // its bed
	mining   // diamonds or emeralds
	raiding
	jumping // into the void, which is the quickest way home
)

// patience is how long a bot stays in one place on an errand that should move it on.
const patience = 10 * time.Second

// mind is what a bot remembers from tick to tick.
type mind struct {
	*game.Bot
	r    *round
	home *base
	// wool is what it buys to build with.
	wool item.Type
	how  game.Building

	errand errand
	// These are times of play.
	since, handsFreeAt, eatingUntil, fuseEndsAt, movedAt time.Duration
	lastPlace                                            geom.Vec
	deaths, sorties                                      int

	mine   *game.Generator
	victim *base
	camp   *base // where it collects and shops: at home, or where a team is out
}

func playBots(r *round) {
	minds := map[*game.Player]*mind{}
	r.Bots(func(b *game.Bot) {
		if minds[b.Player] == nil {
			minds[b.Player] = newMind(r, b)
		}
		minds[b.Player].think()
	})
	r.HashState(func(h *game.StateHash) {
		for _, p := range r.Players() {
			if m := minds[p]; m != nil {
				h.Ints(int(m.errand), ticks(m.since), ticks(m.handsFreeAt), ticks(m.eatingUntil), ticks(m.fuseEndsAt), ticks(m.movedAt), m.deaths, m.sorties)
				h.Ints(slices.Index(r.mines, m.mine), slices.Index(r.bases, m.camp), slices.Index(r.bases, m.victim))
				h.Vecs(m.lastPlace)
			}
		}
	})
}

func newMind(r *round, b *game.Bot) *mind {
	m := &mind{Bot: b, r: r, home: r.homeOf(b.Player)}
	m.how = game.Building{
		MayPlace: func(pos geom.Pos) bool { return r.refusalAt(pos) == nil },
		MayBreak: func(pos geom.Pos) bool { return r.World().Placer(pos) != nil },
	}
	offers := r.store.Offers(b.Player)
	if i := slices.IndexFunc(offers, func(o game.Offer) bool { return builds(o.Item.Type) }); i >= 0 {
		m.wool = offers[i].Item.Type
	}
	m.camp = m.home
	return m
}

func (m *mind) now() time.Duration { return m.r.Elapsed() }

func ticks(d time.Duration) int { return int(d / game.Tick) }

func (m *mind) begin(e errand) {
	m.errand, m.since, m.movedAt = e, m.now(), m.now()
	if e == collecting {
		m.camp, _ = game.Nearest(m.Pos(), slices.DeleteFunc(slices.Clone(m.r.bases), func(b *base) bool { return b != m.home && b.Standing() }))
	}
}

// handsFree reports whether the bot is ready for its next click in a shop or at its bed, and starts the wait for the one after.
func (m *mind) handsFree() bool {
	if m.now() < m.handsFreeAt {
		return false
	}
	m.handsFreeAt = m.now() + time.Duration(6-3*int(m.Skill())+m.r.Rand.IntN(4))*game.Tick
	return true
}

func (m *mind) think() {
	if deaths := m.Tally().Deaths; deaths != m.deaths {
		m.deaths = deaths
		m.begin(collecting)
	}
	if m.Pos().Dist(m.lastPlace) > 2 {
		m.lastPlace, m.movedAt = m.Pos(), m.now()
	}
	if m.how.Block = m.wool; !m.Has(m.wool) {
		m.how.Block = m.hardestBlock()
	}
	if m.fight() || m.eat() || m.throwFireball() || m.defend() {
		return
	}
	if m.r.State() == game.Endgame && m.errand != raiding {
		m.begin(raiding)
	}
	switch m.errand {
	case collecting:
		m.collect()
	case shopping:
		m.trade(m.camp.shop, m.nextPurchase, upgrading)
	case upgrading:
		m.trade(m.camp.upgrades, m.nextUpgrade, covering)
	case covering:
		m.cover()
	case mining:
		m.fetch()
	case raiding:
		m.raid()
	case jumping:
		m.RunStraight(geom.Heading(float64(ticks(m.now()-m.since) / 60 * 100)))
		if m.now()-m.since > patience || !m.home.hasBed {
			m.begin(collecting)
		}
	}
}

func (m *mind) stuck() bool { return m.now()-m.movedAt > patience }

// fight takes on an enemy or a golem that is close and can be got at, and reports whether there is one.
func (m *mind) fight() bool {
	var enemy game.Target
	gap := 6.0
	for _, p := range m.Rivals() {
		if d := p.Pos().Dist(m.Pos()); d < gap {
			enemy, gap = p, d
		}
	}
	for _, golem := range m.World().Mobs() {
		if d := golem.Pos().Dist(m.Pos()); d < gap && golem.Prey() == m.Player {
			enemy, gap = golem, d
		}
	}
	if enemy == nil || !m.World().Clear(m.Eyes(), enemy.Pos().Up(1.5)) {
		return false
	}
	off := enemy.Pos().Sub(m.Pos())
	onFoot := math.Abs(off.Y) < 1.5 && (!m.OnGround() || m.LevelWay(off.Flat()))
	if gap > 2.6 && !onFoot || gap > 3.2 && m.atABed() {
		return false
	}
	m.eatingUntil = 0
	m.Arm()
	if onFoot && m.OnGround() && gap > 2 {
		m.RunStraight(off)
	}
	if m.Charge() > 0.9 {
		m.Strike(enemy)
	}
	return true
}

func (m *mind) atABed() bool {
	return m.errand == raiding && m.victim != nil && m.victim.hasBed && m.victim.Pos().Dist(m.Pos()) < 4
}

func (m *mind) eat() bool {
	const mealTime = 1700 * time.Millisecond
	if m.now() >= m.eatingUntil && m.Health() < 11 && m.SinceFight() < 10*time.Second && m.OnGround() && m.Wield(item.GoldenApple) {
		m.UseItem()
		m.eatingUntil = m.now() + mealTime
	}
	return m.now() < m.eatingUntil
}

// defend makes for an enemy who is near the bot's bed, if the bot is near enough to matter.
func (m *mind) defend() bool {
	home := m.home
	sight := float64(11 + 3*int(m.Skill()))
	if !home.hasBed || m.Pos().Dist(home.Pos()) > 2.5*sight {
		return false
	}
	enemy, ok := game.Nearest(home.Pos(), m.Rivals())
	if !ok || enemy.Pos().Dist(home.Pos()) > sight || m.stuck() {
		return false
	}
	m.BuildTo(enemy.Pos(), 1.5, m.how)
	return true
}

// setOut chooses between a trip to a generator and a raid.
func (m *mind) setOut() {
	m.sorties++
	m.mine, m.victim = nil, nil
	gives := item.Diamond
	if m.now() > 4*time.Minute && m.Skill() > game.Easy && m.r.Rand.IntN(3) == 0 {
		gives = item.Emerald
	}
	mines := slices.DeleteFunc(slices.Clone(m.r.mines), func(g *game.Generator) bool { return g.Gives() != gives })
	greed := 35
	if mates := m.home.Players(); len(mates) > 2 && mates[len(mates)-1] == m.Player {
		greed = 85 // One of a large team stays near its bed.
	} else if m.sorties == 1 {
		greed = 65
	}
	if mine, ok := game.Nearest(m.Pos(), mines); ok && m.r.Rand.IntN(100) < greed {
		m.mine = mine
		m.begin(mining)
		return
	}
	m.begin(raiding)
}

// fetch bridges to a generator, waits there for a while if it is empty, and takes what it gave home.
func (m *mind) fetch() {
	there := m.BuildTo(m.mine.Pos(), 1, m.how)
	switch {
	case there && m.mine.Piled() == 0 && m.Count(m.mine.Gives()) >= 2, m.stuck() && m.Count(m.mine.Gives()) > 0:
		m.begin(collecting)
	case m.stuck():
		m.begin(raiding)
	}
}

// raid goes for an enemy's bed, and then for whoever of that team is left.
func (m *mind) raid() {
	if m.victim == nil || !m.victim.Standing() {
		if m.victim != nil && (m.Count(m.wool) < 32 || m.Count(item.GoldIngot) >= 12) {
			m.victim = nil
			m.begin(collecting)
			return
		}
		m.victim = m.chooseVictim()
	}
	if m.victim == nil || m.stuck() {
		m.giveUp()
		return
	}
	if m.victim.hasBed {
		m.attackBed(m.victim.bed)
		return
	}
	goal := m.victim.Marker("spawn").Vec
	if prey, ok := game.Nearest(m.Pos(), slices.DeleteFunc(m.Rivals(), func(p *game.Player) bool { return !m.victim.Has(p) })); ok {
		goal = prey.Pos()
	}
	if !m.World().InsideBorder(goal) || !m.World().InsideBorder(m.Pos().Add(m.Pos().Sub(m.r.middle()).Flat().Unit().Mul(10))) {
		goal = m.r.middle()
	}
	m.BuildTo(goal, 1.5, m.how)
}

// chooseVictim returns a team that is near, but not always the nearest.
func (m *mind) chooseVictim() (victim *base) {
	least := math.Inf(1)
	for _, b := range m.r.bases {
		if cost := b.Pos().Dist(m.Pos()) + float64(m.r.Rand.IntN(40)); b != m.home && b.Standing() && cost < least {
			victim, least = b, cost
		}
	}
	return victim
}

func (m *mind) attackBed(bed [2]geom.Pos) {
	half := bed[0]
	if bed[1].Center().Dist(m.Pos()) < half.Center().Dist(m.Pos()) {
		half = bed[1]
	}
	switch gap := half.Bottom().Dist(m.Pos()); {
	case m.now() < m.fuseEndsAt:
		if gap < float64(2*m.r.TNT.Size)+2 {
			m.Flee(half.Bottom())
		}
	case gap < 3.6 && m.OnGround() && (m.plantTNT(half) || m.BreakThrough(half, m.how.MayBreak)):
		m.movedAt = m.now()
	case gap < 6:
		m.BuildTo(bed[0].Bottom(), 1.2, m.how)
	default:
		m.BuildTo(bed[0].Bottom(), 3, m.how)
	}
}

// giveUp ends an errand that leads nowhere, most often for want of blocks.
func (m *mind) giveUp() {
	m.victim = nil
	if m.errand == collecting && m.home.hasBed {
		m.begin(jumping)
	} else if m.errand == collecting {
		m.begin(raiding)
	} else {
		m.begin(collecting)
	}
}
