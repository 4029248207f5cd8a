package duels

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// Distances from the middle of the walkway.
const (
	walkwayEnd = 20
	goalX      = 27
	islandX    = 31
	spawnX     = 37
)

const (
	islandRadius = 11
	pitDepth     = 3
	balconyY     = 5
)

// shore is one side's half of the map.
type shore struct {
	*world.Builder
	name                      string
	side                      int // the sign of x
	clay, concrete, glass     block.State
	treeLog, treeLeaves, bush block.State
}

// twinIslands returns two floating islands, each with a pit before a gatehouse, and a wall of one block's width between them.
func twinIslands() *world.Map {
	b := world.NewBuilder("islands", world.Day)
	for _, s := range []shore{
		{b, "red", -1, block.RedTerracotta, block.RedConcrete, block.RedStainedGlass, block.CherryLog, block.CherryLeaves, block.Poppy},
		{b, "blue", 1, block.BlueTerracotta, block.BlueConcrete, block.BlueStainedGlass, block.BirchLog, block.AzaleaLeaves, block.Cornflower},
	} {
		s.raiseIsland()
		s.raiseGatehouse()
		b.Fill(s.at(1, -7, 0), s.at(walkwayEnd, 0, 0), s.clay)
		for _, z := range []int{-8, 8} {
			plantTree(b, s.at(islandX, 1, z), 4, 2, s.treeLog, s.treeLeaves)
		}
		b.Mark("goal-"+s.name, geom.Location{Vec: s.at(goalX, 1-pitDepth, 0).Bottom()})
		b.Mark("spawn-"+s.name, s.at(spawnX, balconyY+1, 0).Bottom().Facing(geom.P(0, floorY+1, 0).Bottom()))
	}
	b.Fill(geom.P(0, floorY-7, 0), geom.P(0, floorY, 0), block.WhiteTerracotta)
	b.Mark("spectator", geom.V(0.5, floorY+12, 18.5).Facing(geom.P(0, floorY, 0).Bottom()))
	return b.Build()
}

// at returns a position by its distance from the middle, and its height above the floor.
func (s shore) at(x, y, z int) geom.Pos { return geom.P(s.side*x, floorY+y, z) }

func (s shore) raiseIsland() {
	eachInDisc(islandRadius, func(x, z int, dist float64) {
		top := s.at(islandX+x, 0, z)
		if islandX+x <= walkwayEnd && z != 0 {
			return
		}
		hangRock(s.Builder, top, islandRadius-dist)
		switch fromGoal := top.Bottom().Dist(s.at(goalX, 0, 0).Bottom()); {
		case fromGoal < 2.5:
			s.Fill(top.Up(1-pitDepth), top, block.Air)
			s.Set(top.Up(-pitDepth), s.glass)
			s.Set(top.Up(-pitDepth-1), block.SeaLantern)
		case fromGoal < 3.7:
			s.Fill(top.Up(-pitDepth), top, s.concrete)
		case fromGoal < 5 || max(z, -z) <= 1:
			s.Set(top, speckle(top, block.SmoothQuartz, block.QuartzBricks))
		case dist > islandRadius-0.8:
			s.Set(top, speckle(top, block.StoneBricks, block.MossyStoneBricks))
		default:
			s.Set(top, block.GrassBlock)
			s.Set(top.Up(1), speckle(top, block.Air, block.Air, block.Air, block.Air, block.ShortGrass, s.bush))
		}
	})
}

// raiseGatehouse builds two towers behind the goal, with the balcony that the side starts on between them.
func (s shore) raiseGatehouse() {
	const x, height = islandX + 8, 13
	s.Fill(s.at(spawnX-1, balconyY, -3), s.at(x, balconyY, 3), block.SmoothQuartz)
	s.Fill(s.at(spawnX-1, balconyY-1, -3), s.at(x, balconyY-1, 3), s.concrete)
	s.Fill(s.at(x+1, 1, -3), s.at(x+1, 11, 3), block.QuartzBricks)
	s.Fill(s.at(x+1, 7, -2), s.at(x+1, 9, 2), s.glass)
	s.Fill(s.at(x+1, 10, -1), s.at(x+1, 10, 1), s.glass)
	for z := -2; z <= 2; z += 2 {
		s.Set(s.at(x+1, 12, z), block.ChiseledQuartzBlock)
	}
	for _, z := range []int{-5, 5} {
		s.Fill(s.at(x-1, 0, z-1), s.at(x+1, height, z+1), block.QuartzPillar)
		s.Fill(s.at(x-1, 4, z), s.at(x-1, 8, z), s.concrete)
		s.Fill(s.at(x-1, height-1, z-1), s.at(x+1, height-1, z+1), block.SeaLantern)
		for y, reach := range []int{2, 1, 1, 0, 0} {
			s.Fill(s.at(x-reach, height+1+y, z-reach), s.at(x+reach, height+1+y, z+reach), s.concrete)
		}
		s.Set(s.at(x, height+6, z), block.GoldBlock)
	}
}
