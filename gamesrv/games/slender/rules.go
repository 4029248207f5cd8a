package slender

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	pulse = time.Second
	// fullBlow is the damage of an iron sword that has recovered.
	fullBlow = 6
	// A client fades nausea in and out over three seconds, so a shorter one would not show.
	nauseaDuration = 5 * time.Second
)

type round struct {
	*game.Match
	settings
	say messages

	slender        *game.Player
	hunter, hunted *game.Team // Slender, and the survivors
	extra          int        // how many survivors there are beyond fair odds
	caught         bool       // a survivor has died, other than by leaving
	radarOn        bool
	spots          []geom.Location // for the pages, in the order that they appear
	page           *game.Drop      // nil between pages
	held, nextPage *game.Timer
	found          int
	bar            *game.Bar
}

func play(m *game.Match, cfg settings, say messages) {
	r := &round{
		Match: m, settings: cfg, say: say, slender: m.RandomSurvivor(),
		spots: game.Shuffled(m, m.World().Markers("page")), bar: m.NewBar(text.Red),
		hunter: m.AddTeam("slender", say.SlenderTeam.With(), "red"), hunted: m.AddTeam("survivors", say.SurvivorTeam.With(), "white"),
	}
	r.extra = max(0, len(r.survivors())-cfg.Outnumbered.Above)
	m.Allow(game.Combat, game.UseBlocks)
	m.OnPickup(r.collect)
	m.OnHit(r.weighTheBlow)
	m.OnUse(r.lightLantern)
	m.OnDeath(r.died)
	m.OnTimeUp(func() { r.end(r.hunter, "the time ran out") })
	m.OnWalkover(func(last *game.Player) { r.end(m.TeamOf(last), "a walkover") })
	m.EndWhen(r.oneSideIsGone)
	m.Every(cfg.Slender.RadarEvery, r.sweepRadar)
	m.Every(pulse, r.haunt)
	m.Sidebar(func() []text.Text { return []text.Text{r.progress(say.Sidebar)} })
	m.Bots(r.think)
	m.HashState(r.hash)
	for _, p := range m.Alive() {
		if p.HideNameTag(); p == r.slender {
			r.castSlender()
		} else {
			r.castSurvivor(p)
		}
	}
	r.hidePage()
	if cfg.HeadStart > 0 {
		r.holdSlender()
	}
}

func (r *round) holdSlender() {
	r.slender.Freeze(true)
	r.slender.AddEffect(effect.Blindness, 1, r.HeadStart)
	for _, p := range r.survivors() {
		p.Tell(r.say.HeadStart.With("seconds", game.Seconds(r.HeadStart)))
	}
	r.held = r.After(r.HeadStart, func() {
		r.slender.Freeze(false)
		r.Announce(r.say.Released)
		r.Sound(sound.EntityEndermanStare, 0.6, 1)
	})
}

func (r *round) weighTheBlow(hit *game.Hit) {
	if r.held.Left() > 0 {
		hit.Deny()
	} else if hit.Attacker == r.slender {
		// In proportion, so that a blow that has not recovered gains little.
		hit.Damage += float64(float64(r.extra) * r.Outnumbered.Damage * min(hit.Damage/fullBlow, 1))
	}
}

func (r *round) castSlender() {
	p := r.slender
	r.hunter.Add(p)
	r.SetRole(p, "slender")
	p.Disguise(entity.Enderman)
	p.SetMaxHealth(r.Slender.Health + float64(float64(r.extra)*r.Outnumbered.Health))
	p.Give(item.Stack{Type: r.Slender.Sword, Count: 1, Unbreakable: true})
	p.Title(r.say.YouAreSlender.With(), r.say.SlenderAdvice.With(), 3*time.Second)
	r.raiseSlender()
}

func (r *round) raiseSlender() {
	r.slender.Respawn(r.World(), r.World().Marker("slender"))
	r.slender.AddEffect(effect.NightVision, 1, game.Forever)
	r.quicken()
}

// quicken lets Slender run a survivor down, once the survivors are on their way to a win.
func (r *round) quicken() {
	if r.extra > 0 && r.found >= r.Outnumbered.SpeedFromPage {
		r.slender.AddEffect(effect.Speed, 1, game.Forever)
	}
}

func (r *round) castSurvivor(p *game.Player) {
	r.hunted.Add(p)
	r.SetRole(p, "survivor")
	p.Give(item.Stack{Type: r.Survivors.Sword, Count: 1, Unbreakable: true})
	p.Give(item.Stack{Type: item.Lantern, Count: r.Survivors.LanternUses, Name: string(r.say.LanternName), Bound: true})
	p.AddEffect(effect.Darkness, 1, game.Forever)
	p.Title(r.say.YouSurvive.With(), r.say.SurvivorAdvice.With("pages", r.Pages), 3*time.Second)
}

func (r *round) survivors() []*game.Player {
	return slices.DeleteFunc(r.Alive(), func(p *game.Player) bool { return p == r.slender })
}

func (r *round) hidePage() {
	spot := r.spots[r.found%len(r.spots)]
	r.page = r.World().PinItem(spot.Up(1), item.Stack{Type: item.Paper, Count: 1, Name: string(r.say.PageName), Glint: true})
	r.showProgress()
}

func (r *round) collect(e *game.Pickup) {
	if e.Drop != r.page || e.Player == r.slender {
		return
	}
	r.page.Remove()
	r.page = nil
	r.found++
	r.Achieve(e.Player)
	r.Tell(r.progress(r.say.PageFound, "player", e.Player))
	r.Sound(sound.ItemBookPageTurn, 1, 0.7)
	if r.found == r.Pages {
		r.end(r.hunted, "all pages found")
		return
	}
	if r.extra > 0 && r.found == r.Outnumbered.SpeedFromPage {
		r.quicken()
		r.Announce(r.say.Faster)
	}
	r.showProgress()
	if r.PageDelay > 0 {
		r.nextPage = r.After(r.PageDelay, r.hidePage)
	} else {
		r.hidePage()
	}
}

func (r *round) lightLantern(use *game.Use) {
	p := use.Player
	if use.Item.Type != item.Lantern {
		return
	}
	p.Take(item.Lantern, 1)
	p.Cool(item.Lantern, r.Survivors.LanternDuration)
	p.RemoveEffect(effect.Darkness)
	r.World().Sound(p.Pos(), sound.ItemFlintandsteelUse, 1, 1)
	r.After(r.Survivors.LanternDuration, func() { p.AddEffect(effect.Darkness, 1, game.Forever) })
}

func (r *round) sweepRadar() {
	mark := func(on bool) {
		r.radarOn = on
		for _, p := range r.hunted.Players() {
			p.GlowFor(r.slender, on)
		}
	}
	mark(true)
	r.slender.Tell(r.say.Radar.With())
	r.After(r.Slender.RadarDuration, func() { mark(false) })
}

// haunt tells the survivors how near the page is, and Slender.
func (r *round) haunt() {
	r.showProgress()
	if r.page != nil {
		r.World().Particles(r.page.Pos(), particle.Particle{Type: particle.EndRod}, 3, 0.3)
	}
	if left := r.held.Left(); left > 0 {
		r.slender.ActionBar(r.say.Held.With("seconds", game.Seconds(left)))
	}
	for _, p := range r.survivors() {
		p.ActionBar(r.hint(p))
		gap := p.Pos().Dist(r.slender.Pos())
		if r.slender.Alive() && gap <= r.Survivors.HeartbeatRange {
			p.Sound(sound.EntityWardenHeartbeat, 1, 1)
		}
		if r.slender.Alive() && gap <= r.Survivors.NauseaRange {
			p.AddEffect(effect.Nausea, 1, nauseaDuration)
		}
	}
}

func (r *round) hint(p *game.Player) text.Text {
	if r.page == nil {
		return r.say.NextPage.With("seconds", game.Seconds(r.nextPage.Left()))
	}
	return r.say.Hint.With("distance", 5*(int(p.Pos().Dist(r.page.Pos())/5)+1))
}

func (r *round) progress(line text.Template, more ...any) text.Text {
	return line.With(append(more, "found", r.found, "pages", r.Pages, "time", game.Clock(r.TimeLeft()))...)
}

func (r *round) showProgress() {
	r.bar.Show(r.progress(r.say.Progress), float64(r.found)/float64(r.Pages))
}

func (r *round) died(d game.Death) {
	if d.Victim == r.slender {
		r.RespawnIn(r.slender, r.Slender.RespawnDelay, r.raiseSlender)
	} else if !r.Left(d.Victim) {
		r.caught = true
	}
}

func (r *round) oneSideIsGone(*game.Match) {
	switch {
	case r.Out(r.slender):
		r.end(r.hunted, "Slender left")
	case len(r.survivors()) > 0:
	case r.caught:
		r.end(r.hunter, "no survivor was left")
	default:
		r.end(r.hunter, "a walkover")
	}
}

// end is the one ending, however the round was won.
func (r *round) end(winner *game.Team, reason string) {
	if !r.Playing() {
		return
	}
	winner.Win(reason)
	win := r.settings.Win
	banner, particles, sounds := win.Survivors, win.Effects.Particles.Survivors, win.Effects.Sounds.Survivors
	if winner == r.hunter {
		banner, particles, sounds = win.Slender, win.Effects.Particles.Slender, win.Effects.Sounds.Slender
	}
	r.Title(banner.Title.With(), banner.Subtitle.With(), 5*time.Second)
	for _, s := range sounds {
		r.Sound(s, 1, 1)
	}
	for _, p := range r.Players() {
		p.RemoveEffect(effect.Darkness)
		for _, kind := range particles {
			p.Particles(p.Eyes(), particle.Particle{Type: kind}, 150, 2)
		}
	}
}

func (r *round) hash(h *game.StateHash) {
	h.Players(r.slender)
	h.Bools(r.radarOn, r.caught)
	h.Ints(r.found, r.extra)
	for _, spot := range r.spots {
		h.Vecs(spot.Vec)
	}
}
