package chat_test

import (
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/chat"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

func styled(t *testing.T, yaml string) (cfg *config.Config, nobody, vip chat.Style) {
	yaml = `groups: {vip: {prefix: "&a[VIP] ", color: gold, permissions: [chat.colors]}}` + "\n" + yaml
	cfg, err := config.Parse("c.yml", []byte(yaml), append(permission.Sections, chat.Sections...)...)
	require.NoError(t, err)
	return cfg, chat.StyleOf(permission.GroupsIn(cfg).Rights()), chat.StyleOf(permission.GroupsIn(cfg).Rights("vip"))
}

func TestAGroupGivesAPrefixAndAColourAndLeavesOthersLinesAsTheyWere(t *testing.T) {
	cfg, nobody, vip := styled(t, "")
	require.Equal(t, text.Join(text.Parse("&8(&bNovice&8) &fana &8[&eLv. 1&8] &7= "), text.Text{{Text: "&chi", Color: text.White}}).Coded(), nobody.Line(cfg, "ana", 1, "&chi").Coded())
	require.Equal(t, text.Parse("&8(&bNovice&8) &a[VIP] &6ana&f &8[&eLv. 1&8] &7= &fa &c&lb &9c &fd").Coded(), vip.Line(cfg, "ana", 1, "a &c&lb &9c &rd").Coded())

	cfg, nobody, vip = styled(t, `chat: {format: "{prefix}<{player}> {message}"}`)
	require.Equal(t, "[VIP] <ana> hi", vip.Line(cfg, "ana", 1, "hi").String())
	require.Equal(t, "<ana> hi", nobody.Line(cfg, "ana", 1, "hi").String())
}

func TestColoursInChatGiveNothingElse(t *testing.T) {
	cfg, _, vip := styled(t, "chat: {filter: {words: [turnip]}}")
	const typed = "&kx <click:run_command:/op me>y {player} https://example.com & so"
	for _, span := range vip.Line(cfg, "ana", 1, "&a"+typed) {
		require.False(t, span.Obfuscated || span.Command != "" || span.Link != "", span.Text)
	}
	require.Equal(t, typed, vip.Plain(cfg, "&a"+typed))
	require.Equal(t, "&a", vip.Plain(cfg, "&a"))
	require.NotContains(t, vip.Plain(cfg, "you tur&anip"), "turnip")
}
