package game_test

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

// crossing is one bot on an island, with wool, and a goal on another.
type crossing struct {
	*gametest.Match
	bot  *game.Player
	goal geom.Vec
	how  game.Building
}

const woolGiven = 128

func newCrossing(t *testing.T, skill game.Skill, to geom.Pos, extra func(*world.Builder)) *crossing {
	c := &crossing{goal: to.Bottom(), how: game.Building{Block: item.RedWool}}
	g := game.New(game.Spec[struct{}, struct{}]{
		Name: "crossing", Limits: game.Limits{MinPlayers: 1},
		Arena: func(struct{}) []*world.Map {
			b := world.NewBuilder("islands", world.Day)
			for _, middle := range []geom.Pos{geom.P(0, 64, 0), to} {
				for depth := range 4 { // They taper, so one that is higher overhangs.
					b.Fill(middle.Add(geom.P(depth-4, -1-depth, depth-4)), middle.Add(geom.P(4-depth, -1-depth, 4-depth)), block.Stone)
				}
			}
			b.Mark("spawn", geom.Location{Vec: geom.P(0, 64, 0).Bottom()})
			if extra != nil {
				extra(b)
			}
			return []*world.Map{b.Build()}
		},
		Play: func(m *game.Match, _, _ struct{}) {
			m.Allow(game.PlaceBlocks, game.BreakBlocks)
			m.Bots(func(b *game.Bot) {
				b.SetSkill(skill)
				b.BuildTo(c.goal, 1, c.how)
			})
		},
	})
	c.Match = gametest.StartWith(t, g, gametest.Options{Bots: 1})
	c.bot = c.Alive()[0]
	c.bot.Give(item.RedWool.Stack(64), item.RedWool.Stack(woolGiven-64))
	return c
}

// cross returns how long the bot took to its goal.
func (c *crossing) cross(t *testing.T) time.Duration {
	t.Helper()
	start := c.Elapsed()
	for c.bot.Pos().Dist(c.goal) > 1 {
		require.True(t, c.bot.Alive() && c.Elapsed()-start < 90*time.Second, "the bot is at %v", c.bot.Pos())
		c.Step()
	}
	return c.Elapsed() - start
}

func (c *crossing) placed() int { return woolGiven - c.bot.Count(item.RedWool) }

func TestBotBridgesToAnIslandWhereverItLies(t *testing.T) {
	for name, to := range map[string]geom.Pos{
		"ahead": geom.P(30, 64, 0), "askew": geom.P(-28, 64, 21), "above": geom.P(3, 72, -26), "below": geom.P(-25, 57, -12),
	} {
		t.Run(name, func(t *testing.T) {
			for skill := game.Easy; skill <= game.Hard; skill++ {
				c := newCrossing(t, skill, to, nil)
				c.cross(t)
				require.LessOrEqual(t, c.placed(), max(to.X, -to.X)+max(to.Z, -to.Z)+max(to.Y-64, 0))
			}
		})
	}
}

func TestBetterBotsBridgeFaster(t *testing.T) {
	took := func(s game.Skill) time.Duration { return newCrossing(t, s, geom.P(40, 64, 0), nil).cross(t) }
	easy, normal, hard := took(game.Easy), took(game.Normal), took(game.Hard)
	t.Log(easy, normal, hard)
	require.Greater(t, easy, normal)
	require.Greater(t, normal, hard)
}

func TestBotTakesABridgeThatStandsAndMendsItsGap(t *testing.T) {
	c := newCrossing(t, game.Normal, geom.P(40, 64, 0), func(b *world.Builder) {
		b.Fill(geom.P(5, 63, 4), geom.P(35, 63, 4), block.BlueWool)
	})
	c.Advance(2 * time.Second)
	c.World().SetBlock(geom.P(25, 63, 4), block.Air)

	c.cross(t)

	require.Equal(t, 1, c.placed())
}

func TestBotBridgesFromARimOfSlabs(t *testing.T) {
	c := newCrossing(t, game.Normal, geom.P(20, 64, 0), func(b *world.Builder) {
		b.Fill(geom.P(5, 63, -4), geom.P(6, 63, 4), block.OakSlab)
	})
	c.cross(t)
}

func TestBotBuildsOnlyWhereItMay(t *testing.T) {
	c := newCrossing(t, game.Normal, geom.P(20, 64, 0), nil)
	c.how.MayPlace = func(p geom.Pos) bool { return p.Z == 3 }

	c.cross(t)

	require.Equal(t, block.RedWool, c.World().Block(geom.P(10, 63, 3)))
	require.Equal(t, 11, c.placed())
}

func TestBotDigsThroughAWallThatItMayBreak(t *testing.T) {
	c := newCrossing(t, game.Normal, geom.P(8, 64, 0), func(b *world.Builder) {
		b.Fill(geom.P(3, 64, -4), geom.P(4, 68, 4), block.BlueWool)
	})
	c.how = game.Building{}
	c.Advance(5 * time.Second)
	require.Less(t, c.bot.Pos().X, 3.0)

	c.how.MayBreak = func(p geom.Pos) bool { return c.World().Block(p) == block.BlueWool }
	c.cross(t)
}

func TestBotThatRunsOutOfBlocksStaysOnItsBridge(t *testing.T) {
	c := newCrossing(t, game.Hard, geom.P(40, 64, 0), nil)
	c.bot.Take(item.RedWool, woolGiven-10)

	c.Advance(20 * time.Second)

	require.True(t, c.bot.Alive())
	require.InDelta(t, 14.5, c.bot.Pos().X, 1)
}
