package bedwars

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// ruleSpecialItems gives their meaning to the wares that do more than vanilla's item would.
func (r *round) ruleSpecialItems() {
	r.OnConsumed(func(p *game.Player, what item.Stack) {
		if r.store.WareOf(what).Does == "avoid-traps" {
			r.milk[p] = r.After(r.MilkLasts, func() {})
		}
	})
	r.OnUseBlock(r.raiseGolem)
	r.Every(game.Tick, func() {
		for _, egg := range r.World().Projectiles() {
			if r.store.WareOf(egg.Item).Does == "bridge" {
				r.layBridge(egg)
			}
		}
	})
}

func (r *round) raiseGolem(use *game.BlockAction) {
	if r.store.WareOf(use.Item).Does != "golem" {
		return
	}
	w, at := r.World(), use.Pos.Up(1)
	if use.Deny(); world.FootingAt(w, at) == world.NoFooting || w.Block(at.Up(2)).Solid() {
		return
	}
	use.Player.Take(use.Item.Type, 1)
	golem := w.SpawnMob(game.Breed{
		Kind: entity.IronGolem, Owner: use.Player, Health: r.Golem.Health, Damage: r.Golem.Damage, Speed: 0.11, Sight: 12, Leash: r.BaseRadius,
	}, geom.Location{Vec: at.Bottom()})
	team, until := r.TeamOf(use.Player), r.Elapsed()+r.Golem.Lasts
	var timer *game.Timer
	timer = r.Every(time.Second, func() {
		if left := until - r.Elapsed(); left > 0 && golem.Alive() && team.Standing() {
			golem.SetName(r.say.Golem.With("team", team.Title(), "seconds", game.Seconds(left)))
			return
		}
		if timer.Stop(); golem.Alive() {
			golem.Remove()
		}
	})
}

// layBridge puts wool under the stretch that an egg has just flown, low enough for its thrower to step onto.
func (r *round) layBridge(egg game.Projectile) {
	const (
		below      = 2.1
		throwSpeed = 1.5 // blocks a tick
	)
	if float64(egg.Age/game.Tick)*throwSpeed > float64(r.BridgeLength) {
		return
	}
	w, wool := r.World(), r.TeamOf(egg.Owner).PaintBlock(block.WhiteWool)
	for step := range 4 {
		at := egg.At.Sub(egg.Velocity.Mul(float64(step) / 4)).Up(-below)
		for pos := range geom.Span(at.Sub(geom.V(0.5, 0, 0.5)).Block(), at.Add(geom.V(0.5, 0, 0.5)).Block()) {
			cube := geom.Body(pos.Bottom(), 1, 1)
			inTheWay := func(p *game.Player) bool { return cube.Overlaps(geom.Body(p.Pos(), 0.6, 1.8)) }
			if w.Block(pos).IsAir() && r.refusalAt(pos) == nil && !slices.ContainsFunc(r.Alive(), inTheWay) {
				w.SetBlockBy(pos, wool, egg.Owner)
			}
		}
	}
}
