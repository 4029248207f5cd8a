package api

import (
	"net/http"
	"strconv"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

func init() {
	addRoutes(func(s *routes) map[string]methods {
		return map[string]methods{
			"admin/reports":                {http.MethodGet: s.needs(permission.ReadLog, s.serve(s.reports))},
			"admin/reports/{number}":       {http.MethodGet: s.needs(permission.ReadLog, s.serve(s.report))},
			"admin/reports/{number}/close": {http.MethodPost: s.needs(moderation.MayCloseReports, s.serve(s.closeReport))},
			"admin/rounds/{round}/replay":  {http.MethodGet: s.needs(permission.Observe, s.serve(s.reading(s.replayForStaff)))},
		}
	})
}

func (s *routes) reports(r *http.Request) (any, error) {
	p, err := readPage[int64](r)
	if err != nil {
		return nil, err
	}
	q := moderation.ReportQuery{State: moderation.ReportState(r.URL.Query().Get("state")), Before: p.after, Limit: p.limit + 1}
	if q.State != "" && q.State != moderation.Open && q.State != moderation.Closed {
		return nil, badRequest("state must be open or closed, not %q", q.State)
	}
	player := r.URL.Query().Get("player")
	if player != "" {
		q.Player, _, err = s.moderator().Resolve(r.Context(), player)
	}
	var found []moderation.FiledReport
	if err == nil {
		found, err = s.moderator().Reports(r.Context(), q)
	}
	return cut(p, found, func(f moderation.FiledReport) int64 { return f.Number }), refused(err, "", player)
}

func reportNumber(r *http.Request) (int64, error) {
	number, err := strconv.ParseInt(r.PathValue("number"), 10, 64)
	if err != nil || number < 1 {
		return 0, badRequest("%q is not a report's number", r.PathValue("number"))
	}
	return number, nil
}

func (s *routes) report(r *http.Request) (any, error) {
	number, err := reportNumber(r)
	if err != nil {
		return nil, err
	}
	found, err := s.moderator().Report(r.Context(), number)
	return found, refused(err, "", r.PathValue("number"))
}

func (s *routes) closeReport(r *http.Request) (any, error) {
	number, err := reportNumber(r)
	if err != nil {
		return nil, err
	}
	body, err := readBody[struct {
		Reason string `json:"reason"`
		By     string `json:"by"`
	}](r)
	if err != nil {
		return nil, err
	}
	order := moderation.Order{Kind: moderation.ReportClose, By: callerOf(r).by(body.By), Report: number, Reason: body.Reason}
	if _, err := s.moderator().Do(r.Context(), order); err != nil {
		return nil, refused(err, order.Kind, r.PathValue("number"))
	}
	return s.report(r)
}
