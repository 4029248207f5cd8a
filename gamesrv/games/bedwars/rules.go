package bedwars

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

var currencies = [...]item.Type{item.IronIngot, item.GoldIngot, item.Diamond, item.Emerald}

// round is the state of one match.
type round struct {
	*game.Match
	settings
	say messages

	store  *game.Store
	bases  []*base
	mines  []*game.Generator
	zone   buildZone
	events []event
	bedsGo *game.Timer
	milk   map[*game.Player]*game.Timer // runs while they set off no traps
}

func play(m *game.Match, cfg settings, say messages) {
	r := &round{Match: m, settings: cfg, say: say, store: m.NewStore(cfg.Shop, say.Shop.With()), milk: map[*game.Player]*game.Timer{}}
	r.store.Currency, r.store.Sold = r.currency, r.refit
	m.Allow(game.Combat, game.UseItems, game.DropItems, game.PickUpItems, game.PlaceBlocks, game.UseBlocks,
		game.Hazards, game.Regeneration, game.Explosives, game.BlockUpdates, game.DoubleChests, game.EnderChests)
	m.SetKillCredit(cfg.KillCredit)
	m.SetRejoinWindow(cfg.RejoinWindow)
	m.QuietDeaths()
	r.settleBases()
	r.openMines("diamond", item.Diamond, item.DiamondBlock, cfg.Generators.Diamond)
	r.openMines("emerald", item.Emerald, item.EmeraldBlock, cfg.Generators.Emerald)
	r.ruleBuilding()
	r.ruleSpecialItems()

	m.OnDeath(r.die)
	m.OnDisconnect(func(p *game.Player) { m.Kill(p, nil, nil) })
	m.OnTeamOut(func(t *game.Team) { r.removeBed(r.baseOf(t)) })
	m.Every(time.Second/4, r.springTraps)
	m.Every(time.Second, r.tendPlayers)
	r.bedsGo = m.After(cfg.BedsGoAt, r.closeIn)
	m.EndWhen(game.LastStanding)
	m.Sidebar(r.sidebar)
	m.HashState(r.hash)
	playBots(r)
}

func (r *round) die(d game.Death) {
	victim, killer, hasBed := d.Victim, d.Killer, r.homeOf(d.Victim).hasBed
	if r.Allied(killer, victim) {
		killer = nil
	}
	for _, currency := range currencies {
		if n := victim.Count(currency); n > 0 && killer != nil && killer.Alive() {
			killer.Give(currency.Stack(n))
			killer.Tell(r.say.Looted.With("amount", n, "currency", r.currency(currency)))
		}
	}
	victim.ClearItems()
	r.milk[victim].Stop()
	switch {
	case hasBed:
		r.awaitRespawn(victim, r.RespawnDelay)
	case killer != nil:
		r.AddStat(killer, finalKills, 1)
		r.Announce(r.say.FinalKill, "killer", r.Label(killer), "victim", r.Label(victim))
	case !r.Left(victim):
		r.Announce(r.say.FinalDeath, "victim", r.Label(victim))
	}
}

// awaitRespawn brings a player back after a time. One who is away then waits for as long as their bed stands.
func (r *round) awaitRespawn(p *game.Player, wait time.Duration) {
	r.RespawnIn(p, wait, func() {
		switch home := r.homeOf(p); {
		case p.Online():
			p.Respawn(r.World(), home.Spawn())
			r.Protect(p, r.RespawnSafety)
			r.outfit(p)
		case home.hasBed:
			r.awaitRespawn(p, time.Second)
		default:
			r.Announce(r.say.FinalDeath, "victim", r.Label(p))
			r.Eliminate(p)
		}
	})
}

func (r *round) tendPlayers() {
	for _, p := range r.Contenders() {
		if p.Alive() {
			r.refit(p)
		} else {
			p.ActionBar(r.say.RespawnIn.With("seconds", game.Seconds(r.RespawnLeft(p))))
		}
	}
}

// closeIn takes all beds, and drives everyone to the middle.
func (r *round) closeIn() {
	r.BeginEndgame()
	for _, b := range r.bases {
		r.loseBed(b)
	}
	r.Announce(r.say.BedsGone)
	r.Sound(sound.EntityEnderDragonGrowl, 0.6, 1)
	middle, side := r.middle(), 0.0
	for _, corner := range [...]geom.Pos{r.zone.low, r.zone.high} {
		off := corner.Center().Sub(middle)
		side = max(side, 2*off.X, -2*off.X, 2*off.Z, -2*off.Z)
	}
	r.World().SetBorder(middle, side)
	r.World().MoveBorder(1, r.BorderCloses)
}

// middle is midway between all the map's spawns, whichever teams play.
func (r *round) middle() (sum geom.Vec) {
	spawns := r.World().TeamMarkers("spawn")
	for _, at := range spawns {
		sum = sum.Add(at.Vec)
	}
	return sum.Mul(1 / float64(len(spawns)))
}

func (r *round) sidebar() []text.Text {
	lines := []text.Text{r.nextEvent()}
	for _, b := range r.bases {
		line, left := r.say.SidebarOut, len(b.Contenders())
		if b.hasBed {
			line = r.say.SidebarBed
		} else if left > 0 {
			line = r.say.SidebarSurvivors
		}
		lines = append(lines, line.With("team", b.Title(), "players", left))
	}
	return lines
}

func (r *round) nextEvent() text.Text {
	soonest := r.bedsGo.Left()
	if soonest == 0 {
		return r.say.SidebarBorder.With("size", int(r.World().BorderSize()))
	}
	line := r.say.SidebarBedsGo.With("time", game.Clock(soonest))
	for _, e := range r.events {
		if e.Left() > 0 && e.Left() < soonest {
			soonest, line = e.Left(), r.say.SidebarTier.With("currency", r.currency(e.gives), "tier", game.Roman(e.tier), "time", game.Clock(e.Left()))
		}
	}
	return line
}

func (r *round) hash(h *game.StateHash) {
	for _, b := range r.bases {
		h.Bools(b.hasBed)
		h.Ints(b.levels[:]...)
		h.Ints(b.traps...)
		h.Players(b.intruders...)
	}
}
