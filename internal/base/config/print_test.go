package config_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
)

func TestPrintShowsTheConfigAsUnderstood(t *testing.T) {
	cfg := load(t, duel("wait: 120", "hungry: on", "mode: PUNCH", `motd-line: "no"`, "loot: {a b: [bread]}"))
	printed := config.Print(cfg)
	for _, want := range []string{"wait: 2m\n", "hungry: true\n", "mode: punch\n", `motd-line: "no"`, `loot: {"a b": [{item: bread, count: 1}]}`, "extra: 7\n"} {
		require.Contains(t, printed, "    "+want)
	}
	require.Equal(t, gameKey.In(cfg), gameKey.In(load(t, printed)))
}

func TestAChoiceWithoutADefaultIsPrintedSoThatItLoads(t *testing.T) {
	type choices struct {
		Style  string   `oneof:"plain,bold"`
		Styles []string `oneof:"plain,bold"`
	}
	key := config.Define("choices", choices{})
	cfg, err := config.Parse("commented", []byte(config.Commented(key)), key)
	require.NoError(t, err)
	require.Empty(t, key.In(cfg).Style)

	_, err = config.Parse("config.yml", []byte(`choices: {styles: [""]}`), key)
	require.ErrorContains(t, err, `unknown value ""`)
	_, err = config.Parse("config.yml", []byte(duel(`mode: ""`)), sections...)
	require.ErrorContains(t, err, `unknown value ""`)
}

func TestTheCommentedFileLoadsToTheDefaults(t *testing.T) {
	file := config.Commented(sections...)
	require.Contains(t, file, "    # Fewest players. From 1 to 100.\n    min-players: 2\n")
	require.Contains(t, file, "# Placeholders: {weapon}, {killer}, {victim}.\n")
	require.Equal(t, config.Print(load(t, "")), config.Print(load(t, file)))
}

func TestTheSchemaDescribesEachKey(t *testing.T) {
	type schema struct {
		Properties map[string]*schema
		Items      *schema
		Default    any
		Maximum    float64
		Closed     any `json:"additionalProperties"`
	}
	var root schema
	require.NoError(t, json.Unmarshal(config.Schema(sections...), &root))
	duel := root.Properties["games"].Properties["duel"]
	require.Equal(t, false, duel.Closed)
	require.Equal(t, &schema{Default: 12.0, Maximum: 100}, duel.Properties["max-players"])
	require.Equal(t, "10s", duel.Properties["wait"].Default)
	require.Contains(t, duel.Properties["schedule"].Items.Properties, "duration")
	require.Contains(t, duel.Properties, "extra")
	require.NotContains(t, duel.Properties, "hidden")
}

func TestTheReferenceHasARowForEachKey(t *testing.T) {
	page := config.Reference(sections...)
	require.Contains(t, page, "## `games.duel`\n\n| Key | Default | Meaning |\n|---|---|---|\n| `min-players` | `2` | Fewest players. From 1 to 100. |\n")
	require.Contains(t, page, "| `admins` | `[]` |")
}

// FuzzParse checks that any bytes either give errors or load, and that what loads prints as itself.
func FuzzParse(f *testing.F) {
	f.Add([]byte(config.Commented(sections...)))
	f.Add([]byte("x: &a {radius: 1}\n" + duel("<<: *a", "loot: {a: [bow, {item: bread}]}", "wait: 1.5m", "motd-line: >\n      a\n      b")))
	f.Add([]byte(duel(`motd-line: "\x01\u2028\\ \" 🏆"`, "bonus: {-1: 1e21}", "centre:")))
	f.Add([]byte("\xff\xfea\x00:\x00"))
	f.Fuzz(func(t *testing.T, data []byte) {
		cfg, err := config.Parse("c.yml", data, sections...)
		if err != nil {
			var errs config.Errors
			require.ErrorAs(t, err, &errs)
			require.NotEmpty(t, errs)
			return
		}
		printed := config.Print(cfg)
		require.Equal(t, printed, config.Print(load(t, printed)))
	})
}
