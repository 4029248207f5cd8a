package duels

import (
	"cmp"
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// A goal reaches this far above its marker, and so far below that nobody falls through it within a tick.
const (
	goalAbove = 1.5
	goalBelow = 3
)

// appleLasts is as long as the Absorption of any golden apple.
const appleLasts = 2 * time.Minute

func (bridge) arena() *world.Map { return twinIslands() }

func (bridge) needs() []game.Marker {
	return []game.Marker{{Name: "spawn", Least: 1, PerTeam: true}, {Name: "goal", Least: 1, PerTeam: true}}
}

func (b bridge) kits() game.Kits { return b.Kits }

func (bridge) start(m *game.Match, t *game.Team) geom.Location { return cageOf(m, t).inside }

func (bridge) prepare(m *game.Match, say messages) {
	m.Lines.Help = cmp.Or(m.Lines.Help, say.BridgeHelp)
	setCages(m, true)
	for _, t := range m.Teams() {
		m.World().AddLabel(t.Marker("goal").Up(6), say.GoalLabel.With("team", t.Title()))
	}
}

type bridgeRound struct {
	series
	bridge    bridge
	protected []geom.Vec
	low, high geom.Pos // of where players may build
	arrows    map[*game.Player]*game.Timer
	minds     minds
}

func (b bridge) play(m *game.Match, say messages) {
	r := &bridgeRound{
		series: series{Match: m, style: b, say: say, toWin: b.PointsToWin, interval: b.Interval},
		bridge: b, arrows: map[*game.Player]*game.Timer{}, minds: newMinds(m),
	}
	r.hold = func(held bool) { setCages(m, held) }
	r.survey()
	m.Allow(game.Combat, game.UseItems, game.PlaceBlocks, game.Regeneration)
	m.OnPlace(r.place)
	m.OnBreak(r.dig)
	m.OnConsumed(r.ate)
	m.OnDeath(r.died)
	m.QuietDeaths()
	m.Every(game.Tick, r.watchTheGoals)
	if b.ArrowReturn > 0 {
		m.Every(game.Tick, r.returnArrows)
	}
	m.Bots(r.think)
	r.begin()
	r.hold(false)
}

// survey finds where players may build, and where they have fallen too far.
func (r *bridgeRound) survey() {
	teams := r.Teams()
	a, b := teams[0].Marker("goal"), teams[1].Marker("goal")
	r.World().SetVoidLevel(min(a.Y, b.Y) - r.bridge.FallDepth)
	r.low, r.high = r.World().Map().Bounds()
	r.low.Y, r.high.Y = int(min(a.Y, b.Y)-r.bridge.FallDepth), max(a.Block().Y, b.Block().Y)+r.bridge.BuildHeight
	for _, t := range teams {
		for _, at := range slices.Concat(t.Markers("goal"), t.Spawns()) {
			r.protected = append(r.protected, at.Vec)
		}
	}
}

func (r *bridgeRound) buildable(pos geom.Pos) bool {
	at := pos.Center()
	return geom.Box{Min: r.low.Vec(), Max: r.high.Add(geom.P(1, 1, 1)).Vec()}.Contains(at) &&
		!slices.ContainsFunc(r.protected, func(spot geom.Vec) bool { return at.Sub(spot).Flat().Len() <= r.bridge.ProtectedRadius })
}

// breakable holds for what players have built, and for the walkway, which is of terracotta.
func (r *bridgeRound) breakable(pos geom.Pos) bool {
	w := r.World()
	return r.buildable(pos) && (w.Placer(pos) != nil || strings.HasSuffix(w.Block(pos).Name(), "terracotta"))
}

func (r *bridgeRound) place(a *game.BlockAction) {
	if r.betweenPoints() || !r.buildable(a.Pos) {
		a.Deny()
		a.Player.ActionBar(r.say.NoBuilding.With())
	}
}

func (r *bridgeRound) dig(a *game.BlockAction) {
	if !r.betweenPoints() && r.breakable(a.Pos) {
		a.Allow()
		a.Drops = nil
		a.Player.Give(r.TeamOf(a.Player).Paint(item.OfBlock(a.Block).Stack(1)))
	}
}

func (r *bridgeRound) ate(p *game.Player, what item.Stack) {
	if what.Type != item.GoldenApple {
		return
	}
	p.RemoveEffect(effect.Regeneration)
	p.RemoveEffect(effect.Absorption)
	p.Heal(r.bridge.AppleHeals)
	if level := r.bridge.AppleAbsorption; level > 0 {
		p.AddEffect(effect.Absorption, level, appleLasts)
	}
}

func (r *bridgeRound) died(d game.Death) {
	if p := d.Victim; !r.Left(p) {
		p.Respawn(r.World(), r.TeamOf(p).Spawn())
		r.GiveKit(p)
		r.minds.forget(p)
	}
}

// returnArrows gives one to whoever has had a bow and no arrow for long enough.
func (r *bridgeRound) returnArrows() {
	for _, p := range r.Alive() {
		switch lacking := p.Count(item.Arrow) == 0 && p.Count(item.Bow) > 0; {
		case !lacking:
			r.arrows[p].Stop()
		case r.arrows[p].Left() == 0:
			r.arrows[p] = r.After(r.bridge.ArrowReturn, func() {
				p.Give(item.Arrow.Stack(1))
				p.Sound(sound.EntityItemPickup, 0.5, 1)
			})
		}
	}
}

func (r *bridgeRound) inGoal(p *game.Player, of *game.Team) bool {
	return slices.ContainsFunc(of.Markers("goal"), func(goal geom.Location) bool {
		off := p.Pos().Sub(goal.Vec)
		return off.Flat().Len() <= r.bridge.GoalRadius && off.Y < goalAbove && off.Y > -goalBelow
	})
}

func (r *bridgeRound) watchTheGoals() {
	if r.betweenPoints() {
		return
	}
	var scorers []*game.Player
	for _, p := range r.Alive() {
		switch own := r.TeamOf(p); {
		case r.inGoal(p, rivalOf(r.Match, own)):
			scorers = append(scorers, p)
		case r.inGoal(p, own):
			p.Teleport(own.Spawn())
			p.ActionBar(r.say.OwnGoal.With())
		}
	}
	if len(scorers) > 0 {
		r.goalBy(game.Pick(r.Match, scorers)) // or the first seat would win every dead heat
	}
}

func (r *bridgeRound) goalBy(p *game.Player) {
	r.AddScore(p, 1)
	r.AddStat(p, goals, 1)
	r.Achieve(p)
	r.Announce(r.say.Goal, "player", r.Label(p), "score", r.score())
	r.World().Firework(p.Pos().Up(4), "star", r.TeamOf(p).Color().RGB())
	r.minds.forget(r.Players()...)
	r.restart()
}
