package foreign

import (
	"strings"
	"sync"

	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
)

// shaper gives the block at p the shape that its neighbours call for.
type shaper func(c *canvas, p geom.Pos, s block.State)

// shapers has one for each state that needs it.
var shapers = sync.OnceValue(func() []shaper {
	all := make([]shaper, block.States)
	for s := range block.State(block.States) {
		switch {
		case s.Tagged("fences"), s.Tagged("walls"), s.Tagged("bars"), strings.HasSuffix(s.Name(), "_pane"):
			all[s] = func(c *canvas, p geom.Pos, _ block.State) { c.builder.Join(p) }
		case s.Tagged("stairs"):
			all[s] = func(c *canvas, p geom.Pos, s block.State) { c.builder.Set(p, s.With("shape", c.stairShape(p, s))) }
		case s.Get("half") == "lower":
			all[s] = (*canvas).matchHalves
		case s.Is(block.Chest), s.Is(block.TrappedChest):
			all[s] = (*canvas).pairChest
		case s.Tagged("fence_gates"):
			all[s] = (*canvas).lowerGate
		case s.Is(block.Snow), s.Is(block.SnowBlock):
			all[s] = func(c *canvas, p geom.Pos, _ block.State) {
				c.builder.Set(p.Up(-1), c.builder.Get(p.Up(-1)).With("snowy", "true"))
			}
		case s.Is(block.RedstoneWire):
			all[s] = (*canvas).connectWire
		case s.Is(block.Tripwire):
			all[s] = reachingFor(block.Tripwire, block.TripwireHook)
		case s.Is(block.ChorusPlant):
			all[s] = reachingFor(block.ChorusPlant, block.ChorusFlower, block.EndStone)
		}
	}
	return all
})

// reshape works out, for a box of the builder, what the game did not save before 1.13, but found from a block's neighbours.
func (c *canvas) reshape(low, high geom.Pos) {
	all := shapers()
	for p := range geom.Span(low, high) {
		if s := c.builder.Get(p); all[s] != nil {
			all[s](c, p, s)
		}
	}
}

// matchHalves completes a door or a tall plant, whose upper half knew only the hinge.
func (c *canvas) matchHalves(p geom.Pos, s block.State) {
	if above := c.builder.Get(p.Up(1)); above.Get("half") == "upper" {
		s = copyProperties(s, above, "hinge", "powered")
		c.builder.Set(p, s)
		c.builder.Set(p.Up(1), s.With("half", "upper"))
	}
}

func (c *canvas) pairChest(p geom.Pos, s block.State) {
	single := s.With("type", "single")
	for _, way := range [...]struct {
		turn         float64
		mine, theirs string
	}{{90, "left", "right"}, {270, "right", "left"}} {
		if beside := p.Side(geom.FaceOf(compass[s.Get("facing")] + way.turn)); s == single && c.builder.Get(beside) == single {
			c.builder.Set(p, s.With("type", way.mine))
			c.builder.Set(beside, s.With("type", way.theirs))
			return
		}
	}
}

func (c *canvas) lowerGate(p geom.Pos, s block.State) {
	side := geom.FaceOf(compass[s.Get("facing")] + 90)
	if c.builder.Get(p.Side(side)).Tagged("walls") || c.builder.Get(p.Side(side.Opposite())).Tagged("walls") {
		c.builder.Set(p, s.With("in_wall", "true"))
	}
}

func reachingFor(kinds ...block.State) shaper {
	return func(c *canvas, p geom.Pos, s block.State) {
		for f := geom.Down; f <= geom.East; f++ {
			for _, kind := range kinds {
				if c.builder.Get(p.Side(f)).Is(kind) && (kind != block.EndStone || f == geom.Down) {
					s = s.With(f.String(), "true")
				}
			}
		}
		c.builder.Set(p, s)
	}
}

// connectWire joins redstone dust to the dust, torches and switches beside it, a step up or a step down.
func (c *canvas) connectWire(p geom.Pos, s block.State) {
	var joined []geom.Face
	for f := geom.North; f <= geom.East; f++ {
		next := p.Side(f)
		beside, link := c.builder.Get(next), "side"
		switch facing := beside.Get("facing"); {
		case beside.Full() && !c.builder.Get(p.Up(1)).Full() && c.builder.Get(next.Up(1)).Is(block.RedstoneWire):
			link = "up"
		case !beside.Full() && c.builder.Get(next.Up(-1)).Is(block.RedstoneWire):
		case beside.Is(block.Repeater) && (facing == f.String() || facing == f.Opposite().String()):
		case beside.Is(block.RedstoneWire), beside.Is(block.RedstoneTorch), beside.Is(block.RedstoneWallTorch), beside.Is(block.RedstoneBlock):
		case beside.Is(block.Lever), beside.Is(block.Comparator), beside.Tagged("buttons"), beside.Tagged("pressure_plates"):
		default:
			continue
		}
		s, joined = s.With(f.String(), link), append(joined, f)
	}
	if len(joined) == 1 { // an end runs on through its block
		s = s.With(joined[0].Opposite().String(), "side")
	}
	c.builder.Set(p, s)
}

func (c *canvas) stairShape(p geom.Pos, stair block.State) string {
	yaw := compass[stair.Get("facing")]
	// turn returns how a neighbouring stair of the same half is turned from this one: 90 is to the right.
	turn := func(towards float64) int {
		other := c.builder.Get(p.Side(geom.FaceOf(yaw + towards)))
		if !strings.HasSuffix(other.Name(), "_stairs") || other.Get("half") != stair.Get("half") {
			return -1
		}
		return int(compass[other.Get("facing")]-yaw+360) % 360
	}
	sides := map[int]string{90: "right", 270: "left"}
	if t := turn(0); sides[t] != "" && turn(float64(t+180)) != 0 {
		return "outer_" + sides[t]
	}
	if t := turn(180); sides[t] != "" && turn(float64(t)) != 0 {
		return "inner_" + sides[t]
	}
	return "straight"
}
