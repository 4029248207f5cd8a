package catalog

import (
	"fmt"
	"log/slog"
	"os"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/play/journal"
	"github.com/roundhouse-mc/roundhouse/internal/play/match"
)

var limitKey = config.Define("limit", 4)

type compiled struct {
	match.Rules
	name  string
	limit int
}

func (g compiled) Info() match.Info           { return match.Info{Name: g.name, Version: "1"} }
func (g compiled) Sections() []config.Section { return nil }
func (g compiled) Arenas() []string           { return []string{"built-in"} }
func (g compiled) Limits() match.Limits       { return match.Limits{MinPlayers: 2, MaxPlayers: g.limit} }
func (g compiled) Load(cfg *config.Config) (match.Rules, error) {
	g.limit = limitKey.In(cfg)
	return g, nil
}

func described(name string, order, limit int, rules string, live bool) cluster.Description {
	const document = `{"format":1,"name":%q,"order":%d,"minPlayers":2,"maxPlayers":%d,"rules":%q,"later":[{"name":"unknown"}]}`
	return cluster.Description{Game: name, Document: fmt.Sprintf(document, name, order, limit, rules), Live: live}
}

func TestShardsAddToAndReplaceTheGamesOfThisBuild(t *testing.T) {
	var cfg *config.Config
	env := node.Env{Log: slog.New(slog.DiscardHandler), Config: func() *config.Config { return cfg }}
	c, err := New(env, []match.Game{compiled{name: "mace"}, compiled{name: "hunger"}})
	require.NoError(t, err)
	limit := func(name string) int {
		g, _ := c.Games().Named(name)
		return g.MaxPlayers
	}

	read := []cluster.Description{described("hunger", 0, 9, "1", true), described("art", 2, 5, "1", false), described("tag", 1, 5, "1", true), described("mace", 3, 9, "2", false)}
	require.True(t, c.update(read))
	require.False(t, c.update(read))
	require.Equal(t, []string{"mace", "hunger", "tag", "art"}, c.Games().Names())
	require.Equal(t, 9, limit("hunger"), "a running shard is right")
	require.Equal(t, 4, limit("mace"), "one that has gone is not")
	require.NoError(t, c.CheckRules("tag", "1"))
	require.ErrorIs(t, c.CheckRules("tag", "2"), journal.ErrOtherRules)
	require.ErrorIs(t, c.CheckRules("golf", ""), journal.ErrOtherRules)

	cfg, err = config.Parse("config.yml", []byte("limit: 6"), limitKey)
	require.NoError(t, err)
	require.Equal(t, 6, limit("hunger"), "a reload does not wait for the shards")
	c.reloaded = time.Now().Add(-reloadLag)
	c.update(read)
	require.Equal(t, 9, limit("hunger"))

	c.update(nil)
	require.Equal(t, []string{"mace", "hunger", "tag", "art"}, c.Games().Names(), "Redis came back empty")
	c.update([]cluster.Description{{Game: "art"}, {Game: "mace"}, {Game: "tag", Document: "{"}})
	require.Equal(t, []string{"mace", "hunger", "tag"}, c.Games().Names(), "only a game of another build can be retired")
}

func TestFormatOneIsReadAndWrittenAsItsSample(t *testing.T) {
	sample, err := os.ReadFile("testdata/format-1.json")
	require.NoError(t, err)
	g, err := parse("tag", string(sample))
	require.NoError(t, err)
	require.JSONEq(t, string(sample), Games{g}.documents()["tag"])
	require.Equal(t, "Tag: Pairs", Games{g}.Title("tag/duo"))

	g, err = parse("tag", `{"format":1,"name":"tag","minPlayers":2,"maxPlayers":8}`)
	require.NoError(t, err)
	require.Equal(t, []Queue{{Mode: Mode{MinPlayers: 2, MaxPlayers: 8}, ID: "tag", Game: "tag", Title: "tag", First: true}}, g.Offered())
}

func TestADescriptionThatCannotBeUsedIsRefusedWithItsCause(t *testing.T) {
	for document, want := range map[string]string{
		`{"format":2,"name":{}}`:     "format 2",
		`{"name":"tag"}`:             "no format",
		`{"format":1,"name":"golf"}`: `named "golf"`,
		`{"format":1,"name":"tag"}`:  "from 0 to 0 players",
		`{"format":1,"name":"tag","minPlayers":1,"maxPlayers":1,"modes":[{"name":"a b"}]}`: `"a b" is no name for a mode`,
		`[`: "JSON",
	} {
		_, err := parse("tag", document)
		require.ErrorContains(t, err, want)
	}
}
