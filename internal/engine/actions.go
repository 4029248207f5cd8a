package engine

import (
	"math"

	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// Act applies something that a player's client did, as far as the rules and
// the laws of the world allow. Chat and commands are left to the host.
func (s *Sim) Act(p *Player, action mc.Action) {
	if !p.online || !wellFormed(action) {
		return
	}
	switch a := action.(type) {
	case mc.Move:
		p.move(a)
	case mc.ConfirmTeleport:
		p.teleporting = p.teleporting && a.ID != p.teleportID
	case mc.Echo:
		p.echoed(int(a.Tick))
	case mc.Loaded:
		p.loaded = true
	case mc.Settings:
		p.View.Configure(a)
	case mc.Keys:
		p.activeAt = s.now
		if p.sneak(a.Sneak); a.Sneak {
			p.View.ResetCamera()
		}
	case mc.Spectate:
		p.View.SetCamera(a.Entity)
	case mc.Sprint:
		p.sprint(a.On)
	default:
		p.activeAt = s.now
		p.handle(action)
	}
}

// wellFormed reports whether an action's angles and faces are ones. The decoder
// lets through no others, but bots and recordings do not pass through it.
func wellFormed(action mc.Action) bool {
	const widestView = 1e6
	switch a := action.(type) {
	case mc.Move:
		return math.Abs(a.Yaw)+math.Abs(a.Pitch) < widestView
	case mc.UseItem:
		return math.Abs(a.Yaw)+math.Abs(a.Pitch) < widestView
	case mc.UseBlock:
		return a.Face <= geom.East
	}
	return true
}

// handle applies what a player does with their hands.
func (p *Player) handle(action mc.Action) {
	switch a := action.(type) {
	case mc.SwingArm:
		p.swungAt = p.sim.now
		p.shown.Swing(a.OffHand)
	case mc.Attack:
		if p.hidden {
			p.View.SetCamera(a.Entity)
		} else if p.deflect(a.Entity) {
			return
		} else if target := p.reach(a.Entity); target != nil && !p.click(target) && target.living != nil {
			p.attack(target.living)
		}
	case mc.Interact:
		if target := p.reach(a.Entity); target != nil {
			p.click(target)
		}
	case mc.TeleportToPlayer:
		p.visit(a.ID)
	case mc.UseItem:
		p.at.Yaw, p.at.Pitch = a.Yaw, a.Pitch
		p.useItem(a.OffHand)
		p.View.Acknowledge(a.Sequence)
	case mc.ReleaseItem:
		p.releaseItem()
	case mc.UseBlock:
		p.useBlock(a)
		p.View.Acknowledge(a.Sequence)
	case mc.Dig:
		p.dig(a)
		p.View.Acknowledge(a.Sequence)
	case mc.SelectSlot:
		p.selectSlot(a.Slot)
	case mc.SwapHands:
		p.swapHands()
	case mc.DropItem:
		p.dropHeld(a.All)
	case mc.Click:
		p.clickWindow(a)
	case mc.LeaveWindow:
		if a.Window == p.window.id {
			p.closeWindow()
		}
	}
}

// click runs what a click on an actor does, and reports whether it does anything.
func (p *Player) click(target *actor) bool {
	if target.clicked != nil {
		target.clicked(p)
	}
	return target.clicked != nil
}
