package chronodawn

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const adviseEvery = time.Second / 2

type round struct {
	*game.Match
	settings
	say messages

	camp, dawn     *game.World
	entrance, exit *portal // in the camp, and in Chrono Dawn
	started        int     // how many players
	stable         bool
	glowing        map[*game.Player]bool

	shard, stabilizer item.Stack
	sites             []*site
	homes             []home
	plans             map[*game.Player]*plan
}

func play(m *game.Match, cfg settings, say messages) {
	r := &round{
		Match: m, settings: cfg, say: say, camp: m.World(), dawn: m.Worlds()[1], started: len(m.Contenders()),
		plans: map[*game.Player]*plan{}, glowing: map[*game.Player]bool{},
	}
	m.Allow(game.Hazards, game.Hunger, game.Regeneration, game.UseItems, game.DropItems, game.PickUpItems, game.DeathDrops)
	if cfg.PlayerCombat {
		m.Allow(game.Combat)
	}
	r.openThePortal()
	r.growShards()
	r.prepareTheSites()
	r.allowHomes()
	r.postGuardians(0, cfg.Guardians)
	for _, p := range m.Alive() {
		outfit(p)
	}

	m.OnHit(r.keepThePeace)
	m.OnDeath(r.respawn)
	m.OnDisconnect(r.dropTheObjectives)
	m.OnCommand("giveup", func(p *game.Player, _ string) { m.Kill(p, nil, say.GaveUp.With("player", p)) })
	m.Every(game.Tick, r.forEachPresent(r.cross, r.fetch, r.bank))
	m.Every(adviseEvery, r.forEachPresent(r.advise))
	m.After(m.TimeLeft()-cfg.EndgameDuration, r.unravel)
	m.OnTimeUp(r.judge)
	m.RefuseWalkover()
	m.EndWhen(r.aloneAndStable)
	m.Sidebar(r.sidebar)
	m.Bots(r.think)
	m.HashState(r.hash)
}

// forEachPresent returns a function that applies rules to each living, connected player.
func (r *round) forEachPresent(rules ...func(*game.Player)) func() {
	return func() {
		for _, p := range r.Connected() {
			for _, rule := range rules {
				rule(p)
			}
		}
	}
}

// keepThePeace lets nobody be ambushed at camp, or as they come out of the portal.
func (r *round) keepThePeace(hit *game.Hit) {
	if r.sheltered(hit.Attacker) || r.sheltered(hit.Target) {
		hit.Deny()
	}
}

func (r *round) dropTheObjectives(p *game.Player) {
	objectives := []item.Stack{r.shard, r.stabilizer}
	for _, s := range r.sites {
		objectives = append(objectives, s.material)
	}
	for _, stack := range objectives {
		for p.Count(stack.Type) > 0 {
			p.World().DropItem(p.Pos(), stack.Times(p.Take(stack.Type, stack.Type.MaxStack())))
		}
	}
}

// unravel begins the endgame, and leaves the round no more time than that takes.
func (r *round) unravel() {
	if r.State() == game.Endgame || r.EndgameDuration == 0 {
		return
	}
	r.CutTimeTo(r.EndgameDuration)
	r.Every(adviseEvery, r.exposeTheLaden)
	r.BeginEndgame()
	r.postGuardians(r.Guardians, r.EndgameGuardians)
	r.Announce(r.say.Endgame, "time", game.Clock(r.TimeLeft()))
	r.Title(r.say.EndgameTitle.With(), nil, 2*time.Second)
	r.Sound(sound.EntityWitherSpawn, 0.6, 0.7)
}

// exposeTheLaden shows everyone who is worth robbing on their way home.
func (r *round) exposeTheLaden() {
	for _, p := range r.Players() {
		laden := r.GlowFrom > 0 && p.Count(shardType) >= r.GlowFrom
		if laden && !r.glowing[p] {
			p.Glow(text.LightPurple)
		} else if !laden && r.glowing[p] {
			p.StopGlowing()
		}
		r.glowing[p] = laden
	}
}

// aloneAndStable is this game's walkover: until the portal is stable, whoever is left plays on.
func (r *round) aloneAndStable(*game.Match) {
	if r.stable && r.started > 1 && len(r.Contenders()) == 1 {
		r.WinBecause("a walkover, with the portal stabilized", r.Contenders()...)
	}
}

func (r *round) judge() {
	if r.stable {
		r.WinByScore()
		return
	}
	r.Announce(r.say.NeverStabilized)
	r.DrawBecause("nobody stabilized the portal")
}

// advise keeps what matters most to a player on their action bar.
func (r *round) advise(p *game.Player) {
	switch s := r.siteFor(p); {
	case !r.stable && r.entrance.near(p, warningRange):
		p.ActionBar(r.say.Warning.With())
	case !r.stable && r.exit.near(p, 2):
		p.ActionBar(r.say.NoWayBack.With())
	case s != nil:
		p.ActionBar(r.say.Fetching.With("material", s.name, "percent", int(100*s.waited[p]/r.FetchTime)))
	default:
		p.ActionBar(r.say.Carrying.With("shards", p.Count(shardType), "score", r.Score(p), "materials", len(r.sites)-len(r.lacking(p))))
	}
}

func (r *round) sidebar() []text.Text {
	state := r.say.SidebarOneWay
	if r.stable {
		state = r.say.SidebarStable
	}
	return append([]text.Text{state.With()}, r.ScoreLines()...)
}
