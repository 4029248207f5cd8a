package engine

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/inventory"
	"github.com/roundhouse-mc/roundhouse/internal/engine/view"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// shownActor is all that the view may read of an actor.
type shownActor struct{ a *actor }

func (s shownActor) Pos() geom.Vec { return s.a.at.Vec }

func (s shownActor) Placement() view.Placement {
	return view.Placement{At: s.a.at, Velocity: s.a.velocity, OnGround: s.a.onGround, Hidden: s.a.hidden}
}

// shownPlayer is all that the view may read of a player.
type shownPlayer struct{ p *Player }

func (s shownPlayer) Pos() geom.Vec { return s.p.at.Vec }

func (s shownPlayer) Placement() view.Placement { return shownActor{&s.p.actor}.Placement() }

func (s shownPlayer) Mode() view.Mode {
	switch p := s.p; {
	case p.hidden:
		return view.Spectating
	case p.acts() && (p.sim.allows(BreakBlocks|PlaceBlocks|FireDamage|SetSpawn) || len(p.sim.On.Break) > 0):
		return view.Building
	default:
		return view.Walking
	}
}

func (s shownPlayer) Status() view.Status {
	p := s.p
	return view.Status{
		Dead: p.dead, Frozen: p.frozen, MayFly: p.mayFly, Health: p.health, Food: p.food.level, Saturation: p.food.saturation,
		Attributes: view.Attributes{
			MaxHealth: p.maxHealth, Speed: p.gait().Speed, JumpStrength: jumpStrength,
			AttackSpeed: p.sim.weaponOf(p.inv.Hand(false).Type).speed, Armor: p.armor().points,
			MiningEfficiency: efficiencyBonus(p.inv.Hand(false)),
		},
	}
}

func (s shownPlayer) Inventory() *inventory.Inventory { return &s.p.inv }

func (s shownPlayer) Window() (int32, []item.Stack) { return s.p.sim.OpenWindow(s.p) }
