package archive

import (
	"bytes"
	"encoding/json"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
)

// The code of release 60a1bf9 wrote these samples, the YAML one with its index, and gave the answers in answers.jsonl.
func TestAnArchiveOfTheFirstReleaseOpensWhole(t *testing.T) {
	answers := strings.Split(strings.TrimSpace(string(must(os.ReadFile("testdata/60a1bf9/answers.jsonl"))(t))), "\n")
	for _, sample := range []string{"60a1bf9/sqlite", "60a1bf9/yaml"} {
		for _, storage := range []Storage{SQLite, YAML, postgres} {
			a, ctx := openSample(t, sample, storage), t.Context()
			var now []any
			for _, name := range []string{"ana", "ben", "cy"} {
				now = append(now, must(a.Profile(ctx, idOf(name)))(t), must(a.Recent(ctx, idOf(name), 5))(t))
			}
			now = append(now, must(a.Rounds(ctx, Filter{Limit: 10}))(t))
			require.Len(t, answers, len(now))
			for i, answer := range answers {
				require.JSONEq(t, answer, string(must(json.Marshal(now[i]))(t)), "%s as %s", sample, storage)
			}

			ben := idOf("ben")
			require.Equal(t, ben[:], must(a.Journal(3))(t))
			require.Equal(t, "track png", string(must(a.Track(3))(t))+" "+string(must(a.Picture(0xab))(t)))
			var actions []byte
			require.NoError(t, a.ReadActions(func(entry []byte) error { actions = append(actions, entry...); return nil }))
			require.Equal(t, 1, bytes.Count(actions, []byte(`"kind":"ban"`)))
			require.Equal(t, []string{"ana 2", "ben 1"}, top(t, a, stats.Wins, "all"))
			require.True(t, add(t, a, won(1, "ana", "ben")).Duplicate, "a pruned round")
			first, _, err := a.Reserve(ctx, 1, 0)
			require.NoError(t, err)
			require.EqualValues(t, 1001, first)
			put(t, a, friendship("ana", "ben"))
		}
	}
}
