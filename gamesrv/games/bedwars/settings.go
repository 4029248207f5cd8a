package bedwars

import (
	"errors"
	"fmt"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
)

type settings struct {
	Islands       int           `doc:"How many teams the built-in arena has room for: 4 or 8."`
	RespawnDelay  time.Duration `doc:"How long the dead wait, while their bed stands."`
	RespawnSafety time.Duration `doc:"How long they then take no harm, unless they attack."`
	KillCredit    time.Duration `doc:"How long after a hit or a push a death counts as a kill."`
	RejoinWindow  time.Duration `doc:"How long someone who lost their connection may return, while their bed stands."`
	BedsGoAt      time.Duration `doc:"When all beds go, and the border starts to close."`
	BorderCloses  time.Duration `doc:"How long it takes to close."`

	BaseRadius       float64 `doc:"How far from a team's bed its traps and its healing reach." min:"1" max:"100"`
	SpawnClearance   float64 `doc:"Nobody builds within this distance of a spawn." min:"0" max:"30"`
	StationClearance int     `doc:"Nobody builds within this many blocks of a shop or a generator." min:"0" max:"10"`
	BuildHeight      int     `doc:"How far above the highest spawn players may build, on a map with no build-limit marker." min:"1" max:"384"`

	Kit        []game.Loot `doc:"What players start with. Armour is worn, and leather takes the team's colour."`
	Generators generators
	Shop       game.Stock
	Upgrades   upgradeSettings
	TNT        tntSettings
	Fireball   fireballSettings
	Golem      golemSettings

	MilkLasts    time.Duration `doc:"How long someone who drank milk sets off no trap."`
	BridgeLength int           `doc:"How far a bridge egg lays its bridge." min:"1" max:"100"`
}

type generators struct {
	Iron, Gold   game.Output
	ForgeEmerald game.Output `doc:"What a team's forge gives once it is upgraded to emeralds."`
	Diamond      []tier      `doc:"Each tier has an amount, how often it comes (every), the most in a pile, and when the tier begins (from)." min:"1" max:"10"`
	Emerald      []tier      `doc:"Likewise." min:"1" max:"10"`
}

type tier struct {
	From time.Duration
	game.Output
}

func every(seconds, amount, pile int) game.Output {
	return game.Output{Amount: amount, Every: time.Duration(seconds) * time.Second, Pile: pile}
}

type upgradeSettings struct {
	Sharpness    []game.Price `doc:"The price of each level. An empty list takes an upgrade out of the shop." max:"10"`
	Protection   []game.Price `max:"10"`
	Haste        []game.Price `max:"10"`
	Regeneration []game.Price `max:"10"`
	Forge        []forgeLevel `doc:"Each level has a price and a bonus in percent, and may give emeralds." max:"10"`
	Traps        []game.Price `doc:"The price of each place in the queue of traps." max:"10"`

	BlindingLasts, RallyLasts, FatigueLasts time.Duration
}

type forgeLevel struct {
	Price    game.Price
	Bonus    int `min:"0" max:"1000"`
	Emeralds bool
}

type blast struct {
	Owner, TeamMate, Enemy float64 `min:"0" max:"100"`
}

type tntSettings struct {
	Size float64 `min:"1" max:"16"`
	Fuse time.Duration
	Push float64 `doc:"In blocks a tick." min:"0" max:"3"`
	Harm blast
}

type fireballSettings struct {
	Size     float64 `min:"1" max:"16"`
	Cooldown time.Duration
	Push     float64 `doc:"In blocks a tick." min:"0" max:"3"`
	Harm     blast
}

type golemSettings struct {
	Lasts  time.Duration
	Health float64 `min:"1" max:"1000"`
	Damage float64 `min:"0" max:"100"`
}

var defaults = settings{
	Islands: 8, RespawnDelay: 5 * time.Second, RespawnSafety: 4 * time.Second, KillCredit: 15 * time.Second, RejoinWindow: 5 * time.Minute,
	BedsGoAt: 30 * time.Minute, BorderCloses: 4 * time.Minute,
	BaseRadius: 17, SpawnClearance: 5, StationClearance: 1, BuildHeight: 30,
	Kit: []game.Loot{one(item.WoodenSword), one(item.LeatherHelmet), one(item.LeatherChestplate), one(item.LeatherLeggings), one(item.LeatherBoots)},
	Generators: generators{
		Iron: every(2, 2, 32), Gold: every(6, 2, 7), ForgeEmerald: every(60, 1, 4),
		Diamond: []tier{{0, every(30, 1, 4)}, {6 * time.Minute, every(20, 1, 6)}, {18 * time.Minute, every(15, 1, 8)}},
		Emerald: []tier{{0, every(65, 1, 4)}, {12 * time.Minute, every(50, 1, 6)}, {24 * time.Minute, every(30, 1, 8)}},
	},
	Shop: defaultShop,
	Upgrades: upgradeSettings{
		Sharpness: []game.Price{diamonds(4)}, Protection: []game.Price{diamonds(2), diamonds(4), diamonds(8), diamonds(16)},
		Haste: []game.Price{diamonds(2), diamonds(4)}, Regeneration: []game.Price{diamonds(1)},
		Forge:         []forgeLevel{{diamonds(2), 50, false}, {diamonds(4), 100, false}, {diamonds(6), 100, true}, {diamonds(8), 200, true}},
		Traps:         []game.Price{diamonds(1), diamonds(2), diamonds(3)},
		BlindingLasts: 5 * time.Second, RallyLasts: 15 * time.Second, FatigueLasts: 15 * time.Second,
	},
	TNT:       tntSettings{Size: 4, Fuse: 45 * game.Tick, Push: 1, Harm: blast{1, 5, 10}},
	Fireball:  fireballSettings{Size: 3, Cooldown: time.Second / 2, Push: 1, Harm: blast{2, 0, 2}},
	Golem:     golemSettings{Lasts: 4 * time.Minute, Health: 100, Damage: 7},
	MilkLasts: 30 * time.Second, BridgeLength: 30,
}

// Validate implements config.Validator.
func (s settings) Validate() error {
	if s.Islands != 4 && s.Islands != 8 {
		return game.At("islands", fmt.Errorf("the built-in arena comes with 4 or 8 islands, not %d", s.Islands))
	}
	return errors.Join(game.At("shop", s.Shop.CheckWares(checkUse)),
		game.At("generators.diamond", checkTiers(s.Generators.Diamond)), game.At("generators.emerald", checkTiers(s.Generators.Emerald)))
}

func checkTiers(tiers []tier) error {
	for i, t := range tiers {
		if i == 0 && t.From != 0 || i > 0 && t.From <= tiers[i-1].From {
			return game.At(fmt.Sprint(i), errors.New("the first tier has no from, and each other one a from that is later than the one before"))
		}
	}
	return nil
}

func (s settings) suit(arenas []game.Outline) error {
	if a := arenas[0]; a.Name == game.BuiltInArena && a.Teams > s.Islands {
		return game.At("islands", fmt.Errorf("max-players and team-size make %d teams, and the built-in arena has %d islands; it can have 4 or 8", a.Teams, s.Islands))
	}
	return nil
}
