package social

import (
	"context"
	"strconv"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/base/config"
	"github.com/roundhouse-mc/roundhouse/internal/base/permission"
	"github.com/roundhouse-mc/roundhouse/internal/cluster"
	"github.com/roundhouse-mc/roundhouse/internal/community/command"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

const (
	// mostTeams is the most players that a match can have.
	mostTeams = 100
	anyTeam   = "auto"
)

type teamMessages struct {
	TeamPicked text.Template `doc:"To a private party, when a member's team is picked."`
	TeamAuto   text.Template `doc:"When that is undone."`
	NotATeam   text.Template
	NotPrivate text.Template
	ListTeam   text.Template `doc:"Is added to a member's line in /party list."`
}

var teamsKey = config.Define("messages.party", teamMessages{
	TeamPicked: "&b{player} &7will play on team &f{team}&7.",
	TeamAuto:   "&b{player} &7will play on whichever team has fewest.",
	NotATeam:   "&c{team} is not a team. &7Give its number, as in &e/party team 2&7, or &eauto&7.",
	NotPrivate: "&cOnly a private party picks its teams. &7Its leader can type &e/party private&7.",
	ListTeam:   "&7, team &f{team}",
})

// teamCommand takes teams by number, since their colours depend on the map.
func (s Service[P]) teamCommand() command.Command[P] {
	c := handle(permission.PartyManage, "party team <team> [player]", func(h helpMessages) text.Template { return h.PartyTeam },
		func(ctx context.Context, c *command.Call[P]) error {
			typed := c.Arg("team")
			team, err := strconv.Atoi(typed)
			if !strings.EqualFold(typed, anyTeam) && (err != nil || team < 1 || team > mostTeams) {
				c.Reply(teamsKey.In(c.Config).NotATeam.With("team", typed))
				return nil
			}
			return c.Player.Visit().PickTeam(ctx, c.Arg("player"), team)
		})
	c.Suggest = func(p P, argument string) []string {
		if argument == "team" {
			return []string{"1", "2", "3", "4", anyTeam}
		}
		return suggestMembers(p, argument)
	}
	return c
}

// teamNote words a note of the kind [cluster.TeamPicked].
func teamNote(cfg *config.Config, n cluster.Note) text.Template {
	if n.Text == "0" {
		return teamsKey.In(cfg).TeamAuto
	}
	return teamsKey.In(cfg).TeamPicked
}
