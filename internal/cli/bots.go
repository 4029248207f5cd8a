package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cli/load"
)

type botsCommand struct {
	Address      string        `arg:"" optional:"" default:"127.0.0.1:25565" help:"A proxy of yours that runs with --offline (default: ${default})."`
	Count        int           `short:"n" default:"20" placeholder:"N" help:"How many bots (default: ${default})."`
	Duration     time.Duration `default:"1m" placeholder:"TIME" help:"How long they play (default: ${default})."`
	Game         []string      `placeholder:"NAME" help:"Games to play. Without it: all that the lobby offers."`
	Lobby        bool          `help:"Stay in the lobby and walk about, in place of playing."`
	Sway         bool          `help:"Turn a little in every tick, as people do. Bots are then sent more packets."`
	Rate         float64       `default:"20" placeholder:"N" help:"Bots that connect each second (default: ${default})."`
	Prefix       string        `default:"load" placeholder:"TEXT" help:"Starts each bot's name (default: ${default})."`
	Release      string        `placeholder:"NAME" help:"Minecraft release that the bots speak, such as 1.21.11."`
	ViewDistance int           `default:"8" placeholder:"N" help:"In chunks (default: ${default})."`
	JSON         bool          `name:"json" help:"Print the report as JSON."`
}

func (c *botsCommand) options() load.Options {
	return load.Options{
		Address: c.Address, Count: c.Count, Duration: c.Duration, Rate: c.Rate,
		Games: c.Game, Lobby: c.Lobby, Prefix: c.Prefix, Release: c.Release, ViewDistance: c.ViewDistance, Sway: c.Sway,
	}
}

func (c *botsCommand) Validate() error { return c.options().Check() }

func (c *botsCommand) Run(ctx context.Context, p *program) error {
	o := c.options()
	o.Progress = func(r load.Report) {
		p.warn("%4.0fs  %d in a lobby, %d in a match, %d played, %d errors, move delay p99 %s",
			r.Seconds, r.InLobby, r.InMatch, r.Played, r.FailedJoins+r.Disconnects, milliseconds(r.MoveDelay, r.MoveDelay.P99))
	}
	r, err := load.Run(ctx, o)
	if err != nil {
		return err
	}
	if c.JSON {
		err = json.NewEncoder(p.stdout).Encode(r)
	} else {
		p.sayLoad(r)
	}
	if r.Faults > 0 {
		return fmt.Errorf("%d connections ended in a protocol fault", r.Faults)
	}
	return err
}

func (p *program) sayLoad(r load.Report) {
	p.say("%d bots for %.0f s: %d played, %d failed joins, %d disconnects\n", r.Bots, r.Seconds, r.Played, r.FailedJoins, r.Disconnects)
	const columns = "%-15s %8v %10s %10s %10s %10s"
	row := func(name string, s load.Spread) {
		p.say(columns, name, s.Count, milliseconds(s, s.P50), milliseconds(s, s.P95), milliseconds(s, s.P99), milliseconds(s, s.Max))
	}
	p.say(columns, "", "count", "p50", "p95", "p99", "max")
	row("join", r.Join)
	row("queue to arena", r.QueueToArena)
	row("move delay", r.MoveDelay)
	for _, cause := range slices.Sorted(maps.Keys(r.Errors)) {
		p.say("%d times: %q", r.Errors[cause], cause)
	}
}

func milliseconds(of load.Spread, value float64) string {
	if of.Count == 0 {
		return "-"
	}
	return fmt.Sprintf("%g ms", value)
}
