package chat_test

import (
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

var noon = time.Date(2026, 1, 1, 12, 0, 0, 0, time.UTC)

func load(t *testing.T, file string) *config.Config {
	t.Helper()
	cfg, err := config.Parse("config.yml", []byte(file), chat.Sections...)
	require.NoError(t, err)
	return cfg
}

func say(cfg *config.Config, typed string) (line, refusal text.Text) {
	return speak(new(chat.Speaker), cfg, noon, "PlayerName", 1, typed)
}

func TestANewPlayersLineShowsRankAndLevel(t *testing.T) {
	line, refusal := say(nil, "Hello!")
	require.Empty(t, refusal)
	require.Equal(t, "(Novice) PlayerName [Lv. 1] = Hello!", line.String())
}

func TestWhatIsTypedStaysText(t *testing.T) {
	for _, typed := range []string{"%j", "&#000000", "&&cc", "&cred", "%PLAYER% {rank}", "🏆 👩‍🚀"} {
		line, _ := say(nil, typed)
		require.Equal(t, text.Span{Text: typed, Color: text.White}, line[len(line)-1])
	}
}

func TestALineCannotPassForAnother(t *testing.T) {
	line, _ := say(nil, " hi\n(Legend)\u202e\x00 x ")
	require.True(t, strings.HasSuffix(line.String(), "= hi (Legend) x"), line.String())

	line, refusal := say(nil, " \t")
	require.Empty(t, line)
	require.Empty(t, refusal)
}

func TestWithoutFormattingChatIsAsInVanilla(t *testing.T) {
	line, _ := say(load(t, "chat: {enabled: no}"), "Hello!")
	require.Equal(t, "<PlayerName> Hello!", line.String())
}

func TestALongLineIsRefused(t *testing.T) {
	cfg := load(t, "chat: {max-length: 3}")
	line, _ := say(cfg, "äöü")
	require.NotEmpty(t, line)
	line, refusal := say(cfg, "four")
	require.Empty(t, line)
	require.Contains(t, refusal.String(), "at most 3")
}

func TestAfterABurstOneLinePassesEachInterval(t *testing.T) {
	var s chat.Speaker
	passes := func(cfg *config.Config, after time.Duration) bool {
		line, refusal := speak(&s, cfg, noon.Add(after), "ana", 1, "hi")
		require.NotEqual(t, len(line) == 0, len(refusal) == 0)
		return len(line) > 0
	}
	for range 5 {
		require.True(t, passes(nil, 0))
	}
	require.False(t, passes(nil, 900*time.Millisecond))
	require.True(t, passes(nil, time.Second))
	require.False(t, passes(nil, time.Second))

	unlimited := load(t, "chat: {interval: 0}")
	for range 20 {
		require.True(t, passes(unlimited, time.Second))
	}
}

func TestRankFollowsLevel(t *testing.T) {
	for level, want := range map[int]string{
		0: "Novice", 10: "Novice", 11: "Survivor", 30: "Survivor", 31: "Hunter", 50: "Hunter",
		51: "Expert", 75: "Expert", 76: "Master", 99: "Master", 100: "Legend",
	} {
		require.Equal(t, want, chat.Rank(nil, level))
	}
	cfg := load(t, "ranks:\n- {name: '&6Old', min-level: 2, max-level: 100}\n- {name: New, min-level: 1, max-level: 1}")
	require.Equal(t, "New", chat.Rank(cfg, 1))
	require.Equal(t, "Old", chat.Rank(cfg, 2))
	require.Equal(t, text.Gold, chat.RankText(cfg, 2)[0].Color)
}

func TestABadRankTableIsRefusedWithItsLine(t *testing.T) {
	const first = "ranks:\n- {name: A, min-level: 0, max-level: 10}\n"
	for file, want := range map[string]string{
		first + "- {name: B, min-level: 13, max-level: 100}": `c.yml:3: ranks.1.min-level: a gap: levels 11 to 12 have no rank; start "B" at 11`,
		first + "- {name: B, min-level: 10, max-level: 100}": `c.yml:3: ranks.1.min-level: an overlap: level 10 has both "A" and "B"`,
		first + "- {name: B, min-level: 11, max-level: 99}":  `c.yml:3: ranks.1.max-level: a gap: level 100 has no rank; end "B" at 100`,
		first + "- {name: B, min-level: 11}":                 `c.yml:3: ranks.1.max-level: max-level 0 is below min-level 11`,
		first + "- {min-level: 11, max-level: 100}":          `c.yml:3: ranks.1.name: a rank needs a name`,
		"ranks: []": `c.yml:1: ranks: levels 1 to 100 have no rank; add an entry with name, min-level and max-level`,
	} {
		_, err := config.Parse("c.yml", []byte(file), chat.Sections...)
		require.EqualError(t, err, want)
	}
}

// speak does as a server does with a line that a player typed.
func speak(s *chat.Speaker, cfg *config.Config, now time.Time, name string, level int, typed string) (line, refusal text.Text) {
	message, refusal := s.Check(cfg, now, typed)
	if message == "" {
		return nil, refusal
	}
	return chat.Line(cfg, name, level, message), nil
}
