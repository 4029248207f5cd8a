package bedwars

import (
	"slices"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func (r *round) currency(t item.Type) text.Text {
	if i := slices.Index(currencies[:], t); i >= 0 {
		return [...]text.Template{r.say.Iron, r.say.Gold, r.say.Diamond, r.say.Emerald}[i].With()
	}
	return text.Plain(strings.ReplaceAll(t.String(), "_", " "))
}

func isArmour(t item.Type) bool { return t.Tagged("enchantable/armor") }

// outfit gives a player who has nothing the kit, and what they keep from life to life.
func (r *round) outfit(p *game.Player) {
	r.store.Issue(p, r.Kit...)
	r.store.Restore(p)
	r.refit(p)
}

// refit brings what a player has into line with their team's upgrades, and sees that they have a sword.
func (r *round) refit(p *game.Player) {
	isSword := func(s item.Stack) bool { return s.Type.Tagged("swords") }
	if i := slices.IndexFunc(r.Kit, func(l game.Loot) bool { return isSword(l.Stack) }); i >= 0 && !slices.ContainsFunc(p.Items(), isSword) {
		r.store.Issue(p, r.Kit[i])
	}
	home := r.homeOf(p)
	levels := home.levels
	p.ChangeItems(func(s item.Stack) item.Stack {
		switch {
		case s.Type == item.Bucket || s.Type == item.GlassBottle:
			return item.Stack{}
		case isSword(s) && s.Enchants.Level(enchant.Sharpness) < levels[sharpnessUpgrade]:
			return s.Enchanted(enchant.Sharpness, levels[sharpnessUpgrade])
		case s.Enchants.Level(enchant.Protection) < levels[protectionUpgrade] && isArmour(s.Type):
			return s.Enchanted(enchant.Protection, levels[protectionUpgrade])
		}
		return s
	})
	if p.EffectLevel(effect.Haste) < levels[hasteUpgrade] {
		p.AddEffect(effect.Haste, levels[hasteUpgrade], game.Forever)
	}
	if level := levels[regenerationUpgrade]; p.EffectLevel(effect.Regeneration) < level && r.inBase(home, p.Pos()) {
		p.AddEffect(effect.Regeneration, level, 5*time.Second)
	}
}
