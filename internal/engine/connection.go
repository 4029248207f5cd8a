package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
)

// Connect gives a player a client, in place of any earlier one, and shows it
// everything from the start. A nil client plays without being shown anything.
func (s *Sim) Connect(p *Player, client view.Client, settings mc.Settings) {
	s.Disconnect(p)
	p.online, p.activeAt = true, s.now
	p.View.Connect(client, settings)
	p.enterWorld()
}

// Disconnect takes a player's client away. Their body stays.
func (s *Sim) Disconnect(p *Player) {
	p.online, p.loaded, p.teleporting, p.sawTick = false, false, false, 0
	p.knocks.excuse()
	p.View.Disconnect()
	p.closeWindow()
	p.letGo()
}

// letGo releases all keys and buttons, which a client that starts afresh takes to be up.
func (p *Player) letGo() {
	p.stopUsing()
	p.cutLine()
	p.sneak(false)
	p.sprint(false)
	p.digging, p.hasty = digging{}, digging{}
}

// Loaded reports whether a player's client has said that it shows the world.
func (s *Sim) Loaded(p *Player) bool { return p.loaded }

// Idle returns the number of ticks since a player last looked around, walked or clicked.
func (s *Sim) Idle(p *Player) int { return s.now - p.activeAt }

// enterWorld follows a new connection or a change of world, after which a client knows nothing of its body.
func (p *Player) enterWorld() {
	p.loaded = false
	p.place(p.at, false)
	p.View.Load()
	if p.world.border.set {
		p.View.ShowBorder(p.world.shownBorder())
	}
	for _, e := range p.effects {
		p.showEffect(e)
	}
	for _, c := range p.cooldowns {
		if left := c.until - p.sim.now; left > 0 {
			p.View.Cooldown(c.item, left)
		}
	}
}
