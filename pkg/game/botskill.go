package game

// Skill is how well a bot plays.
type Skill int8

// The levels of skill.
const (
	Easy Skill = iota - 1
	Normal
	Hard
)

type botSettings struct {
	BotSkill string `doc:"How well bots play. With mixed, each draws its own level." oneof:"easy,normal,hard,mixed"`
}

func (s botSettings) skill(m *Match) Skill {
	if s.BotSkill == "mixed" {
		return Pick(m, []Skill{Easy, Normal, Hard})
	}
	return map[string]Skill{"easy": Easy, "normal": Normal, "hard": Hard}[s.BotSkill]
}

// ability is what a level of skill comes to.
type ability struct {
	reach  float64 // of its blows: at best a client's
	notice float64 // the chance in each tick that it takes an opening
	crouch float64 // how far before the end of a bridge it sneaks
}

var abilities = [...]ability{
	{reach: 2.4, notice: 0.1, crouch: 1},
	{reach: 2.8, notice: 0.25, crouch: 0.55},
	{reach: 3, notice: 0.5, crouch: 0},
}

// Skill returns the bot's level, which sets its reach, its reactions and how fast it bridges.
// A game may let it choose tactics too.
func (b *Bot) Skill() Skill { return b.skill }

// SetSkill gives the bot a level other than the configured one.
func (b *Bot) SetSkill(s Skill) { b.skill = min(max(s, Easy), Hard) }

func (b *Bot) ability() ability { return abilities[b.skill-Easy] }
