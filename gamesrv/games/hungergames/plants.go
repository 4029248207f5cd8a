package hungergames

import (
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// plant grows whatever belongs on a column: woods and meadows come in patches.
func (l *land) plant(x, z int) {
	c := l.at(x, z)
	at := geom.P(x, c.y+1, z)
	if c.y == waterY-1 && l.rand.IntN(14) == 0 && l.Get(at) == block.Water && l.Get(at.Up(1)).IsAir() && !c.taken {
		l.Set(at.Up(1), block.LilyPad)
	}
	if l.Get(at.Up(-1)) != block.GrassBlock || !l.Get(at).IsAir() {
		return
	}
	woods, roll := noise(10, x, z, 38, 1), l.rand.IntN(1000)
	switch {
	case !c.taken && (woods > -0.1 && roll < 45 || roll < 4) && l.roomForATree(x, z):
		l.tree(at)
	case !c.taken && roll > 997 && l.roomForATree(x, z):
		l.crown(at, 1, l.anyOf(block.MossyCobblestone, block.Andesite, block.OakLeaves))
		l.crown(at.Up(1), 0, l.Get(at))
	case woods < -0.25 && roll%9 == 0:
		flowers := [...]block.State{block.Poppy, block.Dandelion, block.Cornflower, block.OxeyeDaisy, block.Allium}
		l.Set(at, flowers[int(noise(11, x, z, 12, 4)+5)%len(flowers)])
	case woods > 0.2 && roll%17 == 0:
		l.Set(at, block.Fern)
	case roll%8 == 0:
		l.Set(at, block.ShortGrass)
	}
}

// roomForATree claims the ground around a trunk, which keeps a way open between any two.
func (l *land) roomForATree(x, z int) bool {
	room := true
	eachColumn(2, func(dx, dz int) { room = room && !l.at(x+dx, z+dz).taken })
	if room {
		eachColumn(1, func(dx, dz int) { l.at(x+dx, z+dz).taken = true })
	}
	return room
}

// tree grows spruce on high ground, cherry by the temple, and elsewhere birch or oak.
func (l *land) tree(root geom.Pos) {
	log, leaves, height, crown := block.OakLog, block.OakLeaves, 6+l.rand.IntN(2), []int{1, 2, 3, 2}
	switch {
	case float64(root.Y)+noise(12, root.X, root.Z, 9, 3) > 77:
		log, leaves, height, crown = block.SpruceLog, block.SpruceLeaves, 9+l.rand.IntN(3), []int{0, 0, 1, 1, 2, 1, 3, 2}
	case length(root.X+92, root.Z-100) < 42:
		log, leaves, crown = block.CherryLog, block.CherryLeaves, []int{2, 3, 3}
	case noise(13, root.X, root.Z, 45, 1) > 0.2:
		log, leaves, height, crown = block.BirchLog, block.BirchLeaves, height+1, []int{0, 1, 2, 2}
	}
	for depth, radius := range crown {
		l.crown(root.Up(height-depth), radius, leaves.With("persistent", "true"))
	}
	l.Fill(root, root.Up(height-2), log)
	l.Set(root.Up(-1), block.Dirt)
}

// crown fills the air in a level disc.
func (l *land) crown(middle geom.Pos, radius int, with block.State) {
	eachColumn(radius, func(x, z int) {
		if at := middle.Add(geom.P(x, 0, z)); x*x+z*z <= radius*radius+radius/2 && l.Get(at).IsAir() {
			l.Set(at, with)
		}
	})
}
