package engine

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

// enderPearl brings its thrower to where it lands, unless they have died since.
type enderPearl struct{ throwerLives func() bool }

func (enderPearl) use(p *Player, h hand) bool {
	p.Cool(item.EnderPearl, time.Second)
	throw(p, h, flight{kind: entity.EnderPearl, speed: 1.5, gravity: 0.03, drag: 0.99}, sound.EntityEnderPearlThrow, enderPearl{p.life()})
	return true
}

// strike looks back along the pearl's path for the nearest place where its thrower fits.
func (e enderPearl) strike(r *projectile, target *living, hit physics.Hit) {
	snowball{}.strike(r, target, hit)
	p, back := r.owner, r.velocity.Unit().Mul(-0.35)
	if !e.throwerLives() || !p.acts() || p.world != r.world {
		return
	}
	for steps := range 8 {
		for _, drop := range [...]float64{0, standingHeight} { // under a ceiling, it is the head that arrives
			to := r.at.Add(back.Mul(float64(steps))).Up(-drop)
			if physics.Collides(r.world, geom.Body(to, p.width, standingHeight)) || r.world.locksIn(p.at.Vec, to) {
				continue
			}
			p.Teleport(geom.Location{Vec: to, Yaw: p.at.Yaw, Pitch: p.at.Pitch})
			p.world.View.Sound(to, sound.EntityPlayerTeleport, 1, 1)
			if p.sim.allows(FallDamage) {
				p.Hurt(Harm{Type: damage.EnderPearl, Amount: 5})
			}
			return
		}
	}
}
