package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/cli/ctl"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/replay"
	"github.com/roundhouse-mc/roundhouse/internal/play/watchdog"
)

type replayCommand struct {
	Verify verifyCommand `cmd:"" help:"Play a stored round again from its journal, and confirm its result or reproduce its crash."`
}

type verifyCommand struct {
	Round int64  `arg:"" help:"The round's number."`
	API   string `name:"api" default:"http://127.0.0.1:8080" placeholder:"URL" help:"The --http address of the api role, or of up (default: ${default})."`
	Data  string `default:"data" placeholder:"DIR" help:"Folder whose admin-token file is used if ROUNDHOUSE_ADMIN_TOKEN is not set (default: ${default})."`
	configFlag
}

func (c *verifyCommand) Run(ctx context.Context, p *program) error {
	p.data = c.Data // whose archive may store the round's map
	cfg, err := c.load(p)
	if err != nil {
		return err
	}
	stored, data, err := c.fetch(ctx)
	if err != nil {
		return err
	}
	j, err := journal.Parse(data)
	if err != nil {
		return c.unconfirmed(err)
	}
	g, err := replay.GameOf(p.games, j.Game, j.Version)
	if err != nil {
		return c.unconfirmed(err)
	}
	book, err := journal.Bind(g, cfg)
	if err != nil {
		return err
	}
	if j.Fault() != journal.NoFault || j.Ticks() == 0 && stored.Outcome == stats.Aborted {
		switch failure, err := replay.Reproduce(ctx, book, j, watchdog.Section.In(cfg).Limit); {
		case err != nil:
			return c.unconfirmed(err)
		case failure != nil:
			p.say("Round %d fails again, in tick %d: %s\n\n%s", c.Round, failure.Tick, failure.Cause, failure.Stack)
			return nil
		case j.Fault() != journal.NoFault:
			return c.unconfirmed(fmt.Errorf("it was aborted in tick %d (%s), and the re-run gets through that tick; the shard's log has the stack", j.Ticks()+1, stored.Reason))
		}
	}
	switch whole, err := replay.Verify(ctx, book, j, stored); {
	case err != nil:
		return c.unconfirmed(err)
	case !whole:
		p.say("Round %d was aborted from outside (%s), so it has no result to confirm. Its %d ticks play as they did.", c.Round, stored.Reason, j.Ticks())
	case stored.Outcome == stats.Won:
		p.say("Round %d is confirmed: %d ticks give the stored result, won by %s.", c.Round, j.Ticks(), strings.Join(stored.Winners(), ", "))
	default:
		p.say("Round %d is confirmed: %d ticks give the stored result, %s.", c.Round, j.Ticks(), stored.Outcome)
	}
	return nil
}

func (c *verifyCommand) unconfirmed(err error) error {
	switch {
	case errors.Is(err, journal.ErrOtherRules):
		return fmt.Errorf("round %d cannot be checked: %w; run this command from the build that played it", c.Round, err)
	case errors.Is(err, journal.ErrOtherMap):
		return fmt.Errorf("round %d cannot be checked: %w; give --config a config with the maps of that time", c.Round, err)
	}
	return fmt.Errorf("round %d is not confirmed: %w", c.Round, err)
}

// fetch gets the round's result and journal from the api, which holds the archive.
func (c *verifyCommand) fetch(ctx context.Context) (stats.Result, []byte, error) {
	var stored struct {
		Result  stats.Result
		Journal []byte
	}
	token, source, err := (&ctlCommand{Data: c.Data}).token()
	if err != nil {
		return stats.Result{}, nil, err
	}
	client, err := ctl.NewClient(c.API, token)
	if err != nil {
		return stats.Result{}, nil, err
	}
	answer, err := client.Call(ctx, http.MethodGet, fmt.Sprintf("admin/rounds/%d/journal", c.Round), nil)
	if err != nil {
		return stats.Result{}, nil, (&operator{tokenSource: source}).explain(err)
	}
	text, err := json.Marshal(answer)
	if err == nil {
		err = json.Unmarshal(text, &stored)
	}
	return stored.Result, stored.Journal, err
}
