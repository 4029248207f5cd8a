package bot

import (
	"slices"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/engine"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

func TestExplosivesLiquidsSandAndChestsPassTheStrictClient(t *testing.T) {
	terrain := stageTerrain(world.Day)
	eachVersion(t, func(t *testing.T, version string) {
		s := &stage{Sim: engine.New(1), g: playingRig(t, version)}
		s.g.quiet()
		s.Rules, s.here = ^engine.Combat, s.AddWorld(terrain)
		s.TNT = engine.TNT{Fuse: time.Second, LitWhenPlaced: true}
		s.ana, s.ben = s.AddPlayer(ana, s.here, start), s.AddPlayer(ben, s.here, geom.Location{Vec: geom.V(25, 65, 25)})
		s.Connect(s.ben, nil, mc.Settings{})
		s.Connect(s.ana, piped{s.g}, mc.Settings{ViewDistance: 4})
		s.run(5)
		b, w := s.g.bot(), s.here
		var seen []entity.Type
		play := func(held item.Type, act func()) {
			s.ana.Hold(held.Stack(1))
			s.run(1)
			act()
			for range 40 {
				s.run(1)
				for _, e := range s.g.Entities {
					seen = append(seen, e.Type)
				}
			}
			for pos := range geom.Span(geom.P(-8, 63, -8), geom.P(15, 68, 15)) {
				if got := s.g.Block(pos); got != w.Block(pos) {
					t.Fatalf("after %s the client has %s at %v, and the engine %s", held, got, pos, w.Block(pos))
				}
			}
		}

		w.SetBlock(geom.P(4, 65, 2), block.Chest.With("type", "left"))
		w.SetBlock(geom.P(5, 65, 2), block.Chest.With("type", "right"))
		w.SetBlock(geom.P(0, 65, 2), block.EnderChest)
		for chest, slots := range map[geom.Pos]int{geom.P(4, 65, 2): 54, geom.P(0, 65, 2): 27} {
			play(item.Stick, func() { b.UseBlock(chest, geom.Up) })
			require.Len(t, s.g.Window.Slots, slots)
			b.CloseWindow()
		}
		play(item.Sand, func() { b.UseBlock(geom.P(2, 64, 5), geom.Up); w.SetBlock(geom.P(8, 68, 8), block.Gravel) })
		play(item.FireCharge, func() { b.LookAt(geom.V(12, 65, 2)); b.Use() })
		play(item.WaterBucket, func() { b.LookAt(geom.V(2.5, 65, -0.5)); b.Use() })
		require.True(t, w.Block(geom.P(2, 65, -4)).Water())
		play(item.Sponge, func() { b.UseBlock(geom.P(2, 64, -1), geom.Up) })
		play(item.Tnt, func() { b.UseBlock(geom.P(2, 65, 5), geom.Up) })
		require.Len(t, s.g.Explosions, 2)
		require.True(t, s.g.Block(geom.P(2, 65, 5)).IsAir())
		for _, kind := range []entity.Type{entity.FallingBlock, entity.Fireball, entity.Tnt} {
			require.True(t, slices.Contains(seen, kind), kind.String())
		}
	})
}
