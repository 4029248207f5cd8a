package cluster

import "context"

// An order is delivered at most once, and is safe to repeat: its sender gives it
// again until the registry or the match's record shows that it was obeyed.

// OrderDrain tells a shard to take no new match, finish those that it has, and stop.
func (s Bus) OrderDrain(ctx context.Context, shard string) error {
	return s.rdb.Publish(ctx, s.key("to", shard), "drain").Err()
}

// OrderMigrate tells a shard to drain, and to hand its matches to other shards
// as those have room. It reports whether the shard was listening.
func (s Bus) OrderMigrate(ctx context.Context, shard string) (bool, error) {
	listeners, err := s.rdb.Publish(ctx, s.key("to", shard), "migrate").Result()
	return listeners > 0, err
}

// stopMessage reads the order `stop <id>`, which an api of release 60a1bf9 gives,
// as the message that control.Stop sends.
func stopMessage(match string) Message {
	return Message{Kind: "round", Body: asJSON(map[string]string{"stop": match, "by": "an operator"})}
}
