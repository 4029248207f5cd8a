package bot

import (
	"github.com/roundhouse-mc/roundhouse/internal/engine/physics"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
)

// pose is the height of a player and of their eyes. A client chooses its own, and tells no server.
type pose struct{ height, eyes float64 }

var (
	standing  = pose{1.8, 1.62}
	crouching = pose{1.5, 1.27}
	lying     = pose{0.6, 0.4} // to swim or to crawl
)

// takePose takes the pose that the keys ask for, or else the tallest that fits.
func (c *client) takePose() {
	feet, wanted := c.body.Pos, standing
	if c.sneak {
		wanted = crouching
	}
	// A swim starts only under water, and the server's word on the flag replaces the client's.
	dives := c.Block(feet.Block()).Water() && c.Block(feet.Up(c.pose.eyes).Block()).Water()
	c.Self.swimming = c.Self.Sprinting && (dives || c.Self.swimming && physics.Touching(&c.View, c.body.Box()).Water)
	if c.Self.swimming {
		wanted = lying
	}
	for _, p := range [...]pose{wanted, crouching, lying} {
		if !physics.Collides(&c.View, geom.Body(feet, c.body.Width, p.height)) {
			c.pose, c.body.Height = p, p.height
			return
		}
	}
}
