package chronodawn

import (
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

const (
	lastCall = 30 * time.Second // before the end, when a bot takes home whatever it has
	patience = 15 * time.Second // for one shard, which may lie out of reach
	robRange = 12
)

// plan is what a bot has in mind.
type plan struct {
	questAt time.Duration // when it sets out for the materials, which leaves people the first try
	load    int           // how many shards it thinks are worth the walk home
	shard   *game.Drop
	until   time.Duration
}

func (r *round) think(b *game.Bot) {
	mind := r.plans[b.Player]
	if mind == nil {
		mind = &plan{questAt: r.TimeLeft() * time.Duration(15+r.Rand.IntN(25)) / 100, load: 12 + r.Rand.IntN(12)}
		r.plans[b.Player] = mind
	}
	shards := b.Count(shardType)
	switch {
	case b.World() == r.camp && shards > 0:
		b.GoTo(r.camp.Marker("bank").Vec, 1)
	case b.World() == r.camp && r.stable && r.TimeLeft() < lastCall: // too late for another trip
	case b.World() == r.camp:
		b.GoTo(r.entrance.at, 0)
	case r.defend(b), eat(b):
	case b.Health() < 14 && b.Has(item.Bread) && r.TimeLeft() > lastCall: // it rests
	case !r.stable && r.Elapsed() >= mind.questAt:
		r.quest(b)
	case r.stable && (shards >= mind.load || shards > 0 && r.TimeLeft() < lastCall):
		b.GoTo(r.exit.at, 0)
	case r.rob(b):
	default:
		r.gather(b, mind)
	}
}

// defend fights whatever is upon the bot, or runs for the portal when badly hurt. It reports whether anything is.
func (r *round) defend(b *game.Bot) bool {
	var foes []game.Target
	for _, guardian := range r.dawn.Mobs() {
		if guardian.Prey() == b.Player {
			foes = append(foes, guardian)
		}
	}
	if b.SinceFight() < 3*time.Second && !r.sheltered(b.Player) {
		for _, rival := range b.Rivals() {
			if rival.SinceFight() == b.SinceFight() {
				foes = append(foes, rival)
			}
		}
	}
	foe, ok := game.Nearest(b.Pos(), foes)
	switch {
	case !ok:
		return false
	case b.Health() < 8 && !r.sheltered(b.Player):
		b.GoTo(r.dawn.Marker("arrival").Vec, 1)
	case foe.Pos().Dist(b.Pos()) > 5:
		return false
	default:
		b.Wield(item.IronSword)
		b.Fight(foe)
	}
	return true
}

// rob goes for a rival nearby who glows with shards, and reports whether there is one.
func (r *round) rob(b *game.Bot) bool {
	laden := slices.DeleteFunc(b.Rivals(), func(p *game.Player) bool { return !r.glowing[p] || r.sheltered(p) })
	prey, ok := game.Nearest(b.Pos(), laden)
	if !ok || !r.PlayerCombat || r.glowing[b.Player] || prey.Pos().Dist(b.Pos()) > robRange {
		return false
	}
	b.Wield(item.IronSword)
	b.Fight(prey)
	return true
}

// eat reports whether the bot has stopped to eat.
func eat(b *game.Bot) bool {
	food, _ := b.Food()
	return food < 18 && b.Eat()
}

func (r *round) quest(b *game.Bot) {
	next, lacks := game.Nearest(b.Pos(), r.lacking(b.Player))
	switch {
	case lacks:
		b.GoTo(next.at, 1.5)
	case !b.Wield(stabilizerType):
		b.Craft(materialTypes[:]...)
	case b.GoTo(r.exit.at, 2):
		b.UseBlock(r.exit.at.Block().Up(-1))
	}
}

func (r *round) gather(b *game.Bot, mind *plan) {
	if mind.shard == nil || mind.shard.Gone() || r.Elapsed() > mind.until {
		shards := slices.DeleteFunc(slices.Clone(r.dawn.Drops()), func(d *game.Drop) bool {
			taken := slices.ContainsFunc(b.Rivals(), func(p *game.Player) bool { return r.plans[p] != nil && r.plans[p].shard == d })
			return d.Stack().Type != shardType || d == mind.shard || taken
		})
		mind.shard, _ = game.Nearest(b.Pos(), shards)
		mind.until = r.Elapsed() + patience
	}
	if mind.shard == nil {
		b.Wander(r.exit.at, 16)
		return
	}
	b.GoTo(mind.shard.Pos(), 0.8)
}
