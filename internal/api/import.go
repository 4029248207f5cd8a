package api

import (
	"net/http"

	"github.com/roundhouse-mc/roundhouse/internal/archive"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

const maxImportBytes = 32 << 20

type importBody struct {
	Actions []moderation.Action `json:"actions"`
	DryRun  bool                `json:"dryRun"`
}

type importAnswer struct {
	Outcomes     []moderation.Outcome `json:"outcomes"`
	Whitelisting bool                 `json:"whitelisting"`
}

// importActions adds another server's bans, whitelist and operators to the moderation log.
func (s *routes) importActions(r *http.Request, _ *archive.Archive) (any, error) {
	node.AllowUpload(r, maxImportBytes, slowTimeout)
	body, err := readBody[importBody](r)
	if err != nil {
		return nil, err
	}
	if len(body.Actions) > moderation.MaxImport {
		return nil, badRequest("there are %d actions, and one import takes %d", len(body.Actions), moderation.MaxImport)
	}
	for i := range body.Actions {
		body.Actions[i].By = callerOf(r).by(body.Actions[i].By)
	}
	log := s.writer.moderationLog
	outcomes, err := log.Import(r.Context(), body.Actions, body.DryRun)
	if err == nil && !s.writer.holding() {
		// Any question has the holder of the lease read the new entries, and put them in force. Else it does within a second.
		_, _ = s.moderator().Log(r.Context(), moderation.Query{Limit: 1})
	}
	return importAnswer{outcomes, log.Whitelisting()}, refused(err, "", "")
}
