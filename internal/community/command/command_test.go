package command_test

import (
	"context"
	"errors"
	"log/slog"
	"net/netip"
	"strings"
	"testing"
	"time"

	"github.com/google/uuid"
	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/node"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/internal/wire/mc"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

type player struct {
	*command.Prompt[*player]
	t     *testing.T
	name  string
	addr  string
	inbox chan mc.Packet
}

func (p *player) Profile() mc.Profile {
	return mc.Profile{ID: uuid.NewMD5(uuid.Nil, []byte(p.name)), Name: p.name}
}
func (p *player) Addr() netip.Addr { return netip.MustParseAddr(p.addr) }
func (p *player) Post(m mc.Packet) { p.inbox <- m }

func (p *player) ask(a mc.Action) mc.Packet {
	require.True(p.t, p.Handle(p.t.Context(), a))
	select {
	case m := <-p.inbox:
		return m
	case <-time.After(time.Minute):
		require.FailNow(p.t, "no answer")
		return nil
	}
}

// run returns all of the answer to a command.
func (p *player) run(line string) string {
	answer := p.ask(mc.Command{Line: line}).(*mc.Chat).Text.String()
	for len(p.inbox) > 0 {
		answer += "\n" + (<-p.inbox).(*mc.Chat).Text.String()
	}
	return answer
}

type records map[string]stats.Profile

func (r records) Profile(context.Context, uuid.UUID) (stats.Profile, error) {
	return stats.Profile{}, nil
}

func (r records) ProfileByName(_ context.Context, name string) (stats.Profile, bool, error) {
	if name == "unreachable" {
		return stats.Profile{}, false, errors.New("connection refused")
	}
	p, ok := r[name]
	return p, ok, nil
}

func join(t *testing.T, name, addr string) *player {
	cfg, err := config.Parse("c.yml", []byte("admins: [root]"), command.Sections...)
	require.NoError(t, err)
	echo := func(_ context.Context, c *command.Call[*player]) error {
		c.Reply(text.Plain(c.Line + "|" + c.Arg("player") + "|" + c.Arg("message")))
		return nil
	}
	totals := stats.Totals{Rounds: 4, Wins: 1, Kills: 5, Deaths: 3, DamageDealt: 20.26}
	set := command.NewSet(node.Env{Log: slog.New(slog.DiscardHandler), Config: func() *config.Config { return cfg }},
		command.Command[*player]{Usage: "party invite <player>", Permission: permission.Help, Aliases: []string{"p"}, Run: echo,
			Suggest: func(*player, string) []string { return []string{"Bert", "ana", "Ben"} }},
		command.Command[*player]{Usage: "party disband", Permission: permission.Reload, Run: echo},
		command.Command[*player]{Usage: "msg <player> <message...>", Permission: permission.Help, Run: echo},
		command.Command[*player]{Usage: "reload", Permission: permission.Reload, Run: echo},
		command.Command[*player]{Usage: "fault", Permission: permission.Help, Run: func(context.Context, *command.Call[*player]) error { panic("fault") }},
		command.Stats[*player](records{"cy": {Name: "Cy", Experience: 100, Total: totals, Games: map[string]stats.Totals{"duel": totals}}},
			"", catalog.Games{{Name: "duel", Title: "The Duel"}}, nil),
	)
	p := &player{t: t, name: name, addr: addr, inbox: make(chan mc.Packet, 100)}
	p.Prompt = set.Prompt(p)
	return p
}

func ana(t *testing.T) *player { return join(t, "ana", "127.0.0.1") }

func TestCommandsForgiveCaseAndSpacesButKeepTheirArguments(t *testing.T) {
	require.Equal(t, "party invite Bén|Bén|", ana(t).run(" P  INVITE Bén "))
	require.Equal(t, "msg Ben &cHi {you}|Ben|&cHi {you}", ana(t).run("msg Ben &cHi {you}"))
	require.False(t, ana(t).Handle(t.Context(), mc.Say{Text: "hi"}))
}

func TestAWrongCommandGetsOneHelpfulLine(t *testing.T) {
	for line, want := range map[string]string{
		"stast":             "There is no /stast here. Did you mean /stats?",
		"gamemode 1":        "There is no /gamemode here. Type /help for a list.",
		"relaod":            "There is no /relaod here. Type /help for a list.",
		"":                  "There is no / here. Type /help for a list.",
		"party":             "Usage: /party invite <player>",
		"party dance":       "Usage: /party invite <player>",
		"party invite a b":  "Usage: /party invite <player>",
		"msg ben":           "Usage: /msg <player> <message...>",
		"party disband":     "Only admins may do that.",
		"stats nobody":      "Nobody called nobody has played a round here.",
		"stats unreachable": "That did not work just now. Try again in a moment.",
		"fault":             "That did not work just now. Try again in a moment.",
	} {
		require.Equal(t, want, ana(t).run(line))
	}
}

// executable lists the commands that a tree offers.
func executable(tree mc.Packet) (lines []string) {
	nodes := tree.(*mc.Commands).Nodes
	var visit func(i int, line string)
	visit = func(i int, line string) {
		if line = strings.TrimSpace(line + " " + nodes[i].Name); nodes[i].Executable {
			lines = append(lines, line)
		}
		for _, child := range nodes[i].Children {
			visit(child, line)
		}
	}
	visit(0, "")
	return lines
}

func TestOnlyAdminsSeeAndRunAdminCommands(t *testing.T) {
	root := join(t, "root", "127.0.0.1")
	require.Equal(t, "reload||", root.run("reload"))
	require.Contains(t, root.run("help"), "/reload")
	require.Subset(t, executable(root.Tree()), []string{"reload", "party disband"})

	for _, p := range []*player{ana(t), join(t, "root", "192.0.2.1")} {
		require.Equal(t, "Only admins may do that.", p.run("reload"))
		require.NotContains(t, p.run("help"), "/reload")
		require.Contains(t, p.run("help"), "/stats [player] Show your lifetime stats")
		require.Equal(t, []string{"party invite player", "p invite player", "msg player message", "fault", "stats", "stats player", "help"}, executable(p.Tree()))
	}
}

func TestCompletionOffersWhatFitsTheLastWord(t *testing.T) {
	for typed, want := range map[string]mc.Suggestions{
		"/party invite b":   {Start: 14, Length: 1, Matches: []string{"Ben", "Bert"}},
		"/P invite ":        {Start: 10, Matches: []string{"Ben", "Bert", "ana"}},
		"/party ":           {Start: 7, Matches: []string{"invite"}},
		"/pa":               {Start: 1, Length: 2, Matches: []string{"party"}},
		"/party invite a b": {Start: 16, Length: 1},
		"/nothing 🏆 İ":      {Start: 12, Length: 1},
	} {
		want.ID = 7
		require.Equal(t, &want, ana(t).ask(mc.Complete{ID: 7, Text: typed}), typed)
	}
}

func TestAFloodOfCommandsIsRefused(t *testing.T) {
	p, refused := ana(t), 0
	for range 1000 {
		if strings.Contains(p.run("msg a b"), "too fast") {
			refused++
		}
	}
	require.Greater(t, refused, 500)
}

func TestStatsShowsOnesOwnOrAnyones(t *testing.T) {
	require.Contains(t, ana(t).run("stats"), "Stats of ana (Novice, level 1)\nRounds: 0")
	require.Contains(t, ana(t).run("stats ANA"), "Stats of ana")
	require.Equal(t, "Stats of Cy (Novice, level 2)\nRounds: 4  Wins: 1\nKills: 5  Deaths: 3  K/D: 1.67\n"+
		"Damage dealt: 20.3  Damage taken: 0\nThe Duel: rounds 4, wins 1, kills 5, deaths 3, K/D 1.67", ana(t).run("stats cy"))
}

func TestTwoCommandsWithOneSyntaxAreAFault(t *testing.T) {
	require.PanicsWithValue(t, "command: /help clashes with /help [topic]", func() {
		command.NewSet(node.Env{Config: func() *config.Config { return nil }}, command.Command[*player]{Usage: "help [topic]", Permission: permission.Help})
	})
}
