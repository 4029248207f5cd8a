package cli

import (
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/cli/ctl"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

type reportsCommand struct {
	Number int64    `arg:"" optional:"" help:"Show this report, with its chat."`
	Reason []string `arg:"" optional:"" help:"With --close: what was done about it."`
	Close  bool     `env:"-" help:"Mark the report as dealt with."`
	All    bool     `env:"-" help:"List the closed reports too."`
	Limit  uint16   `default:"50" placeholder:"N" help:"Most reports to list, or 0 for all (default: ${default})."`
	byFlag
}

func (c *reportsCommand) Validate() error {
	switch {
	case c.Close && c.Number == 0:
		return errors.New("--close needs a report's number")
	case !c.Close && len(c.Reason) > 0:
		return errors.New("a reason goes with --close")
	}
	return nil
}

func (c *reportsCommand) Run(o *operator) error {
	route := fmt.Sprint("admin/reports/", c.Number)
	switch {
	case c.Close:
		return o.call(http.MethodPost, route+"/close", map[string]any{"reason": strings.Join(c.Reason, " "), "by": c.By}, func(report ctl.Record) string {
			return fmt.Sprintf("Closed report %d, on %s.", c.Number, playerOf(report))
		})
	case c.Number != 0:
		return o.call(http.MethodGet, route, nil, describeReport)
	}
	query, none := url.Values{"state": {string(moderation.Open)}}, "No report is open."
	if c.All {
		query, none = nil, "There are no reports."
	}
	return o.actions("admin/reports?"+query.Encode(), int(c.Limit), none, "number", "at", "by", "player", "round", "reason")
}

func describeReport(report ctl.Record) string {
	where := func(r ctl.Record) string {
		if r.Int("round") == 0 {
			return "no match"
		}
		return fmt.Sprintf("round %d, %s", r.Int("round"), moderation.Scene{Moment: int64(r.Int("moment"))}.Clock())
	}
	words := fmt.Sprintf("%s reported %s at %s, in %s: %s\n", report.Text("by"), playerOf(report), report.Text("at"), where(report), report.Text("reason"))
	if closed, is := report["closed"].(map[string]any); is {
		words += strings.TrimSuffix(fmt.Sprintf("Closed by %s: %s", ctl.Record(closed).Text("by"), ctl.Record(closed).Text("reason")), ": ") + "\n"
	}
	var rows []ctl.Record
	for _, line := range report.Records("chat") {
		rows = append(rows, ctl.Record{"at": line["at"], "in": where(line), "text": line["text"]})
	}
	if len(rows) == 0 {
		return words + "No public chat of theirs is kept with it."
	}
	return words + ctl.Table(rows, "at", "in", "text")
}
