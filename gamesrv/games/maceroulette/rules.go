package maceroulette

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	blastRadius  = 5
	pillarHeight = 8
	fallDepth    = 16 // below the centre, where a player has fallen off
)

type round struct {
	*game.Match
	settings
	say messages

	it, giver *game.Player // the giver cannot be hit back for now
	fuse      *game.Timer
	readyAt   time.Duration // when the mace has wound up
	clock     *game.Bar
	center    geom.Vec
}

func play(m *game.Match, cfg settings, say messages) {
	r := &round{Match: m, settings: cfg, say: say, clock: m.NewBar(text.Red), center: m.World().Marker("center").Vec}
	m.World().SetVoidLevel(r.center.Y - fallDepth)
	m.Allow(game.Knockback, game.UseItems, game.FireDamage)
	m.OnHit(r.rollTheDie)
	m.OnHarm(lavaKills)
	m.OnBlast(r.toppleThePillars)
	m.OnEliminated(r.passOnTheCurse)
	m.OnDisconnect(r.passOnTheCurse)
	m.Every(cfg.WindChargeEvery, r.handOutWindCharges)
	m.EndWhen(game.LastStanding)
	m.Sidebar(func() []text.Text { return []text.Text{say.Sidebar.With("player", r.it)} })
	m.Bots(r.think)
	m.HashState(r.hash)
	r.fuse = m.After(cfg.Fuse, func() { r.backfire(say.TooSlow.With("player", r.it)) })
	m.Every(game.Tick, r.showTheClock)
	r.curseSomeone()
	r.windUp(cfg.HeadStart)
}

func (r *round) rollTheDie(hit *game.Hit) {
	attacker, target := hit.Attacker, hit.Target
	if attacker != r.it || hit.Weapon.Type != item.Mace {
		return
	}
	if r.Elapsed() < r.readyAt {
		hit.Deny()
		attacker.ActionBar(r.say.NotReady.With())
		return
	}
	if target == r.giver {
		return
	}
	roll := 1 + r.Rand.IntN(6)
	names := []any{"attacker", attacker, "target", target, "roll", roll}
	r.fuse.Restart()
	r.windUp(r.WindUp)
	switch roll {
	case 5:
		hit.Deny()
		r.smash(target, r.say.Smashed.With(names...))
	case 6:
		hit.Deny()
		r.backfire(r.say.Backfired.With(names...))
	default:
		hit.Certain = true
		r.Announce(r.say.Passed, names...)
		r.Achieve(attacker)
		r.pass(target)
	}
}

func (r *round) pass(to *game.Player) {
	from := r.it
	r.World().Sound(to.Pos(), sound.ItemMaceSmashAir, 1, 1)
	if !to.Online() { // no objective stays with a body
		r.curseSomeone()
		return
	}
	r.curse(to)
	r.giver = from
	r.After(r.PassBackDelay, func() {
		if r.giver == from {
			r.giver = nil
		}
	})
}

func (r *round) smash(target *game.Player, line text.Text) {
	attacker, at, level := r.it, target.Pos(), float64(r.SmashLevel)
	target.Hurl(geom.Heading(r.center.Facing(at).Yaw).Mul(0.7*level).Up(float64(0.45*level)), 2*time.Second)
	r.Kill(target, attacker, line)
	r.World().Sound(at, sound.ItemMaceSmashGroundHeavy, 2, 1)
	r.World().Explode(game.Explosion{At: at, Radius: blastRadius, Push: 0.25 * level, Damage: r.SmashDamage, Wind: true, By: attacker, Spares: attacker})
	if r.AfterSmash == "random" {
		r.curseSomeone()
	}
}

func (r *round) backfire(line text.Text) {
	victim := r.it
	at := victim.Pos()
	r.Kill(victim, nil, line)
	r.World().Explode(game.Explosion{At: at.Up(0.5), Radius: blastRadius, Push: 0.6})
}

func (r *round) passOnTheCurse(from *game.Player) {
	if from == r.it {
		r.curseSomeone()
	}
}

func (r *round) curseSomeone() {
	if r.Playing() {
		r.curse(r.RandomSurvivor())
		r.Announce(r.say.Cursed, "player", r.it)
	}
}

func (r *round) curse(p *game.Player) {
	if r.it != nil {
		r.it.Take(item.Mace, 1)
		r.it.StopGlowing()
	}
	r.it, r.giver = p, nil
	mace := item.Stack{Type: item.Mace, Count: 1, Name: string(r.say.MaceName), Bound: true, Unbreakable: true}
	p.Hold(mace.Enchanted(enchant.Knockback, r.Knockback))
	p.Glow(text.Red)
	p.Title(r.say.YouAreIt.With(), r.say.Advice.With(), time.Second)
	r.fuse.Restart()
	r.windUp(r.WindUp)
	r.showTheClock()
}

// windUp gives those near It a moment to run. Without it, the mace goes round a crowd several times a second.
func (r *round) windUp(d time.Duration) {
	d = min(d, r.Fuse/2)
	r.readyAt = r.Elapsed() + d
	r.it.Cool(item.Mace, d)
}

func (r *round) showTheClock() {
	left := r.fuse.Left()
	r.clock.Show(r.say.Clock.With("player", r.it, "seconds", game.Seconds(left)), float64(left)/float64(r.Fuse))
}

func (r *round) handOutWindCharges() {
	for _, p := range r.Alive() {
		if p != r.it {
			p.Give(item.WindCharge.Stack(1))
		}
	}
}

// toppleThePillars spares them from thrown wind charges, which in vanilla break nothing.
func (r *round) toppleThePillars(b game.Blast) {
	for _, pillar := range b.World.Markers("pillar") {
		if b.Radius < blastRadius || pillar.Sub(b.At).Flat().Len() > b.Radius {
			continue
		}
		for pos := range geom.Span(pillar.Block().Add(geom.P(-1, 0, -1)), pillar.Block().Add(geom.P(1, pillarHeight-1, 1))) {
			b.World.Shatter(pos)
		}
	}
}

func lavaKills(h *game.Harm) {
	if h.Type == damage.Lava {
		h.Victim.Kill(h.Type, nil)
	}
}

func (r *round) hash(h *game.StateHash) {
	h.Players(r.it, r.giver)
	h.Ints(int(r.readyAt / game.Tick))
}
