package agent

import (
	"errors"
	"fmt"
	"net/http"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"

	"github.com/roundhouse-mc/roundhouse/internal/archive/stats"
	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/catalog"
)

func TestTheOpenAPIFileHasExactlyTheAgentsCalls(t *testing.T) {
	require.NoError(t, contract().Validate(t.Context()))
	var have, described []string
	for path, methods := range new(agent).routes() {
		for method := range methods {
			have = append(have, method+" "+path)
		}
	}
	for path, item := range contract().Paths.Map() {
		for method := range item.Operations() {
			described = append(described, method+" "+path)
		}
	}
	require.ElementsMatch(t, have, described)
}

func TestAMalformedCallIsToldItsField(t *testing.T) {
	r := onEmbedded(t, "")
	path, m := r.play(fourCalls, "tag", "ana ben")
	server := func(old, with string) string { return strings.Replace(allCalls, old, with, 1) }
	result := func(old, with string) string { return strings.Replace(winOf("ana"), old, with, 1) }
	ana := fmt.Sprintf(`{"uuid": %q}`, idOf("ana"))
	for _, c := range [][3]string{
		{"PUT /v1/server", "", "capacity"},
		{"PUT /v1/server", "{", "body"},
		{"PUT /v1/server", "[]", "body"},
		{"PUT /v1/server", server("4", `"4"`), "capacity"},
		{"PUT /v1/server", server("4", "-1"), "capacity"},
		{"PUT /v1/server", server("774", "47"), "protocols"},
		{"PUT /v1/server", server("774", `774, "1.21"`), "protocols[1]"},
		{"PUT /v1/server", server(`"tag"`, `"Tag Game"`), "games[0].name"},
		{"PUT /v1/server", server("name_tag", "tagg"), "games[0].icon"},
		{"PUT /v1/server", server("minPlayers", "min_players"), "games[0].min_players"},
		{"PUT /v1/server", server(`"tags"`, `"wins"`), "games[0].stats[0].name"},
		{"PUT /v1/server", server(`"maxPlayers": 4`, `"maxPlayers": 3`), "games[0].modes[1].maxPlayers"},
		{"PUT /v1/server", server(`"teamSize": 2`, `"teamSize": 4`), "games[0].modes[1].rated"},
		{"PUT /v1/server", server("pairs", "solo"), "games[0].modes[1].name"},
		{"PUT /v1/server", server("Pairs", `a\nb`), "games[0].modes[1].title"},
		{"GET /v1/matches?wait=soon", "", "wait"},
		{path + "/state", `{"state": "over"}`, "state"},
		{path + "/state", `{"out": ["ana"]}`, "out[0]"},
		{path + "/result", "", "outcome"},
		{path + "/result", result(`"won",`, `"draw",`), "players[0].won"},
		{path + "/result", result(`"kills": 2`, `"kills": 2.5`), "players[0].kills"},
		{path + "/result", result("tags", "Tags"), "players[0].stats"},
		{path + "/result", winOf("cy"), "players[0].uuid"},
		{path + "/result", result("[", "["+ana+","), "players[1].uuid"},
		{"PUT /v1/players/ana", "", "uuid"},
		{"PUT " + playerPath("ana"), `{"address": "home"}`, "address"},
		{"POST " + playerPath("ana") + "/chat", "{}", "line"},
	} {
		p := r.refusal(c[0], c[1])
		require.Equal(t, []any{http.StatusBadRequest, c[2]}, []any{p.status, p.Field}, p.Message)
		require.True(t, strings.HasPrefix(p.Message, c[2]+" "), p.Message)
	}
	require.Equal(t, "no_match", r.refusal("POST /v1/matches/other/result", winOf("ana")).Code)
	require.Equal(t, "not_found", r.refusal("GET /v2/matches", "").Code)
	require.Equal(t, "method_not_allowed", r.refusal("POST /v1/server", "").Code)
	r.do("GET /v1/openapi.json", "")

	r.do(path+"/result", `{"outcome": "won"}`)
	require.Len(t, r.stored(m).Players, 2, "none of those calls cost anything")
}

// describe checks a server with some games, each of which lacks only its numbers of players.
func describe(t *testing.T, known catalog.Games, games ...string) (catalog.Games, problem) {
	t.Helper()
	var d description
	const open = `{"minPlayers": 2, "maxPlayers": 8, `
	require.NoError(t, decode([]byte(`{"capacity": 1, "protocols": [774], "games": [`+open+strings.Join(games, "}, "+open)+`}]}`), &d))
	described, err := d.check(known)
	refusal, _ := errors.AsType[problem](err)
	return described, refusal
}

func TestNoGameIsTakenThatWouldHideAnotherFromPlay(t *testing.T) {
	ours := catalog.Games{
		{Name: "bed-wars", Title: "Bed Wars", Aliases: []string{"bw"}, Modes: []catalog.Mode{{}}},
		{Name: "duels", Title: "Duels", Modes: []catalog.Mode{{Disabled: true}}},
	}
	known := append(catalog.Games{{Name: "tag", Title: "Tag", Foreign: true}}, ours...)
	for _, c := range [][]string{
		{"games[0].name", `"name": "lobby"`},
		{"games[0].name", `"name": "bw"`},
		{"games[0].name", `"name": "bedwars"`},
		{"games[0].name", `"name": "duels"`},
		{"games[0].aliases[1]", `"name": "beds", "aliases": ["b", "bed_wars"]`},
		{"games[0].title", `"name": "beds", "title": "BedWars!"`},
		{"games[1].name", `"name": "tnt-run"`, `"name": "tntrun"`},
		{"games[1].name", `"name": "chase", "title": "Tag"`, `"name": "tag"`},
		{"games[1].title", `"name": "tag"`, `"name": "chase", "title": "Tag"`},
		{"games[0].maps[1]", `"name": "tag", "maps": ["old-town", "old_town"]`},
		{"", `"name": "tag", "title": "Tag", "aliases": ["it"], "maps": ["town", "town-2"]`},
		{"", `"name": "fights", "title": "Duels"`},
		{"", `"name": "beds-1", "title": "Beds"`, `"name": "beds-2", "title": "Beds"`},
	} {
		games, refusal := describe(t, known, c[1:]...)
		require.Equal(t, c[0], refusal.Field, c)
		if all := append(games, ours...); c[0] == "" {
			for _, g := range all[:len(all)-1] {
				for _, word := range append(g.Aliases, g.Name) {
					found, _ := all.Find(word)
					require.Equal(t, g.Name, found.Name, word)
				}
			}
		}
	}
}

func TestAFaultThatAModeInheritsIsBlamedOnItsGamesField(t *testing.T) {
	for game, field := range map[string]string{
		`"teamSize": 9, "modes": [{"name": "a"}]`:                  "games[0].teamSize",
		`"modes": [{"name": "a", "teamSize": 9}]`:                  "games[0].modes[0].teamSize",
		`"modes": [{"name": "a", "minPlayers": 9}]`:                "games[0].maxPlayers",
		`"rated": true, "modes": [{"name": "a", "minPlayers": 1}]`: "games[0].rated",
	} {
		_, refusal := describe(t, nil, `"name": "tag", `+game)
		require.Equal(t, field, refusal.Field, game)
	}
}

func TestCallsNeedTheTokenOrElseMustNotComeFromAWebPage(t *testing.T) {
	r := onEmbedded(t, "")
	require.Equal(t, "Host", r.refusal("GET /v1/matches", "", "Host", "agent.example").Field)
	require.Equal(t, "Origin", r.refusal("DELETE /v1/server", "", "Origin", "https://page.example").Field)
	r.kill()
	r.token = "sixteen-letters-or-more"
	r.startAgent()
	require.Equal(t, http.StatusUnauthorized, r.refusal("GET /v1/matches", "").status)
	require.Equal(t, http.StatusUnauthorized, r.refusal("GET /v1/matches", "", "Authorization", "Bearer other").status)
	require.Equal(t, http.StatusOK, r.refusal("GET /v1/matches", "", "Authorization", "Bearer "+r.token, "Host", "agent.example").status)
}

// twoTeams is a match that began a minute ago: ana and ben against cy and di, on the tickets given.
func twoTeams(tickets string) *hostedMatch {
	m := &hostedMatch{agent: &agent{}, record: cluster.Match{ID: "m", Round: 1, Game: "tag"}, memo: memo{Began: time.Now().Add(-time.Minute)}}
	m.agent.env.Config = func() *config.Config { return nil }
	for i, name := range []string{"ana", "ben", "cy", "di"} {
		m.memo.Seats = append(m.memo.Seats, &seat{Came: true, Seat: cluster.Seat{Player: idOf(name), Name: name, Team: 1 + i/2, Ticket: tickets[i : i+1]}})
	}
	return m
}

func TestWhatAResultLeavesOutIsFilledIn(t *testing.T) {
	leave := func(after time.Duration, seats ...int) func(*hostedMatch) {
		return func(m *hostedMatch) {
			for _, i := range seats {
				m.memo.Seats[i].Left, m.memo.Seats[i].Until = true, m.memo.Began.Add(after)
			}
		}
	}
	for _, c := range []struct {
		tickets, want string
		outcome       stats.Outcome
		ana           lineCall
		before        func(*hostedMatch)
	}{
		{"aabb", "ana 1 won, ben 1 won, cy 2, di 2", stats.Won, lineCall{Won: new(true)}, leave(0)},
		{"aabb", "ana 1 won, ben 1 won, cy 2, di 2", stats.Won, lineCall{Placement: 1}, leave(0)},
		{"aabb", "ana 1, ben 1, cy 1, di 1", stats.Draw, lineCall{}, leave(0)},
		{"abcd", "ana 1 won, ben 2, cy 2, di 2", stats.Won, lineCall{Won: new(true)}, leave(0, 1)},
		{"aaaa", "ana 1 won, ben 1 won, cy 2, di 2, uncontested", stats.Won, lineCall{Won: new(true)}, leave(0)},
		{"aabb", "ana 1 won, ben 1 won, cy 2, di 2, uncontested", stats.Won, lineCall{Won: new(true)}, leave(time.Second, 2, 3)},
		{"aabb", "ana 1 won, ben 1 won, cy 2, di 2", stats.Won, lineCall{Won: new(true)}, leave(30*time.Second, 2, 3)},
	} {
		m := twoTeams(c.tickets)
		c.before(m)
		c.ana.seat = m.memo.Seats[0]
		r := m.resultOf(resultCall{Outcome: c.outcome, Players: []lineCall{c.ana}}, time.Now())
		var parts []string
		for _, l := range r.Players {
			parts = append(parts, fmt.Sprint(l.Name, " ", l.Placement, map[bool]string{true: " won"}[l.Won]))
			require.Equal(t, l.Left, l.Experience == 0)
		}
		if r.Uncontested {
			parts = append(parts, "uncontested")
		}
		require.Equal(t, c.want, strings.Join(parts, ", "))
	}
}

func FuzzBodies(f *testing.F) {
	for _, seed := range []string{fourCalls, allCalls, winOf("ana"), `{"": 1}`, "null"} {
		f.Add([]byte(seed))
	}
	f.Fuzz(func(t *testing.T, body []byte) {
		var d description
		var c resultCall
		faults := []error{decode(body, &d), decode(body, &c), c.check()}
		_, err := d.check(nil)
		for _, err := range append(faults, err) {
			if p, told := errors.AsType[problem](err); err != nil && (!told || p.Field == "") {
				t.Fatalf("%v names no field", err)
			}
		}
	})
}
