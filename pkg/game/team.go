package game

import (
	"fmt"
	"slices"
	"strings"

	"github.com/roundhouse-mc/roundhouse/internal/play/match"
	"github.com/roundhouse-mc/roundhouse/pkg/geom"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/block"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/item"
	"github.com/roundhouse-mc/roundhouse/pkg/mc/text"
)

// Team is one side of a round. Its players have its colour and its chat, cannot hurt
// each other without [FriendlyFire], and are placed, win and lose together. With a
// TeamSize in its limits, a match has its teams before Prepare, and deals everyone
// onto one as they get their seat. Each team has one *Team, which can key a map.
//
//	for _, t := range m.StandingTeams() {
//		for _, p := range t.Players() {
//			p.Equip(t.Paint(item.LeatherChestplate.Stack(1)))
//		}
//	}
type Team struct {
	match  *Match
	name   string
	dye    match.TeamColor
	shown  match.Team
	number int // from 1 if players are dealt onto it, or 0 if the game added it
	points int // beside its players' own
}

// makeTeams gives a match the teams that its limits ask for. Those that its map has spawns for come first.
func (m *Match) makeTeams() {
	limits := m.rules.limits
	if limits.TeamSize == 0 {
		return
	}
	colors := match.MarkedTeams(func(marker string) bool { return len(m.World().Markers(marker)) > 0 })
	for _, c := range match.TeamColors {
		if !slices.Contains(colors, c) {
			colors = append(colors, c)
		}
	}
	for i := range teamsOf(limits) {
		c := colors[i%len(colors)]
		name, title := c.Name, m.rules.notices.Teams.title(c.Name)
		if lap := i/len(colors) + 1; lap > 1 {
			name, title = fmt.Sprint(name, "-", lap), text.Join(title, text.Plain(fmt.Sprint(" ", lap)))
		}
		m.addTeam(name, title, c).number = i + 1
	}
}

func teamsOf(l match.Limits) int {
	if l.TeamSize == 0 {
		return 0
	}
	return (l.MaxPlayers + l.TeamSize - 1) / l.TeamSize
}

func (m *Match) addTeam(name string, title text.Text, dye match.TeamColor) *Team {
	t := &Team{match: m, name: name, dye: dye}
	t.shown.Title = t.Tint(title)
	m.teams = append(m.teams, t)
	return t
}

// AddTeam makes an empty team, for a game that picks its own sides with [Team.Add].
// dye is the name of one of the sixteen, such as "light-blue". It panics on any other, or if the name is taken.
func (m *Match) AddTeam(name string, title text.Text, dye string) *Team {
	i := slices.IndexFunc(match.TeamColors, func(c match.TeamColor) bool { return c.Name == dye })
	if i < 0 {
		panic(fmt.Sprintf("there is no dye called %q; %s", dye, Suggest(dye, each(match.TeamColors, func(c match.TeamColor) string { return c.Name }))))
	}
	if name == "" || m.TeamNamed(name) != nil {
		panic(fmt.Sprintf("a team needs a name of its own, which %q is not", name))
	}
	return m.addTeam(name, title, match.TeamColors[i])
}

// Teams returns all of the match's teams, even those that nobody is on.
func (m *Match) Teams() []*Team { return slices.Clone(m.teams) }

// StandingTeams returns the teams that have a player who is not out.
func (m *Match) StandingTeams() []*Team {
	return slices.DeleteFunc(m.Teams(), func(t *Team) bool { return !t.Standing() })
}

// TeamOf returns a player's team, even after they have left, or nil if they have none.
func (m *Match) TeamOf(p *Player) *Team { return m.seatOf(p).team }

// TeamNamed returns the team of a name, or nil.
func (m *Match) TeamNamed(name string) *Team {
	if i := slices.IndexFunc(m.teams, func(t *Team) bool { return t.name == name }); i >= 0 {
		return m.teams[i]
	}
	return nil
}

// Allied reports whether two players are the same one, or on one team.
func (m *Match) Allied(a, b *Player) bool {
	return a != nil && b != nil && (a == b || a.Team() != "" && a.Team() == b.Team())
}

// Party returns a player and those who queued together with them, but for any who have left.
func (m *Match) Party(p *Player) []*Player {
	own := m.seatOf(p)
	return m.players(func(s *seat) bool { return !s.released && s.cameWith(own) })
}

// OnTeamOut listens for the last player of a team going out, unless that ends the round.
func (m *Match) OnTeamOut(f func(*Team)) { m.teamOut.Add(f) }

// Name returns the name that is stored with the round. A team that players are dealt
// onto is named after its dye; once those have run out, "red-2" follows.
func (t *Team) Name() string { return t.name }

// Title returns the name that players read, in the team's colour.
func (t *Team) Title() text.Text { return slices.Clone(t.shown.Title) }

// Color returns the colour of its players' names.
func (t *Team) Color() text.Color { return t.dye.Text }

// Dye returns the name of its dye, such as "light-blue".
func (t *Team) Dye() string { return t.dye.Name }

// Add moves a player to the team.
func (t *Team) Add(p *Player) { p.SetTeam(t.name) }

// Has reports whether a player is on the team.
func (t *Team) Has(p *Player) bool { return t.match.TeamOf(p) == t }

// Players returns those on the team who have not left, those who are out included.
func (t *Team) Players() []*Player {
	return t.match.players(func(s *seat) bool { return s.team == t && !s.released })
}

// Contenders returns those on the team who are not out: the living, and those who wait to respawn.
func (t *Team) Contenders() []*Player {
	return t.match.players(func(s *seat) bool { return s.team == t && s.in() })
}

// Standing reports whether the team has a player who is not out.
func (t *Team) Standing() bool {
	return slices.ContainsFunc(t.match.seats, func(s *seat) bool { return s.team == t && s.in() })
}

// size counts the team's seats, whether their players are yet to come or have left the round.
func (t *Team) size() int { return t.match.count(func(s *seat) bool { return s.team == t }) }

// Score returns the team's points: its own, and those of everyone who has played for it.
func (t *Team) Score() int {
	score := t.points
	for _, s := range t.match.seats {
		if s.team == t {
			score += s.score
		}
	}
	return score
}

// AddScore gives the team points that are no one player's.
func (t *Team) AddScore(points int) { t.points += points }

// Win ends the round with the team as its winner, as [Match.WinBecause] does.
func (t *Team) Win(reason string) {
	t.match.WinBecause(reason, t.match.players(func(s *seat) bool { return s.team == t })...)
}

// Tell shows a line in the chat of the team's players.
func (t *Team) Tell(line text.Text) {
	for _, p := range t.Players() {
		p.Tell(line)
	}
}

// Markers returns the team's markers of one kind in the first world: for "bed" and the red team, those named "bed-red".
func (t *Team) Markers(kind string) []geom.Location {
	return t.match.World().Markers(kind + "-" + t.name)
}

// Marker returns the first of [Team.Markers], or the origin if there is none.
func (t *Team) Marker(kind string) geom.Location { return t.match.World().Marker(kind + "-" + t.name) }

// Paint returns a stack in the team's colour. Leather armour is dyed, and whatever comes in
// sixteen colours, such as wool, terracotta or glass, changes its type. Anything else stays as it is.
func (t *Team) Paint(s item.Stack) item.Stack {
	if s.Type == item.LeatherHelmet || s.Type == item.LeatherChestplate || s.Type == item.LeatherLeggings || s.Type == item.LeatherBoots {
		s.Dye = text.RGB(t.dye.Leather)
	} else if name, ok := t.painted(s.Type.String()); ok {
		s.Type, _ = item.Parse(name) // painted names only what exists
	}
	return s
}

// PaintBlock is [Team.Paint] for a block, whose properties are kept.
func (t *Team) PaintBlock(b block.State) block.State {
	if name, ok := t.painted(b.Name()); ok {
		b, _ = block.Parse(name + strings.TrimPrefix(b.String(), b.Name())) // every colour has the same properties
	}
	return b
}

// paintable maps the name of each block and item that has sixteen colours to what follows the colour in it.
var paintable = func() map[string]string {
	kinds := map[string]string{"terracotta": "terracotta", "glass": "stained_glass", "glass_pane": "stained_glass_pane"}
	for _, c := range match.TeamColors {
		for _, kind := range []string{
			"wool", "carpet", "bed", "banner", "wall_banner", "terracotta", "glazed_terracotta", "stained_glass", "stained_glass_pane",
			"concrete", "concrete_powder", "shulker_box", "candle", "dye",
		} {
			kinds[inGameSpelling(c.Name)+"_"+kind] = kind
		}
	}
	return kinds
}()

func inGameSpelling(dye string) string { return strings.ReplaceAll(dye, "-", "_") }

func (t *Team) painted(name string) (string, bool) {
	kind, ok := paintable[name]
	return inGameSpelling(t.dye.Name) + "_" + kind, ok
}

// Tint returns a value in the team's colour, as a placeholder would show it. A text keeps any colours of its own.
func (t *Team) Tint(value any) text.Text {
	index, _ := t.Color().Named()
	return text.Template(fmt.Sprintf("&%x{value}", index)).With("value", value)
}

// Label returns a player's name in their team's colour, to fill a placeholder with.
// Without a team, it takes the colour of its place in the line.
func (m *Match) Label(p *Player) text.Text { return m.seatOf(p).label(p.Name()) }

func (s *seat) label(name string) text.Text {
	if s.team == nil {
		return text.Plain(name)
	}
	return s.team.Tint(name)
}

// showTeam gives a seat's player the name and the colour of its team.
func (m *Match) showTeam(s *seat) {
	body := s.player.body
	if s.team == nil {
		body.View.SetTeamColor(0)
	} else {
		body.SetTeam(s.team.name)
		body.View.SetTeamColor(s.team.Color())
	}
	if s.Bot {
		body.View.SetListName(m.rules.notices.BotName.With("name", s.label(s.Name)))
	}
}

// introduceTeams tells each player whom they play with.
func (m *Match) introduceTeams() {
	say := m.rules.notices.Teams
	for _, t := range m.teams {
		for _, p := range t.Players() {
			mates := slices.DeleteFunc(t.Players(), func(mate *Player) bool { return mate == p })
			if len(mates) == 0 {
				p.Tell(say.Yours.With("team", t.Title()))
			} else {
				p.Tell(say.YoursWith.With("team", t.Title(), "players", strings.Join(each(mates, (*Player).Name), ", ")))
			}
		}
	}
}

// teamNotices are the messages about teams.
type teamNotices struct {
	Yours, YoursWith, Out, SidebarTeams text.Template

	Red, Blue, Lime, Yellow, LightBlue, White, Pink, Gray         text.Template
	Orange, Purple, Green, Cyan, LightGray, Brown, Magenta, Black text.Template
}

var defaultTeamNotices = teamNotices{
	Yours:        "&7You are team {team}&7.",
	YoursWith:    "&7You are on team {team}&7, with &f{players}&7. Type &f/team&7 and a message to talk to them alone.",
	Out:          "&7Team {team}&7 is out.",
	SidebarTeams: "&fTeams left: &a{teams}",

	Red: "Red", Blue: "Blue", Lime: "Lime", Yellow: "Yellow", LightBlue: "Aqua", White: "White", Pink: "Pink", Gray: "Gray",
	Orange: "Orange", Purple: "Purple", Green: "Green", Cyan: "Cyan", LightGray: "Silver", Brown: "Brown", Magenta: "Magenta", Black: "Black",
}

func (n teamNotices) title(dye string) text.Text {
	return map[string]text.Template{
		"red": n.Red, "blue": n.Blue, "lime": n.Lime, "yellow": n.Yellow, "light-blue": n.LightBlue, "white": n.White, "pink": n.Pink, "gray": n.Gray,
		"orange": n.Orange, "purple": n.Purple, "green": n.Green, "cyan": n.Cyan, "light-gray": n.LightGray, "brown": n.Brown,
		"magenta": n.Magenta, "black": n.Black,
	}[dye].With()
}
