package console

import (
	"github.com/google/uuid"
	"time"

	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

// Granted is for the server's [node.Env]. It does not wait.
func (c *Console) Granted(name string, id uuid.UUID) []string {
	if c.replica.Standing().IsAdmin(moderation.Account{Name: name, ID: id}) {
		return []string{permission.AdminsGroup}
	}
	return nil
}

// FollowRights calls changed with a player's rights, now and whenever they change, until stop is called.
func (c *Console) FollowRights(p command.Player, changed func(*permission.Rights)) (stop func()) {
	had := command.RightsOf(c.env, p)
	changed(had)
	done := make(chan struct{})
	go func() {
		for tick := time.Tick(time.Second); ; {
			select {
			case <-done:
				return
			case <-tick:
			}
			if now := command.RightsOf(c.env, p); now != had {
				had = now
				changed(now)
			}
		}
	}()
	return func() { close(done) }
}
