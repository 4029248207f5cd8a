package cluster

import (
	"context"
	"strconv"
	"time"
)

func momentTopic(shard string) string { return "moment:" + shard }

// Moment asks a match's shard how far into its replay the match is. A shard that
// runs other software, or an older release, does not say.
func (s MatchStore) Moment(ctx context.Context, m Match) (moment time.Duration, said bool, err error) {
	ctx, cancel := context.WithTimeout(ctx, s.timing.call)
	defer cancel()
	answer, err := Bus(s).AskOne(ctx, momentTopic(m.Shard), m.ID)
	return time.Duration(atoi(answer)) * time.Millisecond, answer != "", err
}

// AnswerMoments has a shard answer [MatchStore.Moment] until ctx ends.
func (n *Node) AnswerMoments(ctx context.Context, of func(match string) time.Duration) {
	Bus{n.store}.Answer(ctx, momentTopic(n.id), func() {}, func(_ context.Context, match string) string {
		return strconv.FormatInt(of(match).Milliseconds(), 10)
	})
}
