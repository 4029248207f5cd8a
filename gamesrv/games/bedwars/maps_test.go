package bedwars

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// onCrags is the game on a map that is unlike the built-in one: far from the origin, with two
// teams at different heights, forges indoors on slabs, no trader of upgrades, and only one bed built.
var onCrags = func() game.Game {
	s := spec
	s.Limits.MaxPlayers, s.Modes = 2, nil
	s.Arena = func(settings) []*world.Map {
		b := world.NewBuilder("crags", world.Dusk)
		for dye, p := range map[string]plot{"orange": {b, geom.P(500, 100, -300), 0}, "black": {b, geom.P(465, 106, -325), 1}} {
			p.fill(-5, -2, -12, 5, -1, 7, block.Stone)
			p.fill(-3, 0, -2, 3, 3, 7, block.Bricks)
			p.fill(-2, 0, -1, 2, 2, 6, block.Air)
			p.fill(0, 0, -2, 0, 1, -2, block.Air)
			p.set(0, -1, 5, block.StoneSlab)
			p.mark("spawn-"+dye, 0, 0, 0, inwards)
			p.mark("shop-"+dye, 2, 0, 2, toMinusX)
			p.mark("bed-"+dye, 0, 0, -9, inwards)
			b.Mark("iron-"+dye, geom.Location{Vec: p.at(0, -1, 5).Center()})
		}
		b.Set(cragsBed, block.RedBed.With("facing", "east").With("part", "head"))
		b.Set(cragsBed.Side(geom.West), block.RedBed.With("facing", "east"))
		b.Fill(geom.P(480, 130, -315), geom.P(484, 130, -311), block.Glass)
		for name, places := range map[string][]geom.Vec{
			"waiting": {{X: 482.5, Y: 131, Z: -312.5}}, "waiting-corner": {{X: 485, Y: 135, Z: -316}, {X: 479, Y: 129, Z: -310}},
			"build-limit": {{Y: 112}}, "void": {{Y: 90}},
		} {
			for _, at := range places {
				b.Mark(name, geom.Location{Vec: at})
			}
		}
		return []*world.Map{b.Build()}
	}
	return game.New(s)
}()

var cragsBed = geom.P(500, 100, -309)

func TestAnOwnersMarkersSetThePlatformTheBedsTheBuildLimitAndTheVoid(t *testing.T) {
	t.Parallel()
	m := table{Match: gametest.Open(t, onCrags, gametest.Options{Players: []string{"ana", "ben"}})}
	ana, ben := m.Player("ana"), m.Player("ben")
	ana.Join()
	ben.Join()
	require.Equal(t, 131.0, ana.Pos().Y)

	m.Until(m.Playing)
	m.Step()
	w := m.World()
	require.Equal(t, m.TeamOf(ana.Player).Marker("spawn").Vec, ana.Pos())
	require.True(t, w.Block(geom.P(482, 130, -313)).IsAir())
	require.Equal(t, block.OrangeBed.With("facing", "east").With("part", "head"), w.Block(cragsBed))
	require.Equal(t, block.BlackBed.With("facing", "east").With("part", "head"), w.Block(geom.P(475, 106, -325)))
	require.True(t, m.place(ana, item.RedWool, geom.P(490, 112, -300)))
	require.False(t, m.place(ana, item.RedWool, geom.P(490, 113, -305)))
	ben.MoveTo(geom.V(480, 89, -300))
	require.False(t, ben.Alive())
}

func TestBotsOfEverySkillFinishARoundOnAnOwnersMap(t *testing.T) {
	for _, skill := range []string{"easy", "normal", "hard"} {
		t.Run(skill, func(t *testing.T) {
			t.Parallel()
			m := gametest.StartWith(t, onCrags, gametest.Options{Bots: 2, Config: "games: {bed-wars: {bot-skill: " + skill + "}}"})
			require.Len(t, m.PlayOut().Winners(), 1)
			require.Less(t, m.Elapsed(), 15*time.Minute)
			require.Positive(t, m.Result().Stat(m.Winners()[0], bedsBroken))
		})
	}
}
