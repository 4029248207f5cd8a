package bedwars

import (
	"slices"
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

	wares      []*ware
	bases      []*base
	members    map[*game.Player]*member
	generators []*generator
	zone       buildZone
	bedsGo     *game.Timer
}

// member is what the round knows of a player.
type member struct {
	*game.Player
	base *base
	// owned counts, for each of the round's wares, the tiers that they keep.
	owned []int
	// These are times of play.
	respawnAt, safeUntil, milkUntil time.Duration
}

func play(m *game.Match, cfg settings, say messages) {
	r := &round{Match: m, settings: cfg, say: say, wares: cfg.Shop.wares(), members: map[*game.Player]*member{}}
	m.Allow(game.Combat, game.UseItems, game.DropItems, game.PickUpItems, game.PlaceBlocks, game.UseBlocks,
		game.Hazards, game.Regeneration, game.Explosives, game.BlockUpdates, game.DoubleChests, game.EnderChests)
	m.SetKillCredit(cfg.KillCredit)
	m.SetRejoinWindow(cfg.RejoinWindow)
	m.QuietDeaths()
	r.settleBases()
	r.startGenerators()
	r.ruleBuilding()
	r.ruleSpecialItems()

	m.OnDeath(r.die)
	m.OnDisconnect(func(p *game.Player) { m.Kill(p, nil, nil) })
	m.OnHit(func(h *game.Hit) { r.members[h.Attacker].safeUntil = 0 })
	m.OnHarm(r.spareTheRespawned)
	m.OnTeamOut(func(t *game.Team) { r.removeBed(r.baseOf(t)) })
	m.Every(time.Second/4, r.springTraps)
	m.Every(time.Second, r.tendMembers)
	r.bedsGo = m.After(cfg.BedsGoAt, r.closeIn)
	m.EndWhen(game.LastStanding)
	m.Sidebar(r.sidebar)
	m.HashState(r.hash)
	playBots(r)
}

func (r *round) die(d game.Death) {
	victim, killer := r.members[d.Victim], d.Killer
	if r.Allied(killer, d.Victim) {
		killer = nil
	}
	for _, currency := range currencies {
		if n := victim.Count(currency); n > 0 && killer != nil && killer.Alive() {
			killer.Give(currency.Stack(n))
			killer.Tell(r.say.Looted.With("amount", n, "currency", r.currency(currency)))
		}
	}
	victim.ClearItems()
	r.loseATier(victim)
	switch {
	case r.Left(d.Victim):
	case victim.base.hasBed:
		victim.respawnAt = r.Elapsed() + r.RespawnDelay
		r.RespawnIn(d.Victim, r.RespawnDelay, func() { r.revive(victim) })
		return
	case killer == nil:
		r.Announce(r.say.FinalDeath, "victim", r.Label(d.Victim))
	}
	if killer != nil && !victim.base.hasBed {
		r.AddStat(killer, finalKills, 1)
		r.Announce(r.say.FinalKill, "killer", r.Label(killer), "victim", r.Label(d.Victim))
	}
}

// revive brings a player back. One who is away waits for as long as their bed stands.
func (r *round) revive(p *member) {
	switch {
	case p.Online():
		p.Respawn(r.World(), p.base.Spawn())
		p.safeUntil, p.milkUntil = r.Elapsed()+r.RespawnSafety, 0
		r.outfit(p)
	case p.base.hasBed:
		r.RespawnIn(p.Player, time.Second, func() { r.revive(p) })
	default:
		r.Announce(r.say.FinalDeath, "victim", r.Label(p.Player))
		r.Eliminate(p.Player)
	}
}

func (r *round) spareTheRespawned(h *game.Harm) {
	if h.By != nil && h.By != h.Victim {
		r.members[h.By].safeUntil = 0
	}
	if r.Elapsed() < r.members[h.Victim].safeUntil {
		h.Deny()
	}
}

func (r *round) tendMembers() {
	for _, player := range r.Contenders() {
		if p := r.members[player]; p.Alive() {
			r.refit(p)
		} else if left := p.respawnAt - r.Elapsed(); left > 0 {
			p.ActionBar(r.say.RespawnIn.With("seconds", game.Seconds(left)))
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
	spawns := markersOf(r.World(), "spawn")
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
	for _, kind := range r.tiered() {
		next := slices.IndexFunc(kind.tiers, func(t tier) bool { return t.From > r.Elapsed() })
		if next >= 0 && kind.tiers[next].From-r.Elapsed() < soonest {
			soonest = kind.tiers[next].From - r.Elapsed()
			line = r.say.SidebarTier.With("currency", r.currency(kind.gives), "tier", roman(next+1), "time", game.Clock(soonest))
		}
	}
	return line
}

func roman(n int) string {
	return [...]string{"I", "II", "III", "IV", "V", "VI", "VII", "VIII", "IX", "X"}[n-1]
}

func (r *round) hash(h *game.StateHash) {
	for _, b := range r.bases {
		h.Bools(b.hasBed)
		h.Ints(b.levels[:]...)
		h.Ints(b.traps...)
		h.Players(b.intruders...)
	}
	for _, player := range r.Players() {
		p := r.members[player]
		h.Ints(p.owned...)
		h.Ints(ticks(p.respawnAt), ticks(p.safeUntil), ticks(p.milkUntil))
	}
	for _, g := range r.generators {
		h.Ints(g.progress, g.piled)
	}
}

func ticks(d time.Duration) int { return int(d / game.Tick) }
