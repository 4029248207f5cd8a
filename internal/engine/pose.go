package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// A player's height in each pose, and that of their eyes.
const (
	standingHeight, standingEyes   = 1.8, 1.62
	crouchingHeight, crouchingEyes = 1.5, 1.27
	lyingHeight, lyingEyes         = 0.6, 0.4
)

// Eyes returns where the player looks from.
func (p *Player) Eyes() geom.Vec {
	switch p.height {
	case lyingHeight:
		return p.at.Up(lyingEyes)
	case crouchingHeight:
		return p.at.Up(crouchingEyes)
	}
	return p.at.Up(standingEyes)
}

// Sneaking reports whether the player holds the sneak key.
func (p *Player) Sneaking() bool { return p.sneaking }

func (p *Player) sneak(on bool) {
	if on != p.sneaking {
		p.sneaking = on
		p.View.SetSneaking(on)
		p.takePose()
	}
}

func (p *Player) sprint(on bool) {
	if on != p.sprinting {
		p.sprinting = on
		p.View.SetSprinting(on)
		p.takePose()
	}
}

// takePose works out what a client does and never reports: it swims when it
// sprints under water, and crouches or crawls wherever it does not fit.
func (p *Player) takePose() {
	p.swimming = p.sprinting && p.contact.Water && !p.dead &&
		(p.swimming || p.world.Block(p.at.Block()).Water() && p.world.Block(p.Eyes().Block()).Water())
	p.View.SetSwimming(p.swimming)
	fits := func(height float64) bool {
		return p.dead || physics.Fits(p.world.space, p.at.Vec, p.width, height)
	}
	switch {
	case p.swimming:
		p.setPose(view.Lying, lyingHeight)
	case !p.sneaking && fits(standingHeight):
		p.setPose(view.Standing, standingHeight)
	case fits(crouchingHeight):
		p.setPose(view.Crouching, crouchingHeight)
	case fits(lyingHeight): // One who is buried stays as they are.
		p.setPose(view.Lying, lyingHeight)
	}
}

func (p *Player) setPose(pose view.Pose, height float64) {
	if height != p.height {
		p.height = height
		p.View.SetPose(pose)
	}
}
