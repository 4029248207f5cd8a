package cluster

import (
	"context"
	"fmt"
)

// scanBatch is about how many keys or fields one call of a scan looks at.
const scanBatch = 256

// Takes from <subject>:pending what has not changed again. ARGV from 3: the subject,
// then fields and their values. Returns {'ok'}.
var confirmPendingScript = newScript(luaHold + `
local pending = key(ARGV[3], 'pending')
for i = 4, #ARGV, 2 do
	if call('HGET', pending, ARGV[i]) == ARGV[i + 1] then call('HDEL', pending, ARGV[i]) end
end
return {'ok'}
`)

// drain gives the changes that wait in <subject>:pending to store, a batch at a time, and drops those that it has stored.
func (a *Archivist) drain(ctx context.Context, subject string, store func(fieldsAndValues []string) error) error {
	for cursor, first := uint64(0), true; first || cursor != 0; first = false {
		flat, next, err := a.store.rdb.HScan(ctx, a.store.key(subject, "pending"), cursor, "", scanBatch).Result()
		if err != nil {
			return fmt.Errorf("reading changes to %s from Redis: %w", subject, err)
		}
		if cursor = next; len(flat) == 0 {
			continue
		}
		if _, _, err := a.Hold(ctx); err != nil {
			return err
		}
		if err := store(flat); err != nil {
			return err
		}
		args := []any{subject}
		for _, s := range flat {
			args = append(args, s)
		}
		if err := verdict(a.run(ctx, confirmPendingScript, args...).StringSlice()); err != nil {
			return err
		}
	}
	return nil
}
