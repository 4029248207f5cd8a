package chat

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

func TestTheFilterMasksOrBlocksAsTheConfigSays(t *testing.T) {
	check := func(yaml, typed string) (string, string) {
		cfg, err := config.Parse("config.yml", []byte(yaml), Sections...)
		require.NoError(t, err)
		message, refusal := new(Speaker).Check(cfg, time.Now(), typed)
		return message, refusal.String()
	}
	for yaml, want := range map[string]string{
		"":                                  "oh D4RN it, no 69",
		"chat: {filter: {words: darn}}":     "oh **** it, no 69",
		"chat: {filter: {words: [no, 69]}}": "oh D4RN it, ** **",
	} {
		message, refusal := check(yaml, "oh D4RN it, no 69")
		require.Equal(t, []string{want, ""}, []string{message, refusal}, yaml)
	}
	message, refusal := check("chat: {filter: {words: [darn], action: BLOCK}}", "darn")
	require.Empty(t, message)
	require.Contains(t, refusal, "not allowed here")

	_, err := config.Parse("config.yml", []byte("chat:\n  filter:\n    words:\n      - darn\n      - d*rn\n"), Sections...)
	require.ErrorContains(t, err, "config.yml:5")
}
