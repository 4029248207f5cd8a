package cli

import (
	"context"
	"errors"
	"fmt"
	"log/slog"
	"net/http"
	"net/url"
	"os/exec"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/cli/ctl"
)

// drainPoll is how often drain --wait looks whether the shard has gone.
const drainPoll = 250 * time.Millisecond

type statusCommand struct{}

func (statusCommand) Run(o *operator) error {
	return o.call(http.MethodGet, "admin/status", nil, func(s ctl.Record) string {
		return fullRedis(s) + fmt.Sprintf("Players  %d online, %d queued\nMatches  %d live, %d slots free\n", s.Int("players"), s.Int("queued"), s.Int("matches"), s.Int("freeSlots")) +
			fmt.Sprintf("Shards   %d ready, %d draining, %d desired%s\n", s.Int("shards"), s.Int("drainingShards"), s.Int("desiredShards"), unreachable(s)) +
			fmt.Sprintf("Results  %d waiting for the archive\n", s.Int("resultsWaiting")) +
			fmt.Sprintf("Access   maintenance %s, whitelist %s\n\n", onOff(s["maintenance"]), onOff(s["whitelist"])) +
			ctl.Table(s.Records("servers"), "id", "role", "state", "address", "players", "matches", "capacity") + failedLinks(s)
	})
}

func unreachable(status ctl.Record) string {
	if n := status.Int("unreachableShards"); n > 0 {
		return fmt.Sprintf(", %d unreachable", n)
	}
	return ""
}

func failedLinks(status ctl.Record) string {
	links := status.Records("failedLinks")
	if len(links) == 0 {
		return ""
	}
	return "\n\nProxies cannot reach these servers. Check each server's --advertise, and the firewall.\n" +
		ctl.Table(links, "proxy", "server", "address", "reason")
}

func fullRedis(status ctl.Record) string {
	if full, _ := status["redisFull"].(bool); !full {
		return ""
	}
	return "Redis is at its maxmemory, so nobody can queue or enter a match.\n" +
		"Storing the results that wait makes room. If none wait, raise maxmemory.\n\n"
}

func onOff(value any) string {
	if on, _ := value.(bool); on {
		return "on"
	}
	return "off"
}

type playersCommand struct{}

func (playersCommand) Run(o *operator) error {
	return o.list("admin/players", "Nobody is online.", "name", "uuid", "server", "queue", "match", "visiting")
}

type matchesCommand struct{}

func (matchesCommand) Run(o *operator) error {
	return o.list("admin/matches", "No match is running.", "round", "id", "game", "mode", "state", "shard", "bots", "players")
}

type drainCommand struct {
	Shard   string `arg:"" help:"The shard's id, as status lists it."`
	Wait    bool   `help:"Return only once the shard has gone."`
	Migrate bool   `help:"Move its matches to other shards, so that it need not finish them."`
}

func (c *drainCommand) Run(o *operator) error {
	route, then := "admin/shards/"+url.PathEscape(c.Shard)+"/drain", "ended"
	if c.Migrate {
		route, then = route+"?migrate=true", "moved to shards that have room, or ended"
	}
	shard, err := o.client.Call(o.ctx, http.MethodPost, route, nil)
	if err != nil {
		return o.explain(err)
	}
	words := fmt.Sprintf("%s takes no new match, and exits when its own have %s (%d running).", c.Shard, then, shard.Int("matches"))
	shards, err := o.client.List(o.ctx, "shards", 0)
	if err == nil && !slices.ContainsFunc(shards, func(s ctl.Record) bool { return s.Text("state") == "ready" }) {
		o.warn("No shard is ready now, so no match can start until you add one.")
	}
	for c.Wait && err == nil && slices.ContainsFunc(shards, func(s ctl.Record) bool { return s.Text("id") == c.Shard }) {
		time.Sleep(drainPoll)
		shards, err = o.client.List(o.ctx, "shards", 0)
	}
	if c.Wait {
		if err != nil {
			return fmt.Errorf("%s is draining, but the wait for it ended: %w", c.Shard, err)
		}
		words = c.Shard + " has gone."
	}
	return o.print(shard, words)
}

type stopCommand struct {
	Match string `arg:"" help:"The match's round number, or its id."`
}

func (c *stopCommand) Run(o *operator) error {
	return o.call(http.MethodPost, "admin/matches/"+url.PathEscape(c.Match)+"/stop", nil, func(m ctl.Record) string {
		return fmt.Sprintf("Stopped round %d, of %s.", m.Int("round"), m.Text("game"))
	})
}

type reloadCommand struct{}

func (reloadCommand) Run(o *operator) error {
	return o.call(http.MethodPost, "admin/reload", nil, func(r ctl.Record) string {
		words := fmt.Sprintf("Reloaded. Processes with the new config: %d.", r.Int("processes"))
		if silent := r.Int("silent"); silent > 0 {
			words += fmt.Sprintf(" Yet to answer: %d.", silent)
		}
		if versions := r.Int("versions"); versions > 1 {
			words += fmt.Sprintf(" They read %d different files.", versions)
		}
		return words
	})
}

type autoscaleCommand struct {
	Exec     string        `required:"" placeholder:"CMD" help:"Shell command that sets the number of shards to {n}."`
	Game     string        `placeholder:"NAME" env:"-" help:"Scale the servers of this game, which run beside agents."`
	CoolDown time.Duration `default:"1m" placeholder:"TIME" help:"Least time between two runs of the command (default: ${default})."`
	Interval time.Duration `default:"5s" placeholder:"TIME" help:"How often the api is asked (default: ${default})."`
	Once     bool          `help:"Run the command once, and exit."`
}

func (c *autoscaleCommand) Validate() error {
	switch {
	case c.Exec != "" && !strings.Contains(c.Exec, "{n}"):
		return errors.New("--exec has no {n} to put the number of shards in")
	case c.CoolDown < 0 || c.Interval <= 0:
		return errors.New("--interval must be more than 0, and --cool-down at least 0")
	}
	return nil
}

func (c *autoscaleCommand) Run(o *operator) error {
	var log slog.Handler = slog.NewTextHandler(o.stderr, nil)
	if o.json {
		log = slog.NewJSONHandler(o.stderr, nil)
	}
	scaler := ctl.Scaler{Client: o.client, Game: c.Game, CoolDown: c.CoolDown, Log: slog.New(log), Scale: func(ctx context.Context, n int) error {
		shell, flag := "sh", "-c"
		if runtime.GOOS == "windows" {
			shell, flag = "cmd", "/C"
		}
		cmd := exec.CommandContext(ctx, shell, flag, strings.ReplaceAll(c.Exec, "{n}", strconv.Itoa(n)))
		cmd.Stdout, cmd.Stderr = o.stdout, o.stderr
		return cmd.Run()
	}}
	if c.Once {
		return o.explain(scaler.Step(o.ctx))
	}
	return o.explain(scaler.Run(o.ctx, c.Interval))
}
