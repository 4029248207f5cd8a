package moderation

import (
	"context"
	"encoding/json"
	"fmt"
	"slices"
	"time"

	"github.com/google/uuid"
)

// Scene is where in the network's play something happened. It is zero for a lobby.
type Scene struct {
	Round int64 `json:"round,omitempty"`
	// Moment is the milliseconds from the start of play, as the round's replay counts them.
	Moment int64 `json:"moment,omitempty"`
}

// Clock gives the moment as a replay shows it, as in 1:05.
func (s Scene) Clock() string { return fmt.Sprintf("%d:%02d", s.Moment/60_000, s.Moment/1000%60) }

// ChatLine is a line of public chat. Its JSON is stored, and is part of the API.
type ChatLine struct {
	At time.Time `json:"at"`
	// Text is as it was typed.
	Text string `json:"text"`
	// Filtered says that others saw it with words masked.
	Filtered bool `json:"filtered,omitempty"`
	Scene
}

// FiledReport is a report with all that belongs to it.
type FiledReport struct {
	Action
	// Chat is what the player had lately said in public, oldest first.
	Chat []ChatLine `json:"chat"`
	// Closed is the action that closed it, or nil while it is open.
	Closed *Action `json:"closed"`
}

// ReportState says whether staff are done with a report.
type ReportState string

// The states of a report.
const (
	Open   ReportState = "open"
	Closed ReportState = "closed"
)

// ReportQuery chooses reports. Fields that are left out match all.
type ReportQuery struct {
	Number int64 `json:"number,omitempty"`
	// Player matches the reports on them, or by them.
	Player Account     `json:"player,omitzero"`
	State  ReportState `json:"state,omitempty"`
	// Before and Limit are as in a [Query].
	Before int64 `json:"before,omitempty"`
	Limit  int   `json:"limit,omitempty"`
}

// Reports returns the reports that a query matches, newest first.
func (c Client) Reports(ctx context.Context, q ReportQuery) ([]FiledReport, error) {
	a, err := c.exchange(ctx, question{Reports: &q})
	return a.Reports, err
}

// Report returns one report, or [ErrNoReport].
func (c Client) Report(ctx context.Context, number int64) (FiledReport, error) {
	if number < 1 {
		return FiledReport{}, ErrNoReport
	}
	found, err := c.Reports(ctx, ReportQuery{Number: number})
	if err != nil {
		return FiledReport{}, err
	} else if len(found) == 0 {
		return FiledReport{}, ErrNoReport
	}
	return found[0], nil
}

// Keep holds on to a line of a player's public chat for a while, in case they are reported.
func (c Client) Keep(ctx context.Context, player uuid.UUID, line ChatLine, life time.Duration) error {
	return c.Presence.KeepLine(ctx, player, encode(line), life)
}

// evidence returns a player's recent public chat, and where they are now. A report
// is worth having without either, so what cannot be read is left out.
func (c Client) evidence(ctx context.Context, player uuid.UUID) (chat []ChatLine, now Scene) {
	kept, _ := c.Presence.KeptLines(ctx, player)
	for _, doc := range kept {
		var line ChatLine
		if json.Unmarshal([]byte(doc), &line) == nil {
			chat = append(chat, line)
		}
	}
	present, err := c.Presence.Players(ctx, player)
	if err != nil || present[0].Shown().Match == "" {
		return chat, now
	}
	if m, live, _ := c.Matches.Get(ctx, present[0].Match); live && !m.Replay {
		moment, _, _ := c.Matches.Moment(ctx, m)
		now = Scene{m.Round, moment.Milliseconds()}
	}
	return chat, now
}

func (r *Server) reports(ctx context.Context, q ReportQuery) ([]FiledReport, error) {
	if q.Limit <= 0 || q.Limit > MaxPage {
		q.Limit = MaxPage
	}
	var found []FiledReport
	closings := map[int64]*Action{}
	for _, a := range slices.Backward(r.log) {
		if a.Kind == ReportClose {
			closings[a.Report] = new(a)
		}
		closed := closings[a.Number]
		if a.Kind != Report || !a.involves(q.Player) || q.Before != 0 && a.Number >= q.Before || q.Number != 0 && a.Number != q.Number ||
			q.State == Open && closed != nil || q.State == Closed && closed == nil {
			continue
		}
		report := FiledReport{Action: a, Chat: []ChatLine{}, Closed: closed}
		chat, err := readRecords(ctx, r.sightings.Records, RecordQuery{Kind: reportChatKind, Prefix: actionKey(a.Number)})
		if err != nil {
			return nil, err
		} else if len(chat) > 0 && chat[0].Player.ID == a.Player.ID {
			report.Chat = chat[0].Chat
		}
		if found = append(found, report); len(found) == q.Limit {
			break
		}
	}
	return found, nil
}

// completeClosing names the reported player in the action that closes their report.
func (r *Server) completeClosing(a *Action) error {
	report := r.numbered(a.Report)
	if report.Kind != Report {
		return ErrNoReport
	}
	if slices.ContainsFunc(r.log, func(old Action) bool { return old.Kind == ReportClose && old.Report == a.Report }) {
		return ErrReportClosed
	}
	a.Player = report.Player
	return nil
}
