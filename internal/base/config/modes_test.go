package config_test

import (
	"encoding/json"
	"errors"
	"fmt"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type tagRules struct {
	Border struct{ Size, Damage int }
	Kit    []string
	Caught text.Template
}

var (
	tagLimits = config.Define("games.tag", limits{MinPlayers: 2, MaxPlayers: 8})
	tagOwn    = config.Define("games.tag", tagRules{Kit: []string{"stick"}, Caught: "{player} is it"})
	tagOffer  = config.DefineOffer("games.tag", []config.BuiltInMode{{Name: "solo"}, {Name: "big-crowd", Change: func(v any) {
		if l, ok := v.(*limits); ok {
			l.MaxPlayers = 40
		}
	}}})
	tagSections = []config.Section{tagOffer, tagLimits, tagOwn}
)

func tagModes(t *testing.T, file string) (cfg *config.Config, modes []config.Mode, summary []string) {
	t.Helper()
	cfg, err := config.Parse("config.yml", []byte(file), tagSections...)
	require.NoError(t, err)
	modes = config.Modes(cfg, tagOffer)
	for _, m := range modes {
		summary = append(summary, fmt.Sprint(m.Name, " ", m.Label, tagLimits.In(m.Config), tagOwn.In(m.Config), tagOffer.In(m.Config).Enabled))
	}
	return cfg, modes, summary
}

const tagFile = `
games:
  tag:
    modes:
      2v2: {title: Pairs, icon: bow, border: {size: 10}, kit: [bow], enabled: false, caught: "{player}!"}
      big-crowd: {min-players: 20}
      plain:
    max-players: 12
    border: {size: 50, damage: 3}
    caught: Got one
`

func TestAModeOverridesItsGameKeyByKey(t *testing.T) {
	cfg, modes, _ := tagModes(t, tagFile)
	require.Len(t, modes, 4)
	solo, crowd, pairs, plain := modes[0], modes[1], modes[2], modes[3]

	require.Equal(t, []string{"Solo", "Big crowd", "Pairs", "Plain"}, []string{solo.Title, crowd.Title, pairs.Title, plain.Title})
	require.Equal(t, limits{2, 12}, tagLimits.In(solo.Config))
	require.Equal(t, limits{20, 40}, tagLimits.In(crowd.Config), "the built-in change wins over the game's key")
	require.Equal(t, item.Bow, pairs.Icon)
	require.Equal(t, tagRules{struct{ Size, Damage int }{10, 3}, []string{"bow"}, "{player}!"}, tagOwn.In(pairs.Config))
	require.False(t, tagOffer.In(pairs.Config).Enabled)
	require.Equal(t, tagOwn.In(cfg), tagOwn.In(plain.Config))
	require.Equal(t, 50, tagOwn.In(cfg).Border.Size)
}

func TestModesLoadBackFromWhatIsPrinted(t *testing.T) {
	for _, file := range []string{"", tagFile, "games: {tag: {modes: {big-crowd: {max-players: 8}}}}"} {
		cfg, _, want := tagModes(t, file)
		for _, printed := range []string{config.Print(cfg), config.Excerpt(cfg, tagSections...)} {
			_, _, got := tagModes(t, printed)
			require.Equal(t, want, got, printed)
		}
	}
	_, _, want := tagModes(t, "")
	_, _, got := tagModes(t, config.Commented(tagSections...))
	require.Equal(t, want, got)
}

func TestAWrongModeIsRefusedWithItsLine(t *testing.T) {
	var many strings.Builder
	for i := range config.MaxModes {
		fmt.Fprintf(&many, "m%d: {}, ", i)
	}
	for modes, want := range map[string]string{
		"{duo: {max-player: 4}}":  `games.tag.modes.duo: unknown key "max-player"; did you mean "max-players"?`,
		"{duo: {max-players: 1}}": "games.tag.modes.duo.min-players: 2 is more than max-players",
		"{duo: {modes: {a: {}}}}": `games.tag.modes.duo: unknown key "modes"`,
		"{duo: {icon: bwo}}":      "games.tag.modes.duo.icon: ",
		"{duo: 2}":                "games.tag.modes.duo: expected keys with values",
		"{Big Teams: {}}":         "games.tag.modes.Big Teams: a mode's name must be",
		"[solo, duo]":             "games.tag.modes: expected modes by name",
		"{" + many.String() + "}": "games.tag.modes.m25: a game has at most 27 modes",
	} {
		_, err := config.Parse("config.yml", []byte("games:\n  tag:\n    modes: "+modes), tagSections...)
		require.ErrorContains(t, err, "config.yml:3: "+want)
		require.Len(t, err, 1)
	}
	_, err := config.Parse("config.yml", []byte("games: {tag: {min-players: 9}}"), tagSections...)
	require.Len(t, err, 1, "a fault of the game is not repeated for each mode")
}

func TestALaterFaultIsPlacedWhereTheModeGotItsValue(t *testing.T) {
	_, modes, _ := tagModes(t, tagFile)
	fault := config.At("border.size", errors.New("too small"))
	require.EqualError(t, modes[2].Config.Explain(tagOwn, fault), "config.yml:5: games.tag.modes.2v2.border.size: too small")
	require.EqualError(t, modes[3].Config.Explain(tagOwn, fault), "config.yml:9: games.tag.border.size: too small")
}

func TestAGameKeepsAKeyOfItsOwnThatModesAlsoUse(t *testing.T) {
	own := config.Define("games.tag", struct{ Maps, Modes int }{})
	cfg, err := config.Parse("config.yml", []byte("games: {tag: {maps: 3, modes: 4}}"), tagOffer, own)
	require.NoError(t, err)
	require.Equal(t, struct{ Maps, Modes int }{3, 4}, own.In(cfg))
	require.Empty(t, tagOffer.In(cfg).Maps)
}

func TestTheSchemaGivesAModeTheKeysOfItsGame(t *testing.T) {
	type key struct {
		Properties           map[string]key
		AdditionalProperties json.RawMessage
	}
	var root, mode key
	require.NoError(t, json.Unmarshal(config.Schema(tagSections...), &root))
	require.NoError(t, json.Unmarshal(root.Properties["games"].Properties["tag"].Properties["modes"].AdditionalProperties, &mode))
	for _, name := range []string{"title", "icon", "max-players", "border", "enabled", "maps"} {
		require.Contains(t, mode.Properties, name)
	}
	require.NotContains(t, mode.Properties, "modes")
}
