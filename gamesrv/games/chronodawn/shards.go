package chronodawn

import (
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/particle"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
)

const (
	shardType = item.AmethystShard
	bankRange = 3
	// shardsPerObjective is how many banked shards earn the experience of one objective.
	shardsPerObjective = 10
)

func (r *round) growShards() {
	r.shard = item.Stack{Type: shardType, Count: 1, Name: string(r.say.ShardName), Lore: string(r.say.ShardLore), Glint: true}
	for _, at := range r.dawn.Markers("shard") {
		r.growShard(at.Up(0.5))
	}
	r.camp.AddLabel(r.camp.Marker("bank").Up(2.2), r.say.BankLabel.With())
	r.camp.AddExhibit(geom.Location{Vec: r.camp.Marker("bank").Up(1.3)}, r.shard, 1)
}

// growShard hangs a shard at a place, and another some time after it is taken.
func (r *round) growShard(at geom.Vec) {
	shard := r.dawn.PinItem(at, r.shard)
	shard.Glow()
	var watch *game.Timer
	watch = r.Every(time.Second, func() {
		if shard.Gone() {
			watch.Stop()
			r.After(r.ShardRegrowth, func() { r.growShard(at) })
		}
	})
}

func (r *round) bank(p *game.Player) {
	at := r.camp.Marker("bank").Vec
	if p.World() != r.camp || p.Pos().Dist(at) > bankRange || p.Count(shardType) == 0 {
		return
	}
	shards := p.Take(shardType, p.Count(shardType))
	for range (r.Score(p)+shards)/shardsPerObjective - r.Score(p)/shardsPerObjective {
		r.Achieve(p)
	}
	r.AddScore(p, shards)
	r.Announce(r.say.Banked, "player", p, "shards", shards, "score", r.Score(p))
	r.camp.Sound(at, sound.BlockAmethystBlockChime, 2, 1)
	r.camp.Particles(at.Up(1), particle.Particle{Type: particle.EndRod}, 30, 0.6)
}
