package console

import (
	"context"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// entry gives an action as a line of a list.
func entry(cfg *config.Config, a moderation.Action) text.Text {
	return answersKey.In(cfg).Entry.With("number", a.Number, "date", date(a.At), "ago", ago(cfg, a.At), "action", describe(cfg, a))
}

// staffNotice tells staff of an action as it is taken. A click on that of a report shows the report.
func staffNotice(cfg *config.Config, a moderation.Action) text.Text {
	line := noticesKey.In(cfg).ToStaff.With("action", describe(cfg, a))
	if a.Kind != moderation.Report || len(line) == 0 {
		return line
	}
	return text.Join(line, staffToolsKey.In(cfg).ReportOpen.With("number", a.Number)).Clickable(fmt.Sprint("/reports #", a.Number))
}

func reportEntry(cfg *config.Config, r moderation.FiledReport) text.Text {
	say := staffToolsKey.In(cfg)
	line := text.Join(entry(cfg, r.Action), say.ReportOpen.With("number", r.Number))
	if r.Closed != nil {
		line = text.Join(line, say.ReportClosed.With("by", actor(r.Closed.By)))
	}
	return line
}

// reportNumber returns 0, which no report has, for what is no number.
func reportNumber(typed string) int64 {
	number, _ := strconv.ParseInt(strings.TrimPrefix(typed, "#"), 10, 64)
	return number
}

// reports lists the latest, or with a number after a # shows one.
func (m builder[P]) reports(ctx context.Context, call *command.Call[P]) (err error) {
	q := moderation.ReportQuery{Limit: chatPage}
	if typed := call.Arg("player"); strings.HasPrefix(typed, "#") {
		return m.showReport(ctx, call, reportNumber(typed))
	} else if typed != "" {
		if q.Player, _, err = m.moderator.Resolve(ctx, typed); err != nil {
			return err
		}
	}
	found, err := m.moderator.Reports(ctx, q)
	for _, r := range slices.Backward(found) {
		call.Reply(reportEntry(call.Config, r).Clickable(fmt.Sprint("/reports #", r.Number)))
	}
	if err == nil && len(found) == 0 {
		call.Reply(answersKey.In(call.Config).NoEntries.With())
	}
	return err
}

func (m builder[P]) showReport(ctx context.Context, call *command.Call[P], number int64) error {
	r, err := m.moderator.Report(ctx, number)
	if err != nil {
		return err
	}
	say := staffToolsKey.In(call.Config)
	call.Reply(reportEntry(call.Config, r))
	for _, said := range r.Chat {
		line := say.ReportLine.With("ago", language.Duration(call.Config, r.At.Sub(said.At)), "date", date(said.At), "message", said.Text)
		if said.Filtered {
			line = text.Join(line, say.LineFiltered.With())
		}
		if said.Round != 0 {
			line = text.Join(line, say.LineScene.With("round", said.Round, "moment", said.Clock()))
		}
		call.Reply(line)
	}
	if len(r.Chat) == 0 {
		call.Reply(say.NoLines.With())
	}
	if r.Round != 0 {
		call.Reply(say.ReportScene.With("round", r.Round, "moment", r.Clock()).Clickable(fmt.Sprint("/replay ", r.Round)))
	}
	if r.Closed == nil && command.Has(m.env, call.Player, moderation.MayCloseReports) {
		call.Reply(say.Close.With().Clickable(fmt.Sprint("/reports close ", r.Number)))
	}
	return nil
}

func (m builder[P]) closeReport(ctx context.Context, call *command.Call[P]) error {
	order := moderation.Order{Kind: moderation.ReportClose, By: call.Player.Profile().Name, Report: reportNumber(call.Arg("number")), Reason: call.Arg("reason")}
	a, err := m.moderator.Do(ctx, order)
	if err == nil {
		call.Reply(answersKey.In(call.Config).Done.With("action", describe(call.Config, a)))
	}
	return err
}
