package console

import (
	"github.com/google/uuid"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// Granted is for the server's [node.Env]. It does not wait.
func (c *Console) Granted(name string, id uuid.UUID) []string {
	if c.replica.Standing().IsAdmin(moderation.Account{Name: name, ID: id}) {
		return []string{permission.AdminsGroup}
	}
	return nil
}
