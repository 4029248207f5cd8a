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

// The roles, which are also the teams.
const (
	slenderRole  = "slender"
	survivorRole = "survivors"
)

const (
	pulse = time.Second
	// A client fades nausea in and out over three seconds, so a shorter one would not show.
	nauseaDuration = 5 * time.Second
)

type round struct {
	*game.Match
	settings
	say messages

	slender *game.Player
	radarOn bool
	spots   []geom.Location // for the pages, in the order that they appear
	page    *game.Drop
	found   int
	bar     *game.Bar
}

func play(m *game.Match, cfg settings, say messages) {
	r := &round{
		Match: m, settings: cfg, say: say, slender: m.RandomSurvivor(),
		spots: game.Shuffled(m, m.World().Markers("page")), bar: m.NewBar(text.Red),
	}
	m.Allow(game.Combat, game.UseBlocks)
	m.OnPickup(r.collect)
	m.OnUse(r.lightLantern)
	m.OnDeath(r.died)
	m.OnTimeUp(func() { r.end(slenderRole) })
	m.OnWalkover(func(last *game.Player) { r.end(last.Team()) })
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
}

func (r *round) castSlender() {
	p := r.slender
	p.SetTeam(slenderRole)
	p.Disguise(entity.Enderman)
	p.SetMaxHealth(r.Slender.Health)
	p.Give(item.Stack{Type: r.Slender.Sword, Count: 1, Unbreakable: true})
	p.Title(r.say.YouAreSlender.With(), r.say.SlenderAdvice.With(), 3*time.Second)
	r.raiseSlender()
}

func (r *round) raiseSlender() {
	r.slender.Respawn(r.World(), r.World().Marker("slender"))
	r.slender.AddEffect(effect.NightVision, 1, game.Forever)
}

func (r *round) castSurvivor(p *game.Player) {
	p.SetTeam(survivorRole)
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
	r.found++
	r.Achieve(e.Player)
	r.Tell(r.progress(r.say.PageFound, "player", e.Player))
	r.Sound(sound.ItemBookPageTurn, 1, 0.7)
	if r.found == r.Pages {
		r.end(survivorRole)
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
		for _, p := range r.Team(survivorRole) {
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
	r.World().Particles(r.page.Pos(), particle.Particle{Type: particle.EndRod}, 3, 0.3)
	for _, p := range r.survivors() {
		p.ActionBar(r.say.Hint.With("distance", 5*(int(p.Pos().Dist(r.page.Pos())/5)+1)))
		gap := p.Pos().Dist(r.slender.Pos())
		if r.slender.Alive() && gap <= r.Survivors.HeartbeatRange {
			p.Sound(sound.EntityWardenHeartbeat, 1, 1)
		}
		if r.slender.Alive() && gap <= r.Survivors.NauseaRange {
			p.AddEffect(effect.Nausea, 1, nauseaDuration)
		}
	}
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
	}
}

func (r *round) oneSideIsGone(*game.Match) {
	if r.Out(r.slender) {
		r.end(survivorRole)
	} else if len(r.survivors()) == 0 {
		r.end(slenderRole)
	}
}

// end is the one ending, however the round was won.
func (r *round) end(role string) {
	if !r.Playing() {
		return
	}
	r.Match.Win(r.Team(role)...)
	win := r.settings.Win
	banner, particles, sounds := win.Survivors, win.Effects.Particles.Survivors, win.Effects.Sounds.Survivors
	if role == slenderRole {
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
	h.Bools(r.radarOn)
	h.Ints(r.found)
	for _, spot := range r.spots {
		h.Vecs(spot.Vec)
	}
}
