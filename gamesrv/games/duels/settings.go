package duels

import (
	"fmt"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/enchant"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

type settings struct {
	Style   string `doc:"Which of the sections below a mode plays by." oneof:"classic,sumo,bridge"`
	Classic classic
	Sumo    sumo
	Bridge  bridge
}

type classic struct {
	Kits            game.Kits     `doc:"With more than one, players choose during the countdown."`
	BorderFrom      time.Duration `doc:"When the border starts to close."`
	BorderUntil     time.Duration `doc:"When it comes to rest."`
	BorderFinalSize float64       `doc:"Its side by then." min:"1" max:"1000"`
}

type sumo struct {
	Kits        game.Kits     `doc:"With more than one, players choose during the countdown."`
	PointsToWin int           `doc:"A side has a point when all of the other have fallen." min:"1" max:"100"`
	Interval    time.Duration `doc:"How long players are frozen before each further point." max:"60"`
	FallDepth   float64       `doc:"Whoever is this far below the ring has fallen." min:"0.1" max:"64"`
}

type bridge struct {
	Kits            game.Kits     `doc:"With more than one, players choose during the countdown. Leather and blocks take the team's colour."`
	PointsToWin     int           `doc:"How many goals win." min:"1" max:"100"`
	Interval        time.Duration `doc:"How long players are caged before each further point." max:"60"`
	ArrowReturn     time.Duration `doc:"How long after their last arrow a player gets another. 0 turns this off."`
	AppleHeals      float64       `doc:"The health that a golden apple restores at once." min:"0" max:"1000"`
	AppleAbsorption int           `doc:"The level of Absorption that it gives. Each is two hearts." min:"0" max:"10"`
	GoalRadius      float64       `doc:"How far a goal reaches from its marker, to the side." min:"0.5" max:"16"`
	ProtectedRadius float64       `doc:"Nobody builds or digs this near to a goal or a spawn, at any height." min:"3" max:"64"`
	BuildHeight     int           `doc:"How far above the goals players may build." min:"1" max:"256"`
	FallDepth       float64       `doc:"Whoever is this far below the goals dies." min:"1" max:"256"`
}

func some(t item.Type, n int) game.Loot { return game.Loot{Stack: item.Stack{Type: t}, Min: n, Max: n} }

func one(t item.Type) game.Loot { return some(t, 1) }

var defaults = settings{
	Style: "classic",
	Classic: classic{
		Kits: game.Kits{{Name: "classic", Items: []game.Loot{
			one(item.IronSword), one(item.FishingRod), one(item.Bow), some(item.Arrow, 5),
			one(item.IronHelmet), one(item.IronChestplate), one(item.IronLeggings), one(item.IronBoots),
		}}},
		BorderFrom: 2 * time.Minute, BorderUntil: 6 * time.Minute, BorderFinalSize: 6,
	},
	Sumo: sumo{PointsToWin: 3, Interval: 3 * time.Second, FallDepth: 2},
	Bridge: bridge{
		Kits: game.Kits{{Name: "bridge", Items: []game.Loot{
			one(item.IronSword), one(item.Bow), {Stack: item.Stack{Type: item.DiamondPickaxe}.Enchanted(enchant.Efficiency, 2)},
			some(item.Terracotta, 128), some(item.GoldenApple, 8), one(item.Arrow),
			one(item.LeatherChestplate), one(item.LeatherLeggings), one(item.LeatherBoots),
		}}},
		PointsToWin: 5, Interval: 3 * time.Second, ArrowReturn: 3500 * time.Millisecond, AppleHeals: 20, AppleAbsorption: 1,
		GoalRadius: 3, ProtectedRadius: 6, BuildHeight: 10, FallDepth: 9,
	},
}

// Validate implements config.Validator.
func (c classic) Validate() error {
	if c.BorderUntil <= c.BorderFrom {
		return game.At("border-until", fmt.Errorf("%v must be later than border-from, which is %v", c.BorderUntil, c.BorderFrom))
	}
	return nil
}

// Validate implements config.Validator.
func (b bridge) Validate() error {
	if b.ProtectedRadius < b.GoalRadius {
		return game.At("protected-radius", fmt.Errorf("%v is less than goal-radius, which is %v, so players could fill their goal in", b.ProtectedRadius, b.GoalRadius))
	}
	return nil
}
