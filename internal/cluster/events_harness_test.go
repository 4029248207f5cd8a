package cluster

import "github.com/stretchr/testify/require"

// settleEvents lets every leave fall due, and removes the two keys that events keep for good.
func (r rig) settleEvents() {
	for _, member := range r.rdb.ZRange(r.ctx, r.key("leaving"), 0, -1).Val() {
		r.lapse("leaving", member)
	}
	_, _, err := r.Events().Waiting(r.ctx, 1)
	require.NoError(r.t, err)
	require.NoError(r.t, r.rdb.Del(r.ctx, r.key("events"), r.key("events", "since")).Err())
}
