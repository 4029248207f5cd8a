package hungergames

import (
	"cmp"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

type settings struct {
	SpawnRadius           *float64       `doc:"Players start within this distance of the centre. Unset, they start at the map's spawn markers, and any others within 20." min:"3" max:"1000"`
	SpeedBoostDuration    time.Duration  `doc:"How long everyone has Speed at the start."`
	SpeedBoostLevel       int            `doc:"The level of that Speed." min:"1" max:"5"`
	Saturation            float64        `doc:"It never drains. Players heal a third of it each second." min:"0" max:"20"`
	GracePeriod           time.Duration  `doc:"How long players cannot hurt each other at the start. 0 turns this off."`
	SupplyDropEvery       time.Duration  `doc:"How often a chest of centre loot lands inside the border. 0 turns this off."`
	SuddenDeath           time.Duration  `doc:"How long before the time limit everyone takes rising damage; at most half the round."`
	CenterLocation        *game.Location `doc:"The middle of the spawns and of the border. Unset, it is the map's center marker."`
	SpectatorRoomLocation *game.Location `doc:"Where the dead go. Unset, it is the map's spectator marker."`

	StuckFireworkCount int           `doc:"How many fireworks /hg stuck sets off." min:"0" max:"16"`
	StuckFireworkType  string        `doc:"Their shape." oneof:"small_ball,large_ball,star,creeper,burst,ball,ball_large"`
	StuckCooldown      time.Duration `doc:"The wait between two uses of /hg stuck. 0 turns this off."`
	StuckMinHeight     float64       `doc:"Both the player and the destination of /hg stuck must be at least this high."`
	StuckAfterFight    time.Duration `doc:"How long after a fight /hg stuck is refused."`

	WorldBorder borderSettings
	Chests      chestSettings
	Maps        map[string]places `doc:"For each map by name, its own spawn-radius, center-location, spectator-room-location and final-four-location."`
}

type borderSettings struct {
	InitialSize         float64        `doc:"The side of the border at the start." min:"8" max:"60000"`
	ShrinkSchedule      []shrink       `doc:"Each entry has a size and a duration, and may have a delay before it and a loot-bonus from its start."`
	ShrinkWarning       time.Duration  `doc:"How long beforehand a shrink is announced. A shorter delay is lengthened to this."`
	FinalFourPlayers    int            `doc:"The final fight begins when the living fall to this many." min:"2"`
	FinalFourLocation   *game.Location `doc:"Where the final fight is. Unset, it is the map's final marker, or else the centre."`
	FinalFourBorderSize float64        `doc:"The side of the locked border around the final fight." min:"4" max:"60000"`
	FinalFourFreeze     time.Duration  `doc:"How long the finalists are frozen when they arrive."`
}

type shrink struct {
	Size      float64 `min:"1" max:"60000"`
	Duration  time.Duration
	Delay     time.Duration
	LootBonus float64 `min:"0" max:"27"`
}

// places are the settings that depend on the map.
type places struct {
	SpawnRadius                                              *float64 `min:"3" max:"1000"`
	CenterLocation, SpectatorRoomLocation, FinalFourLocation *game.Location
}

var defaultSchedule = []shrink{
	{Size: 220, Duration: 45 * time.Second, Delay: time.Minute},
	{Size: 130, Duration: 45 * time.Second, Delay: 30 * time.Second, LootBonus: 1.25},
	{Size: 50, Duration: 45 * time.Second, Delay: 30 * time.Second, LootBonus: 1.5},
}

var defaults = settings{
	SpeedBoostDuration: time.Minute, SpeedBoostLevel: 2, Saturation: 1, GracePeriod: 30 * time.Second, SuddenDeath: time.Minute,
	StuckFireworkCount: 3, StuckFireworkType: "large_ball", StuckCooldown: 30 * time.Second, StuckMinHeight: 50, StuckAfterFight: 10 * time.Second,
	WorldBorder: borderSettings{
		InitialSize: 300, ShrinkSchedule: defaultSchedule, ShrinkWarning: 5 * time.Second,
		FinalFourPlayers: 4, FinalFourBorderSize: 36, FinalFourFreeze: 3 * time.Second,
	},
	Chests: chestSettings{
		Center:            tier{ItemsPerRarity: map[string]int{"common": 2, "uncommon": 2, "rare": 1, "legendary": 1}},
		Normal:            tier{ItemsPerRarity: map[string]int{"common": 3, "uncommon": 2}},
		LootTables:        defaultTables,
		LateGameLootBonus: map[int]float64{6: 1.25, 3: 1.5},
		OpenedMarker:      "particles", OpenedBlock: block.OakSlab,
	},
}

// placesOn returns the places that the config sets for a map: its own, or else the shared ones.
func (s settings) placesOn(arena string) places {
	own := s.Maps[arena]
	return places{
		SpawnRadius:           cmp.Or(own.SpawnRadius, s.SpawnRadius),
		CenterLocation:        cmp.Or(own.CenterLocation, s.CenterLocation),
		SpectatorRoomLocation: cmp.Or(own.SpectatorRoomLocation, s.SpectatorRoomLocation),
		FinalFourLocation:     cmp.Or(own.FinalFourLocation, s.WorldBorder.FinalFourLocation),
	}
}

// suit checks the settings against the maps in the pool.
func (s settings) suit(arenas []game.Outline) error {
	var errs []error
	var names []string
	for _, a := range arenas {
		low, high := valleyLow, valleyHigh
		if a.Name != game.BuiltInArena {
			low, high = a.Bounds()
			errs = append(errs, s.unusedSpawns(a))
		}
		errs, names = append(errs, s.fit(a.Name, low, high)), append(names, a.Name)
	}
	for _, name := range slices.Sorted(maps.Keys(s.Maps)) {
		if !slices.Contains(names, name) {
			errs = append(errs, game.At("maps."+name, fmt.Errorf("there is no map called %q; %s", name, game.Suggest(name, names))))
		}
	}
	return errors.Join(errs...)
}

// unusedSpawns warns if the settings keep players off some of the spawn markers of an owner's map.
func (s settings) unusedSpawns(a game.Outline) error {
	set, spawns := s.placesOn(a.Name), a.Markers("spawn")
	center, all := set.CenterLocation.Or(a.Markers("center")[0]), len(spawns)
	unused := len(slices.DeleteFunc(spawns, func(at geom.Location) bool { return s.startsAt(a.Name, center.Vec, at.Vec) }))
	key, why := "spawn-radius", "only those between half of this radius and all of it count; leave it unset to use them all"
	switch {
	case unused == 0:
		return nil
	case set.SpawnRadius == nil:
		key, why = "world-border.initial-size", "they are outside the border"
	case s.Maps[a.Name].SpawnRadius != nil:
		key = "maps." + a.Name + "." + key
	}
	return game.At(key, game.Warning(fmt.Errorf("%d of the %d spawn markers of the map %s are not used: %s", unused, all, a.Name, why)))
}

// fit checks every location that applies on a map against that map's bounds.
func (s settings) fit(arena string, low, high geom.Pos) error {
	check := func(under, key string, own, shared *game.Location) error {
		if own != nil {
			return game.At("maps."+arena+"."+key, own.Within(low, high))
		}
		return game.At(under+key, shared.Within(low, high))
	}
	own := s.Maps[arena]
	return errors.Join(
		check("", "center-location", own.CenterLocation, s.CenterLocation),
		check("", "spectator-room-location", own.SpectatorRoomLocation, s.SpectatorRoomLocation),
		check("world-border.", "final-four-location", own.FinalFourLocation, s.WorldBorder.FinalFourLocation),
	)
}

// Validate implements config.Validator.
func (b borderSettings) Validate() error {
	if slices.Equal(b.ShrinkSchedule, defaultSchedule) {
		return nil // under a small initial-size, the shrinks that would grow it are passed over
	}
	var errs []error
	size := b.InitialSize
	for i, s := range b.ShrinkSchedule {
		key := fmt.Sprint("shrink-schedule.", i)
		switch {
		case s.Size == 0 || s.Duration == 0:
			errs = append(errs, game.At(key, errors.New("a shrink needs a size and a duration, as in {size: 100, duration: 60}")))
		case s.Size >= size:
			errs = append(errs, game.At(key+".size", fmt.Errorf("the border is at %v by then, so it cannot shrink to %v", size, s.Size)))
		default:
			size = s.Size
		}
	}
	return errors.Join(errs...)
}
