package hungergames

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/sound"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// suddenDeathHarm is all the damage that sudden death does to one player: three lives, to outlast any healing.
const suddenDeathHarm = 60

type round struct {
	*game.Match
	settings
	layout
	border
	chests
	say messages

	grace   *game.Timer
	stuckAt map[*game.Player]time.Duration
	minds   map[*game.Player]*mind
}

func play(m *game.Match, cfg settings, say messages) {
	r := &round{
		Match: m, settings: cfg, say: say, layout: layoutOf(m, cfg),
		stuckAt: map[*game.Player]time.Duration{}, minds: map[*game.Player]*mind{},
	}
	m.Allow(game.Combat, game.UseItems, game.UseBlocks, game.DropItems, game.PickUpItems, game.DeathDrops, game.Hazards, game.Regeneration)
	m.Allow(game.Explosives, game.FlowingLiquids, game.DoubleChests)
	m.SetTNT(game.TNT{LitWhenPlaced: true})
	m.OnBreak(cutThroughPlants)
	m.OnPlace(r.useLoot)
	m.OnDeath(r.mourn)
	m.OnCommand("hg stuck", r.unstick)
	m.EndWhen(game.LastStanding)
	m.Sidebar(r.sidebar)
	m.Bots(r.think)
	m.HashState(r.hash)
	for _, p := range m.Alive() {
		p.AddEffect(effect.Speed, cfg.SpeedBoostLevel, cfg.SpeedBoostDuration)
		p.SetFood(20, cfg.Saturation)
	}
	r.stockTheChests()
	r.scheduleTheBorder()
	if cfg.GracePeriod > 0 {
		r.keepThePeace()
	}
	if window := min(cfg.SuddenDeath, m.TimeLeft()/2); window > 0 {
		m.After(m.TimeLeft()-window, r.beginSuddenDeath)
	}
}

// cutThroughPlants lets players clear what is in their way, and nothing that the map is built of.
func cutThroughPlants(a *game.BlockAction) {
	if b := a.Block; b.Tagged("leaves") || b.Tagged("replaceable") || b.Tagged("small_flowers") || b.Is(block.Cobweb) {
		a.Drops = nil
		a.Allow()
	}
}

// useLoot lets players set down what an owner may have added to the loot, though they cannot build.
func (r *round) useLoot(a *game.BlockAction) {
	if a.Block == block.Water || (a.Block == block.Tnt || a.Block == block.Lava) && r.grace.Left() == 0 {
		a.Allow()
	}
}

func (r *round) mourn(d game.Death) {
	d.Victim.Teleport(r.spectatorRoom)
	r.Sound(sound.EntityGenericExplode, 0.4, 0.5) // a distant cannon
	if r.State() == game.Endgame {
		d.Victim.Locate()
		d.Victim.ActionBar(nil)
		r.locate()
	}
}

func (r *round) keepThePeace() {
	r.Deny(game.Combat)
	r.Announce(r.say.GraceBegins, "seconds", game.Seconds(r.GracePeriod))
	r.grace = r.After(r.GracePeriod, func() {
		r.Allow(game.Combat)
		r.Announce(r.say.GraceEnds)
	})
	r.OnHarm(func(h *game.Harm) { // a fire that another player lit is not combat
		if r.grace.Left() > 0 && h.By != nil && h.By != h.Victim {
			h.Deny()
		}
	})
}

// beginSuddenDeath hurts everyone each second, a little more than in the second before.
func (r *round) beginSuddenDeath() {
	r.Deny(game.Regeneration)
	r.Announce(r.say.SuddenDeath)
	pulses, pulse := max(int(r.TimeLeft()/time.Second), 1), 0
	r.Every(min(time.Second, r.TimeLeft()), func() {
		pulse++
		amount := float64(2*suddenDeathHarm*pulse) / float64(pulses*(pulses+1))
		// The weakest go first, so that the healthiest wins if one pulse would kill them all.
		living := game.Shuffled(r.Match, r.Alive())
		slices.SortStableFunc(living, func(a, b *game.Player) int { return cmp.Compare(a.Health(), b.Health()) })
		for _, p := range living {
			r.Epitaph(p, r.say.Outlasted.With("victim", p))
			p.Hurt(game.Harm{Type: damage.Magic, Amount: amount, Piercing: true})
		}
	})
}

// locate shows every living player where the others are.
func (r *round) locate() {
	living := r.Alive()
	for i, p := range living {
		others := slices.Delete(slices.Clone(living), i, i+1)
		var line text.Text
		for _, other := range others {
			if line != nil {
				line = text.Join(line, text.Plain("   "))
			}
			line = text.Join(line, r.say.Locator.With("player", r.Label(other), "arrow", arrow(p.Location(), other.Pos()), "distance", int(p.Pos().Dist(other.Pos()))))
		}
		p.ActionBar(line)
		p.Locate(others...)
	}
}

// arrow points at a place from a view, with up for straight ahead.
func arrow(from geom.Location, to geom.Vec) string {
	turn := from.Facing(to).Yaw - from.Yaw
	eighths := int(math.Round(math.Mod(turn, 360) / 45))
	return [...]string{"↑", "↗", "→", "↘", "↓", "↙", "←", "↖"}[eighths&7]
}

func (r *round) sidebar() []text.Text {
	return []text.Text{r.say.SidebarBorder.With("size", int(r.World().BorderSize())), r.say.SidebarChests.With("chests", len(r.opened))}
}
