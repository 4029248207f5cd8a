//go:build linux

package bench

import (
	"context"
	"encoding/json"
	"fmt"
	"math"
	"os"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/bot"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/entity"
	"github.com/roundhouse-mc/roundhouse/test/harness"
)

// crowdArgument makes the test binary a crowd.
const crowdArgument = "crowd"

// Each twelve walk round one ring. It lies within a chunk, so nobody is sent new
// ones, and within the range in which a shard tells of every step.
var ringCenter = geom.V(8, 64, 8)

const (
	ringRadius = 6
	// crowdViewDistance is the least there is. Minestom loads and ticks each
	// instance's chunks, so more would count against it alone.
	crowdViewDistance = 2
)

func onRing(angle float64) geom.Vec {
	return ringCenter.Add(geom.V(math.Cos(angle), 0, math.Sin(angle)).Mul(ringRadius))
}

// crowd is strict clients who walk round the ring, and turn in every tick. They
// do the same on a shard as on Minestom.
type crowd struct {
	Addr         string
	First, Count int    // which number their names
	Game         string // to ask a lobby for, if there is one
}

// census is what a crowd prints each second. Its figures are sums over the players.
type census struct {
	At      time.Time
	Walking int     // on the ring, with all the others of their twelve in sight
	Apart   float64 // the mean distance to those others
	Chunks  int
	Packets int // received so far
}

func runCrowd(spec string) error {
	var c crowd
	if err := json.Unmarshal([]byte(spec), &c); err != nil {
		return err
	}
	joined, failed := make(chan *bot.Bot), make(chan error)
	for i := range c.Count {
		const betweenLogins = 23 * time.Millisecond // which spreads their ticks evenly
		time.AfterFunc(time.Duration(i)*betweenLogins, func() { failed <- c.walk(fmt.Sprint("w", c.First+i), joined) })
	}
	var players []*bot.Bot
	for second := time.Tick(time.Second); ; {
		select {
		case p := <-joined:
			players = append(players, p)
		case err := <-failed:
			return err
		case <-second:
			if err := json.NewEncoder(os.Stdout).Encode(takeCensus(players)); err != nil {
				return err
			}
		}
	}
}

// join tries again, since a busy Minestom leaves the odd login hanging, or sends it play too soon.
func (c crowd) join(name string) (p *bot.Bot, err error) {
	for range 3 {
		ctx, cancel := context.WithTimeout(context.Background(), 15*time.Second)
		p, err = bot.Dial(ctx, c.Addr, bot.Options{Name: name, ViewDistance: crowdViewDistance, Sway: true})
		if cancel(); err == nil {
			break
		}
	}
	return p, err
}

// walk returns why the player's connection ended.
func (c crowd) walk(name string, joined chan<- *bot.Bot) error {
	p, err := c.join(name)
	if err != nil {
		return fmt.Errorf("%s cannot join: %w", name, err)
	}
	if joined <- p; c.Game != "" {
		p.Say("/play " + c.Game)
	}
	for ; p.Err() == nil; time.Sleep(time.Second / 4) {
		var way geom.Vec
		var inLobby bool
		p.See(func(v *bot.View) { way, inLobby = v.Self.At.Sub(ringCenter), c.Game != "" && v.Joins < 2 })
		if !inLobby {
			const ahead = 0.5 // radians, which is further than it gets meanwhile
			p.Head(onRing(math.Atan2(way.Z, way.X)+ahead), false)
		}
	}
	return fmt.Errorf("%s: %w", name, p.Err())
}

func takeCensus(players []*bot.Bot) census {
	c := census{At: time.Now()}
	for _, p := range players {
		c.Packets += p.Received()
		p.See(func(v *bot.View) {
			others, apart := 0, 0.0
			for _, e := range v.Entities {
				if e.Type == entity.Player {
					others, apart = others+1, apart+e.At.Dist(v.Self.At.Vec)
				}
			}
			if others == matchSize-1 && math.Abs(v.Self.At.Dist(ringCenter)-ringRadius) < 1 {
				c.Walking, c.Apart = c.Walking+1, c.Apart+apart/float64(others)
			}
			const reach = crowdViewDistance + 2
			for chunk := range geom.Span(geom.P(-reach, 0, -reach), geom.P(reach, 0, reach)) {
				if v.Block(geom.P(16*chunk.X, int(ringCenter.Y)-1, 16*chunk.Z)).Solid() {
					c.Chunks++
				}
			}
		})
	}
	return c
}

// walkers is a crowd's process.
type walkers struct {
	*harness.Process
	count int
}

// start returns once all are walking.
func (c crowd) start(b *testing.B) walkers {
	spec, err := json.Marshal(c)
	require.NoError(b, err)
	program, err := os.Executable()
	require.NoError(b, err)
	w := walkers{harness.StartProgram(b, "nice", nil, "-n", *niceness, program, crowdArgument, string(spec)), c.Count}
	harness.Eventually(b, fmt.Sprint(c.Count, " players to walk"), func() bool { return w.census(b).Walking == c.Count })
	return w
}

// census returns the latest.
func (w walkers) census(b *testing.B) (c census) {
	require.True(b, w.Running(), "the crowd has stopped")
	if lines := strings.Split(w.Output(), "\n"); len(lines) > 1 {
		require.NoError(b, json.Unmarshal([]byte(lines[len(lines)-2]), &c), "the crowd has failed")
	}
	return c
}

// followCrowds returns a function that gives the packets that each player has been sent a second, from now until it is called.
func followCrowds(b *testing.B, crowds ...walkers) func() float64 {
	before := make([]census, len(crowds))
	for i, w := range crowds {
		before[i] = w.census(b)
	}
	return func() float64 {
		var players, packets, chunks, apart float64
		for i, w := range crowds {
			was, now := before[i], w.census(b)
			require.Equal(b, w.count, now.Walking, "players on the ring, with eleven others in sight")
			packets += float64(now.Packets-was.Packets) / now.At.Sub(was.At).Seconds()
			players, chunks, apart = players+float64(w.count), chunks+float64(now.Chunks), apart+now.Apart
		}
		b.Logf("each of %.0f players has %.0f chunks, is %.1f blocks from the others, and is sent %.0f packets a second",
			players, chunks/players, apart/players, packets/players)
		return packets / players
	}
}
