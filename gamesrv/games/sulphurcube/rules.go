package sulphurcube

import (
	"cmp"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	cubeType = item.YellowStainedGlass
	// padRest keeps a pad from throwing a player again before their client has heard of the first throw.
	padRest = time.Second / 2
)

type round struct {
	*game.Match
	settings
	say messages

	carrier        *game.Player // nil while the cube is at the centre
	center         geom.Vec
	scoring, toxin *game.Timer
	shieldedUntil  time.Duration
	announced      int      // the highest score that chat has named
	refuge         geom.Vec // where a bot is taking the cube
	rethinkAt      time.Duration
	bar            *game.Bar
	recovering     []*game.Player
	thrownAt       map[*game.Player]time.Duration
}

func play(m *game.Match, cfg settings, say messages) {
	r := &round{
		Match: m, settings: cfg, say: say, center: m.World().Marker("center").Vec,
		bar: m.NewBar(text.Yellow), thrownAt: map[*game.Player]time.Duration{},
	}
	m.Allow(game.Combat, game.Regeneration, game.FireDamage)
	m.OnPickup(r.pickUp)
	m.OnHit(r.shieldTheCarrier)
	m.OnHarmed(r.stealByPunch)
	m.QuietDeaths()
	m.OnDeath(r.died)
	m.OnDisconnect(r.letGo)
	m.OnTimeUp(m.WinByScore)
	m.EndWhen(game.FirstTo(cfg.PointsToWin))
	m.Every(game.Tick, r.workThePads)
	m.Every(4*game.Tick, r.leaveATrail)
	m.Every(time.Second, r.endRecoveries)
	m.Sidebar(m.ScoreLines)
	m.Bots(r.think)
	m.HashState(r.hash)
	r.scoring, r.toxin = m.Every(time.Second, r.score), m.Every(cfg.ToxinEvery, r.poison)
	for _, p := range m.Alive() {
		p.Give(item.Stack{Type: cfg.Sword, Count: 1, Unbreakable: true})
	}
	r.placeTheCube()
}

func (r *round) cube() item.Stack {
	return item.Stack{Type: cubeType, Count: 1, Name: string(r.say.CubeName), Glint: true, Bound: true}
}

func (r *round) placeTheCube() {
	r.scoring.Stop()
	r.toxin.Stop()
	r.World().PinItem(r.center.Up(0.5), r.cube()).Glow()
	r.bar.Show(r.say.Waiting.With(), 0)
}

func (r *round) pickUp(e *game.Pickup) {
	if e.Drop.Stack().Type == cubeType {
		e.Drop.Remove()
		r.flash(r.say.PickedUp.With("player", r.Label(e.Player)))
		r.carry(e.Player)
	}
}

func (r *round) carry(p *game.Player) {
	r.carrier = p
	r.recovering = slices.DeleteFunc(r.recovering, func(other *game.Player) bool { return other == p })
	p.Equip(r.cube())
	p.SetRegeneration(0)
	p.AddEffect(effect.Speed, r.SpeedLevel, game.Forever)
	p.AddEffect(effect.JumpBoost, r.JumpBoostLevel, game.Forever)
	p.Glow(text.Yellow)
	p.Title(r.say.YouCarry.With(), r.say.Advice.With(), time.Second)
	r.Sound(sound.BlockBeaconActivate, 1, 1.5)
	r.scoring.Restart()
	r.toxin.Restart()
	r.showTheScore()
	r.shieldedUntil = r.Elapsed() + r.ShieldDuration
	if r.BurstRadius > 0 {
		r.World().Explode(game.Explosion{At: p.Pos(), Radius: r.BurstRadius, Push: r.BurstPower, Wind: true, By: p, Spares: p})
	}
}

// shieldTheCarrier lets whoever takes the cube get out of the crowd in which they took it.
func (r *round) shieldTheCarrier(hit *game.Hit) {
	switch {
	case hit.Target != r.carrier:
	case r.Elapsed() < r.shieldedUntil:
		hit.Deny()
		hit.Attacker.ActionBar(r.say.Shielded.With())
	default:
		hit.Damage = float64(hit.Damage * r.HitDamage)
	}
}

// relieve takes the cube from its Carrier.
func (r *round) relieve() {
	p := r.carrier
	r.carrier, r.recovering = nil, append(r.recovering, p)
	p.Take(cubeType, 1)
	p.SetRegeneration(r.RecoveryRate)
	p.RemoveEffect(effect.Speed)
	p.RemoveEffect(effect.JumpBoost)
	p.StopGlowing()
}

func (r *round) steal(thief *game.Player) {
	r.flash(r.say.Stolen.With("player", r.Label(thief), "victim", r.Label(r.carrier)))
	r.relieve()
	r.carry(thief)
}

func (r *round) letGo(p *game.Player) {
	if p == r.carrier {
		r.relieve()
		r.flash(r.say.Returned.With())
		r.placeTheCube()
	}
}

func (r *round) stealByPunch(h game.Harm) {
	if r.StealMode == "punch" && h.Victim == r.carrier && h.Type == damage.PlayerAttack {
		r.steal(h.By)
	}
}

func (r *round) died(d game.Death) {
	if d.Victim == r.carrier && d.Cause == damage.PlayerAttack {
		r.Achieve(d.Killer)
		r.steal(d.Killer)
	}
	r.letGo(d.Victim)
	r.RespawnIn(d.Victim, r.RespawnDelay, func() { d.Victim.Respawn(r.World(), r.spawnAwayFromTheCube()) })
}

func (r *round) cubePos() geom.Vec {
	if r.carrier != nil {
		return r.carrier.Pos()
	}
	return r.center
}

// spawnAwayFromTheCube picks among the furthest third of the spawns, so that no one of them can be camped.
func (r *round) spawnAwayFromTheCube() geom.Location {
	spawns, cube := slices.Clone(r.World().Markers("spawn")), r.cubePos()
	slices.SortStableFunc(spawns, func(a, b geom.Location) int { return cmp.Compare(b.Dist(cube), a.Dist(cube)) })
	return game.Pick(r.Match, spawns[:(len(spawns)+2)/3])
}

func (r *round) score() {
	r.AddScore(r.carrier, r.PointsPerSecond)
	r.showTheScore()
	r.announceMilestone()
}

func (r *round) showTheScore() {
	score := r.SideScore(r.carrier)
	r.bar.Show(r.say.Carried.With("player", r.Label(r.carrier), "score", score, "goal", r.PointsToWin), float64(score)/float64(r.PointsToWin))
}

func (r *round) poison() {
	r.Epitaph(r.carrier, r.say.Poisoned.With("victim", r.carrier))
	r.carrier.Hurt(game.Harm{Type: damage.Magic, Amount: r.ToxinDamage, Piercing: true})
}

func (r *round) endRecoveries() {
	r.recovering = slices.DeleteFunc(r.recovering, func(p *game.Player) bool {
		whole := p.Health() == p.MaxHealth()
		if whole {
			p.SetRegeneration(1)
		}
		return whole
	})
}

func (r *round) leaveATrail() {
	for _, color := range [...]uint32{0x5fd12b, 0xf5e11b} {
		r.World().Particles(r.cubePos().Up(0.6), particle.Dust(color), 3, 0.3)
	}
}

func (r *round) workThePads() {
	for _, p := range r.Alive() {
		onPad := p.OnGround() && r.World().Block(p.Pos().Up(-0.1).Block()).Is(block.SlimeBlock)
		if last, thrown := r.thrownAt[p]; onPad && !p.Sneaking() && (!thrown || r.Elapsed()-last >= padRest) {
			r.thrownAt[p] = r.Elapsed()
			p.Push(geom.Heading(p.Location().Yaw).Mul(0.15).Up(r.PadPower))
			r.World().Sound(p.Pos(), sound.EntitySlimeJump, 1, 1)
		}
	}
}

func (r *round) hash(h *game.StateHash) {
	h.Players(r.carrier)
	h.Players(r.recovering...)
	h.Ints(int(r.shieldedUntil/game.Tick), int(r.rethinkAt/game.Tick), r.announced)
	h.Vecs(r.refuge)
	for _, p := range r.Players() {
		h.Ints(int(r.thrownAt[p] / game.Tick))
	}
}
