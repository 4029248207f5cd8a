package chronodawn

import (
	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

// postGuardians fills the guardians' posts in turn, from the first-th on.
func (r *round) postGuardians(first, count int) {
	posts := r.dawn.Markers("guardian")
	kinds := []entity.Type{entity.Husk, entity.Stray, entity.WitherSkeleton}
	for i := first; i < first+count && len(posts) > 0; i++ {
		r.postGuardian(kinds[i%len(kinds)], posts[i%len(posts)])
	}
}

// postGuardian wakes a guardian that outpaces a walk but not a sprint.
func (r *round) postGuardian(kind entity.Type, post geom.Location) {
	r.dawn.SpawnMob(game.Breed{
		Kind: kind, Name: r.say.GuardianName.With(), Held: item.GoldenSword.Stack(1),
		Health: r.GuardianHealth, Damage: r.GuardianDamage, Speed: 0.105, Sight: 11, Leash: 18,
		Died: func(guardian *game.Mob, _ *game.Player) {
			if r.GuardianShards > 0 {
				r.dawn.DropItem(guardian.Pos().Up(0.5), r.shard.Times(r.GuardianShards))
			}
			r.After(r.GuardianReturn, func() { r.postGuardian(kind, post) })
		},
	}, post)
}
