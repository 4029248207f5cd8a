package game_test

import (
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/pkg/game"
	"github.com/roundhouse-mc/roundhouse/pkg/game/gametest"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/damage"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/effect"
	"github.com/roundhouse-mc/roundhouse/pkg/world"
)

// ruled returns a game of a minute at most, with these rules.
func ruled(play func(*game.Match)) game.Game {
	return game.New(game.Spec[none, none]{
		Name: "ruled", Limits: game.Limits{CountdownDuration: time.Second, TimeLimit: time.Minute},
		Arena: func(none) []*world.Map {
			b := world.NewBuilder("floor", world.Day)
			b.Fill(geom.P(-9, 63, -9), geom.P(9, 63, 9), block.Stone)
			return []*world.Map{b.Build()}
		},
		Play: func(m *game.Match, _, _ none) { play(m) },
	})
}

var lastStanding = ruled(func(m *game.Match) { m.Allow(game.Combat); m.EndWhen(game.LastStanding) })

func TestEveryRoundSaysWhyItEnded(t *testing.T) {
	kill := func(names ...string) func(*gametest.Match) {
		return func(m *gametest.Match) {
			for _, name := range names {
				m.Player(name).Kill(damage.Generic, nil)
			}
		}
	}
	wait := func(*gametest.Match) {}
	score := func(m *gametest.Match) { m.AddScore(m.Player("ana").Player, 5) }
	byScore, endless := ruled(func(m *game.Match) { m.OnTimeUp(m.WinByScore) }), ruled(func(*game.Match) {})
	for _, c := range []struct {
		want string
		game game.Game
		do   func(*gametest.Match)
	}{
		{"last one standing", lastStanding, kill("ben")},
		{"a walkover", lastStanding, func(m *gametest.Match) { m.Player("ben").Leave() }},
		{"a walkover", endless, func(m *gametest.Match) { m.Player("ben").Disconnect() }},
		{"the time limit", ruled((*game.Match).RefuseWalkover), func(m *gametest.Match) { m.Player("ben").Leave() }},
		{"nobody was left", endless, kill("ana", "ben")},
		{"the highest score at the time limit", byScore, score},
		{"a tie at the time limit", byScore, wait},
		{"first to 5 points", ruled(func(m *game.Match) { m.EndWhen(game.FirstTo(5)) }), score},
		{"all pages found", endless, func(m *gametest.Match) { m.WinBecause("all pages found", m.Alive()...) }},
		{"the game's rules", endless, func(m *gametest.Match) { m.Draw() }},
	} {
		m := gametest.Start(t, c.game, "ana", "ben")
		c.do(m)
		require.Equal(t, c.want, m.PlayOut().Reason)
	}
}

func TestAWinCountsOnlyAgainstARivalWhoPlayed(t *testing.T) {
	play := func(o gametest.Options, after time.Duration, lose func(*gametest.Player)) (*gametest.Match, *gametest.Result) {
		o.Players = []string{"ana", "ben"}
		m := gametest.StartWith(t, lastStanding, o)
		m.Advance(after)
		lose(m.Player("ben"))
		return m, m.PlayOut()
	}
	die := func(p *gametest.Player) { p.Kill(damage.Generic, nil) }
	leave, party := (*gametest.Player).Leave, []string{"ana", "ben"}
	for name, c := range map[string]struct {
		options gametest.Options
		after   time.Duration
		lose    func(*gametest.Player)
		counts  bool
	}{
		"a stranger who is beaten at once": {gametest.Options{}, 0, die, true},
		"a stranger who leaves later":      {gametest.Options{}, 15 * time.Second, leave, true},
		"a stranger who leaves at once":    {gametest.Options{}, 14 * time.Second, leave, false},
		"a stranger who drops at once":     {gametest.Options{}, 9 * time.Second, (*gametest.Player).Disconnect, false},
		"a party mate, however late":       {gametest.Options{Party: party}, 30 * time.Second, die, false},
		"anyone, with the rule off":        {gametest.Options{Party: party, Config: "rounds: {contested-after: 0}"}, 0, leave, true},
	} {
		m, result := play(c.options, c.after, c.lose)
		require.Equal(t, []string{"ana"}, result.Winners(), name)
		require.Equal(t, !c.counts, result.Uncontested, name)
		require.Equal(t, c.counts, result.Ranked(), name)
		require.Equal(t, !c.counts, m.Player("ana").Read("the win does not count"), name)
	}

	_, beaten := play(gametest.Options{}, 30*time.Second, die)
	_, given := play(gametest.Options{Party: party}, 30*time.Second, die)
	require.Greater(t, beaten.Players[0].Experience, given.Players[0].Experience)
	require.Equal(t, given.Players[1].Experience, given.Players[0].Experience, "it pays what losing does")
}

func TestSomeoneWhoLeavesAfterDyingSharesTheirSidesWinButNotIfTheyWalkedOut(t *testing.T) {
	m := gametest.Start(t, ruled(func(m *game.Match) {
		for _, p := range m.Players() {
			p.SetTeam(map[bool]string{true: "hunter", false: "hiders"}[p.Name() == "ana"])
			m.SetRole(p, p.Team())
		}
	}), "ana", "ben", "cy", "di")
	m.Player("ben").Kill(damage.Generic, nil)
	m.Player("ben").Leave()
	m.Player("cy").Leave()
	m.Win(m.Team("hiders")...)

	got := map[string][3]any{}
	for _, l := range m.PlayOut().Players {
		got[l.Name] = [3]any{l.Role, l.Placement, l.Left}
	}
	require.ElementsMatch(t, []string{"ben", "di"}, m.Winners())
	require.Equal(t, map[string][3]any{"ana": {"hunter", 3, false}, "ben": {"hiders", 1, false}, "cy": {"hiders", 4, true}, "di": {"hiders", 1, false}}, got)
}

func TestTheLineFitsTheCauseAndSomeoneWhoLeftIsNotSaidToHaveDied(t *testing.T) {
	for want, end := range map[string]func(ana, ben *gametest.Player){
		"ben was killed by magic":                       func(_, ben *gametest.Player) { ben.AddEffect(effect.InstantDamage, 4, 0) },
		"ben withered away":                             func(_, ben *gametest.Player) { ben.Kill(damage.Wither, nil) },
		"ben was blown up":                              func(_, ben *gametest.Player) { ben.Kill(damage.Explosion, nil) },
		"ben left the round.":                           func(_, ben *gametest.Player) { ben.Leave() },
		"ben left the round, and the kill goes to ana.": func(ana, ben *gametest.Player) { ana.Hit(ben); ben.Leave() },
	} {
		m := gametest.Start(t, lastStanding, "ana", "ben", "cy")
		cy := m.Player("cy")
		cy.Chat = nil
		end(m.Player("ana"), m.Player("ben"))
		m.Step()
		require.Equal(t, []string{want}, cy.Chat)
	}
}

func TestTheEliminatedAreOfferedAnotherRoundAtOnce(t *testing.T) {
	m := gametest.Start(t, lastStanding, "ana", "ben", "cy")
	m.Player("ben").Kill(damage.Generic, nil)
	require.True(t, m.Player("ben").Read("[Play again]"))
	require.False(t, m.Player("cy").Read("[Play again]"))
}
