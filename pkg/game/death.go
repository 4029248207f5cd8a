package game

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// nextLine is a game's own words for the next death of one player.
type nextLine struct {
	victim *Player
	line   text.Text
}

// Kill ends a player's life, and announces it with the given line in place of
// the usual one. The kill goes to by, or if that is nil to whoever last did harm.
func (m *Match) Kill(victim, by *Player, line text.Text) {
	m.Epitaph(victim, line)
	victim.Kill(damage.GenericKill, by)
}

// Epitaph sets the line for a player's death, should it come within this tick.
func (m *Match) Epitaph(victim *Player, line text.Text) { m.nextLine = nextLine{victim, line} }

// QuietDeaths is for a game in which players die all the time. Only the victim
// reads of a death in chat, and the killer on their action bar.
func (m *Match) QuietDeaths() { m.quiet = true }

func (m *Match) tellOf(d Death, line text.Text) {
	if !m.quiet {
		m.Tell(line)
		return
	}
	d.Victim.Tell(line)
	if d.Killer != nil {
		d.Killer.ActionBar(line)
	}
}

// RespawnIn keeps a player who has just died in the round. After d, it calls
// revive, which should call one of their Respawn methods.
func (m *Match) RespawnIn(p *Player, d time.Duration, revive func()) {
	s := m.seatOf(p)
	if !s.in() || s.walkedOut {
		return
	}
	s.respawn.Stop()
	s.respawn = m.After(d, revive)
	p.Title(m.rules.notices.Respawning.With(), nil, d/2)
}

// KeepIn keeps a player who has just died in the round, until the game calls one of their Respawn methods.
func (m *Match) KeepIn(p *Player) {
	s := m.seatOf(p)
	s.kept = !s.walkedOut
}

func (m *Match) died(d Death) {
	s := m.seatOf(d.Victim)
	if m.state < Active { // only a spawn over the void can do this
		d.Victim.Respawn(m.World(), m.nextSpawn(s))
		return
	}
	switch own := m.nextLine; {
	case s.walkedOut && d.Killer != nil:
		m.Announce(m.rules.notices.LeftFight, "player", d.Victim, "killer", d.Killer)
	case s.walkedOut:
		m.Announce(m.rules.notices.Left, "player", d.Victim)
	case own.victim == d.Victim:
		m.nextLine = nextLine{}
		m.tellOf(d, own.line)
	default:
		m.tellOf(d, m.deathLine(d))
	}
	s.kept = false
	m.death.Fire(d)
	if !d.Victim.Alive() && !s.kept && s.respawn.Left() == 0 {
		m.oust(s)
	}
}

// oust puts a player out of the round, and ends the round at that very moment
// if it should end. That is what gives two deaths in one tick one result.
func (m *Match) oust(s *seat) {
	if !s.in() || !m.Playing() {
		return
	}
	m.ousted++
	s.outAs, s.lasted = m.ousted, m.tick-m.startedAt
	if m.checkEndings(); m.Playing() {
		s.player.Title(m.rules.notices.Eliminated.With(), m.rules.notices.Spectating.With(), 2*time.Second)
		m.offerAnother(s.player)
		m.eliminated.Fire(s.player)
	}
	if t := s.team; t != nil && !t.Standing() && m.Playing() {
		if m.inTeams() {
			m.Announce(m.rules.notices.Teams.Out, "team", t.Title())
		}
		m.teamOut.Fire(t)
	}
}

func (m *Match) deathLine(d Death) text.Text {
	l, victim := m.Lines, m.Label(d.Victim)
	var line text.Template
	switch d.Cause {
	case damage.Fall, damage.EnderPearl:
		line = l.Fall
	case damage.OutOfWorld:
		line = l.Void
	case damage.InFire, damage.OnFire:
		line = l.Fire
	case damage.Lava:
		line = l.Lava
	case damage.Magic:
		line = l.Poison
	case damage.IndirectMagic:
		line = l.Magic
	case damage.Wither:
		line = l.Wither
	case damage.Explosion:
		line = l.Blast
	case damage.OutsideBorder:
		line = l.Border
	case damage.Drown:
		line = l.Drown
	case damage.MobAttack:
		line = l.Mob
	default:
		if d.Killer != nil {
			return l.Kill.With("killer", m.Label(d.Killer), "victim", victim)
		}
		line = l.Died
	}
	if d.Killer != nil {
		return l.Credited.With("death", line.With("victim", victim), "killer", m.Label(d.Killer), "victim", victim)
	}
	return line.With("victim", victim)
}
