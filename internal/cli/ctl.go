package cli

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net/http"
	"os"
	"path/filepath"
	"strings"

	"github.com/alecthomas/kong"

	"github.com/roundhouse-mc/roundhouse/internal/cli/ctl"
)

type ctlCommand struct {
	API  string `name:"api" default:"http://127.0.0.1:8080" placeholder:"URL" help:"The --http address of the api role, or of up (default: ${default})."`
	Data string `default:"data" placeholder:"DIR" help:"Folder whose admin-token file is used if ROUNDHOUSE_ADMIN_TOKEN is not set (default: ${default})."`
	JSON bool   `name:"json" help:"Print the answer as JSON."`

	Status    statusCommand     `cmd:"" help:"Show the network's servers and load."`
	Players   playersCommand    `cmd:"" help:"List the players who are online."`
	Matches   matchesCommand    `cmd:"" help:"List the live matches."`
	Drain     drainCommand      `cmd:"" help:"Have a shard take no new match, finish its own, and exit."`
	Stop      stopCommand       `cmd:"" help:"Abort a match."`
	Autoscale autoscaleCommand  `cmd:"" help:"Run a command whenever the desired number of shards changes."`
	Backup    backupCommand     `cmd:"" help:"Save a consistent copy of the archive, while it runs."`
	Erase     eraseCommand      `cmd:"" help:"Erase a player's stats, and their name from every round."`
	Webhooks  webhooksCommand   `cmd:"" help:"Show each webhook's backlog and last failure."`
	Reload    reloadCommand     `cmd:"" help:"Have every process read its config file again."`
	Map       storedMapCommands `cmd:"" help:"Work with the maps that the api stores for every host."`
	moderationCommands
	accessCommands
}

// AfterApply offers the subcommands an operator.
func (c *ctlCommand) AfterApply(k *kong.Context) error {
	return k.BindToProvider(func(ctx context.Context, p *program) (*operator, error) {
		token, source, err := c.token()
		if err != nil {
			return nil, err
		}
		client, err := ctl.NewClient(c.API, token)
		return &operator{program: p, ctx: ctx, client: client, tokenSource: source, json: c.JSON}, err
	})
}

// token returns the admin token, and where it came from.
func (c *ctlCommand) token() (token, source string, err error) {
	if token, err = secretFrom(adminTokenVariable); token != "" || err != nil {
		return token, adminTokenVariable, err
	}
	source = filepath.Join(c.Data, "admin-token")
	kept, err := os.ReadFile(source)
	if err != nil {
		return "", "", fmt.Errorf("no admin token: set %s, or name the api's data folder with --data (%w)", adminTokenVariable, err)
	}
	return strings.TrimSpace(string(kept)), source, nil
}

// operator is one run of a ctl command.
type operator struct {
	*program
	ctx         context.Context
	client      *ctl.Client
	tokenSource string
	json        bool
}

// explain adds to a refusal what only this side knows.
func (o *operator) explain(err error) error {
	if refusal, ok := errors.AsType[*ctl.Refusal](err); ok && refusal.Status == http.StatusUnauthorized {
		if strings.Contains(refusal.Message, "API key") {
			return fmt.Errorf("%w (it is from %s)", err, o.tokenSource)
		}
		return fmt.Errorf("the api refused the admin token from %s: use its own %s, or the admin-token file in its data folder",
			o.tokenSource, adminTokenVariable)
	}
	return err
}

// print writes an answer as JSON if that was asked for, and else in words.
func (o *operator) print(answer any, words string) error {
	if !o.json {
		o.say("%s", words)
		return nil
	}
	encoder := json.NewEncoder(o.stdout)
	encoder.SetIndent("", "  ")
	return encoder.Encode(answer)
}

// call makes one request, and prints its answer.
func (o *operator) call(method, route string, body any, words func(ctl.Record) string) error {
	answer, err := o.client.Call(o.ctx, method, route, body)
	if err != nil {
		return o.explain(err)
	}
	return o.print(answer, words(answer))
}

// list prints a list as a table of these fields.
func (o *operator) list(route, none string, fields ...string) error {
	items, err := o.client.List(o.ctx, route, 0)
	if err != nil {
		return o.explain(err)
	}
	return o.printList(items, items, none, fields)
}

// printList prints items as JSON, or rows as a table.
func (o *operator) printList(items, rows []ctl.Record, none string, fields []string) error {
	words := none
	if len(rows) > 0 {
		words = ctl.Table(rows, fields...)
	}
	return o.print(map[string]any{"items": items}, words)
}
