package console

import (
	"fmt"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/language"
	"github.com/roundhouse-mc/roundhouse/internal/community/moderation"
)

func TestTheLogIsInTheReadersLanguageButForNames(t *testing.T) {
	cfg, err := config.Parse("config.yml", fmt.Appendf(nil, "languages: {folder: %q}", t.TempDir()), language.Section, noticesKey)
	require.NoError(t, err)
	set, err := language.Load(cfg)
	require.NoError(t, err)
	for by, want := range map[string]string{
		moderation.Automatic: "der Server: Gruppe abgelaufen", moderation.Operator: "ein Betreiber: Gruppe abgelaufen", "ban": "ban: Gruppe abgelaufen",
	} {
		require.Equal(t, want, describe(cfg, moderation.Action{Kind: moderation.GroupEnd, By: by}).In(*set.For("de_de").Lines).String())
	}
}
